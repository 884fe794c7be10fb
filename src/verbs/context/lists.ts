// Reads the lists of a symbol's neighbours that `context` shows: container, members, callers, callees and other edges.

import { oneLine, symbolJson, tally } from '../../answer/rows.ts';
import { present, sum } from '../../common/collections.ts';
import { FIRST_NEIGHBOURS, isDerived, MEMBERSHIP } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Pager, Window } from '../../query/scope/cursor.ts';
import type { ReachedJson } from '../../query/walk/rows.ts';
import { type LinkPage, readLinkPages, typeIdOf } from '../../snapshot/code/edges.ts';
import { callerPages, type Entrance, type Neighbourhood } from '../../snapshot/code/neighbourhood.ts';
import { type CodeNode, type Degree, type Direction, readNodes } from '../../snapshot/code/nodes.ts';

export type Neighbour = Omit<ReachedJson, 'distance' | 'target'> & { direction: Direction };

export type Role = 'container' | 'members' | 'callers' | 'callees' | 'edges';

/** One list of a context: a node's links of one type and direction. Its callers include those through other nodes. */
export interface List {
  role: Role;
  degree: Degree;
  title: string;
  window: Window;
  rows: Neighbour[];
}

type Planned = Omit<List, 'rows'> & { pages: (LinkPage & { entrance?: Entrance })[] };

const ROLES: Role[] = ['container', 'members', 'callers', 'callees', 'edges'];

/** A long list of members is folded, so text has room for more of them than of other neighbours. */
const FIRST_MEMBERS = 150;

/** What a type of edge is called from its target's side and from its source's. */
const TITLES = new Map([
  ['CONTAINS', ['container', 'members']],
  ['HAS_METHOD', ['container', 'methods']],
  ['CALLS', ['callers', 'callees']],
]);

function roleOf({ type, direction }: List['degree']): Role {
  if (MEMBERSHIP.includes(type)) return direction === 'in' ? 'container' : 'members';
  if (type === 'CALLS') return direction === 'in' ? 'callers' : 'callees';
  return 'edges';
}

function titleOf({ type, direction, production, tests, external }: List['degree'], indirect: number): string {
  const name =
    TITLES.get(type)?.[direction === 'in' ? 0 : 1] ?? `${oneLine(type)} ${direction === 'in' ? '← from' : '→ to'}`;
  if (name === 'container') return name;
  const counts = present(
    production + tests > 0 && `${external ? 'here ' : ''}${tally(production, tests)}`,
    external && `external ${external}`,
    indirect && `${indirect} of them through an interface or base method`,
  );
  return `${name} (${counts.join('; ')})`;
}

function plan(snapshot: Snapshot, node: CodeNode, { details, entrances }: Neighbourhood, pager: Pager): Planned[] {
  const [production, tests] = [sum(entrances.map((e) => e.production)), sum(entrances.map((e) => e.tests))];
  const dispatched = sum(entrances.map((e) => (e.indirection === 'dispatch' ? e.production + e.tests : 0)));
  const degrees = [
    { direction: 'in' as const, type: 'CALLS', production, tests, external: 0 },
    ...details.degrees.filter((degree) => !isDerived(degree.type) && roleOf(degree) !== 'callers'),
  ].sort((a, b) => ROLES.indexOf(roleOf(a)) - ROLES.indexOf(roleOf(b)));
  return degrees.map((degree) => {
    const { direction, type } = degree;
    const role = roleOf(degree);
    const total = degree.production + degree.tests + degree.external;
    const window = pager.window(
      `${direction}${typeIdOf(snapshot, type)}`,
      total,
      role === 'members' ? FIRST_MEMBERS : FIRST_NEIGHBOURS,
    );
    const { offset, limit } = window;
    const own = limit ? [{ id: node.id, direction, type, offset, limit }] : [];
    const pages = role === 'callers' ? callerPages(entrances, offset, limit) : own;
    return { role, degree, title: titleOf(degree, role === 'callers' ? dispatched : 0), window, pages };
  });
}

export async function readLists(
  snapshot: Snapshot,
  node: CodeNode,
  around: Neighbourhood,
  pager: Pager,
): Promise<List[]> {
  const planned = plan(snapshot, node, around, pager);
  const pages = planned.flatMap((list) => list.pages);
  const found = await readLinkPages(snapshot, pages);
  const ends = found.flat().flatMap(({ src, dst }) => [src, dst]);
  const nodeAt = await readNodes(snapshot, ends, [node, ...around.details.neighbours()]);
  const rowsOf = (page: Planned['pages'][number]): Neighbour[] => {
    const { direction, entrance } = page;
    const through = entrance?.indirection ? { key: nodeAt(entrance.id).key, kind: entrance.indirection } : null;
    return (found[pages.indexOf(page)] ?? []).map(({ src, dst, type, lines, inferred }) => {
      const symbol = symbolJson(nodeAt(direction === 'in' ? src : dst));
      return Object.assign(symbol, { type, direction, lines, inferred, through });
    });
  };
  return planned.map(({ pages: own, ...list }) => ({ ...list, rows: own.flatMap(rowsOf) }));
}

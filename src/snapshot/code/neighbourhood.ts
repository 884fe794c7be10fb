import { CONSTRUCTS, DISPATCHES } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Row } from '../../format/sql.ts';
import { type LinkPage, typeIdOf } from './edges.ts';
import {
  ledgerStatement,
  type Namesakes,
  namesakesOf,
  namesakesStatement,
  type UnresolvedSite,
  unresolvedSitesOf,
} from './ledger.ts';
import { type CodeNode, type Details, detailsOf, detailsStatement } from './nodes.ts';

/** Why calling one node may run another: it is a base or interface method, or they are a type and its constructor. */
export type Indirection = 'dispatch' | 'construction';

export const indirectionOf = (type: string): Indirection => (type === DISPATCHES ? 'dispatch' : 'construction');

/** A node whose callers count as callers here: the node itself, or one that stands for it. */
export interface Entrance {
  id: number;
  indirection?: Indirection;
  production: number;
  tests: number;
}

export interface Neighbourhood {
  details: Details;
  entrances: Entrance[];
  open: UnresolvedSite[];
  namesakes: Namesakes;
}

/** All that one round trip can tell of a node. */
export async function readNeighbourhood(snapshot: Snapshot, node: CodeNode): Promise<Neighbourhood> {
  const [dispatches, constructs] = [typeIdOf(snapshot, DISPATCHES), typeIdOf(snapshot, CONSTRUCTS)];
  const [own = [], derived = [], open = [], namesakes = []] = await snapshot.sql.batch([
    detailsStatement(node.id),
    {
      sql: 'SELECT * FROM edges_in WHERE dst = ? AND type IN (?, ?) ORDER BY type, src',
      args: [node.id, dispatches, constructs],
    },
    ledgerStatement(node.id),
    namesakesStatement(node.name),
    // These statements only prefetch blocks, which saves a round trip: those in which the outgoing edges start and
    // end, and that in which the callers end. The one in which they start is read above.
    { sql: 'SELECT 1 FROM edges_out WHERE src = ? LIMIT 1', args: [node.id] },
    { sql: 'SELECT 1 FROM edges_out WHERE src = ? ORDER BY type DESC, dst DESC LIMIT 1', args: [node.id] },
    {
      sql: 'SELECT 1 FROM edges_in WHERE dst = ? AND type = ? ORDER BY src DESC LIMIT 1',
      args: [node.id, typeIdOf(snapshot, 'CALLS')],
    },
  ]);
  const details = detailsOf(snapshot, node, own[0] as Row);
  const direct = details.degrees.find(({ direction, type }) => direction === 'in' && type === 'CALLS');
  const entrances: Entrance[] = derived.map(({ src, type, lines }) => {
    const [production, tests] = JSON.parse(lines as string) as [number, number];
    return { id: src as number, indirection: type === dispatches ? 'dispatch' : 'construction', production, tests };
  });
  entrances.unshift({
    id: node.id,
    production: direct?.production ?? 0,
    tests: (direct?.tests ?? 0) + (direct?.external ?? 0),
  });
  return {
    details,
    entrances,
    open: unresolvedSitesOf(snapshot, open),
    namesakes: namesakesOf(snapshot, namesakes[0]),
  };
}

type CallerPage = LinkPage & { entrance: Entrance };

/** The pages that hold a part of a node's callers: every entrance's production callers, then their test callers. */
export function callerPages(entrances: readonly Entrance[], offset: number, limit: number): CallerPage[] {
  const pages: CallerPage[] = [];
  let passed = 0;
  for (const tests of [false, true]) {
    for (const entrance of entrances) {
      const count = tests ? entrance.tests : entrance.production;
      const [from, to] = [Math.max(offset - passed, 0), Math.min(offset + limit - passed, count)];
      passed += count;
      if (from >= to) continue;
      const links = { id: entrance.id, direction: 'in', type: 'CALLS', tests } as const;
      const dispatched = entrance.indirection === 'dispatch';
      pages.push({ ...links, entrance, offset: from, limit: to - from, dispatched });
    }
  }
  return pages;
}

// The single steps that walks of the graph take. A call to an interface's method also counts as a step to each override.
import { oneLine } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import { CONSTRUCTS, DISPATCHES, HOPS, isDerived, MEMBERSHIP } from '../../format/code/schema.ts';
import type { ProtocolName } from '../../format/endpoint.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Link, readLinks } from '../../snapshot/code/edges.ts';
import { type Indirection, indirectionOf } from '../../snapshot/code/neighbourhood.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';

/** One recorded edge. Where it ends at a node that stands for `dst`, `through` is that node. */
export interface Step extends Link {
  through?: { id: number; kind: Indirection };
  /** For a request, the route that it reaches, and by which protocol. */
  route?: string;
  protocol?: ProtocolName;
}

/** Whether a link says that its source uses its target, rather than that it holds it or stands for it. */
export const isUse = ({ type }: Link): boolean => !isDerived(type) && !MEMBERSHIP.includes(type);

const DERIVED = [DISPATCHES, CONSTRUCTS];
/** The types of edge that run their target. */
export const RUNNING: readonly string[] = ['CALLS', ...HOPS];

/** Chooses the derived links that a walk may follow. */
export type KeepDerived = (derived: Link[]) => Link[] | Promise<Link[]>;
const keepAll: KeepDerived = (derived) => derived;

/** The node that a call passes through on its way, as an answer names it. */
export type Through = { key: string; kind: Indirection };

export const throughOf = ({ through }: Step, nodeAt: (id: number) => CodeNode): Through | null =>
  through ? { key: nodeAt(through.id).key, kind: through.kind } : null;

export const throughMark = ({ key, kind }: Through): string =>
  kind === 'dispatch'
    ? `through ${oneLine(key)}, an interface or base method`
    : `construction, bound to ${oneLine(key)}`;

/** A derived edge only ever follows a real one: two in a row would join siblings that have nothing in common. */
function joined(link: Link, derived: Link): Step[] {
  const passes = derived.type === DISPATCHES ? !link.pinned : link.type === 'CALLS';
  return passes ? [{ ...link, dst: derived.dst, through: { id: link.dst, kind: indirectionOf(derived.type) } }] : [];
}

/** The steps that end at these nodes, direct ones first: calls and hops only, or every kind of use. */
export async function stepsInto(
  snapshot: Snapshot,
  ids: Iterable<number>,
  callsOnly: boolean,
  keep = keepAll,
): Promise<Step[]> {
  const links = await readLinks(snapshot, ids, 'in', callsOnly ? [...DERIVED, ...RUNNING] : undefined);
  const derived = groupBy(await keep(links.filter(({ type }) => isDerived(type))), ({ src }) => src);
  const beyond = await readLinks(snapshot, derived.keys(), 'in', callsOnly ? RUNNING : [...RUNNING, 'REFERENCES']);
  return [
    ...links.filter(isUse),
    // A walk needs one way from each caller, and a base may have thousands of callers and hundreds of overrides.
    ...beyond.flatMap((link) => {
      const ways = derived.get(link.dst) ?? [];
      return joined(link, ways.find(({ dst }) => dst !== link.src) ?? (ways[0] as Link));
    }),
  ];
}

/** What calling these nodes may run instead: overrides, and a type or its constructor. */
export const standingFor = (snapshot: Snapshot, ids: Iterable<number>): Promise<Link[]> =>
  readLinks(snapshot, ids, 'out', DERIVED);

/** The calls and hops that these nodes make, direct ones first. */
export async function stepsFrom(snapshot: Snapshot, ids: Iterable<number>, keep = keepAll): Promise<Step[]> {
  const calls = await readLinks(snapshot, ids, 'out', RUNNING);
  const byTarget = groupBy(calls, ({ dst }) => dst);
  const indirect = (await keep(await standingFor(snapshot, byTarget.keys()))).flatMap((derived) => {
    const callers = byTarget.get(derived.src) ?? [];
    return joined(callers.find(({ pinned }) => !pinned) ?? (callers[0] as Link), derived);
  });
  return [...calls, ...indirect];
}

export const CALLABLE = ['Function', 'Method', 'Constructor'];

/** All that a type or a module holds, at any depth. What a function holds is its own affair. */
export async function membersOf(snapshot: Snapshot, node: CodeNode): Promise<number[]> {
  const seen = new Set([node.id]);
  for (let frontier = CALLABLE.includes(node.label) ? [] : [node.id]; frontier.length; ) {
    const links = await readLinks(snapshot, frontier, 'out', MEMBERSHIP);
    frontier = links.map(({ dst }) => dst).filter((id) => seen.size < seen.add(id).size);
  }
  return [...seen].slice(1);
}

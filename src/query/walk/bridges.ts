import { groupBy } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readUnresolvedSites, type UnresolvedSite } from '../../snapshot/code/ledger.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import type { PathSearch, SearchEnd } from './path.ts';
import { RUNNING } from './steps.ts';

export const NEAREST = 400;
const MAX_HOPS = 6;

/** An unresolved call that the start reaches. `target` bears its name and reaches the end. */
export interface Bridge {
  site: UnresolvedSite;
  owner: CodeNode;
  target?: CodeNode;
}

async function nearest(side: SearchEnd): Promise<number[]> {
  while (side.frontier.length && side.met.size < NEAREST && side.hops < MAX_HOPS) await side.advance();
  return [...side.met.keys()].slice(0, NEAREST);
}

/** The unresolved calls that might join the two sides of a failed search: those whose name fits, then the nearest others. */
export async function bridgesOf(
  snapshot: Snapshot,
  { callees, callers }: PathSearch,
): Promise<{ bridges: Bridge[]; whole: boolean }> {
  const [reached, reaching] = await Promise.all([nearest(callees), nearest(callers)]);
  const byOwner = groupBy(await readUnresolvedSites(snapshot, reached), ({ owner }) => owner);
  const nodeAt = await readNodes(snapshot, [...byOwner.keys(), ...reaching]);
  const byName = groupBy(reaching.map(nodeAt), ({ name }) => name);
  const bridges = reached
    .flatMap((id) => byOwner.get(id) ?? [])
    .filter(({ type }) => RUNNING.includes(type))
    .map((site): Bridge => ({ site, owner: nodeAt(site.owner), target: byName.get(site.name)?.[0] }));
  const whole = callees.frontier.length === 0 && callees.met.size <= NEAREST;
  return { bridges: bridges.sort((a, b) => Number(!a.target) - Number(!b.target)), whole };
}

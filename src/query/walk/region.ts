import { slices } from '../../common/collections.ts';
import { codeMeta, isDerived } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Link, readLinks } from '../../snapshot/code/edges.ts';

export const MAX_NODES = 5_000;
export const MAX_EDGES = 50_000;
const NODES_PER_READ = 250;

export interface Region {
  /** The nodes first met at each hop, from the first. */
  rings: number[][];
  /** Every edge that the walk followed, once. */
  links: Link[];
  /** `depth`: farther nodes may exist. `nodes` and `edges`: the last hop is incomplete. */
  endedBy: 'exhaustion' | 'depth' | 'nodes' | 'edges';
}

/** Walks edges of every type both ways. It does not pass through a stand-in, which would join all who use a library. */
export async function walkRegion(snapshot: Snapshot, seed: number, depth: number): Promise<Region> {
  const { firstStandIn } = codeMeta(snapshot);
  const [met, expanded] = [new Set([seed]), new Set<number>()];
  const region: Region = { rings: [], links: [], endedBy: 'exhaustion' };
  for (let frontier = [seed]; frontier.length; ) {
    if (region.rings.length === depth) return { ...region, endedBy: 'depth' };
    const ring: number[] = [];
    for (const part of slices(frontier, NODES_PER_READ)) {
      const [outgoing, incoming] = await Promise.all([
        readLinks(snapshot, part, 'out'),
        readLinks(snapshot, part, 'in'),
      ]);
      const leaving = outgoing.filter(({ dst }) => !expanded.has(dst));
      for (const id of part) expanded.add(id);
      for (const link of [...leaving, ...incoming.filter(({ src }) => !expanded.has(src))]) {
        if (isDerived(link.type)) continue;
        const other = met.has(link.src) ? link.dst : link.src;
        const full = !met.has(other) && met.size > MAX_NODES;
        if (full || region.links.length === MAX_EDGES) {
          return { ...region, rings: [...region.rings, ring], endedBy: full ? 'nodes' : 'edges' };
        }
        region.links.push(link);
        if (met.size < met.add(other).size) ring.push(other);
      }
    }
    if (ring.length) region.rings.push(ring);
    frontier = ring.filter((id) => id < firstStandIn).sort((a, b) => a - b);
  }
  return region;
}

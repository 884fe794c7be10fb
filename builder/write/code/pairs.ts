import { compareText } from '../../../src/collections.ts';
import { CONSTRUCTS, DISPATCHES, EdgeFlag, type NodeRow, type SiteRow } from '../../../src/snapshot/code/schema.ts';
import type { Graph, GraphEdge, GraphNode } from '../../graph.ts';
import { derivedPairs } from './derived.ts';
import { type Numbering, rowAt } from './numbering.ts';
import { byLine, type Sites } from './sites.ts';

/** All the edges of one type between two nodes. */
export interface Pair {
  src: number;
  type: number;
  dst: number;
  flags: number;
  sites: SiteRow[];
}

export interface OpenEdge {
  owner: number;
  type: number;
  edge: GraphEdge;
  standIn: GraphNode;
}

export interface Pairs {
  edgeTypes: string[];
  /** By node id, each in the order of its table. */
  outgoing: Pair[][];
  incoming: Pair[][];
  unresolved: OpenEdge[];
}

function edgeTypesOf({ edges }: Graph): string[] {
  // What a context shows first lies first, in the same block as the derived rows.
  const leading = [DISPATCHES, CONSTRUCTS, 'CALLS'];
  const types = new Set<string>();
  for (const { type } of edges) types.add(type);
  return [...leading, ...[...types].filter((type) => !leading.includes(type)).sort(compareText)];
}

const THROUGH_SUPER = /^(\w+\.)?super\b(\([^()]*\)|<\w+>)?\.[^.]*$/;

function flagsOf({ type, properties }: GraphEdge, source: NodeRow, target: NodeRow): number {
  const ref = type === 'CALLS' && typeof properties._ref === 'string' ? properties._ref : '';
  // Only C# spells it `base`, which elsewhere is a name like any other.
  const pinned = ref.includes('.') && (ref.startsWith('base.') ? source[4]?.endsWith('.cs') : THROUGH_SUPER.test(ref));
  return (
    (properties._confidence === 'medium' ? EdgeFlag.inferred : 0) |
    (pinned ? EdgeFlag.pinned : 0) |
    (type === 'IMPORTS' && target[3] !== 'Module' ? EdgeFlag.binding : 0)
  );
}

/** Gathers edges into pairs. A source's edges mostly come together, and then its pairs are found with no search. */
class Gatherer {
  readonly loose: Pair[][];
  private readonly latest: (Pair | undefined)[];

  constructor(size: number) {
    this.loose = Array.from({ length: size }, () => []);
    this.latest = Array.from({ length: size }, () => undefined);
  }

  add(src: number, type: number, dst: number, flags: number, site: SiteRow): void {
    const latest = this.latest[dst];
    if (latest?.src === src && latest.type === type) {
      latest.sites.push(site);
      latest.flags &= flags;
      return;
    }
    const pair = { src, type, dst, flags, sites: [site] };
    this.latest[dst] = pair;
    this.loose[src]?.push(pair);
  }
}

function merged(pairs: Pair[]): Pair[] {
  const result: Pair[] = [];
  for (const pair of pairs.sort((a, b) => a.type - b.type || a.dst - b.dst)) {
    const last = result.at(-1);
    if (last?.type === pair.type && last.dst === pair.dst) {
      for (const site of pair.sites) last.sites.push(site);
      last.flags &= pair.flags;
    } else result.push(pair);
  }
  for (const { sites } of result) if (sites.length > 1) sites.sort(byLine);
  return result;
}

export function pairEdges(graph: Graph, numbering: Numbering, sites: Sites): Pairs {
  const edgeTypes = edgeTypesOf(graph);
  const typeIds = new Map(edgeTypes.map((type, id) => [type, id]));
  const gatherer = new Gatherer(numbering.rows.length + 1);
  const { loose } = gatherer;
  const incoming = loose.map((): Pair[] => []);
  const unresolved: OpenEdge[] = [];
  for (const edge of graph.edges) {
    const src = numbering.byKey.get(edge.src);
    const dst = numbering.byKey.get(edge.dst);
    if (typeof src !== 'number' || dst === undefined) throw new Error(`dangling edge ${edge.src} → ${edge.dst}`);
    const type = typeIds.get(edge.type) as number;
    if (typeof dst !== 'number') unresolved.push({ owner: src, type, edge, standIn: dst });
    else {
      const site = sites.rowOf(edge.properties, rowAt(numbering, dst)[2]);
      gatherer.add(src, type, dst, flagsOf(edge, rowAt(numbering, src), rowAt(numbering, dst)), site);
    }
  }
  for (const pair of derivedPairs(numbering, loose, edgeTypes)) loose[pair.src]?.push(pair);
  const outgoing = loose.map(merged);
  for (const pairs of outgoing) for (const pair of pairs) incoming[pair.dst]?.push(pair);
  for (const pairs of incoming) pairs.sort((a, b) => a.type - b.type);
  return { edgeTypes, outgoing, incoming, unresolved };
}

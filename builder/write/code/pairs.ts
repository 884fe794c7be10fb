import { append, compareText } from '../../../src/collections.ts';
import { CONSTRUCTS, DISPATCHES, EdgeFlag, type NodeRow, type SiteRow } from '../../../src/snapshot/code/schema.ts';
import type { Graph, GraphEdge, GraphNode } from '../../graph.ts';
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

function flagsOf({ type, properties }: GraphEdge, source: NodeRow, target: NodeRow): number {
  const base = source[4]?.endsWith('.cs') ? /^base\./ : /^(\w+\.)?super\b(\([^()]*\)|<\w+>)?\.[^.]*$/;
  return (
    (properties._confidence === 'medium' ? EdgeFlag.inferred : 0) |
    (type === 'CALLS' && base.test(String(properties._ref)) ? EdgeFlag.pinned : 0) |
    (type === 'IMPORTS' && target[3] !== 'Module' ? EdgeFlag.binding : 0)
  );
}

function merged(pairs: Pair[]): Pair[] {
  const result: Pair[] = [];
  for (const pair of pairs.sort((a, b) => a.type - b.type || a.dst - b.dst)) {
    const last = result.at(-1);
    if (last?.type === pair.type && last.dst === pair.dst) {
      last.sites.push(...pair.sites);
      last.flags &= pair.flags;
    } else result.push(pair);
  }
  for (const { sites } of result) if (sites.length > 1) sites.sort(byLine);
  return result;
}

/** Each pair is a node and another whose callers may run it. */
function* derivedPairs(numbering: Numbering, outgoing: Pair[][], edgeTypes: string[]): Generator<Pair> {
  const targets = (id: number, ...types: string[]): number[] =>
    (outgoing[id] ?? []).filter(({ type }) => types.includes(edgeTypes[type] as string)).map(({ dst }) => dst);
  const pair = (src: number, type: string, dst: number): Pair => ({
    src,
    type: edgeTypes.indexOf(type),
    dst,
    flags: 0,
    sites: [],
  });
  const constructors = new Map<number, number[]>();
  for (let id = 1; id < numbering.firstStandIn; id++) {
    const bases = new Set(targets(id, 'OVERRIDES'));
    for (const base of bases) for (const farther of targets(base, 'OVERRIDES')) bases.add(farther);
    for (const base of bases) if (base !== id) yield pair(base, DISPATCHES, id);
    if (rowAt(numbering, id)[3] === 'Module') continue;
    for (const member of targets(id, 'HAS_METHOD', 'CONTAINS')) {
      if (rowAt(numbering, member)[3] === 'Constructor') append(constructors, id, member);
    }
  }
  for (let id = 1; id < numbering.firstStandIn; id++) {
    for (const own of constructors.get(id) ?? []) yield pair(own, CONSTRUCTS, id);
    // With several bases, which constructor is inherited depends on the language.
    const line = new Set([id]);
    for (const type of line) {
      for (const inherited of constructors.get(type) ?? []) yield pair(id, CONSTRUCTS, inherited);
      const bases = constructors.has(type) ? [] : targets(type, 'EXTENDS');
      if (bases.length === 1) line.add(bases[0] as number);
    }
  }
}

export function pairEdges(graph: Graph, numbering: Numbering, sites: Sites): Pairs {
  const edgeTypes = edgeTypesOf(graph);
  const typeIds = new Map(edgeTypes.map((type, id) => [type, id]));
  const lists = (): Pair[][] => Array.from({ length: numbering.rows.length + 1 }, () => []);
  const [loose, incoming] = [lists(), lists()];
  const unresolved: OpenEdge[] = [];
  for (const edge of graph.edges) {
    const [src, dst] = [numbering.byKey.get(edge.src), numbering.byKey.get(edge.dst)];
    if (typeof src !== 'number' || dst === undefined) throw new Error(`dangling edge ${edge.src} → ${edge.dst}`);
    const type = typeIds.get(edge.type) as number;
    if (typeof dst !== 'number') unresolved.push({ owner: src, type, edge, standIn: dst });
    else {
      const site = sites.rowOf(edge.properties, rowAt(numbering, dst)[2]);
      loose[src]?.push({
        src,
        type,
        dst,
        flags: flagsOf(edge, rowAt(numbering, src), rowAt(numbering, dst)),
        sites: [site],
      });
    }
  }
  for (const pair of [...derivedPairs(numbering, loose, edgeTypes)]) loose[pair.src]?.push(pair);
  const outgoing = loose.map(merged);
  for (const pairs of outgoing) for (const pair of pairs) incoming[pair.dst]?.push(pair);
  for (const pairs of incoming) pairs.sort((a, b) => a.type - b.type);
  return { edgeTypes, outgoing, incoming, unresolved };
}

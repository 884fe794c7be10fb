import { compareText } from '../../../src/common/collections.ts';
import { CONSTRUCTS, DISPATCHES, EdgeFlag } from '../../../src/format/code/schema.ts';
import type { EdgeTable, Shape } from '../../graph/edge-table.ts';
import type { GraphNode } from '../../graph/graph.ts';
import { derivedPairs } from './derived.ts';
import { type Numbering, rowAt } from './numbering.ts';

/** All the edges of one type between two nodes: `sites` entries of `Pairs.order`, from `first` on. */
export interface Pair {
  src: number;
  type: number;
  dst: number;
  flags: number;
  first: number;
  sites: number;
}

export interface UnresolvedEdge {
  owner: number;
  type: number;
  /** The edge's index in the table of edges. */
  edge: number;
  standIn: GraphNode;
}

export interface Pairs {
  edgeTypes: string[];
  /** Each node's pairs, indexed by node id and sorted as `edges_out` and `edges_in` store them. */
  outgoing: Pair[][];
  incoming: Pair[][];
  /** Indexes into the table of edges, sorted by pair and then by line. */
  order: Int32Array;
  unresolved: UnresolvedEdge[];
}

function edgeTypesOf({ shapes }: EdgeTable): string[] {
  // `context` shows callers first, so calls are stored next to the derived rows, where one read fetches both.
  const leading = [DISPATCHES, CONSTRUCTS, 'CALLS'];
  const types = new Set(shapes.map(({ type }) => type));
  return [...leading, ...[...types].filter((type) => !leading.includes(type)).sort(compareText)];
}

function flagsOf({ type, properties, throughSuper }: Shape, numbering: Numbering, dst: number): number {
  return (
    (properties._confidence === 'medium' ? EdgeFlag.inferred : 0) |
    (throughSuper ? EdgeFlag.pinned : 0) |
    (type === 'IMPORTS' && rowAt(numbering, dst)[3] !== 'Module' ? EdgeFlag.binding : 0)
  );
}

/** A stable counting sort of edges by `values[column[edge]]`, each of which is below `bound`. */
function sortedBy(order: Int32Array, column: Int32Array, values: Int32Array, bound: number): Int32Array {
  const starts = new Int32Array(bound + 1);
  for (let i = 0; i < order.length; i++)
    (starts[(values[column[order[i] as number] as number] as number) + 1] as number)++;
  for (let i = 1; i < bound; i++) (starts[i] as number) += starts[i - 1] as number;
  const sorted = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) {
    const edge = order[i] as number;
    sorted[(starts[values[column[edge] as number] as number] as number)++] = edge;
  }
  return sorted;
}

function sortByLine(order: Int32Array, { first, sites }: Pair, lines: Int32Array): void {
  const lineOf = (edge: number | undefined): number => lines[edge as number] as number;
  let at = first + 1;
  while (at < first + sites && lineOf(order[at - 1]) <= lineOf(order[at])) at++;
  if (at < first + sites) order.subarray(first, first + sites).sort((a, b) => lineOf(a) - lineOf(b) || a - b);
}

/** The edges that end at a numbered node, and those that go to the ledger. */
function split(table: EdgeTable, { ids, inLedger }: Numbering, types: Int32Array): [Int32Array, UnresolvedEdge[]] {
  const bound = new Int32Array(table.length);
  const unresolved: UnresolvedEdge[] = [];
  let count = 0;
  for (let edge = 0; edge < table.length; edge++) {
    const [from, to] = [table.src[edge] as number, table.dst[edge] as number];
    const owner = ids[from];
    const standIn = ids[to] ? undefined : inLedger.get(to);
    if (owner && standIn) unresolved.push({ owner, type: types[table.shape[edge] as number] as number, edge, standIn });
    else if (owner && ids[to]) bound[count++] = edge;
    else throw new Error(`dangling edge ${table.keys.all[from]} → ${table.keys.all[to]}`);
  }
  return [bound.subarray(0, count), unresolved];
}

export function pairEdges(table: EdgeTable, numbering: Numbering): Pairs {
  const edgeTypes = edgeTypesOf(table);
  const types = Int32Array.from(table.shapes, ({ type }) => edgeTypes.indexOf(type));
  const { ids } = numbering;
  const size = numbering.byId.length + 1;
  const [bound, unresolved] = split(table, numbering, types);
  const byType = sortedBy(sortedBy(bound, table.dst, ids, size), table.shape, types, edgeTypes.length);
  const order = sortedBy(byType, table.src, ids, size);

  const outgoing = Array.from({ length: size }, (): Pair[] => []);
  let pair: Pair | undefined;
  for (let at = 0; at < order.length; at++) {
    const edge = order[at] as number;
    const src = ids[table.src[edge] as number] as number;
    const dst = ids[table.dst[edge] as number] as number;
    const type = types[table.shape[edge] as number] as number;
    if (pair?.src !== src || pair.dst !== dst || pair.type !== type) {
      pair = { src, type, dst, flags: -1, first: at, sites: 0 };
      outgoing[src]?.push(pair);
    }
    pair.sites++;
    pair.flags &= flagsOf(table.shapeAt(edge), numbering, dst);
  }
  const derived = derivedPairs(numbering, outgoing, edgeTypes);
  for (const each of derived) outgoing[each.src]?.push(each);
  for (const src of new Set(derived.map(({ src }) => src)))
    outgoing[src]?.sort((a, b) => a.type - b.type || a.dst - b.dst);

  const incoming = outgoing.map((): Pair[] => []);
  for (const pairs of outgoing) {
    for (const each of pairs) {
      if (each.sites > 1) sortByLine(order, each, table.line);
      incoming[each.dst]?.push(each);
    }
  }
  for (const pairs of incoming) if (pairs.length > 1) pairs.sort((a, b) => a.type - b.type);
  return { edgeTypes, outgoing, incoming, order, unresolved };
}

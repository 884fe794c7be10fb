import { compareText } from '../../../src/common/collections.ts';
import { CONSTRUCTS, DISPATCHES, EdgeFlag } from '../../../src/format/code/schema.ts';
import type { EdgeTable, Shape } from '../../graph/edge-table.ts';
import { type DerivedPair, derivedPairs } from './derived.ts';
import { type Numbering, rowAt } from './numbering.ts';
import { inTurn, sortBy } from './sorting.ts';

/**
 * A pair is all the edges of one type between two nodes. There are too many for records, so a pair is an index into
 * these columns, which are sorted as `edges_out` is.
 */
export interface Pairs {
  edgeTypes: string[];
  src: Int32Array;
  type: Int32Array;
  dst: Int32Array;
  flags: Uint8Array;
  /** Pair `p` has the entries of `order` from `first[p]` up to `first[p + 1]`. A derived pair has none. */
  first: Int32Array;
  /** Indexes into the table of edges, sorted by pair and then by line. */
  order: Int32Array;
  /** The pairs that leave node `id` are those from `firstOut[id]` up to `firstOut[id + 1]`. */
  firstOut: Int32Array;
  /** The pairs as `edges_in` sorts them, and where each node's start in that list. */
  incoming: Int32Array;
  firstIn: Int32Array;
  /** The edges that go to the ledger, as indexes into the table of edges. */
  unresolved: Int32Array;
  /** The index in `edgeTypes` of each of the table's shapes. */
  typeOfShape: Int32Array;
}

/** The indexes in `edgeTypes` of the types that lead the list. */
export const [DISPATCHES_TYPE, CONSTRUCTS_TYPE, CALLS_TYPE] = [0, 1, 2];

function edgeTypesOf({ shapes }: EdgeTable): string[] {
  // `context` shows callers first, so calls are stored next to the derived rows, where one read fetches both.
  const leading = [DISPATCHES, CONSTRUCTS, 'CALLS'];
  const types = new Set(shapes.map(({ type }) => type));
  return [...leading, ...[...types].filter((type) => !leading.includes(type)).sort(compareText)];
}

/** The flags of an edge, if its target is no module. */
const flagsOf = ({ type, properties, throughSuper }: Shape): number =>
  (properties._confidence === 'medium' ? EdgeFlag.inferred : 0) |
  (throughSuper ? EdgeFlag.pinned : 0) |
  (type === 'IMPORTS' ? EdgeFlag.binding : 0);

function sortByLine(order: Int32Array, first: number, end: number, lines: Int32Array): void {
  let at = first + 1;
  while (at < end && (lines[order[at - 1] as number] as number) <= (lines[order[at] as number] as number)) at++;
  if (at < end) order.subarray(first, end).sort((a, b) => (lines[a] as number) - (lines[b] as number) || a - b);
}

/** The edges that end at a numbered node, and those that go to the ledger. */
function split(table: EdgeTable, { ids, inLedger }: Numbering): [bound: Int32Array, unresolved: Int32Array] {
  const { src, dst, length } = table;
  const all = new Int32Array(length);
  let [count, open] = [0, length];
  for (let edge = 0; edge < length; edge++) {
    const from = src[edge] as number;
    const to = dst[edge] as number;
    if (ids[from] && ids[to]) all[count++] = edge;
    else if (ids[from] && inLedger.has(to)) all[--open] = edge;
    else throw new Error(`dangling edge ${table.keys.all[from]} → ${table.keys.all[to]}`);
  }
  return [all.subarray(0, count), all.slice(open).reverse()];
}

/** Writes to `starts` where in `order` each pair's edges start, and gives the number of pairs. */
function findStarts({ src, dst, shape }: EdgeTable, types: Int32Array, order: Int32Array, starts: Int32Array): number {
  let count = 0;
  let [lastSrc, lastDst, lastType] = [-1, -1, -1];
  for (let at = 0; at < order.length; at++) {
    const edge = order[at] as number;
    const type = types[shape[edge] as number] as number;
    if (src[edge] === lastSrc && dst[edge] === lastDst && type === lastType) continue;
    lastSrc = src[edge] as number;
    lastDst = dst[edge] as number;
    lastType = type;
    starts[count++] = at;
  }
  return count;
}

export function pairEdges(table: EdgeTable, numbering: Numbering): Pairs {
  const edgeTypes = edgeTypesOf(table);
  const typeOfShape = Int32Array.from(table.shapes, ({ type }) => edgeTypes.indexOf(type));
  const flagsOfShape = Uint8Array.from(table.shapes, flagsOf);
  const { ids } = numbering;
  const size = numbering.byId.length + 1;
  const [spare, unresolved] = split(table, numbering);
  const derived = derivedPairs(table, spare, numbering, edgeTypes);
  const order = new Int32Array(spare.length);
  sortBy(spare, order, size, table.dst, ids);
  sortBy(order, spare, edgeTypes.length, table.shape, typeOfShape);
  sortBy(spare, order, size, table.src, ids);
  const stated = findStarts(table, typeOfShape, order, spare);

  const count = stated + derived.length;
  const [src, type, dst] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
  const [flags, first] = [new Uint8Array(count), new Int32Array(count + 1)];
  for (let pair = 0, nextStated = 0, nextDerived = 0, at = 0; pair < count; pair++) {
    first[pair] = at;
    const edge = nextStated < stated ? (order[at] as number) : -1;
    const from = edge < 0 ? size : (ids[table.src[edge] as number] as number);
    // The derived types come first among a node's pairs.
    if (nextDerived < derived.length && (derived[nextDerived] as DerivedPair)[0] <= from) {
      [src[pair], type[pair], dst[pair]] = derived[nextDerived++] as DerivedPair;
      continue;
    }
    const end = ++nextStated < stated ? (spare[nextStated] as number) : order.length;
    const to = ids[table.dst[edge] as number] as number;
    if (end - at > 1) sortByLine(order, at, end, table.line);
    let shared = 0xff;
    for (; at < end; at++) shared &= flagsOfShape[table.shape[order[at] as number] as number] as number;
    src[pair] = from;
    type[pair] = typeOfShape[table.shape[edge] as number] as number;
    dst[pair] = to;
    flags[pair] =
      shared & EdgeFlag.binding && rowAt(numbering, to)[3] === 'Module' ? shared ^ EdgeFlag.binding : shared;
  }
  first[count] = order.length;

  const [incoming, byType] = [inTurn(count), new Int32Array(count)];
  const firstOut = sortBy(incoming, byType, size, src);
  sortBy(incoming, byType, edgeTypes.length, type);
  const firstIn = sortBy(byType, incoming, size, dst);
  return { edgeTypes, src, type, dst, flags, first, order, firstOut, incoming, firstIn, unresolved, typeOfShape };
}

/** How many edges a pair has. */
export const sitesOf = ({ first }: Pairs, pair: number): number =>
  (first[pair + 1] as number) - (first[pair] as number);

/** The pairs that leave or reach a node, of the types that `wanted` marks. */
export function pairsAt(pairs: Pairs, id: number, direction: 'incoming' | 'outgoing', wanted: boolean[]): number[] {
  const isIn = direction === 'incoming';
  const starts = isIn ? pairs.firstIn : pairs.firstOut;
  const found: number[] = [];
  for (let at = starts[id] as number; at < (starts[id + 1] as number); at++) {
    const pair = isIn ? (pairs.incoming[at] as number) : at;
    if (wanted[pairs.type[pair] as number]) found.push(pair);
  }
  return found;
}

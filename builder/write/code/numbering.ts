import { comparePaths, compareText } from '../../../src/common/collections.ts';
import { segmentsOf } from '../../../src/format/code/keys.ts';
import { Flag, type NodeRow } from '../../../src/format/code/schema.ts';
import type { EdgeTable } from '../../graph/edge-table.ts';
import type { GraphNode } from '../../graph/graph.ts';

/** The graph's nodes with their ids. Unresolved references that only end edges have none: they go to the ledger. */
export interface Numbering {
  /** The node with id `i` is at index `i - 1`, here and in `rows`. */
  nodes: GraphNode[];
  rows: NodeRow[];
  /** Node ids, indexed by a key's number in the table of edges. A reference that is `inLedger` has the id 0. */
  ids: Int32Array;
  inLedger: Map<number, GraphNode>;
  firstTest: number;
  firstStandIn: number;
}

export const wholeNumber = (value: unknown): number | null => (Number.isSafeInteger(value) ? (value as number) : null);
export const textOf = (value: unknown): string | null => (typeof value === 'string' ? value : null);
export const textsOf = (value: unknown): string[] =>
  Array.isArray(value) ? [...new Set(value.filter((item) => typeof item === 'string'))] : [];
export const nameOf = ({ key, properties }: GraphNode): string =>
  textOf(properties.name) ?? segmentsOf(key).at(-1) ?? key;

function rowOf(node: GraphNode): NodeRow {
  const { key, label, extraLabels, properties } = node;
  const standIn = label === 'UnresolvedRef' || extraLabels.includes('External');
  const flags =
    (standIn ? Flag.standIn : properties.test_flag === true ? Flag.test : 0) |
    (textsOf(properties.serves).length ? Flag.serves : 0) |
    (textsOf(properties.requests).length ? Flag.requests : 0);
  const { file, line, end_line } = properties;
  return [0, key, nameOf(node), label, textOf(file), wholeNumber(line), wholeNumber(end_line), flags];
}

const groupOf = (row: NodeRow): number => row[7] & (Flag.test | Flag.standIn);

const inFileOrder = (a: NodeRow, b: NodeRow): number =>
  groupOf(a) - groupOf(b) ||
  (a[4] === b[4] ? 0 : comparePaths(a[4] ?? '', b[4] ?? '')) ||
  (a[5] ?? 0) - (b[5] ?? 0) ||
  (b[6] ?? 0) - (a[6] ?? 0) ||
  compareText(a[1], b[1]);

export function numberNodes(all: readonly GraphNode[], table: EdgeTable): Numbering {
  const keys = all.map(({ key }) => table.keys.idOf(key));
  const onlyEndsEdges = new Uint8Array(table.keys.all.length);
  for (let edge = 0; edge < table.length; edge++) onlyEndsEdges[table.dst[edge] as number] = 1;
  for (let edge = 0; edge < table.length; edge++) onlyEndsEdges[table.src[edge] as number] = 0;
  const inLedger = new Map<number, GraphNode>();
  const kept: { node: GraphNode; key: number; row: NodeRow }[] = [];
  all.forEach((node, i) => {
    const key = keys[i] as number;
    if (node.label === 'UnresolvedRef' && onlyEndsEdges[key]) inLedger.set(key, node);
    else kept.push({ node, key, row: rowOf(node) });
  });
  kept.sort((a, b) => inFileOrder(a.row, b.row));
  const ids = new Int32Array(table.keys.all.length);
  kept.forEach(({ key, row }, i) => {
    row[0] = ids[key] = i + 1;
  });
  const rows = kept.map(({ row }) => row);
  const firstOf = (flag: number): number => rows.find((row) => groupOf(row) >= flag)?.[0] ?? rows.length + 1;
  const nodes = kept.map(({ node }) => node);
  return { nodes, rows, ids, inLedger, firstTest: firstOf(Flag.test), firstStandIn: firstOf(Flag.standIn) };
}

export const rowAt = ({ rows }: Numbering, id: number): NodeRow => rows[id - 1] as NodeRow;

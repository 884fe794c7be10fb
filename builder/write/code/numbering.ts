import { comparePaths, compareText } from '../../../src/collections.ts';
import { Flag, type NodeRow } from '../../../src/snapshot/code/schema.ts';
import { segmentsOf } from '../../../src/snapshot/code/tails.ts';
import type { Graph, GraphNode } from '../../graph.ts';

/** The graph's nodes with their ids. Unresolved references that only end edges have none: they go to the ledger. */
export interface Numbering {
  /** The node with id `i` is at `i - 1` in both. */
  nodes: GraphNode[];
  rows: NodeRow[];
  /** An id, or for a reference in the ledger its node. */
  byKey: Map<string, number | GraphNode>;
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

function ledgered({ nodes, edges }: Graph): Set<string> {
  const unresolved = new Set(nodes.filter(({ label }) => label === 'UnresolvedRef').map(({ key }) => key));
  const reached = new Set<string>();
  let source: string | undefined;
  for (const { src, dst } of edges) {
    if (src !== source && unresolved.delete(src)) reached.delete(src);
    if (unresolved.has(dst)) reached.add(dst);
    source = src;
  }
  return reached;
}

export function numberNodes(graph: Graph): Numbering {
  const inLedger = ledgered(graph);
  const byKey = new Map<string, number | GraphNode>();
  const kept: { node: GraphNode; row: NodeRow }[] = [];
  for (const node of graph.nodes) {
    if (inLedger.has(node.key)) byKey.set(node.key, node);
    else kept.push({ node, row: rowOf(node) });
  }
  kept.sort((a, b) => inFileOrder(a.row, b.row));
  for (const [i, { row }] of kept.entries()) {
    row[0] = i + 1;
    byKey.set(row[1], i + 1);
  }
  const rows = kept.map(({ row }) => row);
  const firstOf = (flag: number): number => rows.find((row) => groupOf(row) >= flag)?.[0] ?? rows.length + 1;
  const nodes = kept.map(({ node }) => node);
  return { nodes, rows, byKey, firstTest: firstOf(Flag.test), firstStandIn: firstOf(Flag.standIn) };
}

export const rowAt = ({ rows }: Numbering, id: number): NodeRow => rows[id - 1] as NodeRow;

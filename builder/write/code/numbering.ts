import { comparePaths, compareText } from '../../../src/common/collections.ts';
import { segmentsOf } from '../../../src/format/code/keys.ts';
import { Flag, type NodeRow } from '../../../src/format/code/schema.ts';
import type { EdgeTable } from '../../graph/edge-table.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { NodeIds } from '../database/base-ids.ts';
import { Print } from '../database/print.ts';
import { stableIds } from '../database/stable-ids.ts';

/** The graph's nodes with their ids. Unresolved references that only end edges have none: they go to the ledger. */
export interface Numbering {
  /** The nodes and their rows, both in the order of their ids. */
  nodes: GraphNode[];
  rows: NodeRow[];
  /** The first of `rows`: those of declarations. */
  declared: NodeRow[];
  /** The row of id `i` is at index `i - 1`. A free id has null. */
  byId: (NodeRow | null)[];
  /** The nodes, indexed by id. */
  nodeById: (GraphNode | null)[];
  /** Fingerprints, indexed by id: of a node's key, of its name, of its row, and of the whole node. */
  prints: Record<'key' | 'name' | 'row' | 'node', Float64Array>;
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

function printsOf(nodes: readonly GraphNode[], rows: readonly NodeRow[], size: number): Numbering['prints'] {
  const column = (): Float64Array => new Float64Array(size);
  const prints = { key: column(), name: column(), row: column(), node: column() };
  const print = new Print();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as NodeRow;
    const id = row[0];
    const { extraLabels, properties } = nodes[i] as GraphNode;
    prints.key[id] = print.text(row[1]).end();
    prints.name[id] = print.text(row[2]).end();
    print.wide(prints.key[id]).wide(prints.name[id]).int(id);
    for (let at = 3; at < row.length; at++) print.json(row[at]);
    prints.row[id] = print.end();
    prints.node[id] = print.wide(prints.row[id]).json(extraLabels).json(properties).end();
  }
  return prints;
}

/** Marks the keys that end an edge and start none. */
function onlyEndingEdges({ keys, src, dst, length }: EdgeTable): Uint8Array {
  const marks = new Uint8Array(keys.all.length);
  for (let edge = 0; edge < length; edge++) marks[dst[edge] as number] = 1;
  for (let edge = 0; edge < length; edge++) marks[src[edge] as number] = 0;
  return marks;
}

export function numberNodes(all: readonly GraphNode[], table: EdgeTable, base: NodeIds): Numbering {
  const keys = all.map(({ key }) => table.keys.idOf(key));
  const onlyEndsEdges = onlyEndingEdges(table);
  const inLedger = new Map<number, GraphNode>();
  const kept: { node: GraphNode; key: number; row: NodeRow }[] = [];
  all.forEach((node, i) => {
    const key = keys[i] as number;
    if (node.label === 'UnresolvedRef' && onlyEndsEdges[key]) inLedger.set(key, node);
    else kept.push({ node, key, row: rowOf(node) });
  });
  kept.sort((a, b) => inFileOrder(a.row, b.row));
  const [rows, nodes] = [kept.map(({ row }) => row), kept.map(({ node }) => node)];
  const [production = 0, declarations = 0] = [0, Flag.test].map(
    (group) => rows.findLastIndex((row) => groupOf(row) <= group) + 1,
  );
  // Where tests and stand-ins start is kept as an item's id is, so each of the two takes an id that no node has.
  const earlier = rows.map((row) => base.byKey.get(row[1]));
  earlier.splice(declarations, 0, base.firstStandIn);
  earlier.splice(production, 0, base.firstTest);
  const given = stableIds(earlier);
  const [firstTest = 0] = given.splice(production, 1);
  const [firstStandIn = 0] = given.splice(declarations, 1);
  const ids = new Int32Array(table.keys.all.length);
  const last = given.at(-1) ?? 0;
  const byId = new Array<NodeRow | null>(last).fill(null);
  const nodeById = new Array<GraphNode | null>(last + 1).fill(null);
  kept.forEach(({ node, key, row }, i) => {
    const id = given[i] as number;
    row[0] = ids[key] = id;
    byId[id - 1] = row;
    nodeById[id] = node;
  });
  const [declared, prints] = [rows.slice(0, declarations), printsOf(nodes, rows, last + 1)];
  return { nodes, rows, declared, byId, nodeById, prints, ids, inLedger, firstTest, firstStandIn };
}

export const rowAt = ({ byId }: Numbering, id: number): NodeRow => byId[id - 1] as NodeRow;
export const nodeAt = ({ nodeById }: Numbering, id: number): GraphNode => nodeById[id] as GraphNode;

import { comparePaths, compareText } from '../../../src/common/collections.ts';
import { segmentsOf } from '../../../src/format/code/keys.ts';
import { Flag, type NodeRow } from '../../../src/format/code/schema.ts';
import type { EdgeTable } from '../../graph/edge-table.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { NodeIds } from '../database/base-ids.ts';
import { stableIds, withGaps } from '../database/stable-ids.ts';

/** The graph's nodes with their ids. Unresolved references that only end edges have none: they go to the ledger. */
export interface Numbering {
  /** The nodes and their rows, both in the order of their ids. */
  nodes: GraphNode[];
  rows: NodeRow[];
  /** The first of `rows`: those of declarations. */
  declared: NodeRow[];
  /** The row of id `i` is at index `i - 1`. A free id has null. */
  byId: (NodeRow | null)[];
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

export function numberNodes(all: readonly GraphNode[], table: EdgeTable, base: NodeIds): Numbering {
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
  const rows = kept.map(({ row }) => row);
  const [production = [], tests = [], standIns = []] = [0, Flag.test, Flag.standIn].map((group) =>
    rows.filter((row) => groupOf(row) === group),
  );
  // Where tests and stand-ins start is kept as an item's id is, so each of the two takes an id that no node has.
  const earlier = (group: NodeRow[]): (number | undefined)[] => group.map(([, key]) => base.byKey.get(key));
  const given = stableIds([
    ...earlier(production),
    base.firstTest,
    ...earlier(tests),
    base.firstStandIn,
    ...earlier(standIns),
  ]);
  const [firstTest = 0] = given.splice(production.length, 1);
  const [firstStandIn = 0] = given.splice(production.length + tests.length, 1);
  const ids = new Int32Array(table.keys.all.length);
  kept.forEach(({ key, row }, i) => {
    row[0] = ids[key] = given[i] as number;
  });
  const byId = withGaps(
    rows.map((row) => [row[0], row]),
    null,
  );
  const nodes = kept.map(({ node }) => node);
  return { nodes, rows, declared: production.concat(tests), byId, ids, inLedger, firstTest, firstStandIn };
}

/** Each node with its id, in order. */
export const numbered = ({ nodes, rows }: Numbering): [id: number, node: GraphNode][] =>
  nodes.map((node, i) => [(rows[i] as NodeRow)[0], node]);

export const rowAt = ({ byId }: Numbering, id: number): NodeRow => byId[id - 1] as NodeRow;

// Reads the nodes of the code graph, and their details.

import { codeMeta, type DegreeRow, Flag, type NodeRow, type Properties } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Row, type Statement } from '../../format/sql.ts';

/** A node, with the fields that a symbol's row shows. Its id holds within one snapshot only. */
export interface CodeNode {
  id: number;
  key: string;
  name: string;
  label: string;
  file: string | null;
  line: number | null;
  endLine: number | null;
  test: boolean;
  /** A stand-in for code outside the tree. */
  external: boolean;
}

export type Direction = 'in' | 'out';

/** How many neighbours a node has by one type of edge. */
export interface Degree {
  direction: Direction;
  type: string;
  production: number;
  tests: number;
  external: number;
}

export interface Details {
  extraLabels: string[];
  properties: Properties;
  degrees: Degree[];
  /** The first neighbours of a node with many edges. They are stored with it, which saves reading `nodes`. */
  neighbours(): CodeNode[];
}

export const NODE_COLUMNS = 'id, key, name, label, file, line, end_line, flags';

function nodeFrom([id, key, name, label, file, line, endLine, flags]: NodeRow): CodeNode {
  const [test, external] = [(flags & Flag.test) > 0, (flags & Flag.standIn) > 0];

  return { id, key, name, label, file, line, endLine, test, external };
}

export const nodeOf = ({ id, key, name, label, file, line, end_line, flags }: Row): CodeNode =>
  nodeFrom([id, key, name, label, file, line, end_line, flags] as NodeRow);

/** Ids this close share a statement: they lie in one page or the next, so it restarts once at most. */
const RUN = 64;

/** Splits ids into runs for `IN (SELECT value FROM json_each(?))`. */
export function runsOf(ids: Iterable<number>): string[] {
  const runs: number[][] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && id - (run[0] as number) < RUN) run.push(id);
    else runs.push([id]);
  }
  return runs.map((run) => JSON.stringify(run));
}

/** Reads the nodes that are not among `known`, and returns both. */
export async function readNodes(
  { sql }: Snapshot,
  ids: Iterable<number>,
  known: Iterable<CodeNode> = [],
): Promise<(id: number) => CodeNode> {
  const nodes = new Map([...known].map((node) => [node.id, node]));
  const text = `SELECT ${NODE_COLUMNS} FROM nodes WHERE id IN (SELECT value FROM json_each(?))`;
  const found = await queryEach<Row>(sql, text, runsOf([...ids].filter((id) => !nodes.has(id))));
  for (const row of found.flat()) nodes.set(row.id as number, nodeOf(row));
  return (id) => nodes.get(id) as CodeNode;
}

export const nodesAt = async (snapshot: Snapshot, ids: readonly number[]): Promise<CodeNode[]> =>
  ids.map(await readNodes(snapshot, ids));

export const detailsStatement = (id: number): Statement => ({ sql: 'SELECT * FROM details WHERE id = ?', args: [id] });

export function detailsOf(snapshot: Snapshot, node: CodeNode, row: Row): Details {
  const { edgeTypes } = codeMeta(snapshot);
  const own = { name: node.name, file: node.file, line: node.line, end_line: node.endLine };
  const properties: Properties = {
    ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== null)),
    ...(JSON.parse(row.properties as string) as Properties),
  };
  if (properties.name === null) delete properties.name;
  const degrees = (JSON.parse(row.degrees as string) as DegreeRow[][]).flatMap((rows, out) =>
    rows.map(([type, production, tests, external]): Degree => {
      return { direction: out ? 'out' : 'in', type: edgeTypes[type] as string, production, tests, external };
    }),
  );
  let neighbours: CodeNode[] | undefined;
  return {
    extraLabels: JSON.parse((row.extra_labels as string | null) ?? '[]') as string[],
    properties,
    degrees,
    neighbours: () => (neighbours ??= row.neighbours ? inflateJson<NodeRow[]>(row.neighbours).map(nodeFrom) : []),
  };
}

/** The details of each node, in order. */
export async function readDetails(snapshot: Snapshot, nodes: readonly CodeNode[]): Promise<Details[]> {
  if (nodes.length === 0) return [];
  const found = await snapshot.sql.batch(nodes.map(({ id }) => detailsStatement(id)));
  return nodes.map((node, i) => detailsOf(snapshot, node, found[i]?.[0] as Row));
}

/** The first id of each row of a table that holds `size` entries a row. */
export const firstsOf = (count: number, size: number): number[] =>
  Array.from({ length: Math.ceil(count / size) }, (_, i) => i * size + 1);

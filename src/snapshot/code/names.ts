// Finds nodes by key, by the end of a key, by exported name and by package.

import { pluck } from '../../common/collections.ts';
import { pastPrefix, reversedKey, SUFFIX_START } from '../../format/code/keys.ts';
import { codeMeta, KEYS_PER_LIST } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, query, queryEach, type Row } from '../../format/sql.ts';
import { type CodeNode, firstsOf, NODE_COLUMNS, nodeOf, readNodes } from './nodes.ts';

/** Past this many, the nodes that share an ending are counted as "at least". */
export const MAX_ENDINGS = 5_000;

const distinct = (rows: readonly Row[]): CodeNode[] =>
  [...new Map(rows.map((row) => [row.id, nodeOf(row)])).values()].sort((a, b) => a.id - b.id);

/** The nodes whose key ends in `name`, with or without the suffix that tells namesakes apart. */
export async function nodesEndingIn({ sql }: Snapshot, name: string): Promise<CodeNode[]> {
  const text = `SELECT ${NODE_COLUMNS} FROM names WHERE tail >= ? AND tail < ? AND suffixed <= ? ORDER BY tail LIMIT ?`;
  const prefix = reversedKey(name);
  return distinct(
    await query<Row>(sql, text, prefix, pastPrefix(prefix), SUFFIX_START.test(name) ? 1 : 0, MAX_ENDINGS),
  );
}

/** For each key, the declaration that has it and the stand-in that its importers name so. Either may be absent. */
export async function nodesByKey({ sql }: Snapshot, keys: readonly string[]): Promise<CodeNode[][]> {
  const text = `SELECT ${NODE_COLUMNS} FROM names WHERE tail IN (?, ?) AND key IN (?, ?)`;
  const spellings = keys.map((key) => [key, `${key}@external`]);
  const args = spellings.map((both) => [...both.map(reversedKey), ...both]);
  return (await queryEach<Row>(sql, text, args)).map(distinct);
}

async function indexed(snapshot: Snapshot, text: string, names: readonly string[]): Promise<CodeNode[][]> {
  const found = await queryEach<{ id: number }>(snapshot.sql, text, names);
  const nodeAt = await readNodes(snapshot, pluck(found.flat(), 'id'));
  return found.map((rows) => rows.map(({ id }) => nodeAt(id)));
}

/** For each name, the declarations that their package exports under it. */
export const nodesExportedAs = (snapshot: Snapshot, names: readonly string[]): Promise<CodeNode[][]> =>
  indexed(snapshot, 'SELECT id FROM exports WHERE name = ? ORDER BY id', names);

/** For each `<ecosystem>:<name>`, the `Package` nodes that publish it or stand in for it. */
export const packagesAt = (snapshot: Snapshot, coordinates: readonly string[]): Promise<CodeNode[][]> =>
  indexed(snapshot, 'SELECT id FROM packages WHERE coordinate = ? ORDER BY id', coordinates);

/** The packages of this plane's manifests. One that publishes nothing has the empty coordinate. */
export async function ownPackages(snapshot: Snapshot): Promise<{ coordinate: string; node: CodeNode }[]> {
  const text = 'SELECT coordinate, id FROM packages WHERE id < ? ORDER BY coordinate, id';
  const rows = await query<{ coordinate: string; id: number }>(snapshot.sql, text, codeMeta(snapshot).firstStandIn);
  const nodeAt = await readNodes(snapshot, pluck(rows, 'id'));
  return rows.map(({ coordinate, id }) => ({ coordinate, node: nodeAt(id) }));
}

/** Shows every key to `visit`, in the order of ids. The keys are stored a second time, deflated, for this. */
export async function eachKey(snapshot: Snapshot, visit: (key: string, id: number) => void): Promise<void> {
  const firsts = firstsOf(codeMeta(snapshot).nodes, KEYS_PER_LIST);
  for (const row of (await queryEach<Row>(snapshot.sql, 'SELECT * FROM key_lists WHERE first = ?', firsts)).flat()) {
    for (const [i, key] of inflateJson<(string | null)[]>(row.keys).entries())
      if (key !== null) visit(key, (row.first as number) + i);
  }
}

// The versions of the snapshot's own commit are not stored twice: they are read from the code's tables.

import { groupBy } from '../../common/collections.ts';
import type { Span } from '../../format/git/declarations.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { queryEach } from '../../format/sql.ts';
import { declarationsOf, readFiles } from '../code/files.ts';
import { type CodeNode, runsOf } from '../code/nodes.ts';
import { readChunks } from '../code/text.ts';

export async function headTexts(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, string>> {
  const files = await readFiles(snapshot, paths);
  const ids = [...new Set(files.flatMap((file) => file?.chunks.map(([id]) => id) ?? []))].sort((a, b) => a - b);
  const inflated = (await readChunks(snapshot, ids)).flatMap((inflate) => inflate());
  const pieces = groupBy(inflated, ({ path }) => path);
  return new Map(paths.map((path) => [path, (pieces.get(path) ?? []).map(({ text }) => text).join('')]));
}

/** Each node's name within its file, by id: empty for a module, and null for what no front end declared. */
export async function localsOf({ sql }: Snapshot, nodes: readonly CodeNode[]): Promise<Map<number, string | null>> {
  const text = "SELECT id, properties->>'_local' AS local FROM details WHERE id IN (SELECT value FROM json_each(?))";
  const rows = await queryEach<{ id: number; local: string | null }>(sql, text, runsOf(nodes.map(({ id }) => id)));
  return new Map(rows.flat().map(({ id, local }) => [id, local]));
}

type KeyedSpan = Span & { key: string };

export async function headSpans(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, KeyedSpan[]>> {
  const declared = await declarationsOf(snapshot, paths);
  const locals = await localsOf(snapshot, [...declared.values()].flat());
  const spanOf = ({ id, key, label, line, endLine }: CodeNode): KeyedSpan[] => {
    const local = locals.get(id);
    return local && line ? [{ key, local, label, line, endLine: endLine ?? line }] : [];
  };
  return new Map([...declared].map(([path, nodes]) => [path, nodes.flatMap(spanOf).sort((a, b) => a.line - b.line)]));
}

// Reads the files and folders of a snapshot's commit, and the declarations in each file.
import type { Snapshot } from '../../format/snapshot.ts';
import { query, queryEach, type Row } from '../../format/sql.ts';
import { type CodeNode, NODE_COLUMNS, nodeOf } from './nodes.ts';

export type IdRange = [first: number, last: number];

export interface StoredFile {
  path: string;
  oid: string;
  size: number;
  /** Only a file of the kind `text` has lines. */
  kind: string;
  language: string | null;
  encoding: string | null;
  redacted: boolean;
  reason: string | null;
  lines: number;
  chunks: [id: number, firstLine: number][];
  nodes: IdRange[];
}

/** A folder's `size` is the count of the files below it. */
export type FolderEntry = { name: string; kind: string; size: number };
export type SkippedEntry = { path: string; kind: string; reason: string };

/** The file at each path, in order. */
export async function readFiles({ sql }: Snapshot, paths: readonly string[]): Promise<(StoredFile | undefined)[]> {
  const found = await queryEach<Row>(sql, 'SELECT * FROM files WHERE path = ?', paths);
  return found.map(([row]) => {
    if (!row) return undefined;
    const [chunks, nodes] = [JSON.parse(row.chunks as string), JSON.parse(row.nodes as string)];
    return { ...row, redacted: row.redacted === 1, chunks, nodes } as StoredFile;
  });
}

/** Fetches the blocks that hold these files' rows, so that a later read of them is no round trip. */
export async function prefetchFiles({ sql }: Snapshot, paths: readonly string[]): Promise<void> {
  await queryEach(sql, 'SELECT 1 FROM files WHERE path = ?', paths);
}

/** The path itself if it is a file, or else the first `limit` files below that folder. The root is the empty path. */
export async function pathsUnder({ sql }: Snapshot, path: string, limit: number): Promise<string[]> {
  // '0' is the character after '/'.
  const where = path ? "path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0')" : 'path > ?1';
  const rows = await query<{ path: string }>(sql, `SELECT path FROM files WHERE ${where} LIMIT ?2`, path, limit);
  return rows.map((row) => row.path);
}

/** A folder's entries, or none if the path is no folder. The root is the empty path. */
export const readFolder = ({ sql }: Snapshot, folder: string): Promise<FolderEntry[]> =>
  query(sql, 'SELECT name, kind, size FROM folders WHERE folder = ? ORDER BY name', folder);

export const readSkipped = ({ sql }: Snapshot, offset: number, limit: number): Promise<SkippedEntry[]> =>
  query(sql, 'SELECT path, kind, reason FROM skipped WHERE id > ? ORDER BY id LIMIT ?', offset, limit);

/** The declarations of each file, in order. With `span`, only those that meet those lines. */
export async function nodesOfFiles(
  { sql }: Snapshot,
  files: readonly { nodes: IdRange[]; span?: [from: number, to: number] }[],
): Promise<CodeNode[][]> {
  const text = `SELECT ${NODE_COLUMNS} FROM nodes WHERE id BETWEEN ? AND ?
    AND coalesce(end_line, line, 0) >= ? AND coalesce(line, 0) <= ? ORDER BY id`;
  const args = files.flatMap(({ nodes, span = [0, Number.MAX_SAFE_INTEGER] }) => nodes.map((ids) => [...ids, ...span]));
  const found = await queryEach<Row>(sql, text, args);
  return files.map(({ nodes }) => found.splice(0, nodes.length).flat().map(nodeOf));
}

/** The declarations of each of these paths that is a file. */
export async function declarationsOf(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, CodeNode[]>> {
  const files = (await readFiles(snapshot, [...new Set(paths)])).filter((file) => file !== undefined);
  const nodes = await nodesOfFiles(snapshot, files);
  return new Map(files.map(({ path }, i) => [path, nodes[i] ?? []]));
}

const spanOf = ({ line, endLine, label }: CodeNode): number =>
  (endLine ?? line ?? 0) - (line ?? 0) + (label === 'Module' ? 0.5 : 0);

/** The smallest of `nodes` whose span holds a line. */
export function innermostAt(nodes: readonly CodeNode[], line: number): CodeNode | undefined {
  let best: CodeNode | undefined;
  for (const node of nodes) {
    const holds = node.line !== null && node.line <= line && line <= (node.endLine ?? node.line);
    if (holds && (!best || spanOf(node) < spanOf(best))) best = node;
  }
  return best;
}

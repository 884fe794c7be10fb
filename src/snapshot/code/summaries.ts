// Reads what the digest worked out from the whole graph: each folder's summary, and the unused declarations.
import type { FolderSummary } from '../../format/code/overview.ts';
import type { UnusedList, UnusedRow } from '../../format/code/unused.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, query, queryEach, type Row } from '../../format/sql.ts';

/** Undefined for a path that is no folder with source. The root, which is the empty path, always has a summary. */
export async function readSummary({ sql }: Snapshot, folder: string): Promise<FolderSummary | undefined> {
  const [row] = await query<Row>(sql, 'SELECT summary FROM overview WHERE folder = ?', folder);
  return row && inflateJson(row.summary);
}

/** The first rows of a list whose files' paths start with `prefix`, in the order of their files. */
export async function readUnused(
  { sql }: Snapshot,
  list: UnusedList,
  prefix: string,
  limit: number,
): Promise<UnusedRow[]> {
  const text = `SELECT key, name, label, file, line, end_line AS endLine, reexports FROM unused
    WHERE list = ?1 AND file >= ?2 AND file < ?2 || char(1114111) LIMIT ?3`;
  const rows = await query<Omit<UnusedRow, 'reexports'> & { reexports: string }>(sql, text, list, prefix, limit);
  return rows.map((row) => ({ ...row, reexports: JSON.parse(row.reexports) as string[] }));
}

/** Those of some outside modules that the repository uses as values. A snapshot that cannot tell gives them all. */
export async function readTakenWhole({ sql, meta }: Snapshot, keys: readonly string[]): Promise<string[]> {
  if (!meta.unused) return [...keys];
  const found = await queryEach<Row>(sql, 'SELECT key FROM taken_whole WHERE key = ?', keys);
  return keys.filter((_, i) => found[i]?.length);
}

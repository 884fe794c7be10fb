// Reads the lines where a declared name stands as a word that nothing explains.
import { CHUNKS_PER_PATH_LIST, codeMeta } from '../../format/code/schema.ts';
import { decodeLines, isPlainName, LINES_PER_ROW, type Posting } from '../../format/code/unexplained.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Row } from '../../format/sql.ts';
import { firstsOf } from './nodes.ts';
import type { Place } from './text.ts';

/** How many lines a name has, and the first row of them. */
export interface Unexplained {
  name: string;
  total: number;
  first: Posting[];
}

const ROW = 'SELECT total, lines FROM unexplained WHERE name = ? AND first = ?';

/** Whether the table knows a declared name. Any other name must be searched for. */
export const isIndexed = (snapshot: Snapshot, name: string): boolean =>
  codeMeta(snapshot).unexplained === true && isPlainName(name);

/** One entry for each name, all of which must be indexed. */
export async function readUnexplained({ sql }: Snapshot, names: readonly string[]): Promise<Unexplained[]> {
  const found = await queryEach<{ total: number; lines: Uint8Array }>(
    sql,
    ROW,
    names.map((name) => [name, 0]),
  );
  return names.map((name, i) => {
    const row = found[i]?.[0];
    return { name, total: row?.total ?? 0, first: row ? decodeLines(row.lines) : [] };
  });
}

/** Every unexplained line of these names. */
export async function readUnexplainedPlaces(snapshot: Snapshot, names: readonly string[]): Promise<Place[]> {
  const heads = await readUnexplained(snapshot, names);
  const later = heads.flatMap(({ name, total }) =>
    firstsOf(total, LINES_PER_ROW)
      .slice(1)
      .map((first) => [name, first - 1]),
  );
  const rest = (await queryEach<{ lines: Uint8Array }>(snapshot.sql, ROW, later)).flat();
  const postings = [...heads.flatMap(({ first }) => first), ...rest.flatMap(({ lines }) => decodeLines(lines))];
  const listOf = (chunk: number): number => chunk - ((chunk - 1) % CHUNKS_PER_PATH_LIST);
  const firsts = [...new Set(postings.map(([chunk]) => listOf(chunk)))];
  const rows = (await queryEach<Row>(snapshot.sql, 'SELECT * FROM chunk_paths WHERE first = ?', firsts)).flat();
  const lists = new Map(rows.map((row) => [row.first, inflateJson<string[][]>(row.paths)]));
  return postings.map(([chunk, piece, line]) => {
    return { file: lists.get(listOf(chunk))?.[chunk - listOf(chunk)]?.[piece] as string, line };
  });
}

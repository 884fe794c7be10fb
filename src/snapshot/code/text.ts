// Reads source text. It is stored in deflated chunks, each of which holds pieces of one or more files.

import { groupBy, slices, sum } from '../../common/collections.ts';
import { CHUNKS_PER_PATH_LIST, codeMeta, type PieceRow } from '../../format/code/schema.ts';
import { BUCKETS_PER_ROW, decodePostings } from '../../format/code/trigrams.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Row } from '../../format/sql.ts';
import { inflate } from '../../format/zlib.ts';
import type { IdRange, StoredFile } from './files.ts';
import { firstsOf } from './nodes.ts';

/** A run of whole lines of one file, as committed: with its BOM and its carriage returns. */
export interface Piece {
  path: string;
  firstLine: number;
  text: string;
  nodes: IdRange[];
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: false });

/** Splits as git does: at line feeds only, and a last line needs none. */
export const splitLines = (text: string): string[] => (text.endsWith('\n') ? text.slice(0, -1) : text).split('\n');

export const displayed = (line: string): string => line.replace(/^\uFEFF|\r$/g, '');

/** A piece whose text is not decoded yet. */
type StoredPiece = Omit<Piece, 'text'> & { bytes: Uint8Array };

async function readStoredChunks({ sql }: Snapshot, ids: readonly number[]): Promise<(() => StoredPiece[])[]> {
  const found = await queryEach<Row>(sql, 'SELECT pieces, text FROM chunks WHERE id = ?', ids);
  return found.flat().map((row) => () => {
    const pieces = JSON.parse(row.pieces as string) as PieceRow[];
    const bytes = inflate(row.text as Uint8Array, { size: sum(pieces.map(([, , size]) => size)) });
    let end = 0;
    return pieces.map(([path, firstLine, size, nodes]) => {
      end += size;
      return { path, firstLine, nodes, bytes: bytes.subarray(end - size, end) };
    });
  });
}

/** The pieces of each chunk, in order. Each is inflated only when asked for. */
export const readChunks = async (snapshot: Snapshot, ids: readonly number[]): Promise<(() => Piece[])[]> =>
  (await readStoredChunks(snapshot, ids)).map(
    (read) => () => read().map(({ bytes, ...piece }) => ({ ...piece, text: decoder.decode(bytes) })),
  );

const LINE_FEED = 10;

/** Gives single lines of a piece. It decodes nothing else, and looks no further than the last line asked for. */
function linesIn({ bytes, firstLine }: StoredPiece): (line: number) => string {
  const starts = [0];
  return (line) => {
    const at = line - firstLine;
    while (starts.length < at + 2 && (starts.at(-1) as number) <= bytes.length) {
      const end = bytes.indexOf(LINE_FEED, starts.at(-1));
      starts.push((end < 0 ? bytes.length : end) + 1);
    }
    const [start, next] = [starts[at], starts[at + 1]];
    return start === undefined || next === undefined ? '' : displayed(decoder.decode(bytes.subarray(start, next - 1)));
  };
}

export interface LineRange {
  file: StoredFile;
  from: number;
  to: number;
}

/** The lines of each range, both ends included, without their endings. */
export async function readLines(snapshot: Snapshot, ranges: readonly LineRange[]): Promise<string[][]> {
  const chunksOf = ({ file: { chunks }, from, to }: LineRange): number[] =>
    chunks.filter(([, first], i) => first <= to && from < (chunks[i + 1]?.[1] ?? Infinity)).map(([id]) => id);
  const ids = [...new Set(ranges.flatMap(chunksOf))];
  const chunks = new Map((await readChunks(snapshot, ids)).map((pieces, i) => [ids[i], pieces()]));
  return ranges.map((range) =>
    chunksOf(range)
      .flatMap((id) => chunks.get(id) ?? [])
      .filter(({ path }) => path === range.file.path)
      .flatMap(({ firstLine, text }) =>
        splitLines(text).slice(Math.max(range.from - firstLine, 0), range.to - firstLine + 1),
      )
      .map(displayed),
  );
}

export type Place = { file: string; line: number };

/** Chunks are read this many at a time, and let go of before the next. */
const CHUNKS_PER_READ = 128;

/** The id of the chunk that holds a line, or 0 where the file has no text. */
export const chunkAt = (file: StoredFile | undefined, line: number): number =>
  file?.chunks.findLast(([, first]) => first <= line)?.[0] ?? 0;

/** The text of single lines, in order. A line that no stored file has is undefined. */
export async function readPlaces(
  snapshot: Snapshot,
  places: readonly Place[],
  files: ReadonlyMap<string | undefined, StoredFile | undefined>,
): Promise<(string | undefined)[]> {
  const texts: (string | undefined)[] = [];
  const byChunk = groupBy(places.entries(), ([, { file, line }]) => chunkAt(files.get(file), line));
  byChunk.delete(0);
  for (const ids of slices([...byChunk.keys()], CHUNKS_PER_READ)) {
    for (const [i, read] of (await readStoredChunks(snapshot, ids)).entries()) {
      const wanted = groupBy(byChunk.get(ids[i] as number) ?? [], ([, { file }]) => file);
      for (const piece of read()) {
        const lineAt = linesIn(piece);
        for (const [at, { line }] of wanted.get(piece.path) ?? []) texts[at] = lineAt(line);
      }
    }
  }
  return texts;
}

/** The paths in each chunk, from id 1 on, with none for a free id. They are those of every text file that is not empty. */
export async function readChunkPaths(snapshot: Snapshot): Promise<string[][]> {
  const firsts = firstsOf(codeMeta(snapshot).chunks, CHUNKS_PER_PATH_LIST);
  const found = await queryEach<Row>(snapshot.sql, 'SELECT paths FROM chunk_paths WHERE first = ?', firsts);
  return found.flat().flatMap((row) => inflateJson<string[][]>(row.paths));
}

/** For each trigram bucket, the chunks that may hold it. */
export async function readPostings({ sql }: Snapshot, buckets: readonly number[]): Promise<Map<number, number[]>> {
  const rows = buckets.map((bucket) => [Math.floor(bucket / BUCKETS_PER_ROW)]);
  const found = await queryEach<{ postings: Uint8Array }>(sql, 'SELECT postings FROM trigrams WHERE id = ?', rows);
  return new Map(
    buckets.map((bucket, i) => {
      const row = found[i]?.[0];
      return [bucket, row ? decodePostings(row.postings, bucket % BUCKETS_PER_ROW) : []];
    }),
  );
}

import { comparePaths, slices, sum } from '../../../src/common/collections.ts';
import { CHUNKS_PER_PATH_LIST, CODE_SCHEMA, type PieceRow } from '../../../src/format/code/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import { chunkIdsOf, chunkKeys } from '../database/base-ids.ts';
import type { Database } from '../database/database.ts';
import { deflateJsonSync } from '../database/deflate.ts';
import { maskOf } from '../database/groups.ts';
import { Print, printOfBytes } from '../database/print.ts';
import { stableIds, withGaps } from '../database/stable-ids.ts';

/** Deflated, a chunk of source takes under half a page, so reading one follows no chain of overflow pages. */
const CHUNK_BYTES = 24_576;
const CHUNKS_AT_ONCE = 200;
const NEWLINE = 10;

export type NodeRanges = PieceRow[3];

export interface Chunk {
  id: number;
  pieces: [path: string, firstLine: number, bytes: number][];
  parts: Uint8Array[];
  size: number;
  /** The fingerprint of its parts. */
  print: number;
}

/** Where a file's text lies. */
export interface Placement {
  /** The fingerprint of the file's stored text, or 0 if it has none. */
  print: number;
  lines: number;
  chunks: [chunk: Chunk, firstLine: number, piece: number][];
}

export interface Layout {
  chunks: Chunk[];
  /** Where each of the commit's files lies, in path order. */
  files: Map<SourceFile, Placement>;
}

/** Where each line starts, from line 1 at index 0. A text that ends with a line break has an empty last line. */
export function lineStarts(source: Uint8Array): number[] {
  const starts = [0];
  for (let at = 0; at < source.length; at++) if (source[at] === NEWLINE) starts.push(at + 1);
  return starts;
}

function countLines(bytes: Buffer): number {
  let count = bytes.at(-1) === NEWLINE ? 0 : 1;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** The end of the last whole line that fits, or of the first line when none does. */
function cutAt(bytes: Buffer, start: number, room: number): number {
  if (bytes.length - start <= room) return bytes.length;
  const end = bytes.lastIndexOf(NEWLINE, start + room - 1) + 1;
  return end > start ? end : bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
}

/**
 * Adds a file to the list of chunks. Small files share one, and only a file that is larger than a chunk is cut, between
 * lines. So an edit seldom moves the text of other files.
 */
function placeText(chunks: Chunk[], { path, kind, bytes: stored }: SourceFile): Placement {
  const placement: Placement = { print: 0, lines: 0, chunks: [] };
  if (!stored || kind !== 'text') return placement;
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  placement.print = printOfBytes(bytes);
  for (let start = 0; start < bytes.length; ) {
    let chunk = chunks.at(-1);
    if (!chunk || chunk.size + bytes.length > CHUNK_BYTES) {
      chunk = { id: 0, pieces: [], parts: [], size: 0, print: 0 };
      chunks.push(chunk);
    }
    const part = bytes.subarray(start, cutAt(bytes, start, CHUNK_BYTES - chunk.size));
    chunk.pieces.push([path, placement.lines + 1, part.length]);
    chunk.parts.push(part);
    chunk.size += part.length + path.length;
    chunk.print = new Print().wide(chunk.print).wide(placement.print).int(start).int(part.length).end();
    placement.chunks.push([chunk, placement.lines + 1, chunk.pieces.length - 1]);
    placement.lines += countLines(part);
    start += part.length;
  }
  return placement;
}

function changedChunks(
  db: Database,
  name: string,
  chunks: readonly Chunk[],
  printOf: (chunk: Chunk) => number,
): { fresh: Chunk[]; stale: number[] | undefined } {
  const prints = new Float64Array((chunks.at(-1)?.id ?? 0) + 1);
  for (const chunk of chunks) prints[chunk.id] = printOf(chunk);
  const { fresh, stale } = db.groups.byId(name, prints);
  const isFresh = maskOf(fresh, prints.length);
  return { fresh: chunks.filter(({ id }) => isFresh[id]), stale };
}

/** Makes the code's tables, and hands the new text to the writing thread, which deflates and indexes it while the tree is linked. */
export async function startText(db: Database, given: readonly SourceFile[]): Promise<Layout> {
  const chunks: Chunk[] = [];
  const sorted = given.toSorted((a, b) => comparePaths(a.path, b.path));
  const files = new Map(sorted.map((file) => [file, placeText(chunks, file)]));
  const earlier = await chunkIdsOf(db.base);
  const ids = stableIds(chunkKeys(chunks.map(({ pieces }) => pieces[0]?.[0])).map((key) => earlier.get(key)));
  for (const [i, chunk] of chunks.entries()) chunk.id = ids[i] as number;
  await db.run(`${CODE_SCHEMA}; CREATE TEMP TABLE texts (id INTEGER PRIMARY KEY, text);
    CREATE TEMP TABLE pieces (id INTEGER PRIMARY KEY, pieces)`);
  const { fresh, stale } = changedChunks(db, 'texts', chunks, ({ print }) => print);
  for (const batch of slices(fresh, CHUNKS_AT_ONCE)) {
    const parts = batch.flatMap((chunk) => chunk.parts);
    const text = new Uint8Array(sum(parts.map(({ length }) => length)));
    let at = 0;
    for (const part of parts) {
      text.set(part, at);
      at += part.length;
    }
    await db.send({ text, chunks: batch.map((chunk) => [chunk.id, chunk.parts.map(({ length }) => length)]) });
  }
  await db.send({ index: 'trigrams', isStale: stale && maskOf(stale) });
  return { chunks, files };
}

/** A chunk's row also says which nodes lie in it, so it waits for their ids. */
export async function finishText(
  db: Database,
  { chunks }: Layout,
  ranges: ReadonlyMap<string, NodeRanges>,
): Promise<void> {
  const withNodes = ({ pieces }: Chunk): PieceRow[] => pieces.map((piece) => [...piece, ranges.get(piece[0]) ?? []]);
  const printOf = (chunk: Chunk): number => new Print().wide(chunk.print).json(withNodes(chunk)).end();
  const { fresh, stale } = changedChunks(db, 'chunks', chunks, printOf);
  await db.replace(['chunks'], 'id', stale);
  await db.insert(
    'temp.pieces',
    fresh.map((chunk) => [chunk.id, JSON.stringify(withNodes(chunk))]),
  );
  const text = stale ? 'coalesce(text, (SELECT text FROM draft.chunks WHERE id = new.id))' : 'text';
  await db.run(`INSERT INTO main.chunks SELECT id, pieces, ${text} FROM temp.pieces AS new LEFT JOIN temp.texts USING (id) ORDER BY id;
    DROP TABLE temp.texts; DROP TABLE temp.pieces`);
  const byId = withGaps(
    chunks.map(({ id, pieces }) => [id, pieces.map(([path]) => path)]),
    [],
  );
  const paths = slices(byId, CHUNKS_PER_PATH_LIST).map((list, i) => [
    i * CHUNKS_PER_PATH_LIST + 1,
    deflateJsonSync(list),
  ]);
  await db.insertBound('chunk_paths', paths);
}

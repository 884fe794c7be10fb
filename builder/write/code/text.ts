import { comparePaths, slices, sum } from '../../../src/common/collections.ts';
import { CHUNKS_PER_PATH_LIST, type PieceRow } from '../../../src/format/code/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import { chunkIdsOf, chunkKeys } from '../database/base-ids.ts';
import type { Database } from '../database/database.ts';
import { deflateJson } from '../database/deflate.ts';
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
}

/** Where a file's text lies. */
interface Placement {
  lines: number;
  chunks: [chunk: Chunk, firstLine: number][];
}

export interface Layout {
  chunks: Chunk[];
  /** Where each of the commit's files lies, in path order. */
  files: Map<SourceFile, Placement>;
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
  const placement: Placement = { lines: 0, chunks: [] };
  if (!stored || kind !== 'text') return placement;
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  for (let start = 0; start < bytes.length; ) {
    let chunk = chunks.at(-1);
    if (!chunk || chunk.size + bytes.length > CHUNK_BYTES) {
      chunk = { id: 0, pieces: [], parts: [], size: 0 };
      chunks.push(chunk);
    }
    const part = bytes.subarray(start, cutAt(bytes, start, CHUNK_BYTES - chunk.size));
    chunk.pieces.push([path, placement.lines + 1, part.length]);
    chunk.parts.push(part);
    chunk.size += part.length + path.length;
    placement.chunks.push([chunk, placement.lines + 1]);
    placement.lines += countLines(part);
    start += part.length;
  }
  return placement;
}

/** Hands the text to the writing thread, which deflates and indexes it while the tree is linked. */
export async function startText(db: Database, given: readonly SourceFile[]): Promise<Layout> {
  const chunks: Chunk[] = [];
  const sorted = given.toSorted((a, b) => comparePaths(a.path, b.path));
  const files = new Map(sorted.map((file) => [file, placeText(chunks, file)]));
  const earlier = await chunkIdsOf(db.base);
  const ids = stableIds(chunkKeys(chunks.map(({ pieces }) => pieces[0]?.[0])).map((key) => earlier.get(key)));
  for (const [i, chunk] of chunks.entries()) chunk.id = ids[i] as number;
  await db.run(`CREATE TEMP TABLE texts (id INTEGER PRIMARY KEY, text); CREATE TEMP TABLE pieces (id INTEGER PRIMARY KEY, pieces);
    CREATE TEMP TABLE postings (id INTEGER PRIMARY KEY, postings)`);
  for (const batch of slices(chunks, CHUNKS_AT_ONCE)) {
    const parts = batch.flatMap((chunk) => chunk.parts);
    const text = new Uint8Array(sum(parts.map(({ length }) => length)));
    let at = 0;
    for (const part of parts) {
      text.set(part, at);
      at += part.length;
    }
    await db.send({ text, chunks: batch.map((chunk) => [chunk.id, chunk.parts.map(({ length }) => length)]) });
  }
  await db.send({ end: 'text' });
  return { chunks, files };
}

/** A chunk's row also says which nodes lie in it, so it waits for their ids. */
export async function finishText(
  db: Database,
  { chunks }: Layout,
  ranges: ReadonlyMap<string, NodeRanges>,
): Promise<void> {
  const withNodes = ({ pieces }: Chunk): PieceRow[] => pieces.map((piece) => [...piece, ranges.get(piece[0]) ?? []]);
  await db.insert(
    'temp.pieces',
    chunks.map((chunk) => [chunk.id, JSON.stringify(withNodes(chunk))]),
  );
  await db.run(`INSERT INTO chunks SELECT id, pieces, text FROM temp.texts JOIN temp.pieces USING (id) ORDER BY id;
    INSERT INTO trigrams SELECT * FROM temp.postings; DROP TABLE temp.texts; DROP TABLE temp.pieces; DROP TABLE temp.postings`);
  const byId = withGaps(
    chunks.map(({ id, pieces }) => [id, pieces.map(([path]) => path)]),
    [],
  );
  const paths = slices(byId, CHUNKS_PER_PATH_LIST).map(async (list, i) => [
    i * CHUNKS_PER_PATH_LIST + 1,
    await deflateJson(list),
  ]);
  await db.insertBound('chunk_paths', await Promise.all(paths));
}

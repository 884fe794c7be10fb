import { slices } from '../../../src/collections.ts';
import { CHUNKS_PER_PATH_LIST, type PieceRow } from '../../../src/snapshot/code/schema.ts';
import type { SourceFile } from '../../files.ts';
import type { Database } from '../database.ts';
import { deflate, deflateJson } from './deflate.ts';
import { TrigramIndex } from './trigrams.ts';

/** Deflated, a chunk of source takes under half a page, so reading one follows no chain of overflow pages. */
const CHUNK_BYTES = 24_576;
const CHUNKS_AT_ONCE = 200;
const NEWLINE = 10;

export type NodeRanges = PieceRow[3];

export interface Chunk {
  pieces: PieceRow[];
  parts: Uint8Array[];
  size: number;
}

/** Where a file's text lies. */
export interface Placement {
  lines: number;
  chunks: [id: number, firstLine: number][];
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

/** Adds a file to the run of chunks. Small files share one, and a large one is cut between lines. */
export function placeText(chunks: Chunk[], { path, bytes: stored }: SourceFile, nodes: NodeRanges): Placement {
  const placement: Placement = { lines: 0, chunks: [] };
  if (!stored) return placement;
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  for (let start = 0; start < bytes.length; ) {
    let chunk = chunks.at(-1);
    if (!chunk || chunk.size > CHUNK_BYTES - 1_024 || start > 0) {
      chunk = { pieces: [], parts: [], size: 0 };
      chunks.push(chunk);
    }
    const part = bytes.subarray(start, cutAt(bytes, start, CHUNK_BYTES - chunk.size));
    chunk.pieces.push([path, placement.lines + 1, part.length, nodes]);
    chunk.parts.push(part);
    chunk.size += part.length + path.length;
    placement.chunks.push([chunks.length, placement.lines + 1]);
    placement.lines += countLines(part);
    start += part.length;
  }
  return placement;
}

export async function writeText(db: Database, chunks: readonly Chunk[]): Promise<void> {
  const index = new TrigramIndex();
  for (const [n, batch] of slices(chunks, CHUNKS_AT_ONCE).entries()) {
    const first = n * CHUNKS_AT_ONCE + 1;
    const rows = batch.map(async ({ pieces, parts }, i) => [
      first + i,
      JSON.stringify(pieces),
      await deflate(Buffer.concat(parts)),
    ]);
    for (const { parts } of batch) index.add(parts);
    await db.insertBound('chunks', await Promise.all(rows));
  }
  await db.insertBound('trigrams', index.rows());
  const paths = slices(chunks, CHUNKS_PER_PATH_LIST).map(async (list, i) => [
    i * CHUNKS_PER_PATH_LIST + 1,
    await deflateJson(list.map(({ pieces }) => pieces.map(([path]) => path))),
  ]);
  await db.insertBound('chunk_paths', await Promise.all(paths));
}

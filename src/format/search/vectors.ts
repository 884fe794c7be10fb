// Stores documents' embeddings with a few bits for each dimension, and scores them against a query's vector.
import { slices } from '../../common/collections.ts';
import type { Snapshot } from '../snapshot.ts';
import { queryEach } from '../sql.ts';

/** A row is a run of entries: a document's id and a scale, in four little-endian bytes each, then its codes. */
export const VECTOR_SCHEMA = 'CREATE TABLE vectors (id INTEGER PRIMARY KEY, entries BLOB NOT NULL)';

/** The meta key `vectors`. Each dimension has a code of `bits` bits, the first in a byte's lowest. */
export type VectorMeta = { model: string; dimensions: number; bits: number; rows: number };

export const vectorMeta = (snapshot: Snapshot): VectorMeta | undefined =>
  snapshot.meta.vectors as VectorMeta | undefined;

const HEAD_BYTES = 8;
const ROWS_PER_READ = 256;
/** A search reads every vector, so the longer they are, the coarser each dimension is kept. */
const USUAL_BYTES = 256;
/** The even steps, in standard deviations, that lose the least of a normal distribution. */
const STEPS: Record<number, number> = { 1: 1.6, 2: 1, 4: 0.335 };

export const bitsFor = (dimensions: number): number =>
  [8, 4, 2].find((bits) => bits * dimensions <= 8 * USUAL_BYTES) ?? 1;
export const entryBytes = (dimensions: number, bits: number): number => HEAD_BYTES + Math.ceil((dimensions * bits) / 8);

export function encodeEntry(id: number, vector: Float32Array, bits: number): Uint8Array {
  const entry = new Uint8Array(entryBytes(vector.length, bits));
  const middle = (2 ** bits - 1) / 2;
  const square = vector.reduce((total, value) => total + value * value, 0);
  const widest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const step = (bits === 8 ? widest / middle : (STEPS[bits] as number) * Math.sqrt(square / vector.length)) || 1;
  let agreement = 0;
  for (let i = 0; i < vector.length; i++) {
    const code = Math.max(0, Math.min(2 * middle, Math.round((vector[i] as number) / step + middle)));
    (entry[HEAD_BYTES + ((i * bits) >> 3)] as number) |= code << ((i * bits) & 7);
    agreement += (code - middle) * (vector[i] as number);
  }
  const head = new DataView(entry.buffer);
  head.setUint32(0, id, true);
  // This scale makes the product with the vector itself exact.
  head.setFloat32(4, agreement ? square / agreement : 0, true);
  return entry;
}

/** For each byte of the codes and each of its values, its part of the product with `query`. */
function tableFor(query: readonly number[], bits: number): Float32Array {
  const table = new Float32Array(256 * Math.ceil((query.length * bits) / 8));
  const mask = 2 ** bits - 1;
  for (const [i, value] of query.entries()) {
    const [start, shift] = [256 * ((i * bits) >> 3), (i * bits) & 7];
    for (let byte = 0; byte < 256; byte++)
      (table[start + byte] as number) += value * (((byte >> shift) & mask) - mask / 2);
  }
  return table;
}

/** Shows `visit` each embedded document, with how much nearer to `query` it is than the mean document. */
export async function eachSimilarity(
  { sql }: Snapshot,
  { dimensions, bits, rows }: VectorMeta,
  query: readonly number[],
  visit: (id: number, similarity: number) => void,
): Promise<void> {
  const [table, size] = [tableFor(query, bits), entryBytes(dimensions, bits)];
  const all = Array.from({ length: rows }, (_, i) => i + 1);
  for (const ids of slices(all, ROWS_PER_READ)) {
    const found = await queryEach<{ entries: Uint8Array }>(sql, 'SELECT entries FROM vectors WHERE id = ?', ids);
    for (const { entries } of found.flat()) {
      const view = new DataView(entries.buffer, entries.byteOffset, entries.length);
      for (let at = 0; at < entries.length; at += size) {
        let product = 0;
        for (let i = HEAD_BYTES, start = 0; i < size; i++, start += 256)
          product += table[start + (entries[at + i] as number)] as number;
        visit(view.getUint32(at, true), product * view.getFloat32(at + 4, true));
      }
    }
  }
}

import { slices } from '../../src/common/collections.ts';
import { Trait } from '../../src/format/search/schema.ts';
import { bitsFor, encodeEntry, entryBytes, VECTOR_SCHEMA, type VectorMeta } from '../../src/format/search/vectors.ts';
import type { Database } from '../write/database/database.ts';
import type { Document } from '../write/search/documents.ts';

/** The bytes of vectors in one row, chosen so that a row fits one page. */
const ROW_BYTES = 16_000;
/** Each text is cut to about 400 tokens, which the smallest models take whole. */
const TEXT_CHARS = 1_200;
const MIN_BYTES = 40;
/** The number of vectors is limited because a search reads them all. */
const MAX_VECTORS = 100_000;

export type Embedded = { id: number; text: string };

const sizeOf = ({ ranges }: Document): number => ranges.reduce((size, [from, to]) => size + to - from, 0);

/** The text to embed. It has no line numbers, so that an edit elsewhere in the file leaves its vector in the cache. */
function textOf({ label, owner, name, file, summary, source, ranges }: Document): string {
  const parts = ranges.slice(0, 20).map(([from, to]) => source.subarray(from, Math.min(to, from + 2 * TEXT_CHARS)));
  const text = `${label} ${owner} ${name} in ${file}\n${summary}\n${Buffer.concat(parts).toString()}`;
  return text
    .replace(/[ \t]+/g, ' ')
    .slice(0, TEXT_CHARS)
    .replace(/[\ud800-\udbff]$/, '');
}

/** What is worth a vector: no tests, no generated code, no bare field. Past the limit, the longest. */
export function toEmbed(documents: readonly Document[]): Embedded[] {
  return documents
    .map((document) => ({ document, id: document.id, size: sizeOf(document) + document.summary.length }))
    .filter(({ document, size }) => size >= MIN_BYTES && !(document.traits & (Trait.test | Trait.generated)))
    .sort((a, b) => b.size - a.size)
    .slice(0, MAX_VECTORS)
    .sort((a, b) => a.id - b.id)
    .map(({ document, id }) => ({ id, text: textOf(document) }));
}

function unitOf(vector: Int8Array): Float32Array {
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0)) || 1;
  return new Float32Array(vector).map((value) => value / length);
}

/** Stores each vector less the mean of all. That changes no ranking, and spends the bits on what tells vectors apart. */
export async function writeVectors(
  db: Database,
  model: string,
  embedded: readonly Embedded[],
  vectors: readonly Int8Array[],
): Promise<void> {
  const dimensions = vectors[0]?.length;
  if (!dimensions) return;
  const bits = bitsFor(dimensions);
  const mean = new Float64Array(dimensions);
  for (const vector of vectors) {
    const unit = unitOf(vector);
    for (let i = 0; i < dimensions; i++) (mean[i] as number) += (unit[i] as number) / vectors.length;
  }
  const entries = embedded.map(({ id }, at) => {
    const centred = unitOf(vectors[at] as Int8Array).map((value, i) => value - (mean[i] as number));
    return encodeEntry(id, centred, bits);
  });
  const perRow = Math.floor(ROW_BYTES / entryBytes(dimensions, bits));
  const rows = slices(entries, perRow).map((row, i) => [i + 1, Buffer.concat(row)]);
  await db.run(VECTOR_SCHEMA);
  await db.insertBound('vectors', rows);
  const meta: VectorMeta = { model, dimensions, bits, rows: rows.length };
  await db.setMeta('vectors', meta);
}

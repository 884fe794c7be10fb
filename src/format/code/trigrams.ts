import { decodeVarints, encodeVarints } from '../varints.ts';

/** Trigrams are hashed to buckets, and each row of `trigrams` holds the chunk lists of a run of buckets. */
export const BUCKETS = 1 << 16;
export const BUCKETS_PER_ROW = 16;

const LOWER_CASE = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));
const [KELVIN_SIGN, LONG_S] = [0xe284aa, 0xc5bf];

/**
 * Each trigram of UTF-8 text as a number, lower-cased in ASCII. The Kelvin sign and the long s count as `k` and `s`,
 * since they are the only other characters that fold to ASCII letters.
 */
export function trigramsOf(bytes: Uint8Array): Int32Array {
  const trigrams = new Int32Array(bytes.length);
  let window = 0;
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte = LOWER_CASE[bytes[at] as number] as number;
    if (byte > 127) {
      const ahead = (byte << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
      const skip = ahead === KELVIN_SIGN ? 2 : ahead >> 8 === LONG_S ? 1 : 0;
      if (skip) byte = skip === 2 ? 107 : 115;
      at += skip;
    }
    window = ((window << 8) | byte) & 0xffffff;
    trigrams[count++] = window;
  }
  return trigrams.subarray(2, count);
}

export const bucketOf = (trigram: number): number => Math.imul(trigram, 0x9e3779b1) >>> 16;
export const isAscii = (trigram: number): boolean => (trigram & 0x808080) === 0;

/** Each list is its gaps as varints, closed by a zero. Chunk ids start at 1, so no gap is zero. */
export function encodePostings(lists: readonly ArrayLike<number>[]): Uint8Array {
  const gaps: number[] = [];
  for (const list of lists) {
    for (let at = 0; at < list.length; at++) gaps.push((list[at] as number) - (at ? (list[at - 1] as number) : 0));
    gaps.push(0);
  }
  return encodeVarints(gaps);
}

export function decodePostings(bytes: Uint8Array, index: number): number[] {
  let at = 0;
  for (let passed = 0; passed < index; passed++) at = bytes.indexOf(0, at) + 1;
  const ids = decodeVarints(bytes.subarray(at, bytes.indexOf(0, at)));
  for (let i = 1; i < ids.length; i++) (ids[i] as number) += ids[i - 1] as number;
  return ids;
}

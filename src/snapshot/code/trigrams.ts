/** Trigrams are hashed to buckets, and each row of `trigrams` holds the chunk lists of a run of buckets. */
export const BUCKETS = 1 << 16;
export const BUCKETS_PER_ROW = 16;

const KELVIN = [0xe2, 0x84, 0xaa];
const LONG_S = [0xc5, 0xbf];
const holds = (bytes: Uint8Array, at: number, run: number[]): boolean => run.every((byte, i) => bytes[at + i] === byte);

/**
 * Visits each trigram of UTF-8 text, lower-cased in ASCII. The Kelvin sign and the long s count as `k` and `s`,
 * since they are the only other characters that fold to ASCII letters.
 */
export function eachTrigram(bytes: Uint8Array, visit: (bucket: number, ascii: boolean) => void): void {
  let window = 0;
  let seen = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte = bytes[at] as number;
    if (byte >= 65 && byte <= 90) byte += 32;
    else if (byte === KELVIN[0] && holds(bytes, at, KELVIN)) [byte, at] = [107, at + 2];
    else if (byte === LONG_S[0] && holds(bytes, at, LONG_S)) [byte, at] = [115, at + 1];
    window = ((window << 8) | byte) & 0xffffff;
    if (++seen >= 3) visit(Math.imul(window, 0x9e3779b1) >>> 16, (window & 0x808080) === 0);
  }
}

/** Each list is its gaps as varints, closed by a zero. Chunk ids start at 1, so no gap is zero. */
export function encodePostings(lists: readonly (readonly number[])[]): Uint8Array {
  const bytes: number[] = [];
  for (const list of lists) {
    let last = 0;
    for (const id of list) {
      let gap = id - last;
      for (; gap > 127; gap >>>= 7) bytes.push((gap & 127) | 128);
      bytes.push(gap);
      last = id;
    }
    bytes.push(0);
  }
  return Uint8Array.from(bytes);
}

export function decodePostings(bytes: Uint8Array, index: number): number[] {
  let at = 0;
  for (let passed = 0; passed < index; passed++) at = bytes.indexOf(0, at) + 1;
  const ids: number[] = [];
  let [id, shift] = [0, 0];
  for (const byte of bytes.subarray(at, bytes.indexOf(0, at))) {
    id += (byte & 127) << shift;
    shift = byte > 127 ? shift + 7 : 0;
    if (shift === 0) ids.push(id);
  }
  return ids;
}

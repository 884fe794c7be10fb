import { BUCKETS, BUCKETS_PER_ROW, bucketOf, encodePostings, trigramsOf } from '../../../src/format/code/trigrams.ts';

/** Which chunks hold each trigram. It visits every byte of the repository, so it keeps to typed arrays. */
export class TrigramIndex {
  /** The buckets of each chunk, by its id. */
  private readonly chunks = new Map<number, Uint16Array>();
  private readonly lastChunk = new Int32Array(BUCKETS);
  private readonly sizes = new Int32Array(BUCKETS);
  private readonly found = new Uint16Array(BUCKETS);

  /** Adds the next chunk. Ids must rise. */
  add(id: number, parts: readonly Uint8Array[]): void {
    const { lastChunk, sizes, found } = this;
    let count = 0;
    for (const part of parts) {
      const trigrams = trigramsOf(part);
      for (let i = 0; i < trigrams.length; i++) {
        const bucket = bucketOf(trigrams[i] as number);
        if (lastChunk[bucket] === id) continue;
        lastChunk[bucket] = id;
        (sizes[bucket] as number)++;
        found[count++] = bucket;
      }
    }
    this.chunks.set(id, found.slice(0, count));
  }

  *rows(): Generator<[number, Uint8Array]> {
    const starts = new Int32Array(BUCKETS + 1);
    for (const [bucket, size] of this.sizes.entries()) starts[bucket + 1] = (starts[bucket] as number) + size;
    const postings = this.inverted(starts);
    for (let first = 0; first < BUCKETS; first += BUCKETS_PER_ROW) {
      if (starts[first] === starts[first + BUCKETS_PER_ROW]) continue;
      const lists: Int32Array[] = [];
      for (let at = first; at < first + BUCKETS_PER_ROW; at++)
        lists.push(postings.subarray(starts[at], starts[at + 1]));
      yield [first / BUCKETS_PER_ROW, encodePostings(lists)];
    }
  }

  private inverted(starts: Int32Array): Int32Array {
    const postings = new Int32Array(starts[BUCKETS] as number);
    const next = starts.slice();
    for (const [id, buckets] of this.chunks) {
      for (let at = 0; at < buckets.length; at++) postings[(next[buckets[at] as number] as number)++] = id;
    }
    return postings;
  }
}

import { inTurns } from '../../common/collections.ts';
import type { Lru } from '../../common/lru.ts';
import { BLOCK_SIZE, blockCount, type Guide } from '../../format/guide.ts';
import type { SnapshotEntry } from '../../format/store.ts';
import { crc32 } from '../../format/zlib.ts';
import type { BlockMap, Blocks } from '../../snapshot/wasm/driver.ts';
import { badBlock, checkSize } from '../checks.ts';
import { Garbled, type PendingRead, type PendingReads, retrying } from './pending.ts';
import { charge, type Reader, type ReadLimits } from './reader.ts';

/** Workers queue a seventh connection, and its time in that queue would count as a stall. */
const READS_AT_ONCE = 6;
/** A snapshot of this many blocks or fewer is fetched whole at its first miss. */
const WHOLE_BLOCKS = 8;

export interface SharedBlocks {
  cache: Lru<unknown>;
  pending: PendingReads<BlockMap>;
  limits: ReadLimits;
}

const span = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** Reading 128 KB that nobody asked for is quicker than another round trip. */
const WIDEST_GAP = 2;
const MAX_RANGE_LENGTH = 16;

/** Groups block numbers into runs that one ranged read each can fetch. */
export function mergeRanges(blocks: Iterable<number>): number[][] {
  const ranges: number[][] = [];
  let [first, last] = [-Infinity, -Infinity];
  for (const block of [...new Set(blocks)].sort((a, b) => a - b)) {
    if (block - last - 1 > WIDEST_GAP || block - first >= MAX_RANGE_LENGTH) {
      ranges.push([]);
      first = block;
    }
    ranges.at(-1)?.push(block);
    last = block;
  }
  return ranges;
}

/** The blocks of an object that has been fetched whole, and checked. */
export function heldBlocks(bytes: Uint8Array): Blocks {
  const cached = (index: number): Uint8Array => bytes.subarray(index * BLOCK_SIZE, (index + 1) * BLOCK_SIZE);
  return { cached, fetch: async (needed, likely) => new Map([...needed, ...likely].map((i) => [i, cached(i)])) };
}

/** One request's view of a snapshot's blocks. Only a block that passed its checksum is cached or handed on. */
export class BucketBlocks implements Blocks {
  constructor(
    private readonly shared: SharedBlocks,
    private readonly reader: Reader,
    private readonly entry: SnapshotEntry,
    private readonly guide: Guide,
  ) {}

  cached(index: number): Uint8Array | undefined {
    return this.shared.cache.get(this.keyOf(index)) as Uint8Array | undefined;
  }

  async fetch(needed: ReadonlySet<number>, likely: ReadonlySet<number>): Promise<BlockMap> {
    if (needed.size + likely.size === 0) return new Map();
    const count = blockCount(this.guide.size);
    const ranges = mergeRanges(count <= WHOLE_BLOCKS ? span(0, count - 1) : [...needed, ...likely]);
    const found: BlockMap = new Map();
    await inTurns(ranges, READS_AT_ONCE, (range) => this.load(range, needed, found));
    return found;
  }

  private load(range: number[], needed: ReadonlySet<number>, found: BlockMap): Promise<void> {
    const take = (from: (index: number) => Uint8Array | undefined): number[] =>
      range.filter((index) => {
        const block = found.get(index) ?? from(index);
        if (block) found.set(index, block);
        return !block;
      });
    return retrying(this.entry.key, async () => {
      const reads = this.readsFor(take((index) => this.cached(index)));
      const arrived = await Promise.all(reads.map((read) => this.shared.pending.wait(read)));
      const bad = take((index) => arrived.find((blocks) => blocks.has(index))?.get(index)).find((i) => needed.has(i));
      if (bad !== undefined) throw new Garbled(badBlock(this.entry, bad));
    });
  }

  /** Joins the reads that already bring some of these blocks, and starts one for the rest. */
  private readsFor(missing: number[]): PendingRead<BlockMap>[] {
    const { pending, limits } = this.shared;
    const joined = new Set(missing.flatMap((index) => pending.find(this.keyOf(index)) ?? []));
    const rest = missing.filter((index) => !pending.find(this.keyOf(index)));
    if (rest.length === 0) return [...joined];
    const blocks = span(Math.min(...rest), Math.max(...rest));
    charge(this.reader, limits, 1, blocks.length * BLOCK_SIZE);
    const keys = blocks.map((index) => this.keyOf(index));
    return [...joined, pending.start(keys, this.read(blocks))];
  }

  private async read(blocks: number[]): Promise<BlockMap> {
    const { objects, edgeCache } = this.reader;
    const offset = (blocks[0] ?? 0) * BLOCK_SIZE;
    const length = Math.min(blocks.length * BLOCK_SIZE, this.guide.size - offset);
    const rangeKey = `${this.entry.sha256}/${offset}-${length}`;
    const kept = edgeCache && this.admit(blocks, await edgeCache.get(rangeKey));
    if (kept?.size === blocks.length) return kept;
    const part = await objects.range(this.entry.key, offset, length);
    checkSize(this.entry, part?.size);
    if (part?.bytes.length !== length) throw new Error(`got ${part?.bytes.length} bytes of ${length}`);
    const good = this.admit(blocks, part.bytes);
    if (good.size === blocks.length) edgeCache?.put(rangeKey, part.bytes);
    return good;
  }

  private admit(blocks: number[], bytes: Uint8Array | undefined): BlockMap {
    const good: BlockMap = new Map();
    if (!bytes) return good;
    for (const [i, index] of blocks.entries()) {
      // A copy, or one cached block would keep its whole range alive.
      const block = new Uint8Array(bytes.subarray(i * BLOCK_SIZE, (i + 1) * BLOCK_SIZE));
      if (crc32(block) !== this.guide.checksums[index]) continue;
      good.set(index, block);
      this.shared.cache.set(this.keyOf(index), block, block.length);
    }
    return good;
  }

  private keyOf(index: number): string {
    return `${this.entry.sha256}/${index}`;
  }
}

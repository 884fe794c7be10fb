// Reads a folder's patched snapshots as the Worker does, block by block, so that no file is put together first.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { Lru } from '../../src/common/lru.ts';
import { BLOCK_SIZE, type Guide } from '../../src/format/guide.ts';
import { guideKey } from '../../src/format/layout.ts';
import type { Opened, SnapshotEntry, StoredSnapshot } from '../../src/format/store.ts';
import { type BlockMap, type Blocks, rangedSql } from '../../src/snapshot/wasm/driver.ts';
import { Pins } from '../../src/snapshot/wasm/pins.ts';
import { badBlock, checkedGuide, checkSize } from '../../src/store/checks.ts';
import { type Guided, patchedSnapshot } from '../../src/store/patched.ts';
import { startEngine } from './engine.ts';
import type { Folder } from './folder.ts';

const CACHE_BYTES = 128 * 2 ** 20;

const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;

/** A file can be read in the middle of a statement, so only a block that is bad counts as missed. */
class FileBlocks implements Blocks {
  constructor(
    private readonly file: string,
    private readonly entry: StoredSnapshot,
    private readonly guide: Guide,
    private readonly cache: Lru<unknown>,
  ) {}

  cached(index: number): Uint8Array | undefined {
    try {
      return this.read(index);
    } catch {
      // Nothing may be thrown through SQLite. `fetch` meets the same fault, and reports it.
      return undefined;
    }
  }

  async fetch(needed: ReadonlySet<number>): Promise<BlockMap> {
    checkSize(this.entry, sizeOf(this.file));
    return new Map([...needed].map((index) => [index, this.read(index)]));
  }

  private read(index: number): Uint8Array {
    const key = `${this.entry.sha256}/${index}`;
    const kept = this.cache.get(key) as Uint8Array | undefined;
    if (kept) return kept;
    const block = new Uint8Array(Math.min(BLOCK_SIZE, this.entry.size - index * BLOCK_SIZE));
    const fd = openSync(this.file, 'r');
    try {
      readSync(fd, block, 0, block.length, index * BLOCK_SIZE);
    } finally {
      closeSync(fd);
    }
    if (crc32(block) !== this.guide.checksums[index]) throw badBlock(this.entry, index);
    return this.cache.set(key, block, block.length) as Uint8Array;
  }
}

export type OpenPatched = (entry: SnapshotEntry, base: StoredSnapshot) => Promise<Opened>;

export async function folderPatches(folder: Folder): Promise<OpenPatched> {
  const [engine, cache, pins] = [await startEngine(), new Lru<unknown>(CACHE_BYTES), new Pins(Infinity)];

  async function guided(entry: StoredSnapshot): Promise<Guided> {
    const file = folder.pathOf(entry.key);
    checkSize(entry, sizeOf(file));
    let guide = cache.get(entry.guideSha256) as Guide | undefined;
    if (!guide) {
      const stored = await folder.get(guideKey(entry));
      guide = checkedGuide(entry, stored?.bytes, stored?.etag ?? '');
      cache.set(entry.guideSha256, guide, (stored?.bytes.length ?? 0) + guide.pageBytes);
    }
    return { guide, blocks: new FileBlocks(file, entry, guide, cache) };
  }

  return async (entry, baseEntry) => {
    const [own, base] = await Promise.all([guided(entry), guided(baseEntry)]);
    return { meta: own.guide.meta, sql: rangedSql(engine, patchedSnapshot(entry.sha256, own, base, cache), pins) };
  };
}

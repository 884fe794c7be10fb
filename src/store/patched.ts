// Reads a base and a patch as one snapshot. Only a block that the patch changes is kept apart from the base's own, so
// all the patches of a base share its cached blocks.
import type { Lru } from '../common/lru.ts';
import { BLOCK_SIZE, blockCount, type Guide, type PatchIndex } from '../format/guide.ts';
import { inflatePage, Patch, type PatchedPage } from '../format/patch.ts';
import type { BlockMap, Blocks, RangedSnapshot } from '../snapshot/wasm/driver.ts';

/** A stored object, be it a whole snapshot or a patch, as its guide and its checked blocks. */
export interface Guided {
  guide: Guide;
  blocks: Blocks;
}

type Lookup = (index: number) => Uint8Array | undefined;

/** The patch's own blocks that hold a deflated page. */
function blocksHolding({ start, end }: PatchedPage): number[] {
  const first = Math.floor(start / BLOCK_SIZE);
  return Array.from({ length: blockCount(end) - first }, (_, i) => first + i);
}

function deflatedPage(page: PatchedPage, blockAt: Lookup): Uint8Array | undefined {
  const bytes = new Uint8Array(page.end - page.start);
  for (const index of blocksHolding(page)) {
    const block = blockAt(index);
    if (!block) return undefined;
    const start = page.start - index * BLOCK_SIZE;
    bytes.set(block.subarray(Math.max(start, 0), start + bytes.length), Math.max(-start, 0));
  }
  return bytes;
}

class PatchedBlocks implements Blocks {
  constructor(
    private readonly id: string,
    private readonly patch: Patch,
    private readonly own: Blocks,
    private readonly base: Guided,
    private readonly cache: Lru<unknown>,
  ) {}

  cached(index: number): Uint8Array | undefined {
    return this.compose(
      index,
      (each) => this.base.blocks.cached(each),
      (each) => this.own.cached(each),
    );
  }

  /** The base and the patch are read side by side, so a changed block costs one round trip like any other. */
  async fetch(needed: ReadonlySet<number>, likely: ReadonlySet<number>): Promise<BlockMap> {
    const ofBase = (indexes: ReadonlySet<number>): Set<number> =>
      new Set([...indexes].filter((index) => this.isInBase(index)));
    const ofPatch = (indexes: ReadonlySet<number>): Set<number> =>
      new Set([...indexes].flatMap((index) => this.patch.byBlock.get(index) ?? []).flatMap(blocksHolding));
    const [base, own] = await Promise.all([
      this.base.blocks.fetch(ofBase(needed), ofBase(likely)),
      this.own.fetch(ofPatch(needed), ofPatch(likely)),
    ]);
    const found: BlockMap = new Map();
    for (const index of new Set([...needed, ...likely, ...base.keys()])) {
      const block = this.compose(index, base.get.bind(base), own.get.bind(own));
      if (block) found.set(index, block);
    }
    return found;
  }

  private isInBase(index: number): boolean {
    return index < blockCount(this.base.guide.size);
  }

  private compose(index: number, baseAt: Lookup, patchAt: Lookup): Uint8Array | undefined {
    const { byBlock, size, pageSize } = this.patch;
    const pages = byBlock.get(index);
    if (!pages) return baseAt(index);
    const key = `${this.id}/patched/${index}`;
    const kept = this.cache.get(key) as Uint8Array | undefined;
    if (kept) return kept;
    const old = this.isInBase(index) ? baseAt(index) : new Uint8Array();
    if (!old) return undefined;
    const block = new Uint8Array(Math.min(BLOCK_SIZE, size - index * BLOCK_SIZE));
    block.set(old.subarray(0, block.length));
    for (const page of pages) {
      const deflated = deflatedPage(page, patchAt);
      if (!deflated) return undefined;
      const at = ((page.number - 1) * pageSize) % BLOCK_SIZE;
      block.set(inflatePage(deflated, old.subarray(at, at + pageSize), pageSize), at);
    }
    return this.cache.set(key, block, block.length) as Uint8Array;
  }
}

const patches = new WeakMap<Guide, Patch>();

/** `id` names the patch and its guide by their hashes, and `own` is the patch, whose guide has been checked. */
export function patchedSnapshot(id: string, own: Guided, base: Guided, cache: Lru<unknown>): RangedSnapshot {
  const patch = patches.get(own.guide) ?? new Patch(own.guide, own.guide.patch as PatchIndex);
  patches.set(own.guide, patch);
  return {
    id,
    size: patch.size,
    pageSize: patch.pageSize,
    pageAt: (number) => patch.pageAt(base.guide, number),
    blocks: new PatchedBlocks(id, patch, own.blocks, base, cache),
  };
}

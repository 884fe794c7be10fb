// Makes a patch and its guide, by comparing a finished draft with the base that it began as a copy of.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import { BLOCK_SIZE, blockCount, type Guide, type PatchIndex } from '../../src/format/guide.ts';
import type { Content } from '../../src/format/objects.ts';
import { encodePatch, guidedPage, joinPages, PAGE_PREFIX_BYTES } from '../../src/format/patch.ts';
import { guidedPages, pageReader } from './guide.ts';

const CHUNK_BYTES = 2 ** 20;
/** Most pages deflate to less than this, and a larger buffer for each costs a quarter more time. */
const DEFLATED_BYTES = 2_048;
/** Where the first page counts the changes made to the file, which move even if no row does. */
const COUNTERS = [24, 92];

/** A base whose file is open, so that it stays readable if another process replaces it. */
export interface OpenBase {
  fd: number;
  guide: Guide;
  guideBytes: Uint8Array;
  names: PatchIndex['base'];
}

export interface NewPatch {
  bytes: Uint8Array;
  guide: Guide;
}

export function baseContent({ fd, names: { size } }: OpenBase): Content {
  return {
    size,
    async *chunks(length) {
      for (let at = 0; at < size; at += length) {
        const chunk = Buffer.allocUnsafe(length);
        yield chunk.subarray(0, readSync(fd, chunk, 0, length, at));
      }
    },
  };
}

const deflatePage = (page: Uint8Array, old: Uint8Array | undefined): Uint8Array =>
  deflateRawSync(page, { chunkSize: DEFLATED_BYTES, ...(old?.length ? { dictionary: old } : {}) });

function* changedPages(fd: number, { fd: baseFd, guide }: OpenBase): Generator<[number, Buffer, Buffer]> {
  const [ours, theirs] = [Buffer.alloc(CHUNK_BYTES), Buffer.alloc(CHUNK_BYTES)];
  for (let start = 0; ; start += CHUNK_BYTES) {
    const chunk = ours.subarray(0, readSync(fd, ours, 0, CHUNK_BYTES, start));
    if (chunk.length === 0) return;
    const before = theirs.subarray(0, readSync(baseFd, theirs, 0, CHUNK_BYTES, start));
    if (start === 0) for (const at of COUNTERS) before.copy(chunk, at, at, at + 4);
    for (let at = 0; at < chunk.length; at += guide.pageSize) {
      const [page, old] = [chunk.subarray(at, at + guide.pageSize), before.subarray(at, at + guide.pageSize)];
      if (!page.equals(old)) yield [(start + at) / guide.pageSize + 1, page, old];
    }
  }
}

/** The result is `same` if no page differs, and `large` as soon as the patch is known to pass `maxBytes`. */
export async function buildPatch(
  draft: string,
  base: OpenBase,
  maxBytes: number,
): Promise<NewPatch | 'same' | 'large'> {
  const fd = openSync(draft, 'r');
  try {
    const pages = new Map<number, Uint8Array>();
    let room = maxBytes;
    for (const [number, page, old] of changedPages(fd, base)) {
      // A copy, since zlib gives a view of a buffer that is many times larger.
      const deflated = new Uint8Array(deflatePage(page, old));
      room -= PAGE_PREFIX_BYTES + deflated.length;
      if (room < 0) return 'large';
      pages.set(number, deflated);
    }
    if (pages.size === 0) return 'same';
    const bytes = encodePatch(base.names.sha256, pages);
    const { meta, pageSize, pages: chosen } = await guidedPages(draft);
    const read = pageReader(fd, pageSize);
    const guided = [...pages.keys()].filter((number) => chosen.has(number));
    const guide: Guide = {
      size: bytes.length,
      pageSize,
      meta,
      patch: {
        base: base.names,
        size: fstatSync(fd).size,
        pages: [...pages.keys()],
        lengths: [...pages.values()].map(({ length }) => length),
      },
      checksums: Array.from({ length: blockCount(bytes.length) }, (_, i) =>
        crc32(bytes.subarray(i * BLOCK_SIZE, (i + 1) * BLOCK_SIZE)),
      ),
      pageBytes: guided.length * pageSize,
      deflatedPages: joinPages(new Map(guided.map((n) => [n, deflatePage(read(n), guidedPage(base.guide, n))]))),
    };
    return { bytes, guide };
  } finally {
    closeSync(fd);
  }
}

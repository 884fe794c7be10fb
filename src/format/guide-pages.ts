// The SQLite pages that a guide carries, so that a look-up can pass through them without reading a block.
import { deflateSync } from 'fflate';
import type { Guide } from './guide.ts';
import { inflate } from './zlib.ts';

const PAGE_HEADER = 12;

/** A page without its longest run of zeros, which lies between `head` and `tail`. */
export interface PackedPage {
  head: Uint8Array;
  tail: Uint8Array;
}

/** The pages, indexed by SQLite's page number, which starts at 1. */
export type GuidePages = ReadonlyMap<number, PackedPage>;

export function packPage(page: Uint8Array): PackedPage {
  let [gapStart, gapEnd, runStart] = [0, 0, 0];
  for (let i = 0; i < page.length; i++) {
    if (page[i] !== 0) runStart = i + 1;
    else if (i + 1 - runStart > gapEnd - gapStart) [gapStart, gapEnd] = [runStart, i + 1];
  }
  return { head: page.subarray(0, gapStart), tail: page.subarray(gapEnd) };
}

/** Writes a packed page into `page`, a buffer of one page's length. */
export function unpackPage({ head, tail }: PackedPage, page: Uint8Array): void {
  page.set(head);
  page.fill(0, head.length, page.length - tail.length);
  page.set(tail, page.length - tail.length);
}

export const packedSize = ({ head, tail }: PackedPage): number => PAGE_HEADER + head.length + tail.length;

export function deflatePages(pages: GuidePages): Pick<Guide, 'pageBytes' | 'deflatedPages'> {
  const bytes = new Uint8Array([...pages.values()].reduce((sum, page) => sum + packedSize(page), 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const [number, page] of [...pages].sort(([a], [b]) => a - b)) {
    for (const [i, word] of [number, page.head.length, page.tail.length].entries())
      view.setUint32(at + 4 * i, word, true);
    bytes.set(page.head, at + PAGE_HEADER);
    bytes.set(page.tail, at + PAGE_HEADER + page.head.length);
    at += packedSize(page);
  }
  return { pageBytes: bytes.length, deflatedPages: deflateSync(bytes) };
}

function inflatePages({ pageBytes, deflatedPages }: Guide): GuidePages {
  const bytes = inflate(deflatedPages, { size: pageBytes });
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const pages = new Map<number, PackedPage>();
  for (let at = 0; at < bytes.length; ) {
    const tailStart = at + PAGE_HEADER + view.getUint32(at + 4, true);
    const end = tailStart + view.getUint32(at + 8, true);
    pages.set(view.getUint32(at, true), {
      head: bytes.subarray(at + PAGE_HEADER, tailStart),
      tail: bytes.subarray(tailStart, end),
    });
    at = end;
  }
  return pages;
}

const inflated = new WeakMap<Guide, GuidePages>();

/** A guide's pages. They are inflated at first use, since some questions need only `meta`. */
export function pagesOf(guide: Guide): GuidePages {
  const pages = inflated.get(guide) ?? inflatePages(guide);
  inflated.set(guide, pages);
  return pages;
}

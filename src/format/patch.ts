// A patch holds the pages in which a snapshot differs from a whole one, its base. Each page is deflated with the base's
// page of the same number as its dictionary, so a page in which one row changed costs little more than that row.

import { remembered } from '../common/collections.ts';
import { BLOCK_SIZE, type Guide, type PatchIndex } from './guide.ts';
import { type PackedPage, pagesOf, unpackPage } from './guide-pages.ts';
import { inflate } from './zlib.ts';

const MAGIC = 'EPPATCH1';
/** The base's SHA-256 follows in hex, so that a patch's own hash names one snapshot. */
const HEADER_BYTES = MAGIC.length + 64;
/** Before each page stand its number and its deflated length. */
export const PAGE_PREFIX_BYTES = 8;

/** Deflated pages by SQLite's page number, in order. */
export type DeflatedPages = ReadonlyMap<number, Uint8Array>;

/** Where one deflated page lies in a patch. */
export interface PatchedPage {
  number: number;
  start: number;
  end: number;
}

export function joinPages(pages: DeflatedPages, header = new Uint8Array()): Uint8Array {
  const size = [...pages.values()].reduce((sum, { length }) => sum + PAGE_PREFIX_BYTES + length, header.length);
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  bytes.set(header);
  let at = header.length;
  for (const [number, page] of pages) {
    view.setUint32(at, number, true);
    view.setUint32(at + 4, page.length, true);
    bytes.set(page, at + PAGE_PREFIX_BYTES);
    at += PAGE_PREFIX_BYTES + page.length;
  }
  return bytes;
}

function splitPages(bytes: Uint8Array): DeflatedPages {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const pages = new Map<number, Uint8Array>();
  for (let at = 0; at < bytes.length; ) {
    const end = at + PAGE_PREFIX_BYTES + view.getUint32(at + 4, true);
    pages.set(view.getUint32(at, true), bytes.subarray(at + PAGE_PREFIX_BYTES, end));
    at = end;
  }
  return pages;
}

export const encodePatch = (baseSha256: string, pages: DeflatedPages): Uint8Array =>
  joinPages(pages, new TextEncoder().encode(MAGIC + baseSha256));

/** Takes bytes that passed their checksum. */
export const decodePatch = (bytes: Uint8Array): DeflatedPages => splitPages(bytes.subarray(HEADER_BYTES));

export const inflatePage = (deflated: Uint8Array, old: Uint8Array | undefined, pageSize: number): Uint8Array =>
  inflate(deflated, { dictionary: old, size: pageSize });

/** A page that a base's guide carries. It is the dictionary of that page in a patch's guide. */
export function guidedPage(base: Guide, number: number): Uint8Array | undefined {
  const packed = pagesOf(base).get(number);
  if (!packed) return undefined;
  const page = new Uint8Array(base.pageSize);
  unpackPage(packed, page);
  return page;
}

/** What a reader works out once from a patch's guide. */
export class Patch {
  /** The size of the patched snapshot. */
  readonly size: number;
  readonly pageSize: number;
  /** The pages that the patch changes, by the block of the snapshot that they lie in. */
  readonly byBlock = new Map<number, PatchedPage[]>();
  private readonly changed: ReadonlySet<number>;
  private readonly guided: DeflatedPages;
  private readonly inflated = new Map<number, PackedPage>();

  constructor({ pageSize, deflatedPages }: Guide, { size, pages, lengths }: PatchIndex) {
    this.size = size;
    this.pageSize = pageSize;
    this.changed = new Set(pages);
    this.guided = splitPages(deflatedPages);
    let end = HEADER_BYTES;
    for (const [i, number] of pages.entries()) {
      const start = end + PAGE_PREFIX_BYTES;
      end = start + (lengths[i] as number);
      const block = Math.floor(((number - 1) * pageSize) / BLOCK_SIZE);
      remembered(this.byBlock, block, () => []).push({ number, start, end });
    }
  }

  /** A page of the patched snapshot, if the two guides are enough to give it. */
  pageAt(base: Guide, number: number): PackedPage | undefined {
    if (!this.changed.has(number)) return pagesOf(base).get(number);
    const deflated = this.guided.get(number);
    if (!deflated) return undefined;
    return remembered(this.inflated, number, () => ({
      head: inflatePage(deflated, guidedPage(base, number), this.pageSize),
      tail: new Uint8Array(),
    }));
  }
}

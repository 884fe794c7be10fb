import type { Meta } from './snapshot.ts';

/** The unit of reading and of checksums. */
export const BLOCK_SIZE = 65_536;

const MAGIC = 'EPGUIDE1';
const PAGE_HEADER = 12;

/** A page without its longest run of zeros, which lies between `head` and `tail`. */
export interface PackedPage {
  head: Uint8Array;
  tail: Uint8Array;
}

/** What a reader fetches first, so that each look-up then costs one read. docs/snapshot-format.md has its layout. */
export interface Guide {
  size: number;
  pageSize: number;
  meta: Meta;
  /** The CRC-32 of each block. */
  checksums: readonly number[];
  /** By SQLite's page number, which starts at 1. */
  pages: ReadonlyMap<number, PackedPage>;
}

export const blockCount = (size: number): number => Math.ceil(size / BLOCK_SIZE);

export function packPage(page: Uint8Array): PackedPage {
  let [gapStart, gapEnd, runStart] = [0, 0, 0];
  for (let i = 0; i < page.length; i++) {
    if (page[i] !== 0) runStart = i + 1;
    else if (i + 1 - runStart > gapEnd - gapStart) [gapStart, gapEnd] = [runStart, i + 1];
  }
  return { head: page.subarray(0, gapStart), tail: page.subarray(gapEnd) };
}

/** Fills `page`, which has the length of one. */
export function unpackPage({ head, tail }: PackedPage, page: Uint8Array): void {
  page.set(head);
  page.fill(0, head.length, page.length - tail.length);
  page.set(tail, page.length - tail.length);
}

export const packedSize = ({ head, tail }: PackedPage): number => PAGE_HEADER + head.length + tail.length;

export function encodeGuide({ size, pageSize, meta, checksums, pages }: Guide): Uint8Array {
  const header = new TextEncoder().encode(JSON.stringify({ size, pageSize, pages: pages.size, meta }));
  const pageBytes = [...pages.values()].reduce((sum, page) => sum + packedSize(page), 0);
  const bytes = new Uint8Array(MAGIC.length + 4 + header.length + 4 * checksums.length + pageBytes);
  const view = new DataView(bytes.buffer);
  let at = 0;
  const put = (part: Uint8Array | number): void => {
    if (typeof part === 'number') view.setUint32(at, part, true);
    else bytes.set(part, at);
    at += typeof part === 'number' ? 4 : part.length;
  };
  for (const part of [new TextEncoder().encode(MAGIC), header.length, header, ...checksums]) put(part);
  for (const [number, { head, tail }] of [...pages].sort(([a], [b]) => a - b)) {
    for (const part of [number, head.length, tail.length, head, tail]) put(part);
  }
  return bytes;
}

/** Takes bytes that passed their checksum. Gives `undefined` for a layout that this reader does not know. */
export function decodeGuide(bytes: Uint8Array): Guide | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const take = (length: number): Uint8Array => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const word = (): number => {
    at += 4;
    return view.getUint32(at - 4, true);
  };
  if (new TextDecoder().decode(take(MAGIC.length)) !== MAGIC) return undefined;
  const header: Pick<Guide, 'size' | 'pageSize' | 'meta'> & { pages: number } = JSON.parse(
    new TextDecoder().decode(take(word())),
  );
  const checksums = Array.from({ length: blockCount(header.size) }, word);
  const pages = new Map<number, PackedPage>();
  for (let i = 0; i < header.pages; i++) {
    const [number, head, tail] = [word(), word(), word()];
    pages.set(number, { head: take(head), tail: take(tail) });
  }
  return { ...header, checksums, pages };
}

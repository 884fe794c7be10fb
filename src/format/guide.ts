import type { Meta } from './snapshot.ts';
import type { StoredSnapshot } from './store.ts';

/** The unit of reading and of checksums. */
export const BLOCK_SIZE = 65_536;

const MAGIC = 'EPGUIDE1';
/** A reader that knows no patches refuses this one, where it would ignore a new field of the header. */
const PATCH_MAGIC = 'EPGUIDE2';
const HEADER_START = MAGIC.length + 4;

/** What the guide of a patch says beyond that of a whole snapshot. */
export interface PatchIndex {
  base: Omit<StoredSnapshot, 'key' | 'storedAt'>;
  /** The size of the patched snapshot. */
  size: number;
  /** The numbers of the patch's pages, in order, and the deflated length of each. */
  pages: number[];
  lengths: number[];
}

interface Header {
  /** The size of the object that this guides. */
  size: number;
  pageSize: number;
  /** The length of `deflatedPages` once inflated. */
  pageBytes: number;
  meta: Meta;
  patch?: PatchIndex;
}

/** What a reader fetches first, so that each look-up then costs one read. docs/snapshot-format.md has its layout. */
export interface Guide extends Header {
  /** The CRC-32 of each block. */
  checksums: readonly number[];
  deflatedPages: Uint8Array;
}

export const blockCount = (size: number): number => Math.ceil(size / BLOCK_SIZE);

export function encodeGuide({ size, pageSize, pageBytes, meta, patch, checksums, deflatedPages }: Guide): Uint8Array {
  const header = new TextEncoder().encode(JSON.stringify({ size, pageSize, pageBytes, meta, patch }));
  const checksumsStart = HEADER_START + header.length;
  const bytes = new Uint8Array(checksumsStart + 4 * checksums.length + deflatedPages.length);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(patch ? PATCH_MAGIC : MAGIC));
  view.setUint32(MAGIC.length, header.length, true);
  bytes.set(header, HEADER_START);
  for (const [i, checksum] of checksums.entries()) view.setUint32(checksumsStart + 4 * i, checksum, true);
  bytes.set(deflatedPages, bytes.length - deflatedPages.length);
  return bytes;
}

/** Takes bytes that passed their checksum. Gives `undefined` for a layout that this reader does not know. */
export function decodeGuide(bytes: Uint8Array): Guide | undefined {
  const text = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (![MAGIC, PATCH_MAGIC].includes(text(0, MAGIC.length))) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksumsStart = HEADER_START + view.getUint32(MAGIC.length, true);
  const header: Header = JSON.parse(text(HEADER_START, checksumsStart));
  const checksums = Array.from({ length: blockCount(header.size) }, (_, i) =>
    view.getUint32(checksumsStart + 4 * i, true),
  );
  return { ...header, checksums, deflatedPages: bytes.subarray(checksumsStart + 4 * checksums.length) };
}

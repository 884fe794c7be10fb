import type { Meta } from './snapshot.ts';

/** The unit of reading and of checksums. */
export const BLOCK_SIZE = 65_536;

const MAGIC = 'EPGUIDE1';
const HEADER_START = MAGIC.length + 4;

interface Header {
  size: number;
  pageSize: number;
  /** The length of `deflatedPages` once inflated. */
  pageBytes: number;
  meta: Meta;
}

/** What a reader fetches first, so that each look-up then costs one read. docs/snapshot-format.md has its layout. */
export interface Guide extends Header {
  /** The CRC-32 of each block. */
  checksums: readonly number[];
  deflatedPages: Uint8Array;
}

export const blockCount = (size: number): number => Math.ceil(size / BLOCK_SIZE);

export function encodeGuide({ size, pageSize, pageBytes, meta, checksums, deflatedPages }: Guide): Uint8Array {
  const header = new TextEncoder().encode(JSON.stringify({ size, pageSize, pageBytes, meta }));
  const checksumsStart = HEADER_START + header.length;
  const bytes = new Uint8Array(checksumsStart + 4 * checksums.length + deflatedPages.length);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  view.setUint32(MAGIC.length, header.length, true);
  bytes.set(header, HEADER_START);
  for (const [i, checksum] of checksums.entries()) view.setUint32(checksumsStart + 4 * i, checksum, true);
  bytes.set(deflatedPages, bytes.length - deflatedPages.length);
  return bytes;
}

/** Takes bytes that passed their checksum. Gives `undefined` for a layout that this reader does not know. */
export function decodeGuide(bytes: Uint8Array): Guide | undefined {
  const text = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (text(0, MAGIC.length) !== MAGIC) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksumsStart = HEADER_START + view.getUint32(MAGIC.length, true);
  const header: Header = JSON.parse(text(HEADER_START, checksumsStart));
  const checksums = Array.from({ length: blockCount(header.size) }, (_, i) =>
    view.getUint32(checksumsStart + 4 * i, true),
  );
  return { ...header, checksums, deflatedPages: bytes.subarray(checksumsStart + 4 * checksums.length) };
}

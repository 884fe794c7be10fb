import { isUtf8 } from 'node:buffer';

/** As git does, a file is binary when a NUL comes this early. */
const SNIFFED = 8_000;

const MARKS: [encoding: string, mark: Buffer][] = [
  ['utf-32le', Buffer.from('fffe0000', 'hex')],
  ['utf-32be', Buffer.from('0000feff', 'hex')],
  ['utf-16le', Buffer.from('fffe', 'hex')],
  ['utf-16be', Buffer.from('feff', 'hex')],
];

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** The text of UTF-8 bytes, with no BOM. */
export const textOf = (bytes: Uint8Array): string =>
  bufferOf(bytes).toString('utf8', bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);

function fromUtf32(bytes: Buffer, encoding: string): string {
  let text = '';
  for (let at = 4; at < bytes.length; at += 4) {
    text += String.fromCodePoint(encoding === 'utf-32le' ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at));
  }
  return text;
}

/** Undefined for bytes that only begin like text in this encoding. */
function fromWide(bytes: Buffer, encoding: string): string | undefined {
  try {
    const text = encoding.startsWith('utf-32')
      ? fromUtf32(bytes, encoding)
      : new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return /[^\P{Cc}\s]/u.test(text.slice(0, SNIFFED)) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** UTF-16 with no mark shows itself by a NUL in the same half of most pairs. */
function unmarkedUtf16(head: Buffer): string | undefined {
  const pairs = head.length >> 1;
  const mostlyNul = (half: number): boolean => head.filter((byte, i) => !byte && i % 2 === half).length > pairs * 0.7;
  if (pairs < 4) return undefined;
  if (mostlyNul(1)) return 'utf-16le';
  return mostlyNul(0) ? 'utf-16be' : undefined;
}

/** A stray byte in a UTF-8 file must not garble the rest of it. */
function fromNarrow(bytes: Buffer): { text: string; encoding: string } {
  const text = textOf(bytes);
  const bad = text.match(/\uFFFD/g)?.length ?? 0;
  const good = text.match(/[\u0080-\uFFFC]/g)?.length ?? 0;
  return good >= bad ? { text, encoding: 'damaged utf-8' } : { text: bytes.toString('latin1'), encoding: 'latin1' };
}

/** The same text as UTF-8, and what it was converted from. Undefined for a binary file. */
export function toUtf8(input: Uint8Array): { bytes: Uint8Array; encoding?: string } | undefined {
  const bytes = bufferOf(input);
  const head = bytes.subarray(0, SNIFFED);
  const marked = MARKS.find(([, mark]) => mark.equals(head.subarray(0, mark.length)))?.[0];
  if (marked || head.includes(0)) {
    const encoding = marked ?? unmarkedUtf16(head);
    const text = encoding && fromWide(bytes, encoding);
    return text === undefined ? undefined : { bytes: Buffer.from(text), encoding };
  }
  if (isUtf8(bytes)) return { bytes };
  const { text, encoding } = fromNarrow(bytes);
  return { bytes: Buffer.from(text), encoding };
}

/** The text of a file in any encoding that is recognised. Undefined for a binary file. */
export function readText(bytes: Uint8Array): string | undefined {
  const converted = toUtf8(bytes);
  return converted && textOf(converted.bytes);
}

import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Git's rule: a file is binary when it has a NUL this early. */
const BINARY_WITHIN = 8_000;

/** Why a file with a NUL is not read. Text in these two encodings is full of NULs too. */
export const NOT_TEXT = 'binary, or in UTF-32, or in UTF-16 with no BOM';

export interface FileText {
  /** The decoded text, with no BOM. */
  text: string;
  /** The encoding that the text was converted from. Undefined for valid UTF-8. */
  encoding?: string;
}

/**
 * Decodes a file by the WHATWG Encoding Standard, in which a BOM overrides the encoding that is named, and Latin-1 is
 * part of Windows-1252. Undefined for a binary file.
 */
export function decodeFile(bytes: Uint8Array): FileText | undefined {
  const named = isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  const text = legacyHookDecode(bytes, named);
  if (text.slice(0, BINARY_WITHIN).includes('\0')) return undefined;
  return named === 'utf-8' ? { text } : { text, encoding: getBOMEncoding(bytes) ?? named };
}

/** The text of a file as it was saved. Undefined for a binary file. */
export const readText = (bytes: Uint8Array): string | undefined => decodeFile(bytes)?.text;

/** The text of bytes that are known to be UTF-8, with no BOM. */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** git takes any bytes for a path. Those that are no UTF-8 are read as Latin-1, which keeps distinct paths distinct. */
export const pathOf = (bytes: Buffer): string => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');

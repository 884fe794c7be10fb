import { isUtf8 } from 'node:buffer';

/** git takes any bytes for a path. Those that are no UTF-8 are read as Latin-1, which keeps distinct paths distinct. */
export const pathOf = (bytes: Buffer): string => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');

import { deflateRawSync } from 'node:zlib';
import type { Json } from '../../src/common/json.ts';

/** Compresses a value as the history tables store it. A snapshot's reader undoes this with `inflateJson`. */
export const pack = (value: Json): Uint8Array => deflateRawSync(JSON.stringify(value));

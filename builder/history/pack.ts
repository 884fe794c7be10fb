import { deflateRawSync } from 'node:zlib';
import type { Json } from '../../src/common/json.ts';

/** The reader's `inflateJson` undoes it. */
export const pack = (value: Json): Uint8Array => deflateRawSync(JSON.stringify(value));

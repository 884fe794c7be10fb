import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';

/** Runs on libuv's threads, beside the writer. */
export const deflate: (data: Uint8Array | string) => Promise<Uint8Array> = promisify(deflateRaw);

export const deflateJson = (value: unknown): Promise<Uint8Array> => deflate(JSON.stringify(value));

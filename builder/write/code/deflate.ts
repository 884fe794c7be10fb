import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';

const deflateAsync = promisify(deflateRaw);

/** Runs on libuv's threads, beside the writer. Higher levels cost source code far more time than they save bytes. */
export const deflate = (data: Uint8Array | string): Promise<Uint8Array> => deflateAsync(data, { level: 4 });

export const deflateJson = (value: unknown): Promise<Uint8Array> => deflate(JSON.stringify(value));

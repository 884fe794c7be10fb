import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';

const deflateAsync = promisify(deflateRaw);

/** Higher levels cost source code far more time than they save bytes. */
export const LEVEL = 4;

/** Runs on libuv's threads. */
export const deflate = (data: Uint8Array | string): Promise<Uint8Array> => deflateAsync(data, { level: LEVEL });

export const deflateJson = (value: unknown): Promise<Uint8Array> => deflate(JSON.stringify(value));

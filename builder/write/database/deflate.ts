import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync } from 'node:zlib';

const deflateAsync = promisify(deflateRaw);

/** Higher levels cost source code far more time than they save bytes. */
export const LEVEL = 4;

/** Compresses a value's JSON on libuv's threads. */
export const deflateJson = (value: unknown): Promise<Uint8Array> =>
  deflateAsync(JSON.stringify(value), { level: LEVEL });

/** The same on this thread, which for a few kilobytes costs less than handing them over. */
export const deflateJsonSync = (value: unknown): Uint8Array =>
  new Uint8Array(deflateRawSync(JSON.stringify(value), { level: LEVEL }));

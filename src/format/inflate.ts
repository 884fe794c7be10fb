import { inflateSync, strFromU8 } from 'fflate';

/** Reads a column that holds deflated JSON. */
export const inflateJson = <T>(data: unknown): T => JSON.parse(strFromU8(inflateSync(data as Uint8Array))) as T;

// Reads a `data` column of the history's tables, which holds deflated JSON.
import { inflateSync, strFromU8 } from 'fflate';

export const unpack = <T>(data: Uint8Array): T => JSON.parse(strFromU8(inflateSync(data))) as T;

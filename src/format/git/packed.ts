import { inflateSync, strFromU8 } from 'fflate';

export const unpack = <T>(data: Uint8Array): T => JSON.parse(strFromU8(inflateSync(data))) as T;

// The file system that SQLite reads a snapshot through. A read of bytes that are not in memory fails at once.
import { SQLITE, type SqliteModule } from './module.ts';

const OPEN_MAIN_DB = 0x100;
const IOCAP_IMMUTABLE = 0x2000;

/** The bytes of a snapshot, as far as they are at hand. */
export interface Pages {
  /** Names the snapshot's content. */
  id: string;
  size: number;
  /** Fills `target` from `offset`, or says that it cannot yet. */
  read(offset: number, target: Uint8Array): boolean;
}

/** Statements run one at a time and in one piece, so the file system holds one file: the running statement's. */
export interface Mount {
  pages?: Pages;
  /** SQLite may swallow a failed read or report it as something else, so this flag is what counts. */
  missed: boolean;
}

/** Makes a read-only file system SQLite's default. */
export function mountVfs(sqlite: SqliteModule): Mount {
  const mount: Mount = { missed: false };
  const answer = (pointer: number, ...words: number[]): number => {
    if (pointer) sqlite.HEAP32.set(words, pointer >> 2);
    return SQLITE.OK;
  };
  const vfs = {
    name: 'snapshot',
    mxPathname: 64,
    hasAsyncMethod: () => false,
    xOpen: (_vfs: number, _name: number, _file: number, flags: number, out: number) =>
      flags & OPEN_MAIN_DB ? answer(out, flags) : SQLITE.CANTOPEN,
    xFullPathname(_vfs: number, name: number, _room: number, out: number) {
      sqlite.HEAPU8.copyWithin(out, name, sqlite.HEAPU8.indexOf(0, name) + 1);
      return SQLITE.OK;
    },
    xAccess: (_vfs: number, _name: number, _flags: number, out: number) => answer(out, 0),
    xFileSize(_file: number, out: number) {
      const size = mount.pages?.size ?? 0;
      return answer(out, size % 2 ** 32, Math.floor(size / 2 ** 32));
    },
    xRead(_file: number, into: number, length: number, low: number, high: number) {
      if (mount.pages?.read(high * 2 ** 32 + (low >>> 0), sqlite.HEAPU8.subarray(into, into + length)))
        return SQLITE.OK;
      mount.missed = true;
      return SQLITE.IOERR_READ;
    },
    xDeviceCharacteristics: () => IOCAP_IMMUTABLE,
    xSectorSize: () => 512,
    xFileControl: () => SQLITE.NOTFOUND,
    xWrite: () => SQLITE.READONLY,
    xTruncate: () => SQLITE.READONLY,
    xDelete: () => SQLITE.READONLY,
    xClose: () => SQLITE.OK,
    xLock: () => SQLITE.OK,
    xUnlock: () => SQLITE.OK,
  };
  if (sqlite.vfs_register(vfs, true) !== SQLITE.OK) throw new Error('SQLite refused the file system');
  return mount;
}

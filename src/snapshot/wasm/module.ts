/// <reference types="@journeyapps/wa-sqlite" />
import factory from '@journeyapps/wa-sqlite/dist/wa-sqlite.mjs';

type Export =
  | 'malloc'
  | 'free'
  | `sqlite3_${'open_v2' | 'close' | 'exec' | 'errmsg' | 'prepare_v2' | 'step' | 'reset' | 'finalize'}`
  | `sqlite3_${'clear_bindings' | 'bind_null' | 'bind_double' | 'bind_int64'}`
  | `sqlite3_bind_${'text' | 'blob'}`
  | `sqlite3_column_${'count' | 'name' | 'type' | 'double' | 'blob' | 'bytes'}`;

/** SQLite's C API. wa-sqlite's own wrapper is asynchronous, and the driver needs each statement to run in one piece. */
export type SqliteModule = Record<`_${Export}`, (...args: number[]) => number> & {
  /** A view of SQLite's memory. It is replaced when the memory grows, so never keep it in a variable. */
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  UTF8ToString(pointer: number): string;
  vfs_register(vfs: object, makeDefault: boolean): number;
};

export const SQLITE = { OK: 0, READONLY: 8, CANTOPEN: 14, NOTFOUND: 12, IOERR_READ: 266, ROW: 100, DONE: 101 } as const;

export function instantiate(wasm: WebAssembly.Module): Promise<SqliteModule> {
  return factory({
    // workerd compiles no bytes at run time, and has no URL to find a file by.
    locateFile: (name: string) => name,
    instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
      receive(new WebAssembly.Instance(wasm, imports)),
  });
}

/** Copies bytes into SQLite's memory, with a NUL after them. The caller frees them. */
export function allocate(sqlite: SqliteModule, bytes: Uint8Array): number {
  const pointer = sqlite._malloc(bytes.length + 1);
  if (!pointer) throw new Error('SQLite is out of memory');
  sqlite.HEAPU8.set(bytes, pointer);
  sqlite.HEAPU8[pointer + bytes.length] = 0;
  return pointer;
}

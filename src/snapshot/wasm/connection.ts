import { Lru } from '../../common/lru.ts';
import type { Row, SqlValue } from '../../format/sql.ts';
import { allocate, SQLITE, type SqliteModule } from './module.ts';

const OPEN_READONLY = 1;
const TRANSIENT = -1;
const [INTEGER, FLOAT, TEXT, BLOB] = [1, 2, 3, 4];
const MAX_PREPARED = 48;
const SHORT_TEXT = 100;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** In workerd a call of the decoder costs more than spelling out a short text. */
function textAt(heap: Uint8Array, start: number, end: number): string {
  const bytes = heap.subarray(start, end);
  let isPlain = bytes.length <= SHORT_TEXT;
  for (let i = 0; isPlain && i < bytes.length; i++) isPlain = (bytes[i] as number) < 128;
  return isPlain ? Reflect.apply(String.fromCharCode, undefined, bytes) : decoder.decode(bytes);
}

export interface Prepared {
  handle: number;
  columns: string[];
}

/** One SQLite connection to whatever is mounted. */
export class Connection {
  private db = 0;
  private readonly prepared = new Lru<Prepared>(MAX_PREPARED, ({ handle }) => this.sqlite._sqlite3_finalize(handle));

  constructor(private readonly sqlite: SqliteModule) {}

  open(): void {
    const { sqlite } = this;
    const opened = this.create('snapshot', (name, out) => sqlite._sqlite3_open_v2(name, out, OPEN_READONLY, 0));
    this.db = opened.handle;
    this.check(opened.code);
    // The blocks are cached already, and SQLite's usual page cache would cost 4 MB a connection.
    const pragmas = 'PRAGMA cache_size = -256; PRAGMA temp_store = MEMORY';
    this.check(this.create(pragmas, (text) => sqlite._sqlite3_exec(this.db, text, 0, 0, 0)).code);
  }

  close(): void {
    this.prepared.clear();
    this.sqlite._sqlite3_close(this.db);
  }

  prepare(sql: string): Prepared {
    const known = this.prepared.get(sql);
    if (known) return known;
    const { sqlite } = this;
    const { code, handle } = this.create(sql, (text, out) => sqlite._sqlite3_prepare_v2(this.db, text, -1, out, 0));
    this.check(code);
    const nameOf = (_: unknown, i: number): string => sqlite.UTF8ToString(sqlite._sqlite3_column_name(handle, i));
    return this.prepared.set(sql, {
      handle,
      columns: Array.from({ length: sqlite._sqlite3_column_count(handle) }, nameOf),
    });
  }

  run({ handle, columns }: Prepared, args: readonly SqlValue[]): Row[] {
    const { sqlite } = this;
    try {
      for (const [i, value] of args.entries()) this.check(this.bind(handle, i + 1, value));
      const rows: Row[] = [];
      for (let code = sqlite._sqlite3_step(handle); code !== SQLITE.DONE; code = sqlite._sqlite3_step(handle)) {
        if (code !== SQLITE.ROW) this.check(code);
        const row: Row = {};
        for (let i = 0; i < columns.length; i++) row[columns[i] as string] = this.column(handle, i);
        rows.push(row);
      }
      return rows;
    } finally {
      sqlite._sqlite3_reset(handle);
      sqlite._sqlite3_clear_bindings(handle);
    }
  }

  private bind(handle: number, index: number, value: SqlValue): number {
    const { sqlite } = this;
    if (value === null) return sqlite._sqlite3_bind_null(handle, index);
    if (typeof value === 'number') {
      if (!Number.isSafeInteger(value)) return sqlite._sqlite3_bind_double(handle, index, value);
      return sqlite._sqlite3_bind_int64(handle, index, value | 0, Math.floor(value / 2 ** 32));
    }
    const bytes = typeof value === 'string' ? encoder.encode(value) : value;
    const pointer = allocate(sqlite, bytes);
    const bind = typeof value === 'string' ? sqlite._sqlite3_bind_text : sqlite._sqlite3_bind_blob;
    const code = bind(handle, index, pointer, bytes.length, TRANSIENT);
    sqlite._free(pointer);
    return code;
  }

  private column(handle: number, index: number): SqlValue {
    const { sqlite } = this;
    const type = sqlite._sqlite3_column_type(handle, index);
    if (type === INTEGER || type === FLOAT) return sqlite._sqlite3_column_double(handle, index);
    if (type !== TEXT && type !== BLOB) return null;
    const start = sqlite._sqlite3_column_blob(handle, index);
    const end = start + sqlite._sqlite3_column_bytes(handle, index);
    return type === TEXT ? textAt(sqlite.HEAPU8, start, end) : sqlite.HEAPU8.slice(start, end);
  }

  /** Calls a C function that takes a text and may write a handle. */
  private create(text: string, call: (text: number, out: number) => number): { code: number; handle: number } {
    const { sqlite } = this;
    const [pointer, out] = [allocate(sqlite, encoder.encode(text)), allocate(sqlite, new Uint8Array(4))];
    const code = call(pointer, out);
    const handle = sqlite.HEAP32[out >> 2] ?? 0;
    sqlite._free(pointer);
    sqlite._free(out);
    return { code, handle };
  }

  private check(code: number): void {
    if (code !== SQLITE.OK)
      throw new Error(`SQLite: ${this.sqlite.UTF8ToString(this.sqlite._sqlite3_errmsg(this.db))}`);
  }
}

import { pathToFileURL } from 'node:url';
import { type Client, createClient } from '@libsql/client/sqlite3';
import type { Json } from '../../src/json.ts';
import { META_SCHEMA } from '../../src/snapshot/snapshot.ts';
import type { SqlValue } from '../../src/snapshot/sql.ts';

const PAGE_SIZE = 16_384;
const ROWS_PER_JSON = 5_000;
const ROWS_PER_BOUND = 200;

/** libSQL frees a statement's memory only when the event loop turns. */
const turn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** A NUL would cut TEXT short, and a lone surrogate is no UTF-8. */
const clean = (text: string): string => text.replace(/\0|\p{Surrogate}/gu, '\uFFFD');

function* chunks<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length) yield chunk;
}

/** A snapshot while it is written. Insert each table's rows in key order, and create its indexes afterwards. */
export class Database {
  private constructor(private readonly client: Client) {}

  static async create(file: string): Promise<Database> {
    const database = new Database(createClient({ url: pathToFileURL(file).href, concurrency: 1 }));
    await database.run(`PRAGMA page_size = ${PAGE_SIZE}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY; ${META_SCHEMA}`);
    return database;
  }

  /** Runs statements that take no arguments. */
  async run(script: string): Promise<void> {
    await this.client.executeMultiple(script);
  }

  /** The fast way in, for rows of text and numbers. `target` is a table, with a list of columns if need be. */
  async insert(target: string, rows: Iterable<readonly (string | number | null)[]>): Promise<void> {
    for (const chunk of chunks(rows, ROWS_PER_JSON)) {
      const columns = (chunk[0] ?? []).map((_, i) => `value->>${i}`).join();
      let json = JSON.stringify(chunk);
      if (/\\u(?:0000|d[89a-f])/.test(json)) {
        json = JSON.stringify(chunk, (_, value: unknown) => (typeof value === 'string' ? clean(value) : value));
      }
      await this.client.execute({ sql: `INSERT INTO ${target} SELECT ${columns} FROM json_each(?)`, args: [json] });
      await turn();
    }
  }

  /** For rows that are JSON arrays already. An array within one is stored as its JSON. */
  async insertJson(target: string, rows: Iterable<string>): Promise<void> {
    for (const chunk of chunks(rows, ROWS_PER_JSON)) {
      const columns = (JSON.parse(chunk[0] as string) as unknown[]).map((_, i) => `value->>${i}`).join();
      await this.client.execute({
        sql: `INSERT INTO ${target} SELECT ${columns} FROM json_each(?)`,
        args: [`[${chunk.join()}]`],
      });
      await turn();
    }
  }

  /** For rows that hold blobs or long texts. */
  async insertBound(target: string, rows: Iterable<readonly SqlValue[]>): Promise<void> {
    for (const chunk of chunks(rows, ROWS_PER_BOUND)) {
      const places = chunk.map((row) => `(${row.map(() => '?').join()})`).join();
      const args = chunk.flat().map((value) => {
        if (typeof value === 'string') return clean(value);
        return typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : value;
      });
      await this.client.execute({ sql: `INSERT INTO ${target} VALUES ${places}`, args });
      await turn();
    }
  }

  /** Every request reads the whole meta table, so keep each value small. */
  async setMeta(key: string, value: Json): Promise<void> {
    await this.client.execute({ sql: 'INSERT OR REPLACE INTO meta VALUES (?, ?)', args: [key, JSON.stringify(value)] });
  }

  /** Packs each table's pages together, which also makes the bytes independent of the order of writing. */
  async finish(): Promise<void> {
    await this.run('VACUUM');
    this.close();
  }

  close(): void {
    this.client.close();
  }
}

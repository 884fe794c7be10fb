import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Client, InStatement, InValue, ResultSet } from '@libsql/client/sqlite3';
import type { Row, Sql, SqlValue, Statement } from '../../src/format/sql.ts';

export interface FileSql extends Sql {
  close(): void;
}

/** libSQL binds every number as REAL. */
const bound = (value: SqlValue): InValue => (Number.isSafeInteger(value) ? BigInt(value as number) : value);

function rowsOf({ columns, rows }: ResultSet): Row[] {
  return rows.map((values) => {
    const row: Row = {};
    columns.forEach((column, i) => {
      const value = values[i];
      row[column] = value instanceof ArrayBuffer ? new Uint8Array(value) : (value as SqlValue);
    });
    return row;
  });
}

async function connect(file: string): Promise<Client> {
  const { createClient } = await import('@libsql/client/sqlite3');
  // The client ignores `readonly` and would create a missing file, so SQLite gets a URI of its own.
  const uri = `${pathToFileURL(file).href}?mode=ro&immutable=1`;
  return createClient({ url: `file:${encodeURIComponent(uri)}`, concurrency: 1 });
}

/** The driver for Node. It checks nothing: `openStore` does. */
export async function openFile(file: string): Promise<FileSql> {
  const client = await connect(file);
  return {
    async batch(statements) {
      const results = await client.batch(statements.map(({ sql, args = [] }) => ({ sql, args: args.map(bound) })));
      // libSQL frees a statement's memory only when the event loop turns.
      await new Promise((done) => setImmediate(done));
      return results.map(rowsOf);
    },
    close: () => client.close(),
  };
}

/** Writes the rows of a database, and nothing that was deleted from it, to a new file. */
export async function vacuumInto(from: string, to: string): Promise<void> {
  const client = await connect(from);
  try {
    await client.execute({ sql: 'VACUUM INTO ?', args: [resolve(to)] });
  } finally {
    client.close();
  }
}

const STATEMENTS_AT_ONCE = 1_000;

/** Writes a new database, with pages as a snapshot's. */
export async function createFile(file: string, schema: string, statements: Iterable<Statement>): Promise<void> {
  const { createClient } = await import('@libsql/client/sqlite3');
  const client = createClient({ url: pathToFileURL(file).href, concurrency: 1 });
  try {
    await client.executeMultiple(`PRAGMA page_size = 16384; PRAGMA synchronous = OFF; ${schema}`);
    const waiting: InStatement[] = [];
    for (const { sql, args = [] } of statements) {
      if (waiting.push({ sql, args: args.map(bound) }) < STATEMENTS_AT_ONCE) continue;
      await client.batch(waiting.splice(0));
      await new Promise((done) => setImmediate(done));
    }
    await client.batch(waiting);
  } finally {
    client.close();
  }
}

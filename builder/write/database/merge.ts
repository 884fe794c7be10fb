// Makes a copy of the base hold the same rows as a newly written database. It touches only the rows that differ, so
// that most of the copy's pages stay as they are.
import type { Client } from '@libsql/client/sqlite3';

interface SchemaEntry {
  type: string;
  name: string;
  sql: string;
}

async function schemaOf(client: Client, database: string): Promise<SchemaEntry[]> {
  const text = `SELECT type, name, sql FROM ${database}.sqlite_schema WHERE sql IS NOT NULL ORDER BY type DESC, rowid`;
  return (await client.execute(text)).rows as unknown as SchemaEntry[];
}

const lacking = (entries: SchemaEntry[], others: SchemaEntry[]): SchemaEntry[] =>
  entries.filter(({ sql }) => !others.some((other) => other.sql === sql));

/** The rows of a table that were written anew: those whose `column` is among `keys`, a JSON array. */
export interface Scope {
  column: string;
  keys: string;
}

async function mergeTable(client: Client, table: string, scope: Scope | undefined): Promise<void> {
  if (scope?.keys === '[]') return;
  const { rows } = await client.execute({ sql: 'SELECT name, pk FROM pragma_table_info(?)', args: [table] });
  const named = (isKey: boolean): string[] => rows.filter(({ pk }) => !!pk === isKey).map(({ name }) => `"${name}"`);
  const [keys, others] = [named(true).length ? named(true) : ['rowid'], named(false)];
  const of = (row: string, columns: string[]): string => `(${columns.map((column) => `${row}.${column}`)})`;
  const sameKey = `${of('old', keys)} = ${of('new', keys)}`;
  const [from, to, all] = [`main.${table} AS new`, `draft.${table} AS old`, [...keys, ...others]];
  const isGone = `NOT EXISTS (SELECT 1 FROM ${from} WHERE ${sameKey})`;
  if (scope) {
    const sql = `DELETE FROM ${to} WHERE old.${scope.column} IN (SELECT value FROM json_each(?)) AND ${isGone}`;
    await client.execute({ sql, args: [scope.keys] });
    const given = of('excluded', others);
    const update = others.length ? `UPDATE SET (${others}) = ${given} WHERE (${others}) IS NOT ${given}` : 'NOTHING';
    await client.execute(
      `INSERT INTO draft.${table} (${all}) SELECT ${all} FROM ${from} WHERE true ON CONFLICT DO ${update}`,
    );
    return;
  }
  await client.execute(`DELETE FROM ${to} WHERE ${isGone}`);
  // A changed row may clash with another in a unique index. That one is then dropped here, and inserted again below.
  if (others.length) {
    await client.execute(`UPDATE OR REPLACE ${to} SET (${others}) = ${of('new', others)} FROM ${from}
      WHERE ${sameKey} AND ${of('old', others)} IS NOT ${of('new', others)}`);
  }
  await client.execute(`INSERT INTO draft.${table} (${all}) SELECT ${all} FROM ${from}
    WHERE NOT EXISTS (SELECT 1 FROM ${to} WHERE ${sameKey})`);
}

/** Opens the copy as the database `draft`. What is deleted there is overwritten with zeros. */
export async function attach(client: Client, draft: string): Promise<void> {
  await client.execute({ sql: 'ATTACH ? AS draft', args: [draft] });
  await client.executeMultiple(`PRAGMA draft.journal_mode = OFF; PRAGMA draft.synchronous = OFF;
    PRAGMA draft.cache_size = -16384; PRAGMA draft.secure_delete = ON`);
}

/** `client` has the new rows. A table with no scope has all of its own. */
export async function merge(client: Client, scopes: ReadonlyMap<string, Scope>): Promise<void> {
  const wanted = await schemaOf(client, 'main');
  for (const { type, name } of lacking(await schemaOf(client, 'draft'), wanted))
    await client.execute(`DROP ${type} IF EXISTS draft.${name}`);
  for (const { sql } of lacking(wanted, await schemaOf(client, 'draft')))
    await client.execute(sql.replace(/\b(?:TABLE|INDEX) /, '$&draft.'));
  for (const { type, name } of wanted) if (type === 'table') await mergeTable(client, name, scopes.get(name));
}

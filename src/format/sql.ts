import { strFromU8 } from 'fflate';
import { inflate } from './zlib.ts';

export type SqlValue = string | number | Uint8Array | null;
export type Row = Record<string, SqlValue>;

export interface Statement {
  sql: string;
  /** For `?` placeholders. A whole number binds as INTEGER. */
  args?: readonly SqlValue[];
}

/**
 * A read-only snapshot. At the edge each batch costs a round trip for every level of uncached pages that it touches,
 * and a statement that misses a block starts again. So put independent look-ups in one batch, one statement a key;
 * write no recursive CTE and no long scan; page by key.
 */
export interface Sql {
  /** The rows of each statement, in order. */
  batch(statements: readonly Statement[]): Promise<Row[][]>;
}

export async function query<T>(sql: Sql, text: string, ...args: SqlValue[]): Promise<T[]> {
  const [rows] = await sql.batch([{ sql: text, args }]);
  return rows as T[];
}

/** Runs one statement once for each key, in one batch. A key is the statement's one argument, or a list of them. */
export async function queryEach<T>(
  sql: Sql,
  text: string,
  keys: readonly (SqlValue | readonly SqlValue[])[],
): Promise<T[][]> {
  if (keys.length === 0) return [];
  return (await sql.batch(keys.map((key) => ({ sql: text, args: [key].flat() })))) as T[][];
}

/** Reads a column that holds deflated JSON. */
export const inflateJson = <T>(data: unknown): T => JSON.parse(strFromU8(inflate(data as Uint8Array))) as T;

import type { SqlValue } from '../../src/format/sql.ts';
import type { Database } from '../write/database/database.ts';

/** A row that is built only if the base lacks it. `print` is a fingerprint of all that it is made from. */
export interface LazyRow {
  key: number;
  print: number;
  /** The columns after the key. */
  build(): SqlValue[];
}

/** Writes a table whose key is `column`, and leaves alone the base's rows that are the same. */
export async function writeChanged(
  db: Database,
  table: string,
  column: string,
  rows: readonly LazyRow[],
): Promise<void> {
  const { fresh, stale } = db.groups.byKey(table, new Map(rows.map(({ key, print }) => [key, print])));
  const wanted = new Set(fresh);
  await db.replace([table], column, stale);
  await db.insertBound(
    table,
    rows.filter(({ key }) => wanted.has(key)).map(({ key, build }) => [key, ...build()]),
  );
}

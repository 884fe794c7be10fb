// Reads the ids that a base gave out, so that a digest over it can keep them. With no base, each map is empty.
import { inflateRawSync } from 'node:zlib';
import type { CodeMeta } from '../../../src/format/code/schema.ts';
import { query, type Sql } from '../../../src/format/sql.ts';

export type Ids = ReadonlyMap<string, number>;

/** Visits the items of a table of deflated lists, each with its id. */
async function listed<Item>(
  base: Sql | undefined,
  select: string,
  visit: (id: number, item: Item) => void,
): Promise<void> {
  for (const { first, list } of base ? await query<{ first: number; list: Uint8Array }>(base, select) : []) {
    const items = JSON.parse(inflateRawSync(list).toString()) as Item[];
    for (let i = 0; i < items.length; i++) visit(first + i, items[i] as Item);
  }
}

async function keyed(base: Sql | undefined, select: string): Promise<Ids> {
  const rows = base ? await query<{ key: string; id: number }>(base, select) : [];
  return new Map(rows.map(({ key, id }) => [key, id]));
}

export interface NodeIds extends Partial<Pick<CodeMeta, 'firstTest' | 'firstStandIn'>> {
  byKey: Ids;
}

export async function nodeIdsOf(base: Sql | undefined): Promise<NodeIds> {
  const byKey = new Map<string, number>();
  await listed<string | null>(base, 'SELECT first, keys AS list FROM key_lists', (id, key) => {
    if (key !== null) byKey.set(key, id);
  });
  const [meta] = base ? await query<{ value: string }>(base, "SELECT value FROM meta WHERE key = 'code'") : [];
  const { firstTest, firstStandIn }: Partial<CodeMeta> = JSON.parse(meta?.value ?? '{}');
  return { byKey, firstTest, firstStandIn };
}

/** Names chunks, given in order by their first paths: a chunk is the nth that starts with a piece of some file. */
export function chunkKeys(firstPaths: readonly (string | undefined)[]): string[] {
  let nth = 0;
  return firstPaths.map((path, i) => {
    nth = path === firstPaths[i - 1] ? nth + 1 : 0;
    return `${nth} ${path}`;
  });
}

export async function chunkIdsOf(base: Sql | undefined): Promise<Ids> {
  const chunks: [id: number, paths: string[]][] = [];
  await listed<string[]>(base, 'SELECT first, paths AS list FROM chunk_paths ORDER BY first', (id, paths) => {
    if (paths.length) chunks.push([id, paths]);
  });
  const keys = chunkKeys(chunks.map(([, [path]]) => path));
  return new Map(chunks.map(([id], i) => [keys[i] as string, id]));
}

/** By the properties' JSON. */
export const propertyIdsOf = (base: Sql | undefined): Promise<Ids> =>
  keyed(base, 'SELECT properties AS key, id FROM edge_properties');

/** By `line file`. */
export const passageIdsOf = (base: Sql | undefined): Promise<Ids> =>
  keyed(base, "SELECT line || ' ' || file AS key, id FROM passages");

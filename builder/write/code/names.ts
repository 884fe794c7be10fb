import { compareText, slices } from '../../../src/common/collections.ts';
import { baseOf, reversedKey } from '../../../src/format/code/keys.ts';
import { KEYS_PER_LIST, type NodeRow } from '../../../src/format/code/schema.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Database } from '../database/database.ts';
import { deflateJson } from '../database/deflate.ts';
import { type Numbering, numbered, textOf, textsOf } from './numbering.ts';

type Keyed = [string, ...(string | number | null)[]];

const sorted = (rows: Keyed[]): Keyed[] => rows.sort((a, b) => compareText(a[0], b[0]));

function nameRows([id, key, name, ...rest]: NodeRow): Keyed[] {
  const base = baseOf(key, name);
  const row = (text: string, suffixed: number): Keyed => [reversedKey(text), id, suffixed, key, name, ...rest];
  if (base !== key) return [row(base, 0), row(key, 1)];
  return reversedKey(key).startsWith(reversedKey(name)) ? [row(key, 0)] : [row(key, 0), row(name, 0)];
}

/** Writes the indexes that find a node: by the end of its key, by part of it, by an exported name or a coordinate. */
export async function writeNames(db: Database, numbering: Numbering): Promise<void> {
  const { rows, byId } = numbering;
  const keyLists = slices(byId, KEYS_PER_LIST).map(async (list, i) => [
    i * KEYS_PER_LIST + 1,
    await deflateJson(list.map((row) => row?.[1] ?? null)),
  ]);
  const index = (entries: (node: GraphNode) => [string, ...string[]][]): Keyed[] =>
    sorted(numbered(numbering).flatMap(([id, node]) => entries(node).map((entry): Keyed => [...entry, id])));
  await db.insert('names', sorted(rows.flatMap(nameRows)));
  await db.insert(
    'exports',
    index(({ properties }) => textsOf(properties.exported_as).map((name) => [name])),
  );
  await db.insert(
    'packages',
    index(({ label, properties }) => (label === 'Package' ? [[textOf(properties.coordinate) ?? '']] : [])),
  );
  await db.insertBound('key_lists', await Promise.all(keyLists));
}

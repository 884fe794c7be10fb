import { compareText } from '../../../src/common/collections.ts';
import { baseOf, reversedKey } from '../../../src/format/code/keys.ts';
import { KEYS_PER_LIST, type NodeRow } from '../../../src/format/code/schema.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Database } from '../database/database.ts';
import { deflateJsonSync } from '../database/deflate.ts';
import { Print } from '../database/print.ts';
import { type Numbering, nodeAt, rowAt, textOf, textsOf } from './numbering.ts';
import { routeRows } from './routes.ts';

type Keyed = [string, ...(string | number | null)[]];

const sorted = (rows: Keyed[]): Keyed[] => rows.sort((a, b) => compareText(a[0], b[0]));

function nameRows([id, key, name, ...rest]: NodeRow): Keyed[] {
  const base = baseOf(key, name);
  const row = (text: string, suffixed: number): Keyed => [reversedKey(text), id, suffixed, key, name, ...rest];
  if (base !== key) return [row(base, 0), row(key, 1)];
  return reversedKey(key).startsWith(reversedKey(name)) ? [row(key, 0)] : [row(key, 0), row(name, 0)];
}

async function writeKeyLists(db: Database, { byId, prints: { key } }: Numbering): Promise<void> {
  const [prints, print] = [new Map<number, number>(), new Print()];
  for (let first = 1; first < key.length; first += KEYS_PER_LIST) {
    for (const each of key.subarray(first, first + KEYS_PER_LIST)) print.wide(each);
    prints.set(first, print.end());
  }
  const { fresh, stale } = db.groups.byKey('key_lists', prints);
  const lists = fresh.map((first) => [
    first,
    deflateJsonSync(byId.slice(first - 1, first - 1 + KEYS_PER_LIST).map((row) => row?.[1] ?? null)),
  ]);
  await db.replace(['key_lists'], 'first', stale);
  await db.insertBound('key_lists', lists);
}

/** Writes the nodes, and the indexes that find one: by its key's end or a part of it, an exported name, a coordinate or a route. */
export async function writeNodes(db: Database, numbering: Numbering): Promise<void> {
  const { fresh, stale } = db.groups.byId('nodes', numbering.prints.node);
  const rows = fresh.map((id) => rowAt(numbering, id));
  const index = (entries: (node: GraphNode) => string[]): Keyed[] =>
    sorted(fresh.flatMap((id) => entries(nodeAt(numbering, id)).map((entry): Keyed => [entry, id])));
  await db.replace(['nodes', 'names', 'exports', 'packages', 'routes'], 'id', stale);
  await db.insert('nodes', rows);
  await db.insert('names', sorted(rows.flatMap(nameRows)));
  await db.insert(
    'exports',
    index(({ properties }) => textsOf(properties.exported_as)),
  );
  await db.insert(
    'packages',
    index(({ label, properties }) => (label === 'Package' ? [textOf(properties.coordinate) ?? ''] : [])),
  );
  await db.insert('routes', routeRows(fresh, numbering));
  await writeKeyLists(db, numbering);
}

// Reads a store's index. Whatever is wrong with it, the result is that it speaks for fewer planes, or for none.
import { append, pluck, remembered, slices } from '../common/collections.ts';
import { unlessForUser } from '../common/errors.ts';
import { sha256Hex } from '../common/sha256.ts';
import { catalogVersions } from '../format/catalog.ts';
import { decodeHead, HEAD_KEY, type Head, type PartObject, piecesOf } from '../format/index/head.ts';
import { decodePostings } from '../format/index/postings.ts';
import type { Objects } from '../format/objects.ts';
import { queryEach, type Sql } from '../format/sql.ts';
import type { PartName, Store, StoreIndex } from '../format/store.ts';

const ROWS_AT_ONCE = 256;

/** Where the objects of an index come from. The Worker caches each. */
export interface IndexSource {
  versions(): Promise<ReadonlyMap<string, string>>;
  head(): Promise<Head | undefined>;
  part(object: PartObject): Promise<Uint8Array | undefined>;
  open: Store['open'];
}

export async function readHead(objects: Objects): Promise<Head | undefined> {
  const stored = await objects.get(HEAD_KEY);
  return stored && decodeHead(stored.bytes);
}

/** Gives undefined for a part that is missing or damaged. */
export async function readPart(objects: Objects, { key, sha256 }: PartObject): Promise<Uint8Array | undefined> {
  const stored = await objects.get(key);
  return stored && (await sha256Hex(stored.bytes)) === sha256 ? stored.bytes : undefined;
}

export const uncachedSource = (objects: Objects, open: Store['open']): IndexSource => ({
  versions: () => catalogVersions(objects),
  head: () => readHead(objects),
  part: (object) => readPart(objects, object),
  open,
});

/** The slots of each of these keys that one file of postings holds. */
async function slotsIn(sql: Sql, keys: readonly number[]): Promise<Map<number, number[]>> {
  const wanted = new Set(keys);
  const found = new Map<number, number[]>();
  const holding = await queryEach<{ last: number }>(sql, 'SELECT last FROM postings WHERE last >= ? LIMIT 1', [
    ...wanted,
  ]);
  for (const lasts of slices([...new Set(pluck(holding.flat(), 'last'))], ROWS_AT_ONCE)) {
    const rows = await queryEach<{ data: Uint8Array }>(sql, 'SELECT data FROM postings WHERE last = ?', lasts);
    for (const [key, slots] of decodePostings(rows.flat())) if (wanted.has(key)) found.set(key, slots);
  }
  return found;
}

export async function openIndex(source: IndexSource): Promise<StoreIndex> {
  const [versions, head] = await Promise.all([source.versions(), source.head().catch(unlessForUser)]);
  const fresh = (head?.planes ?? []).filter(({ name, version }) => version && versions.get(name) === version);
  const planeAt = new Map(fresh.flatMap(({ name, slots }) => slots.map((slot) => [slot, name] as const)));
  const parts = new Map<PartName, Promise<Map<string, Uint8Array> | undefined>>();

  async function find(keys: readonly number[]): Promise<Map<number, string[]>> {
    const segments = keys.length && fresh.length ? (head?.segments ?? []) : [];
    const found = await Promise.all(segments.map(async (each) => slotsIn((await source.open(each)).sql, keys)));
    const planes = new Map<number, string[]>();
    for (const [key, slots] of found.flatMap((each) => [...each])) {
      for (const plane of slots.flatMap((slot) => planeAt.get(slot) ?? [])) append(planes, key, plane);
    }
    return planes;
  }

  async function pieces(part: PartName): Promise<Map<string, Uint8Array> | undefined> {
    const bytes = head && (await source.part(head.parts[part]).catch(unlessForUser));
    return head && bytes && piecesOf(head, part, bytes);
  }

  return {
    versions,
    fresh: new Map(fresh.map((plane) => [plane.name, plane])),
    images: new Set(head?.images),
    find: (keys) => find(keys).catch(unlessForUser),
    piece: async (part, plane) => (await remembered(parts, part, () => pieces(part)))?.get(plane),
  };
}

/** A store's index. For a store that can have none, one that speaks for no plane. */
export async function indexOf(store: Store): Promise<StoreIndex> {
  if (store.index) return store.index();
  const versions = new Map<string, string>();
  for (const plane of await store.planes())
    versions.set(plane, JSON.stringify((await store.catalog(plane).catch(unlessForUser)) ?? null));
  return { versions, fresh: new Map(), images: new Set(), find: async () => new Map(), piece: async () => undefined };
}

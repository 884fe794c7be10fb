import { objectsAt } from '../../builder/store/location.ts';
import { parseCatalog, partsOf } from '../../src/format/catalog.ts';
import { HEAD_KEY, INDEX } from '../../src/format/index/head.ts';
import { CATALOGS, guideKey, planeOfKey, snapshotsOf } from '../../src/format/layout.ts';
import type { StoredObject } from '../../src/format/objects.ts';
import type { Catalog } from '../../src/format/store.ts';
import { TOKENS } from '../../src/format/token.ts';

/** Puts an object of the folder into the bucket (with `bytes`, those), or removes it if the folder has none. */
export type Copy = (key: string, bytes?: Uint8Array) => Promise<void>;

/** A catalog that cannot be read is copied all the same, for the Worker to refuse by name. */
function readable(bytes: Uint8Array, plane: string): Catalog | undefined {
  try {
    return parseCatalog(bytes, plane);
  } catch {
    return undefined;
  }
}

/** Without the snapshots that no ref or listing names, if they come to more than `spareBytes`. */
function essentials(catalog: Catalog, spareBytes: number): Catalog {
  const named = new Set([...catalog.refs, ...catalog.listings].map(({ snapshot }) => snapshot));
  const spare = catalog.snapshots.reduce((sum, { key, size }) => sum + (named.has(key) ? 0 : size), 0);
  return spare <= spareBytes
    ? catalog
    : { ...catalog, snapshots: catalog.snapshots.filter(({ key }) => named.has(key)) };
}

/** Gives a function that brings a bucket up to date with a folder, in a publisher's order: each catalog last. */
export function mirror(store: string, copy: Copy): (spareBytes?: number) => Promise<void> {
  const folder = objectsAt(store);
  const copied = new Map<string, string | undefined>();

  async function update(key: string, version: string | undefined, bytes?: Uint8Array): Promise<void> {
    if (copied.get(key) !== version) await copy(key, bytes);
    copied.set(key, version);
  }

  async function copyPlane(key: string, plane: string, stored: StoredObject, spareBytes: number): Promise<void> {
    const whole = readable(stored.bytes, plane);
    const catalog = whole && essentials(whole, spareBytes);
    for (const entry of catalog?.snapshots.flatMap(partsOf) ?? []) {
      for (const object of [entry.key, guideKey(entry)]) await update(object, entry.storedAt);
    }
    if (catalog === whole) await update(key, stored.etag, stored.bytes);
    else await update(key, 'in part', new TextEncoder().encode(JSON.stringify(catalog)));
  }

  /** A prune deletes an object some time after its catalog has changed, so this is asked at every turn. */
  async function dropPruned(plane: string): Promise<void> {
    const present = new Set((await folder.list(snapshotsOf(plane))).map(({ key }) => key));
    for (const key of copied.keys()) {
      if (!key.startsWith(snapshotsOf(plane)) || present.has(key)) continue;
      await copy(key);
      copied.delete(key);
    }
  }

  async function copyTokens(): Promise<void> {
    const listed = (await folder.list(TOKENS)).map(({ key }) => key);
    for (const key of new Set([...listed, ...copied.keys()])) {
      if (!key.startsWith(TOKENS)) continue;
      const stored = await folder.get(key);
      await update(key, stored?.etag, stored?.bytes);
    }
  }

  /** The objects of an index are never rewritten, but for its head, which goes last. */
  async function copyIndex(): Promise<void> {
    const listed = (await folder.list(INDEX)).map(({ key }) => key).filter((key) => key !== HEAD_KEY);
    const gone = [...copied.keys()].filter((key) => key.startsWith(INDEX) && key !== HEAD_KEY && !listed.includes(key));
    for (const key of listed) await update(key, 'whole');
    const head = await folder.get(HEAD_KEY);
    await update(HEAD_KEY, head?.etag, head?.bytes);
    for (const key of gone) await update(key, undefined);
  }

  return async (spareBytes = Infinity) => {
    await copyTokens();
    const listed = (await folder.list(CATALOGS)).map(({ key }) => key);
    for (const key of new Set([...listed, ...copied.keys()])) {
      const plane = planeOfKey(key);
      if (plane === undefined) continue;
      const stored = await folder.get(key);
      if (!stored) await update(key, undefined);
      else if (stored.etag !== copied.get(key)) await copyPlane(key, plane, stored, spareBytes);
      await dropPruned(plane);
    }
    await copyIndex();
  };
}

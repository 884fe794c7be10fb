import { objectsAt } from '../../builder/publish/store.ts';
import { parseCatalog } from '../../src/store/catalog.ts';
import { CATALOGS, guideKey, planeOfKey } from '../../src/store/layout.ts';

/** Puts an object of the folder into the bucket (with `bytes`, those), or removes it if the folder has none. */
export type Copy = (key: string, bytes?: Uint8Array) => Promise<void>;

/** A catalog that cannot be read is copied all the same, for the Worker to refuse by name. */
function keysOf(bytes: Uint8Array, plane: string): [key: string, version: string][] {
  try {
    const { snapshots } = parseCatalog(bytes, plane);
    return snapshots.flatMap((entry) =>
      [entry.key, guideKey(entry)].map((key): [string, string] => [key, entry.storedAt]),
    );
  } catch {
    return [];
  }
}

/** Gives a function that brings a bucket up to date with a folder, in a publisher's order: each catalog last. */
export function mirror(store: string, copy: Copy): () => Promise<void> {
  const folder = objectsAt(store);
  const copied = new Map<string, string | undefined>();
  async function update(key: string, version: string | undefined, bytes?: Uint8Array): Promise<void> {
    if (copied.get(key) !== version) await copy(key, bytes);
    copied.set(key, version);
  }
  return async () => {
    const listed = (await folder.list(CATALOGS)).map(({ key }) => key);
    for (const key of new Set([...listed, ...copied.keys()])) {
      const plane = planeOfKey(key);
      if (plane === undefined) continue;
      const catalog = await folder.get(key);
      if (catalog?.etag === copied.get(key)) continue;
      for (const [object, version] of catalog ? keysOf(catalog.bytes, plane) : []) await update(object, version);
      await update(key, catalog?.etag, catalog?.bytes);
    }
  };
}

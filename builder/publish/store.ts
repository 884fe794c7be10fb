import { setTimeout as sleep } from 'node:timers/promises';
import { EdgeplaneError } from '../../src/errors.ts';
import { encodeGuide } from '../../src/snapshot/guide.ts';
import { emptyCatalog, parseCatalog, readCatalog } from '../../src/store/catalog.ts';
import { catalogKey, checkPlaneName, guideKey } from '../../src/store/layout.ts';
import type { Catalog, RefEntry, SnapshotEntry } from '../../src/store/store.ts';
import { sha256Of } from './blocks.ts';
import { folderAt, objectsAt, openStore } from './location.ts';
import { isRetired, keyFor } from './retired.ts';

export { checkPlaneName, objectsAt, openStore };

const CATALOG_ATTEMPTS = 100;

export interface NewSnapshot {
  plane: string;
  /** The finished database. It is moved, not copied. */
  file: string;
  commit: string;
  ref: { name: string; kind: RefEntry['kind'] };
  /** The repository's git tags. Left out, the catalog keeps those that it has. */
  tags?: Catalog['tags'];
  /** The environments whose `--ops` listing this snapshot holds. */
  environments?: readonly string[];
}

/**
 * Changes a plane's catalog, an empty one if it has none. `change` edits its argument or returns another, and runs
 * again whenever another writer got in first.
 */
export async function updateCatalog(
  location: string,
  plane: string,
  // biome-ignore lint/suspicious/noConfusingVoidType: a function with no `return` must fit
  change: (catalog: Catalog) => Catalog | void | Promise<Catalog>,
): Promise<Catalog> {
  checkPlaneName(plane);
  const objects = objectsAt(location);
  for (let attempt = 1; attempt <= CATALOG_ATTEMPTS; attempt++) {
    const stored = await objects.get(catalogKey(plane));
    const current = stored ? parseCatalog(stored.bytes, plane) : emptyCatalog(plane);
    const bytes = new TextEncoder().encode(`${JSON.stringify((await change(current)) ?? current)}\n`);
    const next = parseCatalog(bytes, plane);
    if (stored && Buffer.compare(bytes, stored.bytes) === 0) return next;
    if (await objects.putIf(catalogKey(plane), bytes, stored?.etag)) return next;
    await sleep(Math.random() * 10 * attempt);
  }
  throw new EdgeplaneError('unavailable', `Other writers kept changing the catalog of ${plane}. Try again.`);
}

const byName = <T>(items: T[], nameOf: (item: T) => string): T[] =>
  items.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));

/** Records a stored snapshot and points its ref at it. The default ref is the caller's to choose. */
export function withSnapshot(
  catalog: Catalog,
  entry: SnapshotEntry,
  added: Pick<NewSnapshot, 'ref' | 'tags' | 'environments'>,
): Catalog {
  const { ref, tags = catalog.tags, environments = [] } = added;
  const refs = catalog.refs.filter(({ name }) => name !== ref.name);
  const listings = catalog.listings.filter(({ environment }) => !environments.includes(environment));
  refs.push({ ...ref, snapshot: entry.key });
  for (const environment of new Set(environments)) listings.push({ environment, snapshot: entry.key });
  return {
    ...catalog,
    refs: byName(refs, ({ name }) => name),
    snapshots: [...catalog.snapshots.filter(({ key }) => key !== entry.key), entry],
    tags,
    listings: byName(listings, ({ environment }) => environment),
  };
}

/** Moves a snapshot and its guide into a folder, and only then makes its ref the plane's default. */
export async function addSnapshot(location: string, added: NewSnapshot): Promise<SnapshotEntry> {
  const { plane, file, commit } = added;
  checkPlaneName(plane);
  const objects = folderAt(location);
  // Loaded late, since a verb loads this module only to read.
  const { survey } = await import('./guide.ts');
  const { guide, sha256 } = await survey(file);
  const guideBytes = encodeGuide(guide);
  const key = keyFor(plane, await readCatalog(objects, plane), { commit, sha256 });
  const names = { key, guideSha256: sha256Of(guideBytes) };
  await objects.put(guideKey(names), guideBytes);
  await objects.moveIn(names.key, file);
  const storedAt = new Date().toISOString();
  const entry = { ...names, commit, size: guide.size, sha256, format: guide.meta.format, storedAt };
  await updateCatalog(location, plane, (catalog) => {
    if (isRetired(catalog, key))
      throw new EdgeplaneError('unavailable', 'A prune took the new snapshot. Digest again.');
    return { ...withSnapshot(catalog, entry, added), defaultRef: added.ref.name };
  });
  return entry;
}

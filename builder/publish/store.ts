// Writes to a store: it adds a snapshot, and updates or repairs a plane's catalog.
import { setTimeout as sleep } from 'node:timers/promises';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { encodeCatalog, isNewerCatalog, parseCatalog, readCatalog } from '../../src/format/catalog.ts';
import { backUp, markNew } from '../../src/format/changes/backup.ts';
import { withSnapshot } from '../../src/format/changes/record.ts';
import { nameIn, type Ref } from '../../src/format/changes/ref-names.ts';
import { hasRetiredPart, heldBy, keyFor } from '../../src/format/changes/retired.ts';
import { encodeGuide } from '../../src/format/guide.ts';
import { catalogKey, checkPlaneName, guideKey } from '../../src/format/layout.ts';
import type { Catalog, SnapshotEntry, StoredSnapshot } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { checkWhole } from '../store/folder-store.ts';
import { buildGuide } from '../store/guide.ts';
import { folderAt, objectsAt } from '../store/location.ts';
import { baseContent, type NewPatch, type OpenBase } from '../store/patch.ts';
import { unlessDamaged } from './lineage.ts';
import { rebuildCatalog } from './rebuild.ts';

const CATALOG_ATTEMPTS = 100;
const BASE_ATTEMPTS = 5;

/** Where a new snapshot goes in a catalog. */
export interface Placing {
  plane: string;
  commit: string;
  ref: Ref;
  /** The repository's git tags. Left out, the catalog keeps those that it has. */
  tags?: Catalog['tags'];
  /** The environments whose `--ops` listing this snapshot holds. */
  environments?: readonly string[];
  /** Changes the catalog first, or throws if this snapshot may not enter it. */
  admit?(catalog: Catalog): Promise<Catalog>;
}

/** The catalog that a writer starts from, before it uploads. One that was lost is put back first. */
export async function catalogToWrite(location: string, plane: string): Promise<Catalog> {
  const objects = objectsAt(location);
  const stored = await readCatalog(objects, plane);
  if (stored) return stored;
  const catalog = await rebuildCatalog(location, plane);
  if (catalog.snapshots.length) return updateCatalog(location, plane, () => {});
  await markNew(objects, plane);
  return catalog;
}

/** Rebuilds a catalog that is corrupt or missing, and says whether it did. */
export async function repairCatalog(location: string, plane: string): Promise<boolean> {
  const objects = objectsAt(location);
  const stored = await objects.get(catalogKey(plane));
  if (stored && (isNewerCatalog(stored.bytes) || (await readCatalog(objects, plane).catch(unlessDamaged))))
    return false;
  const catalog = await rebuildCatalog(location, plane);
  if (!stored && catalog.snapshots.length === 0) return false;
  const written = await objects.putIf(catalogKey(plane), encodeCatalog(catalog), stored?.etag);
  if (written) await backUp(objects, plane);
  return written;
}

/**
 * Changes a plane's catalog, which is rebuilt from the store if it is missing. `change` edits its argument or returns another, and runs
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
    const current = stored ? parseCatalog(stored.bytes, plane) : await rebuildCatalog(location, plane);
    const bytes = encodeCatalog((await change(current)) ?? current);
    const next = parseCatalog(bytes, plane);
    if (stored && Buffer.compare(bytes, stored.bytes) === 0) return next;
    if (await objects.putIf(catalogKey(plane), bytes, stored?.etag)) {
      // The change is made, and a rebuild makes up for a backup that lags.
      await backUp(objects, plane).catch(() => undefined);
      return next;
    }
    await sleep(Math.random() * 10 * attempt);
  }
  throw new EdgeplaneError('unavailable', `Other writers kept changing the catalog of ${plane}. Try again.`);
}

/** Lists a stored snapshot and makes its ref the plane's default, unless a prune has retired one of its objects. */
async function enter(location: string, added: Placing, entry: SnapshotEntry): Promise<boolean> {
  const after = await updateCatalog(location, added.plane, async (before) => {
    if (hasRetiredPart(before, entry)) return before;
    const catalog = withSnapshot((await added.admit?.(before)) ?? before, entry, added);
    return { ...catalog, tags: added.tags ?? catalog.tags, defaultRef: nameIn(catalog, added.ref) };
  });
  return !hasRetiredPart(after, entry);
}

const pruned = (): EdgeplaneError => new EdgeplaneError('unavailable', 'A prune took the new snapshot. Digest again.');

/** Moves a finished database into a folder, with its guide, and only then lists it. */
export async function addSnapshot(location: string, added: Placing & { file: string }): Promise<SnapshotEntry> {
  const { plane, file, commit } = added;
  checkPlaneName(plane);
  const objects = folderAt(location);
  const { guide, sha256 } = await buildGuide(file);
  const guideBytes = encodeGuide(guide);
  const key = keyFor(plane, await catalogToWrite(location, plane), { commit, sha256 });
  const names = { key, guideSha256: sha256Of(guideBytes) };
  await objects.put(guideKey(names), guideBytes);
  await objects.moveIn(names.key, file);
  const storedAt = new Date().toISOString();
  const entry = { ...names, commit, size: guide.size, sha256, format: guide.meta.format, storedAt };
  if (!(await enter(location, added, entry))) throw pruned();
  return entry;
}

/** Copies a base into a folder, unless the catalog holds it already and it is sound there. */
async function placeBase(location: string, catalog: Catalog, base: OpenBase): Promise<StoredSnapshot> {
  const folder = folderAt(location);
  const names = { key: keyFor(catalog.plane, catalog, base.names), ...base.names };
  const held = heldBy(catalog).find(({ key, guideSha256 }) => key === names.key && guideSha256 === names.guideSha256);
  if (held && (await checkWhole(folder, held).catch(unlessDamaged))) return held;
  await folder.put(guideKey(names), base.guideBytes);
  await folder.copyIn(names.key, baseContent(base));
  return { ...names, storedAt: new Date().toISOString() };
}

async function placePatch(
  location: string,
  catalog: Catalog,
  base: StoredSnapshot,
  { bytes, guide }: NewPatch,
): Promise<SnapshotEntry> {
  const folder = folderAt(location);
  const { commit, format } = guide.meta;
  const [sha256, guideBytes] = [sha256Of(bytes), encodeGuide(guide)];
  const names = { key: keyFor(catalog.plane, catalog, { commit, sha256, base }), guideSha256: sha256Of(guideBytes) };
  await folder.put(guideKey(names), guideBytes);
  await folder.put(names.key, bytes);
  return { ...names, commit, size: bytes.length, sha256, format, storedAt: new Date().toISOString(), base };
}

/** Stores a patch in a folder, and its base if the folder lacks that. With no patch, the snapshot is the base itself. */
export async function addPatch(
  location: string,
  added: Placing,
  base: OpenBase,
  patch: NewPatch | undefined,
): Promise<SnapshotEntry> {
  for (let attempt = 0; attempt < BASE_ATTEMPTS; attempt++) {
    const catalog = await catalogToWrite(location, added.plane);
    const placed = await placeBase(location, catalog, base);
    const entry = patch ? await placePatch(location, catalog, placed, patch) : placed;
    if (await enter(location, added, entry)) return entry;
  }
  throw pruned();
}

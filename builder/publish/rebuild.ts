// Makes a plane's catalog again from what the store holds. The backup gives what only a catalog knows. A snapshot that
// the backup does not list is hashed, and named by the branches and tags that its own history has at its commit.
import { createHash } from 'node:crypto';
import { compareText } from '../../src/common/collections.ts';
import { emptyCatalog, partsOf } from '../../src/format/catalog.ts';
import { readBackup } from '../../src/format/changes/backup.ts';
import { merged, withSnapshot } from '../../src/format/changes/record.ts';
import { bareRef, defaultRefOf, findRef, type Ref } from '../../src/format/changes/ref-names.ts';
import { heldBy, isRetired } from '../../src/format/changes/retired.ts';
import { decodeGuide, type PatchIndex } from '../../src/format/guide.ts';
import { guideKey, snapshotKey } from '../../src/format/layout.ts';
import type { Listed, Objects } from '../../src/format/objects.ts';
import type { Snapshot } from '../../src/format/snapshot.ts';
import type { Catalog, SnapshotEntry, Store, StoredSnapshot } from '../../src/format/store.ts';
import { historyOf } from '../../src/snapshot/git/history.ts';
import { opsMeta } from '../../src/snapshot/ops/containers.ts';
import { findEntry } from '../../src/store/open.ts';
import { sha256Of } from '../common/checksums.ts';
import { tagsAmong } from '../git/refs.ts';
import { objectsAt, openStore } from '../store/location.ts';
import { descendsFrom, openEntry, recordedRefs, unlessDamaged } from './lineage.ts';
import { type SnapshotObjects, snapshotObjectsOf } from './snapshot-objects.ts';

const CHUNK_BYTES = 8 * 2 ** 20;
/** In a new plane, an upload younger than this is taken for a publish that is under way. */
const UNDER_WAY_MS = 3_600_000;

async function hashOf(objects: Objects, { key, size }: Listed): Promise<string> {
  const hash = createHash('sha256');
  for (let at = 0; at < size; at += CHUNK_BYTES) {
    hash.update((await objects.range(key, at, Math.min(CHUNK_BYTES, size - at)))?.bytes ?? '');
  }
  return hash.digest('hex');
}

/** Whether a key is that of this object, or of one that came back with a number after it was retired. */
const isKeyOf = (key: string, plane: string, commit: string, sha256: string, isPatch: boolean): boolean =>
  snapshotKey(plane, commit, sha256, isPatch) === key.replace(/(?:\.\d+)?\.db$/, '.db');

/** Where the base that a patch's guide names lies in the store. */
function baseOf(catalog: Catalog, stored: SnapshotObjects, { base }: PatchIndex): StoredSnapshot | undefined {
  for (const [key, held] of stored) {
    if (!isKeyOf(key, catalog.plane, base.commit, base.sha256, false) || isRetired(catalog, key)) continue;
    const file = held.find((each) => each.key === key && each.size === base.size);
    if (file && held.some((each) => each.key === guideKey({ ...base, key })))
      return { key, ...base, storedAt: file.modified.toISOString() };
  }
  return undefined;
}

/** A snapshot's entry, if it and one of its guides are whole, and a patch's base is there. Each has its hash in its key. */
async function entryOf(
  objects: Objects,
  catalog: Catalog,
  file: Listed,
  stored: SnapshotObjects,
): Promise<SnapshotEntry | undefined> {
  const { key, size, modified } = file;
  const sha256 = await hashOf(objects, file);
  for (const other of stored.get(key)?.filter((each) => each !== file) ?? []) {
    const { bytes = new Uint8Array() } = (await objects.get(other.key)) ?? {};
    const guideSha256 = sha256Of(bytes);
    const { meta, patch } = (guideKey({ key, guideSha256 }) === other.key && decodeGuide(bytes)) || {};
    if (!meta || !isKeyOf(key, catalog.plane, meta.commit, sha256, !!patch)) continue;
    const base = patch && baseOf(catalog, stored, patch);
    if (patch && !base) continue;
    const storedAt = modified.toISOString();
    return { key, guideSha256, commit: meta.commit, size, sha256, format: meta.format, storedAt, base };
  }
  return undefined;
}

/** Lists a snapshot, and points at it the refs that were at its commit, unless they are at a later one already. */
async function adopt(store: Store, before: Catalog, entry: SnapshotEntry, snapshot: Snapshot): Promise<Catalog> {
  const all = await recordedRefs(snapshot);
  const defaultBranch = historyOf(snapshot)?.meta.defaultBranch ?? undefined;
  const own = all
    .filter(({ sha }) => sha === entry.commit)
    .map(
      ({ name, kind }): Ref => ({
        name: kind === 'remote' ? name.replace(/^[^/]+\//, '') : name,
        kind: kind === 'tag' ? kind : 'branch',
      }),
    );
  let catalog: Catalog = {
    ...before,
    snapshots: [...before.snapshots, entry],
    tags: merged(before.tags, tagsAmong(all)),
    defaultBranch: before.defaultBranch ?? defaultBranch,
  };
  for (const ref of own) {
    const present = findRef(catalog, ref);
    const head = catalog.snapshots.find(({ key }) => key === present?.snapshot);
    const theirs =
      head?.commit !== entry.commit && head && (await openEntry(store, catalog.plane, head).catch(unlessDamaged));
    if (theirs && (await descendsFrom(theirs, entry.commit))) continue;
    catalog = withSnapshot(catalog, entry, { ref, environments: opsMeta(snapshot)?.listed });
  }
  return catalog;
}

/** A plane's catalog as the store's other objects tell it, which is an empty one for a new plane. It writes nothing. */
export async function rebuildCatalog(location: string, plane: string): Promise<Catalog> {
  const objects = objectsAt(location);
  const snapshotObjects = await snapshotObjectsOf(objects, plane);
  if (snapshotObjects.size === 0) return emptyCatalog(plane);
  const backup = await readBackup(objects, plane);
  const isNew = backup?.snapshots.length === 0;
  let catalog = storedPart(backup ?? emptyCatalog(plane), snapshotObjects);
  const found: { entry: SnapshotEntry; snapshot: Snapshot }[] = [];
  const store = openStore(location);
  for (const [key, held] of snapshotObjects) {
    const file = held.find((each) => each.key === key);
    if (!file || isRetired(catalog, key) || heldBy(catalog).some((each) => each.key === key)) continue;
    if (isNew && Date.now() - +file.modified < UNDER_WAY_MS) continue;
    const entry = await entryOf(objects, catalog, file, snapshotObjects);
    const snapshot = entry && (await openEntry(store, plane, entry).catch(unlessDamaged));
    if (entry && snapshot) found.push({ entry, snapshot });
  }
  // A copy of a store has new dates on its files, so the commits' own dates give the order.
  const orderOf = ({ entry, snapshot }: (typeof found)[number]): string =>
    `${snapshot.meta.committedAt} ${entry.storedAt}`;
  found.sort((a, b) => compareText(orderOf(a), orderOf(b)));
  for (const { entry, snapshot } of found) catalog = await adopt(store, catalog, entry, snapshot);
  // Nothing tells what the rest were published as. As bare commits they stay until they have been idle for long.
  for (const { entry } of found) {
    if (catalog.refs.some(({ snapshot }) => snapshot === entry.key)) continue;
    entry.storedAt = new Date().toISOString();
    catalog.refs.push({ ...bareRef(entry.commit), snapshot: entry.key });
  }
  const refs = merged(catalog.refs);
  const defaultRef = findEntry(catalog) && backup ? catalog.defaultRef : defaultRefOf({ ...catalog, refs });
  return { ...catalog, refs, defaultRef };
}

/** A catalog without the snapshots that are gone from the store, and the names that led to them. */
function storedPart(catalog: Catalog, snapshotObjects: SnapshotObjects): Catalog {
  const isStored = (key: string): boolean => snapshotObjects.get(key)?.some((each) => each.key === key) ?? false;
  const snapshots = catalog.snapshots.filter((entry) => partsOf(entry).every(({ key }) => isStored(key)));
  const isListed = ({ snapshot }: { snapshot: string }): boolean => snapshots.some(({ key }) => key === snapshot);
  return { ...catalog, snapshots, refs: catalog.refs.filter(isListed), listings: catalog.listings.filter(isListed) };
}

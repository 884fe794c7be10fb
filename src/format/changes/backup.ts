// Each catalog has a copy in `backups/`, which only a rebuild reads. It may lag behind, so it is never trusted alone.

import { EdgeplaneError } from '../../common/errors.ts';
import { emptyCatalog, encodeCatalog, parseCatalog } from '../catalog.ts';
import { BACKUPS, backupKey, CATALOGS, catalogKey, planeOfKey } from '../layout.ts';
import type { CatalogObjects, Objects, WritableObjects } from '../objects.ts';
import type { Catalog } from '../store.ts';

const ATTEMPTS = 3;

const areSame = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i]);

export async function readBackup(objects: Objects, plane: string): Promise<Catalog | undefined> {
  const stored = await objects.get(backupKey(plane));
  try {
    return stored && parseCatalog(stored.bytes, plane);
  } catch (error) {
    if (error instanceof EdgeplaneError) return undefined;
    throw error;
  }
}

/** The planes that have a backup and are not among `planes`, which have a catalog. */
export async function planesWithoutCatalog(objects: Objects, planes: readonly string[]): Promise<string[]> {
  const backedUp = (await objects.list(BACKUPS)).flatMap(({ key }) => planeOfKey(key.replace(BACKUPS, CATALOGS)) ?? []);
  return backedUp.filter((plane) => !planes.includes(plane));
}

/** The copy is read before the catalog and replaced on that condition, so racing writers never set it back. */
export async function backUp(objects: CatalogObjects, plane: string): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const copy = await objects.get(backupKey(plane));
    const catalog = await objects.get(catalogKey(plane));
    if (!catalog || (copy && areSame(copy.bytes, catalog.bytes))) return;
    parseCatalog(catalog.bytes, plane);
    if (await objects.putIf(backupKey(plane), catalog.bytes, copy?.etag)) return;
  }
}

/** An empty copy, written before a plane's first upload, tells other first writers that no catalog was lost. */
export async function markNew(objects: WritableObjects, plane: string): Promise<void> {
  const empty = encodeCatalog(emptyCatalog(plane));
  // A plane of this name that was removed may have left its backup behind.
  const copy = await objects.get(backupKey(plane));
  if (!copy || !areSame(copy.bytes, empty)) await objects.putIf(backupKey(plane), empty, copy?.etag);
}

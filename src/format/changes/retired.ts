// Prune deletes a snapshot only after the catalog lists its key as retired, and no writer adds a key that is on that
// list. Both go through the catalog's conditional write, so whichever comes first, no listed snapshot is ever deleted.
// A base is retired only with its last patch, and no writer adds a patch whose base is retired.
import { partsOf } from '../catalog.ts';
import { snapshotKey } from '../layout.ts';
import type { Catalog, SnapshotEntry, StoredSnapshot } from '../store.ts';

export const isRetired = (catalog: Catalog | undefined, key: string): boolean =>
  catalog?.retired?.some((each) => each.key === key) ?? false;

export const hasRetiredPart = (catalog: Catalog, entry: SnapshotEntry): boolean =>
  partsOf(entry).some(({ key }) => isRetired(catalog, key));

/** The objects that a catalog needs: its snapshots, and their bases. */
export const heldBy = (catalog: Catalog | undefined): StoredSnapshot[] => catalog?.snapshots.flatMap(partsOf) ?? [];

/** Where a snapshot lies in a store, or is to. One that comes back after it was retired gets a number. */
export function keyFor(
  plane: string,
  catalog: Catalog | undefined,
  { commit, sha256, base }: Pick<SnapshotEntry, 'commit' | 'sha256' | 'base'>,
): string {
  const listed = heldBy(catalog).find((each) => each.sha256 === sha256 && each.commit === commit);
  if (listed) return listed.key;
  const usual = snapshotKey(plane, commit, sha256, !!base);
  let key = usual;
  for (let n = 2; isRetired(catalog, key); n++) key = usual.replace(/\.db$/, `.${n}.db`);
  return key;
}

// Prune deletes a snapshot only after the catalog lists its key as retired, and no writer adds a key that is on that
// list. Both go through the catalog's conditional write, so whichever comes first, no listed snapshot is ever deleted.
import { snapshotKey } from '../../src/format/layout.ts';
import type { Catalog, SnapshotEntry } from '../../src/format/store.ts';

export const isRetired = (catalog: Catalog | undefined, key: string): boolean =>
  catalog?.retired?.some((each) => each.key === key) ?? false;

/** Where a snapshot lies in a store, or is to. One that comes back after it was retired gets a number. */
export function keyFor(
  plane: string,
  catalog: Catalog | undefined,
  { commit, sha256 }: Pick<SnapshotEntry, 'commit' | 'sha256'>,
): string {
  const listed = catalog?.snapshots.find((each) => each.sha256 === sha256 && each.commit === commit);
  if (listed) return listed.key;
  const usual = snapshotKey(plane, commit, sha256);
  let key = usual;
  for (let n = 2; isRetired(catalog, key); n++) key = usual.replace(/\.db$/, `.${n}.db`);
  return key;
}

import { groupBy } from '../../src/common/collections.ts';
import { snapshotsOf } from '../../src/format/layout.ts';
import type { Listed, Objects } from '../../src/format/objects.ts';

/** The objects in a plane's folder, by the key of the snapshot that each is or guides. */
export type SnapshotObjects = Map<string, Listed[]>;

const OURS = /^[\w~.-]+-[0-9a-f]{16}(\.patch)?(\.\d+)?(\.db|-[0-9a-f]{8}\.guide)$/;

/** Lists a plane's snapshots and guides. An object that Edgeplane did not name is left out, and so is never deleted. */
export async function snapshotObjectsOf(objects: Objects, plane: string): Promise<SnapshotObjects> {
  const folder = snapshotsOf(plane);
  const ours = (await objects.list(folder)).filter(({ key }) => OURS.test(key.slice(folder.length)));
  return groupBy(ours, ({ key }) => key.replace(/-[0-9a-f]{8}\.guide$/, '.db'));
}

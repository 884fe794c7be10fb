// Copies a snapshot and its guide from one store to another.
import { guideKey } from '../../src/format/layout.ts';
import type { Objects, WritableObjects } from '../../src/format/objects.ts';
import type { SnapshotEntry } from '../../src/format/store.ts';
import { checkedGuide } from '../../src/store/checks.ts';
import { sha256Of } from '../common/checksums.ts';
import { snapshotContent } from '../store/content.ts';

/** A snapshot's guide, checked against its catalog. */
export async function guideBytes(objects: Objects, entry: SnapshotEntry): Promise<Uint8Array> {
  const { bytes } = (await objects.get(guideKey(entry))) ?? {};
  checkedGuide(entry, bytes, bytes ? sha256Of(bytes) : '');
  return bytes as Uint8Array;
}

export async function isStored(objects: Objects, entry: SnapshotEntry): Promise<boolean> {
  const [size, guideSize] = await Promise.all([objects.size(entry.key), objects.size(guideKey(entry))]);
  return size === entry.size && guideSize !== undefined;
}

/** Copies a snapshot and its guide to `key` in another store, and says whether it arrived. */
export async function transfer(
  source: { objects: Objects; entry: SnapshotEntry },
  to: WritableObjects,
  key: string,
  read?: (bytes: number) => void,
): Promise<boolean> {
  const { objects, entry } = source;
  await to.put(guideKey({ ...entry, key }), await guideBytes(objects, entry));
  return to.copyIn(key, snapshotContent(objects, entry, read));
}

// The checks that every kind of store makes before it trusts a snapshot, and their errors.
import { EdgeplaneError } from '../common/errors.ts';
import { decodeGuide, type Guide } from '../format/guide.ts';
import { guideKey } from '../format/layout.ts';
import { FORMAT_VERSION } from '../format/snapshot.ts';
import type { SnapshotEntry } from '../format/store.ts';

export const damaged = (entry: SnapshotEntry, fault: string): EdgeplaneError =>
  new EdgeplaneError('damaged', `The snapshot ${entry.key} ${fault}. Digest that commit again with --rebuild.`);

export const badBlock = (entry: SnapshotEntry, block: number): EdgeplaneError =>
  damaged(entry, `is corrupt: block ${block} fails its checksum`);

function newerFormat(entry: SnapshotEntry, format: number): EdgeplaneError {
  const newer = `has format ${format}, newer than this Edgeplane reads (${FORMAT_VERSION})`;
  return new EdgeplaneError('damaged', `The snapshot ${entry.key} ${newer}. Upgrade Edgeplane.`);
}

/** `size` is what storage holds, `undefined` for no object. */
export function checkSize(entry: SnapshotEntry, size: number | undefined): void {
  if (size === undefined) throw damaged(entry, 'is missing from the store');
  if (size === entry.size) return;
  throw damaged(entry, `is ${size < entry.size ? 'truncated' : 'corrupt'}: it has ${size} bytes, not ${entry.size}`);
}

/** Checks a guide against the catalog, and its snapshot's format against this reader. `sha256` is that of `bytes`. */
export function checkedGuide(entry: SnapshotEntry, bytes: Uint8Array | undefined, sha256: string): Guide {
  if (!bytes) throw damaged(entry, `is missing its guide, ${guideKey(entry)}`);
  if (sha256 !== entry.guideSha256) throw damaged(entry, `has a corrupt guide: ${guideKey(entry)} fails its checksum`);
  const guide = decodeGuide(bytes);
  if (!guide || guide.meta.oldestReader > FORMAT_VERSION) throw newerFormat(entry, guide?.meta.format ?? entry.format);
  if (guide.size !== entry.size) throw damaged(entry, 'is corrupt: its guide and its catalog disagree on its size');
  if (guide.patch?.base.sha256 !== entry.base?.sha256 || guide.patch?.base.guideSha256 !== entry.base?.guideSha256)
    throw damaged(entry, 'is corrupt: its guide and its catalog disagree on its base');
  return guide;
}

import { createHash } from 'node:crypto';
import { guideKey } from '../../src/format/layout.ts';
import type { Content, Objects } from '../../src/format/objects.ts';
import type { SnapshotEntry } from '../../src/format/store.ts';
import { checkedGuide, checkSize, damaged } from '../../src/store/checks.ts';
import { sha256Of } from '../common/checksums.ts';

/** A stored snapshot. One that fails its checksum throws in place of its last chunk, so no copy of it is ever whole. */
export function snapshotContent(objects: Objects, entry: SnapshotEntry, read?: (bytes: number) => void): Content {
  const { key, size, sha256 } = entry;
  return {
    size,
    async *chunks(length) {
      const hash = createHash('sha256');
      for (let at = 0; at < size; at += length) {
        const { bytes = new Uint8Array(), size: found } =
          (await objects.range(key, at, Math.min(length, size - at))) ?? {};
        checkSize(entry, found);
        hash.update(bytes);
        if (at + length >= size && hash.digest('hex') !== sha256)
          throw damaged(entry, 'is corrupt: it fails its checksum');
        read?.(at + bytes.length);
        yield bytes;
      }
    },
  };
}

/** A snapshot's guide, checked against its catalog. */
export async function guideBytes(objects: Objects, entry: SnapshotEntry): Promise<Uint8Array> {
  const { bytes } = (await objects.get(guideKey(entry))) ?? {};
  checkedGuide(entry, bytes, bytes ? sha256Of(bytes) : '');
  return bytes as Uint8Array;
}

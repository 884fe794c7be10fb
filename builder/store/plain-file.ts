// Writes a stored snapshot, whole or patched, as one ordinary SQLite file.
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeGuide, type Guide } from '../../src/format/guide.ts';
import type { Objects } from '../../src/format/objects.ts';
import { decodePatch, inflatePage } from '../../src/format/patch.ts';
import type { SnapshotEntry } from '../../src/format/store.ts';
import { guideBytes, snapshotContent } from './content.ts';
import { ownedName } from './files.ts';
import { vacuumInto } from './libsql.ts';

const CHUNK_BYTES = 8 * 2 ** 20;

async function applyPatch(
  objects: Objects,
  entry: SnapshotEntry,
  { pageSize, patch }: Guide,
  file: string,
): Promise<void> {
  const pages = decodePatch(await buffer(snapshotContent(objects, entry).chunks(CHUNK_BYTES)));
  const handle = await open(file, 'r+');
  try {
    for (const [number, deflated] of pages) {
      const at = (number - 1) * pageSize;
      const { buffer: old, bytesRead } = await handle.read(new Uint8Array(pageSize), 0, pageSize, at);
      await handle.write(inflatePage(deflated, old.subarray(0, bytesRead), pageSize), 0, pageSize, at);
    }
    await handle.truncate(patch?.size);
  } finally {
    await handle.close();
  }
}

/** `file` is replaced only once the new one is whole and has passed its checksums. */
export async function writePlainFile(objects: Objects, entry: SnapshotEntry, file: string): Promise<void> {
  const guide = decodeGuide(await guideBytes(objects, entry)) as Guide;
  const draft = `${file}.${ownedName()}`;
  const packed = `${draft}.packed`;
  try {
    if (entry.base) await guideBytes(objects, entry.base);
    await writeFile(draft, snapshotContent(objects, entry.base ?? entry).chunks(CHUNK_BYTES));
    if (entry.base) {
      await applyPatch(objects, entry, guide, draft);
      // Its free pages may still hold rows of the base.
      await vacuumInto(draft, packed);
    }
    await rename(entry.base ? packed : draft, file);
  } finally {
    for (const each of [draft, packed]) await rm(each, { force: true });
  }
}

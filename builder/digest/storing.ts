// The last step of a digest: the draft is stored as a patch of its base, or whole, and is then the next base.
import { renameSync, rmSync } from 'node:fs';
import type { SnapshotEntry } from '../../src/format/store.ts';
import { addPatch, addSnapshot, type Placing } from '../publish/store.ts';
import { openFile, vacuumInto } from '../store/libsql.ts';
import { buildPatch } from '../store/patch.ts';
import type { Database } from '../write/database/database.ts';
import { keepBase, type Start } from './base.ts';
import { countPatch, patchLimit } from './renewal.ts';
import type { Reuse } from './report.ts';
import type { DigestRun } from './run.ts';
import { type Holdings, holdingsOf, whyNotShared } from './sharing.ts';

async function whyWhole(run: DigestRun, base: Holdings): Promise<string | undefined> {
  const { commit, repository } = run.source;
  const sql = await openFile(run.draft);
  return whyNotShared(base, { sql, commit, repository }).finally(() => sql.close());
}

/** Leaves behind the draft's free pages, and packs each table's pages together. */
async function pack(draft: string): Promise<void> {
  const packed = `${draft}.packed`;
  try {
    await vacuumInto(draft, packed);
    renameSync(packed, draft);
  } finally {
    rmSync(packed, { force: true });
  }
}

export async function storeDraft(
  run: DigestRun,
  db: Database,
  { base, cold }: Start,
  environments: readonly string[],
): Promise<{ snapshot: SnapshotEntry; reuse: Reuse }> {
  const { plane, store, draft, admit } = run;
  const { commit, ref } = run.source;
  const placing: Placing = { plane, commit, ref, admit, environments };
  const held = base && db.base && (await holdingsOf(db.base, base.names.commit));
  await db.finish();
  const reuse: Reuse = { cold, base: base?.names.commit };
  if (base && held) {
    const limit = patchLimit(run, base);
    const patch = await buildPatch(draft, base, (base.names.size * limit) / 100);
    if (patch === 'same') return { snapshot: await addPatch(store, placing, base, undefined), reuse };
    reuse.whole = patch === 'large' ? `a patch would be more than ${limit}% of the base` : await whyWhole(run, held);
    if (patch !== 'large' && !reuse.whole) {
      const snapshot = await addPatch(store, placing, base, patch);
      countPatch(run, base, patch.bytes.length);
      return { snapshot, reuse };
    }
    await pack(draft);
  }
  const snapshot = await addSnapshot(store, { ...placing, file: draft });
  keepBase(run, snapshot, db.groups.kept);
  return { snapshot, reuse };
}

import { slices, sum } from '../../src/collections.ts';
import { snapshotsOf } from '../../src/store/layout.ts';
import type { Upload, WritableObjects } from '../../src/store/objects.ts';
import type { Catalog, SnapshotEntry } from '../../src/store/store.ts';
import type { Repository } from '../git/repository.ts';
import { objectsAt } from './location.ts';
import { type ClosedOptions, findClosed } from './prune/closed.ts';
import { mayRun } from './prune/deployed.ts';
import { type Holdings, holdingsOf } from './prune/holdings.ts';
import { type Plan, planPrune } from './prune/plan.ts';
import { updateCatalog } from './store.ts';

const DELETES_AT_ONCE = 8;

export const PRUNE_DEFAULTS = { keep: 10, graceMs: 3_600_000, idleMs: 30 * 86_400_000 };

export interface PruneOptions extends Partial<ClosedOptions> {
  store: string;
  catalog: Catalog;
  /** From `runningTags`. */
  imageTags: ReadonlySet<string>;
  /** A clone of the plane's repository, to learn which branches and tags were deleted. */
  repository?: Repository;
  keep?: number;
  graceMs?: number;
  dryRun?: boolean;
}

type Named = Pick<SnapshotEntry, 'key' | 'commit' | 'size'>;

export interface PruneReport {
  plane: string;
  droppedRefs: { name: string; reason: string }[];
  kept: (Named & { reason: string })[];
  /** Taken out of the catalog by this prune. */
  dropped: Named[];
  deleted: { key: string; size: number }[];
  abortedUploads: number;
  /** What has been dropped, and waits out its grace period. */
  waitingBytes: number;
  notes: string[];
}

/** MinIO lists uploads only by their whole key. A guide is written first, so one that is alone tells such a key. */
async function uploadsOf(objects: WritableObjects, plane: string, holdings: Holdings): Promise<Upload[]> {
  const begun = [...holdings].filter(([key, held]) => !held.some((object) => object.key === key)).map(([key]) => key);
  const uploads = new Map<string, Upload>();
  for (const prefix of [snapshotsOf(plane), ...begun]) {
    for (const upload of (await objects.uploads?.(prefix)) ?? []) uploads.set(upload.id, upload);
  }
  return [...uploads.values()];
}

/** Drops what a plane no longer needs. `retired.ts` tells why this is safe beside a publish. */
export async function prune(options: PruneOptions): Promise<PruneReport> {
  const { store, catalog, dryRun, drop } = options;
  const { keep = PRUNE_DEFAULTS.keep, graceMs = PRUNE_DEFAULTS.graceMs, idleMs = PRUNE_DEFAULTS.idleMs } = options;
  const { plane } = catalog;
  const objects = objectsAt(store);
  const closed = await findClosed(catalog, options.repository, { drop, idleMs });
  const holdings = await holdingsOf(objects, plane);
  const uploads = (await uploadsOf(objects, plane, holdings)).filter(({ begun }) => Date.now() - +begun >= graceMs);
  const planFor = (present: Catalog): Plan =>
    planPrune(present, holdings, { keep, graceMs, closed, mayRun: mayRun(present, options.imageTags) }, Date.now());
  let plan = planFor(catalog);
  if (!dryRun) {
    await updateCatalog(store, plane, (present) => {
      plan = planFor(present);
      return plan.catalog;
    });
  }
  const deleted = plan.due.flatMap((key) => holdings.get(key) ?? []).map(({ key, size }) => ({ key, size }));
  if (!dryRun) {
    for (const upload of uploads) await objects.abort?.(upload);
    for (const some of slices(deleted, DELETES_AT_ONCE)) await Promise.all(some.map(({ key }) => objects.delete(key)));
  }
  const waiting = (plan.catalog.retired ?? []).filter(({ key }) => !plan.due.includes(key));
  return {
    plane,
    droppedRefs: plan.droppedRefs.map(({ name, reason }) => ({ name, reason })),
    kept: plan.kept.map(({ key, commit, size, reason }) => ({ key, commit, size, reason })),
    dropped: plan.dropped.map(({ key, commit, size }) => ({ key, commit, size })),
    deleted,
    abortedUploads: uploads.length,
    waitingBytes: sum(waiting.flatMap(({ key }) => holdings.get(key) ?? []).map(({ size }) => size)),
    notes: closed.notes,
  };
}

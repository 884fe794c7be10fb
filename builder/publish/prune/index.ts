import { groupBy, slices, sum } from '../../../src/common/collections.ts';
import { snapshotsOf } from '../../../src/format/layout.ts';
import type { Upload, WritableObjects } from '../../../src/format/objects.ts';
import type { Catalog, SnapshotEntry } from '../../../src/format/store.ts';
import type { Repository } from '../../git/repository.ts';
import { objectsAt, openStore } from '../../store/location.ts';
import { forgetDropped } from '../index/refresh.ts';
import { type SnapshotObjects, snapshotObjectsOf } from '../snapshot-objects.ts';
import { updateCatalog } from '../store.ts';
import { type ClosedOptions, findClosed } from './closed.ts';
import { type FarPlanes, type Running, readRunning } from './deployed.ts';
import { findHolders } from './holders.ts';
import { type Plan, planPrune, withoutClosed } from './plan.ts';
import { findRemoved, type Removed } from './removed.ts';

const DELETES_AT_ONCE = 8;

export const PRUNE_DEFAULTS = { keep: 10, graceMs: 3_600_000, idleMs: 30 * 86_400_000 };

export interface PruneOptions extends Partial<ClosedOptions> {
  store: string;
  catalog: Catalog;
  /** What the store's planes run, if it has been read already. */
  running?: Running;
  remote?: FarPlanes;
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
  /** The bases that stay only because kept snapshots are patches of them, with how many are. */
  bases: (Named & { patches: number })[];
  /** The snapshots that this prune took out of the catalog. */
  dropped: (Named & { reason?: string })[];
  deleted: { key: string; size: number }[];
  abortedUploads: number;
  /** The bytes of dropped snapshots that are kept until their grace period ends. */
  waitingBytes: number;
  /** What is damaged anywhere in the store, and so kept this prune from dropping any commit. */
  damaged: string[];
  notes: string[];
}

/** MinIO lists uploads only by their whole key. A guide is written first, so one that is alone tells such a key. */
async function uploadsOf(objects: WritableObjects, plane: string, snapshotObjects: SnapshotObjects): Promise<Upload[]> {
  const begun = [...snapshotObjects]
    .filter(([key, held]) => !held.some((object) => object.key === key))
    .map(([key]) => key);
  const uploads = new Map<string, Upload>();
  for (const prefix of [snapshotsOf(plane), ...begun]) {
    for (const upload of (await objects.uploads?.(prefix)) ?? []) uploads.set(upload.id, upload);
  }
  return [...uploads.values()];
}

function basesOf({ kept }: Plan): PruneReport['bases'] {
  const unlisted = kept.flatMap(({ base }) => (base && !kept.some(({ key }) => key === base.key) ? [base] : []));
  return [...groupBy(unlisted, ({ key }) => key).values()].flatMap((same) =>
    same.slice(0, 1).map(({ key, commit, size }) => ({ key, commit, size, patches: same.length })),
  );
}

/** Says which snapshots stay although they should not be served, and what would let them go. */
function stillServed({ kept }: Plan, { named, unwanted }: Removed): string[] {
  return kept.flatMap(({ key, commit, reason, base }) => {
    const short = commit.slice(0, 12);
    if (named.has(commit))
      return [`${short} is the head of the default ref, so it stays until another commit is published`];
    if (base && named.has(base.commit) && !unwanted.has(key))
      return [`${short} is a patch of ${base.commit.slice(0, 12)}, whose text stays with it. Digest it with --rebuild`];
    const cure = reason.startsWith('head of') ? 'Digest and publish that ref again' : `--drop ${short} removes it`;
    return unwanted.has(key) ? [`${short} stays (${reason}), though ${unwanted.get(key)}. ${cure}`] : [];
  });
}

/** Drops what a plane no longer needs. `src/format/changes/retired.ts` tells why this is safe beside a publish. */
export async function prune(options: PruneOptions): Promise<PruneReport> {
  const { store, catalog, dryRun, drop } = options;
  const { keep = PRUNE_DEFAULTS.keep, graceMs = PRUNE_DEFAULTS.graceMs, idleMs = PRUNE_DEFAULTS.idleMs } = options;
  const { plane } = catalog;
  const objects = objectsAt(store);
  const closed = await findClosed(catalog, options.repository, { drop, idleMs });
  const running = options.running ?? (await readRunning(store, options.remote));
  const [opened, remaining] = [openStore(store), withoutClosed(catalog, closed)];
  const removed = await findRemoved(opened, remaining, closed.commits, options.repository);
  const holders = await findHolders(opened, { ...remaining, tags: catalog.tags }, running, removed);
  const unknown = running.unknown.get(plane);
  const snapshotObjects = await snapshotObjectsOf(objects, plane);
  const uploads = (await uploadsOf(objects, plane, snapshotObjects)).filter(
    ({ begun }) => Date.now() - +begun >= graceMs,
  );
  const planFor = (present: Catalog): Plan =>
    planPrune(present, snapshotObjects, { keep, graceMs, closed, removed, running, holders }, Date.now());
  let plan = planFor(catalog);
  if (!dryRun) {
    await updateCatalog(store, plane, (present) => {
      plan = planFor(present);
      return plan.catalog;
    });
  }
  const deleted = plan.due.flatMap((key) => snapshotObjects.get(key) ?? []).map(({ key, size }) => ({ key, size }));
  if (!dryRun) {
    for (const upload of uploads) await objects.abort?.(upload);
    for (const some of slices(deleted, DELETES_AT_ONCE)) await Promise.all(some.map(({ key }) => objects.delete(key)));
    await forgetDropped(store, plan.dropped);
  }
  const waiting = (plan.catalog.retired ?? []).filter(({ key }) => !plan.due.includes(key));
  return {
    plane,
    droppedRefs: plan.droppedRefs.map(({ name, reason }) => ({ name, reason })),
    kept: plan.kept.map(({ key, commit, size, reason }) => ({ key, commit, size, reason })),
    bases: basesOf(plan),
    dropped: plan.dropped.map(({ key, commit, size, reason }) => ({ key, commit, size, reason })),
    deleted,
    abortedUploads: uploads.length,
    waitingBytes: sum(waiting.flatMap(({ key }) => snapshotObjects.get(key) ?? []).map(({ size }) => size)),
    damaged: running.damaged.map(({ message }) => message),
    notes: [
      ...closed.notes,
      ...removed.notes,
      ...stillServed(plan, removed),
      ...(unknown ? [`any commit may be deployed, since ${unknown}`] : []),
    ],
  };
}

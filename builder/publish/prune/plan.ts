import { merged } from '../../../src/format/changes/record.ts';
import { heldBy } from '../../../src/format/changes/retired.ts';
import type { Catalog, SnapshotEntry } from '../../../src/format/store.ts';
import { findEntry } from '../../../src/store/open.ts';
import type { SnapshotObjects } from '../snapshot-objects.ts';
import type { Closed, ClosedRef } from './closed.ts';
import { type Running, runningPrefixes } from './deployed.ts';
import type { Removed } from './removed.ts';

/** A key stays retired this long after its objects might have been deleted, in case a slow writer still has it in hand. */
const REMEMBERED_MS = 86_400_000;

export interface Rules {
  /** How many of the newest snapshots stay, whatever names them. */
  keep: number;
  graceMs: number;
  closed: Closed;
  removed: Removed;
  running: Running;
  /** The keys of the snapshots that alone record a deployed commit. */
  holders?: ReadonlySet<string>;
}

export interface Plan {
  catalog: Catalog;
  droppedRefs: ClosedRef[];
  kept: (SnapshotEntry & { reason: string })[];
  /** The snapshots to drop, each with a reason where that is more than its age. */
  dropped: (SnapshotEntry & { reason?: string })[];
  /** The keys whose objects can be deleted once `catalog` is in the store. */
  due: string[];
}

function reasonsToKeep(
  catalog: Catalog,
  rules: Rules,
  isDeployed: (commit: string) => boolean,
): (string | undefined)[] {
  const { removed, running, keep } = rules;
  const isWanted = ({ key, commit }: SnapshotEntry): boolean =>
    !removed.unwanted.has(key) && !removed.named.has(commit);
  const newest = catalog.snapshots.filter(isWanted).reverse().slice(0, keep);
  return catalog.snapshots.map((entry) => {
    const heads = catalog.refs.filter(({ snapshot }) => snapshot === entry.key).map(({ name }) => name);
    if (heads.length) return `head of ${heads.join(', ')}`;
    if (removed.named.has(entry.commit)) return undefined;
    const listing = catalog.listings.find(({ snapshot }) => snapshot === entry.key);
    if (listing) return `lists ${listing.environment}`;
    const newestOfCommit = catalog.snapshots.findLast(({ commit }) => commit === entry.commit) === entry;
    if (newestOfCommit && isDeployed(entry.commit)) return 'deployed';
    if (rules.holders?.has(entry.key)) return 'records a deployed commit';
    if (newest.includes(entry)) return 'among the newest';
    if (running.lastRead.has(entry.key)) return 'has the last readable manifests';
    return newestOfCommit && running.unknown.has(catalog.plane) ? 'may be deployed' : undefined;
  });
}

/** A catalog without the refs that are closed, unless they have moved since, and without the deleted tags. */
export function withoutClosed(catalog: Catalog, closed: Pick<Closed, 'refs' | 'tags'>): Catalog {
  const isClosed = (ref: Catalog['refs'][number]): boolean =>
    ref.name !== catalog.defaultRef &&
    closed.refs.some(({ name, snapshot }) => ref.name === name && ref.snapshot === snapshot);
  const tags = catalog.tags.filter(({ name }) => !closed.tags.includes(name));
  return { ...catalog, refs: catalog.refs.filter((ref) => !isClosed(ref)), tags };
}

/** Decides what a prune does to a catalog. The list of stored objects may be older than the catalog. */
export function planPrune(before: Catalog, snapshotObjects: SnapshotObjects, rules: Rules, now: number): Plan {
  const { closed, removed, graceMs } = rules;
  const named = new Set(
    before.snapshots
      .filter((entry) => removed.named.has(entry.commit) && entry !== findEntry(before))
      .map(({ key }) => key),
  );
  const atNamed = before.refs
    .filter(({ snapshot }) => named.has(snapshot))
    .map((ref) => ({ ...ref, reason: 'its commit was dropped' }));
  const closing = merged<ClosedRef>(atNamed, closed.refs);
  const listings = before.listings.filter(({ snapshot }) => !named.has(snapshot));
  const prefixes = runningPrefixes(before, rules.running);
  const isDeployed = (commit: string): boolean => prefixes.some((prefix) => commit.startsWith(prefix));
  // An image outlives its git tag, which is all that ties it to its commit in the next prune.
  const mayRun = (commit: string): boolean => isDeployed(commit) || rules.running.unknown.has(before.plane);
  const needed = before.tags.filter(({ commit }) => mayRun(commit) && !removed.named.has(commit));
  const tags = closed.tags.filter((name) => !needed.some((tag) => tag.name === name));
  const open = withoutClosed({ ...before, listings }, { refs: closing, tags });
  const hasRef = ({ refs }: Catalog, name: string): boolean => refs.some((ref) => ref.name === name);
  const droppedRefs = closing.filter(({ name }) => hasRef(before, name) && !hasRef(open, name));
  const reasons = reasonsToKeep(open, rules, isDeployed);
  const dropped = before.snapshots
    .filter((_, i) => !reasons[i])
    .map((entry) => ({ ...entry, reason: named.has(entry.key) ? 'named by --drop' : removed.unwanted.get(entry.key) }));
  const snapshots = before.snapshots.filter((_, i) => reasons[i]);
  // A base outlives its own place in the list, until its last patch is dropped.
  const inUse = new Set(heldBy({ ...before, snapshots }).map(({ key }) => key));
  const unused = new Set(heldBy(before).flatMap(({ key }) => (inUse.has(key) ? [] : [key])));
  const earlier = before.retired ?? [];
  const known = new Set([...heldBy(before), ...earlier].map(({ key }) => key));
  // No reader ever knew an abandoned upload, so its grace period runs from when it was written.
  const abandoned = [...snapshotObjects]
    .filter(([key, objects]) => !known.has(key) && objects.every(({ modified }) => now - +modified >= graceMs))
    .map(([key]) => key);
  const retired = [
    ...earlier.filter(({ key, at }) => snapshotObjects.has(key) || now - Date.parse(at) < graceMs + REMEMBERED_MS),
    ...[...unused, ...abandoned].map((key) => ({ key, at: new Date(now).toISOString() })),
  ];
  const due = retired.filter(({ key, at }) => abandoned.includes(key) || now - Date.parse(at) >= graceMs);
  return {
    catalog: { ...open, snapshots, retired: retired.length ? retired : undefined },
    droppedRefs,
    kept: before.snapshots.flatMap((entry, i) => (reasons[i] ? [{ ...entry, reason: reasons[i] }] : [])),
    dropped,
    due: due.map(({ key }) => key).filter((key) => !inUse.has(key)),
  };
}

import type { Catalog, SnapshotEntry } from '../../../src/store/store.ts';
import type { Closed, ClosedRef } from './closed.ts';
import type { Holdings } from './holdings.ts';

/** A key stays retired this long after its objects might have been deleted, in case a slow writer still has it in hand. */
const REMEMBERED_MS = 86_400_000;

export interface Rules {
  /** How many of the newest snapshots stay, whatever names them. */
  keep: number;
  graceMs: number;
  closed: Closed;
  mayRun(commit: string): boolean;
}

export interface Plan {
  catalog: Catalog;
  droppedRefs: ClosedRef[];
  kept: (SnapshotEntry & { reason: string })[];
  dropped: SnapshotEntry[];
  /** The keys whose objects can be deleted once `catalog` is in the store. */
  due: string[];
}

function reasonToKeep(catalog: Catalog, entry: SnapshotEntry, index: number, rules: Rules): string | undefined {
  const heads = catalog.refs.filter(({ snapshot }) => snapshot === entry.key).map(({ name }) => name);
  if (heads.length) return `head of ${heads.join(', ')}`;
  const listing = catalog.listings.find(({ snapshot }) => snapshot === entry.key);
  if (listing) return `lists ${listing.environment}`;
  const newestOfCommit = catalog.snapshots.findLast(({ commit }) => commit === entry.commit) === entry;
  if (newestOfCommit && rules.mayRun(entry.commit)) return 'deployed';
  return index >= catalog.snapshots.length - rules.keep ? 'among the newest' : undefined;
}

/** What a prune does to a catalog. `holdings` may be older than it. */
export function planPrune(before: Catalog, holdings: Holdings, rules: Rules, now: number): Plan {
  const { closed, graceMs } = rules;
  const droppedRefs = closed.refs.filter(({ name, snapshot }) =>
    before.refs.some((ref) => ref.name === name && ref.snapshot === snapshot && name !== before.defaultRef),
  );
  const open = {
    ...before,
    refs: before.refs.filter((ref) => !droppedRefs.some(({ name }) => name === ref.name)),
    tags: before.tags.filter(({ name }) => !closed.tags.includes(name)),
  };
  const reasons = before.snapshots.map((entry, i) => reasonToKeep(open, entry, i, rules));
  const dropped = before.snapshots.filter((_, i) => !reasons[i]);
  const earlier = before.retired ?? [];
  const known = new Set([...before.snapshots, ...earlier].map(({ key }) => key));
  // No reader ever knew an abandoned upload, so its grace period runs from when it was written.
  const abandoned = [...holdings]
    .filter(([key, objects]) => !known.has(key) && objects.every(({ modified }) => now - +modified >= graceMs))
    .map(([key]) => key);
  const retired = [
    ...earlier.filter(({ key, at }) => holdings.has(key) || now - Date.parse(at) < graceMs + REMEMBERED_MS),
    ...[...dropped.map(({ key }) => key), ...abandoned].map((key) => ({ key, at: new Date(now).toISOString() })),
  ];
  const due = retired.filter(({ key, at }) => abandoned.includes(key) || now - Date.parse(at) >= graceMs);
  const snapshots = before.snapshots.filter((_, i) => reasons[i]);
  return {
    catalog: { ...open, snapshots, retired: retired.length ? retired : undefined },
    droppedRefs,
    kept: before.snapshots.flatMap((entry, i) => (reasons[i] ? [{ ...entry, reason: reasons[i] }] : [])),
    dropped,
    due: due.map(({ key }) => key).filter((key) => !snapshots.some((entry) => entry.key === key)),
  };
}

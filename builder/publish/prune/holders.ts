import type { Catalog, Store } from '../../../src/format/store.ts';
import { openEntry, recorded, unlessDamaged } from '../lineage.ts';
import { type Running, runningPrefixes } from './deployed.ts';
import type { Removed } from './removed.ts';

/**
 * The keys of the snapshots that `deployed` needs for commits that have no snapshot and that no head records, as when
 * production runs the middle of a hotfix branch that has been deleted. The oldest holder of each is enough.
 */
export async function findHolders(
  store: Store,
  catalog: Catalog,
  running: Running,
  { named, tainted }: Removed,
): Promise<Set<string>> {
  const { plane, snapshots, refs } = catalog;
  const heads = new Set(refs.map(({ snapshot }) => snapshot));
  const usable = snapshots.filter(({ key, commit }) => !named.has(commit) && !tainted.has(key));
  const holders = new Set<string>();
  if (usable.every(({ key }) => heads.has(key))) return holders;
  let wanted = runningPrefixes(catalog, running).filter(
    (each) => !usable.some(({ commit }) => commit.startsWith(each)),
  );
  for (const entry of usable.toSorted((a, b) => Number(heads.has(b.key)) - Number(heads.has(a.key)))) {
    const snapshot = wanted.length ? await openEntry(store, plane, entry).catch(unlessDamaged) : undefined;
    const held = snapshot ? [...(await recorded(snapshot, wanted))] : [];
    if (held.length) holders.add(entry.key);
    wanted = wanted.filter((prefix) => !held.some((sha) => sha.startsWith(prefix)));
  }
  return holders;
}

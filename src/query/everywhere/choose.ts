// Chooses the planes that a question to all of them must read, and reads them until an answer is full.
import { compareText, inTurns } from '../../common/collections.ts';
import { unlessForUser } from '../../common/errors.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog, Store } from '../../format/store.ts';
import { findEntry, openSnapshot } from '../../store/open.ts';
import { indexOf } from '../../store/read-index.ts';
import { isSpent } from '../across/peer.ts';
import { PEERS_AT_ONCE, type Unread, unreadOf } from '../across/peers.ts';
import { sift } from '../across/sieves.ts';
import type { Probe } from '../scope/verb.ts';

/** Ranking reads each plane that the index does not speak for, so past this many the planes come by name. */
const MAX_WEIGHED = 100;

export interface Chosen {
  /** The planes that may have something to say, the likeliest first. */
  planes: string[];
  /** They are in the order of their names, since they could not be ranked. */
  byName: boolean;
  /** How many planes the token may read, and for how many of them the index did not speak. */
  total: number;
  unindexed: number;
}

/** A plane at its default ref. Undefined for one that has only pull requests, or is gone. */
async function openDefault(store: Store, plane: string): Promise<{ catalog: Catalog; snapshot: Snapshot } | undefined> {
  const catalog = await store.catalog(plane);
  return catalog && findEntry(catalog) && { catalog, snapshot: await openSnapshot(store, catalog) };
}

/** `byName` keeps to the order of an earlier page that could not rank. */
export async function choosePlanes(store: Store, { sieves, ranking }: Probe, byName = false): Promise<Chosen> {
  const index = await indexOf(store);
  const all = [...index.versions.keys()];
  const sifted = await sift(index, sieves);
  const unknown = new Set(all.filter((plane) => !sifted || !index.fresh.has(plane)));
  const passing = sifted ?? sieves.map(() => new Set<string>());
  const counts = { total: all.length, unindexed: unknown.size };
  const left = (): string[] => all.filter((plane) => unknown.has(plane) || passing.some((some) => some.has(plane)));
  if (!ranking || byName || unknown.size > MAX_WEIGHED) return { planes: left(), byName: true, ...counts };
  await inTurns([...unknown], PEERS_AT_ONCE, async (plane) => {
    const weigh = async (): Promise<boolean[]> => {
      const opened = await openDefault(store, plane);
      return opened ? ranking.test(opened.snapshot) : [];
    };
    // A plane that cannot be weighed stays in the list, so that the answer comes to it and says why.
    const passed = isSpent(store) ? undefined : await weigh().catch(unlessForUser);
    if (passed) unknown.delete(plane);
    for (const [i, some] of passing.entries()) if (passed?.[i]) some.add(plane);
  });
  const weights = ranking.weights(passing.map(({ size }) => size / all.length));
  const scoreOf = (plane: string): number =>
    passing.reduce((score, some, i) => score + (some.has(plane) ? (weights[i] ?? 0) : 0), 0);
  const scored = left().map((plane) => ({ plane, score: unknown.has(plane) ? Infinity : scoreOf(plane) }));
  scored.sort((a, b) => b.score - a.score || compareText(a.plane, b.plane));
  return { planes: scored.map(({ plane }) => plane), byName: false, ...counts };
}

export interface Visited<T> {
  found: { plane: string; commit: string; value: T }[];
  unread: Unread[];
  /** The planes that have no snapshot of a branch, as that of a repository whose first digest failed has none. */
  empty: string[];
  /** The planes that were not come to, since enough was found or the request's reads ran out. */
  left: string[];
}

/** Runs `work` on planes in order, a few at a time, until `room` says that no more results are wanted. */
export async function visitPlanes<T>(
  store: Store,
  planes: readonly string[],
  room: (found: Visited<T>['found']) => number,
  work: (snapshot: Snapshot, catalog: Catalog) => Promise<T | undefined>,
): Promise<Visited<T>> {
  const visited: Visited<T> = { found: [], unread: [], empty: [], left: [] };
  const visit = async (plane: string): Promise<Visited<T>['found'][number] | Unread | undefined> => {
    try {
      const opened = await openDefault(store, plane);
      if (!opened) visited.empty.push(plane);
      const value = opened && (await work(opened.snapshot, opened.catalog));
      return opened && value !== undefined ? { plane, commit: opened.snapshot.commit, value } : undefined;
    } catch (error) {
      return unreadOf(plane, error);
    }
  };
  let at = 0;
  while (at < planes.length && room(visited.found) > 0 && (at === 0 || !isSpent(store))) {
    const some = planes.slice(at, at + Math.min(room(visited.found), PEERS_AT_ONCE));
    for (const outcome of await Promise.all(some.map(visit))) {
      // A plane that was cut short by the limit on reads is left to the next page, unless it had this one to itself.
      if (outcome && 'reason' in outcome && at > 0 && isSpent(store)) return { ...visited, left: planes.slice(at) };
      if (outcome && 'reason' in outcome) visited.unread.push(outcome);
      else if (outcome) visited.found.push(outcome);
      at++;
    }
  }
  return { ...visited, left: planes.slice(at) };
}

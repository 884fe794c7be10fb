// How two commits stand to each other, where the recorded history proves it.
//
// A shallow clone ends at "cuts", commits whose parents are not recorded, and a recorded commit may lie behind one:
//
//     v1   (v2) ← tip        v2 is a cut, so nothing shows whether tip contains v1
//
// A commit is known not to lie behind a cut only when it descends from that cut. So each commit has the set of cuts that
// it reaches, and an answer that depends on what lies behind one is null.

import { pluck } from '../../common/collections.ts';
import { CUT } from '../../format/git/schema.ts';
import { type Commit, commitsById, commitsByPrefix } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { ancestorsOf, descendantsOf, newestAncestors } from './ancestry.ts';

/** A branch with more commits of its own than this has no known distance. */
const MAX_OWN_COMMITS = 2_048;

/** A commit, and the history that gives its id a meaning. */
export interface Located {
  history: History;
  commit: Commit;
}

/** A commit's ancestors, as seen from a history that may not hold the commit itself. */
export interface Lineage {
  /** The shas of the ancestors, the commit included, that the history lacks. */
  own: Set<string>;
  /** The ids at which the ancestors enter the history. For a commit that it holds, that commit. */
  bases: number[];
  /** How the commits in `own` end, if not all lead to a base: at a first commit, or where the record stops. */
  end?: 'root' | 'cut';
}

export type Distance = { behind: number | null; ahead: number | null };

const isCut = ({ meta }: History): boolean => meta.shallow || meta.truncated;
const includes = (all: bigint, some: bigint): boolean => (all & some) === some;

const knownCuts = new WeakMap<History, bigint[]>();

/** For each commit by id, a bit for each cut (a parent that the history lacks) that it reaches. Empty if none. */
async function cutsOf(history: History): Promise<bigint[]> {
  if (!isCut(history)) return [];
  const { graph } = history;
  await graph.load();
  const known = knownCuts.get(history);
  if (known) return known;
  const cuts = new Array<bigint>(graph.size).fill(0n);
  for (let id = graph.size - 1, count = 0n; id >= 0; id--) {
    const reached = graph.parents(id).map((parent) => (parent === CUT ? 1n << count++ : (cuts[parent] ?? 0n)));
    if (reached.length) cuts[id] = reached.reduce((a, b) => a | b);
  }
  knownCuts.set(history, cuts);
  return cuts;
}

const reachedBy = ({ bases }: Lineage, cuts: readonly bigint[]): bigint =>
  bases.reduce((all, id) => all | (cuts[id] ?? 0n), 0n);

/** Whether every commit in the lineage's `own` descends from all the cuts in `some`, and so lies behind none. */
const isClearOf = ({ bases, end }: Lineage, cuts: readonly bigint[], some: bigint): boolean =>
  some === 0n || (!end && bases.every((id) => includes(cuts[id] ?? 0n, some)));

/** Follows a commit's parents in its own history until they enter `onto`. */
export async function lineageOf({ history, commit }: Located, onto: History): Promise<Lineage> {
  if (history === onto) return { own: new Set(), bases: [commit.id] };
  const lineage: Lineage = { own: new Set(), bases: [] };
  const pending = new Set([commit.id]);
  for (let read = 0, limit = 32; pending.size && limit <= MAX_OWN_COMMITS; read = limit, limit *= 4) {
    const commits = await commitsById(history, (await newestAncestors(history, commit.id, limit)).slice(read));
    const held = await commitsByPrefix(onto, pluck(commits, 'sha'));
    for (const [i, { id, sha }] of commits.entries()) {
      if (!pending.delete(id)) continue;
      const base = held[i]?.[0];
      if (base) {
        lineage.bases.push(base.id);
        continue;
      }
      lineage.own.add(sha);
      const parents = history.graph.parents(id);
      if (parents.length === 0) lineage.end ??= 'root';
      for (const parent of parents) {
        if (parent === CUT) lineage.end = 'cut';
        else pending.add(parent);
      }
    }
  }
  return pending.size ? { ...lineage, end: 'cut' } : lineage;
}

/** How many commits `tip` contains that the lineage lacks, and the reverse. `shared` is the id of their merge base. */
export async function compare(
  history: History,
  lineage: Lineage,
  tip: number,
): Promise<Distance & { shared: number | undefined; missing: number[] }> {
  const [cuts, ours, theirs] = await Promise.all([
    cutsOf(history),
    ancestorsOf(history, lineage.bases),
    ancestorsOf(history, tip),
  ]);
  const [ourCuts, theirCuts] = [reachedBy(lineage, cuts), cuts[tip] ?? 0n];
  const [missing, extra]: [number[], number[]] = [[], []];
  for (let id = 0; id < ours.length; id++) if (ours[id] !== theirs[id]) (ours[id] ? extra : missing).push(id);
  // The limit on commits leaves out only the oldest, so no recorded commit lies behind a cut that it made.
  const clear = (ids: number[], of: bigint): boolean =>
    !history.meta.shallow || ids.every((id) => includes(cuts[id] ?? 0n, of));
  const whole = lineage.end !== 'cut';
  const knowsBehind = includes(ourCuts, theirCuts) && clear(missing, ourCuts) && (whole || missing.length === 0);
  const knowsAhead =
    whole &&
    includes(theirCuts, ourCuts) &&
    clear(extra, theirCuts) &&
    (lineage.own.size === 0 || isClearOf(lineage, cuts, theirCuts));
  const shared = ours.findIndex((mark, id) => mark === 1 && theirs[id] === 1);
  return {
    behind: knowsBehind ? missing.length : null,
    ahead: knowsAhead ? extra.length + lineage.own.size : null,
    shared: shared < 0 ? undefined : shared,
    missing,
  };
}

/** A commit's distance from the default branch of `history`. */
export async function distanceOf(history: History, located: Located, lineage?: Lineage): Promise<Distance> {
  const { behind, ahead } =
    located.history === history && !isCut(history)
      ? located.commit
      : await compare(history, lineage ?? (await lineageOf(located, history)), history.meta.defaultTip);
  return { behind, ahead };
}

/** A test of whether a lineage contains the commit `sha`, which gives null where the history cannot tell. */
export async function containing(
  history: History,
  sha: string,
  located: Located | undefined,
): Promise<(lineage: Lineage) => boolean | null> {
  const held = located?.history === history ? located.commit : undefined;
  const [cuts, marks, sought] = await Promise.all([
    cutsOf(history),
    held && descendantsOf(history, held.id),
    located && lineageOf(located, history),
  ]);
  return (lineage) => {
    if (lineage.own.has(sha) || lineage.bases.some((id) => marks?.[id])) return true;
    if (lineage.end === 'cut') return null;
    const reached = reachedBy(lineage, cuts);
    if (reached === 0n || (held && !history.meta.shallow)) return false;
    // One base that descends from the cuts is enough to put the sought commit after them.
    return sought && includes(reachedBy(sought, cuts), reached) ? false : null;
  };
}

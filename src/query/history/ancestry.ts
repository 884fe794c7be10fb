// Walks the graph of commits. Ids run from newest to oldest, so one pass in order visits children before parents.
import { CUT } from '../../format/git/schema.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';

/** Marks, by id, the commits that any of `tips` contains, themselves included.  */
export async function ancestorsOf({ graph }: History, tips: number | readonly number[]): Promise<Uint8Array> {
  await graph.load();
  const marks = new Uint8Array(graph.size);
  const starts = [tips].flat();
  for (const tip of starts) marks[tip] = 1;
  for (let id = Math.min(...starts); id < graph.size; id++) {
    if (marks[id]) for (const parent of graph.parents(id)) if (parent !== CUT) marks[parent] = 1;
  }
  return marks;
}

/** Marks, by id, `ancestor` and the commits that descend from it. */
export async function descendantsOf({ graph }: History, ancestor: number): Promise<Uint8Array> {
  await graph.load(ancestor);
  const marks = new Uint8Array(ancestor + 1);
  marks[ancestor] = 1;
  for (let id = ancestor - 1; id >= 0; id--) if (graph.parents(id).some((parent) => marks[parent])) marks[id] = 1;
  return marks;
}

/** For each of `commits`, whether it is `ancestor` or descends from it. One pass answers for all of them. */
export async function contain(history: History, commits: readonly Commit[], ancestor: Commit): Promise<boolean[]> {
  const marks = await descendantsOf(history, ancestor.id);
  return commits.map(({ id }) => marks[id] === 1);
}

/** The ids of the newest commits that `tip` contains. */
export async function newestAncestors({ graph }: History, tip: number, limit: number): Promise<number[]> {
  const pending = new Set([tip]);
  const ids: number[] = [];
  for (let id = tip; pending.size && ids.length < limit; id++) {
    if (!pending.delete(id)) continue;
    if (!graph.has(id)) await graph.load(id);
    ids.push(id);
    for (const parent of graph.parents(id)) if (parent !== CUT) pending.add(parent);
  }
  return ids;
}

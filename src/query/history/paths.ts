// Follows a file through history, under each name that it has had.
import { pluck } from '../../common/collections.ts';
import { ABSENT, CUT, type PathChange } from '../../format/git/schema.ts';
import type { History } from '../../snapshot/git/history.ts';
import { changesOf } from '../../snapshot/git/trees.ts';
import { ancestorsOf, descendantsOf } from './ancestry.ts';

/** `present` is for the oldest commit of a shallow clone, where nothing tells whether the file changed. */
export type FileChange = 'added' | 'modified' | 'deleted' | 'renamed' | 'present';

export interface PathEvent {
  commit: number;
  path: string;
  change: FileChange;
  version: number;
  /** The version in each parent. */
  before: number[];
  from?: string;
  to?: string;
}

const MAX_RENAMES = 50;

function eventOf({ graph }: History, path: string, [commit, version, before, other]: PathChange): PathEvent {
  const event = { commit, path, version, before };
  if (other !== undefined)
    return { ...event, change: 'renamed', ...(version === ABSENT ? { to: other } : { from: other }) };
  if (graph.parents(commit)[0] === CUT) return { ...event, change: 'present' };
  if (version === ABSENT) return { ...event, change: 'deleted' };
  return { ...event, change: before.some((one) => one !== ABSENT) ? 'modified' : 'added' };
}

/** The commits within `tip` that changed a file under this name or an earlier one, newest first. */
export async function pathLog(history: History, path: string, tip: number): Promise<PathEvent[]> {
  const events = new Map<number, PathEvent>();
  const reached = await ancestorsOf(history, tip);
  const names = [{ path, since: new Uint8Array() as Uint8Array }];
  for (const [nth, name] of names.entries()) {
    const [changes = []] = await changesOf(history, [name.path]);
    // Before a rename, the new name was another file's. After it, so is the old name.
    let earlier: Uint8Array = new Uint8Array();
    for (const change of changes) {
      const [commit] = change;
      if (!reached[commit] || name.since[commit] || earlier[commit] || events.has(commit)) continue;
      const event = eventOf(history, name.path, change);
      // The old name also leaves when another branch renames it, or merges the rename.
      if (nth > 0 && event.to !== undefined) continue;
      events.set(commit, event);
      if (event.from === undefined || names.length > MAX_RENAMES) continue;
      names.push({ path: event.from, since: await descendantsOf(history, commit) });
      if (event.before.length === 1) earlier = await ancestorsOf(history, commit);
    }
  }
  return [...events.values()].sort((a, b) => a.commit - b.commit);
}

/** Follows each path through the renames that `applies` accepts, one round of reads for each step of the longest trail. */
async function follow(
  history: History,
  paths: readonly string[],
  direction: 'back' | 'forward',
  applies: (commit: number) => boolean,
): Promise<string[]> {
  const back = direction === 'back';
  const trails = paths.map((path) => ({ path, last: back ? -1 : Infinity }));
  for (let moving = trails, round = 0; moving.length && round < MAX_RENAMES; round++) {
    const changes = await changesOf(history, pluck(moving, 'path'));
    moving = moving.filter((trail, i) => {
      const fits = ([commit, version, , other]: PathChange): boolean =>
        other !== undefined &&
        applies(commit) &&
        (back ? version !== ABSENT && commit > trail.last : version === ABSENT && commit < trail.last);
      const rename = back ? changes[i]?.find(fits) : changes[i]?.findLast(fits);
      if (rename) Object.assign(trail, { path: rename[3], last: rename[0] });
      return rename;
    });
  }
  return trails.map(({ path }) => path);
}

/** What each path of the commit `from` is called at the commit `to`, by the renames between the two. */
export async function renamedAt(
  history: History,
  paths: readonly string[],
  from: number,
  to: number,
): Promise<string[]> {
  if (paths.length === 0 || from === to) return [...paths];
  const [inFrom, inTo] = await Promise.all([ancestorsOf(history, from), ancestorsOf(history, to)]);
  const shared = await follow(history, paths, 'back', (commit) => inFrom[commit] === 1 && !inTo[commit]);
  return follow(history, shared, 'forward', (commit) => inTo[commit] === 1 && !inFrom[commit]);
}

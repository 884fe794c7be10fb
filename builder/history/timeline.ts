// Turns commits' diffs into each commit's tree, and into the changes of each path.

import { append } from '../../src/common/collections.ts';
import { ABSENT, CUT, type PathChange, versionAtPosition } from '../../src/format/git/schema.ts';
import type { CommitRecord } from './commits.ts';
import type { Edit } from './diffs.ts';
import type { Versions } from './versions.ts';

/** A path that a commit changed, against its first parent. `other` is as in `PathChange`. */
export interface Change {
  path: string;
  version: number;
  other?: string;
}

/** A stretch of commits. For each path it has steps: pairs of a commit's position and the version from there on. */
export type Epoch = Map<string, number[]>;

/** An epoch lasts until it has as many steps as its tree has files, so whole trees at most double what is stored. */
const MIN_EPOCH_STEPS = 2_000;

/** For each commit, those whose first parent it is, the one with most descendants first. The last list has the roots. */
function firstParentForest(commits: readonly CommitRecord[]): number[][] {
  const children = Array.from({ length: commits.length + 1 }, (): number[] => []);
  const sizes = new Int32Array(commits.length + 1).fill(1);
  for (const [id, { parents }] of commits.entries()) {
    const first = parents[0] ?? CUT;
    const parent = first === CUT ? commits.length : first;
    children[parent]?.push(id);
    sizes[parent] = (sizes[parent] ?? 0) + (sizes[id] ?? 0);
  }
  for (const list of children) list.sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
  return children;
}

/** Every commit's tree, as `TreePage` describes it. */
export class Timeline {
  readonly epochs: Epoch[] = [];
  readonly places: { epoch: number; position: number }[];
  private readonly tree = new Map<string, number>();
  private readonly touched = new Set<string>();
  private position = 0;
  private stepsLeft = 0;

  /** Walks side branches first and undoes them, so that the main line is never undone. */
  constructor(commits: readonly CommitRecord[], changes: readonly (readonly Change[])[]) {
    this.places = new Array(commits.length);
    const children = firstParentForest(commits);
    const stack: (number | Change[])[] = [...(children.at(-1) ?? [])];
    for (let next = stack.pop(); next !== undefined && this.position < commits.length; next = stack.pop()) {
      if (typeof next !== 'number') {
        this.apply(next);
        continue;
      }
      stack.push(this.apply(changes[next] ?? []), ...(children[next] ?? []));
      this.places[next] = this.record();
    }
  }

  versionAt(commit: number, path: string): number {
    const place = this.places[commit];
    return place ? versionAtPosition(this.epochs[place.epoch]?.get(path) ?? [], place.position) : ABSENT;
  }

  /** The versions in a commit's tree. */
  versionsAt(commit: number): number[] {
    const { epoch = 0, position = 0 } = this.places[commit] ?? {};
    const versions = [...(this.epochs[epoch]?.values() ?? [])].map((steps) => versionAtPosition(steps, position));
    return versions.filter((version) => version !== ABSENT);
  }

  /** Applies changes to the current tree, and returns the changes that undo them. */
  private apply(changes: readonly Change[]): Change[] {
    const undo = changes.map(({ path }) => ({ path, version: this.tree.get(path) ?? ABSENT }));
    for (const { path, version } of changes) {
      if (version === ABSENT) this.tree.delete(path);
      else this.tree.set(path, version);
      this.touched.add(path);
    }
    return undo;
  }

  private record(): { epoch: number; position: number } {
    const position = this.position++;
    const epoch = this.epochs.at(-1);
    if (!epoch || this.stepsLeft < this.touched.size) {
      this.epochs.push(new Map([...this.tree].map(([path, version]) => [path, [position, version]])));
      this.stepsLeft = Math.max(MIN_EPOCH_STEPS, this.tree.size);
    } else {
      for (const path of this.touched) {
        const steps = epoch.get(path) ?? [];
        const version = this.tree.get(path) ?? ABSENT;
        if (version === (steps.at(-1) ?? ABSENT)) continue;
        steps.push(position, version);
        epoch.set(path, steps);
        this.stepsLeft--;
      }
    }
    this.touched.clear();
    return { epoch: this.epochs.length - 1, position };
  }
}

/** A rename is two changes, one for each path. */
export function changesOf(edits: readonly Edit[], versions: Versions): Change[] {
  return edits.flatMap(([path, blob, from]) => {
    const change = { path, version: versions.idOf(path, blob), other: from };
    return from === undefined ? [change] : [{ path: from, version: ABSENT, other: path }, change];
  });
}

/** The commits that changed each path, newest first. */
export function changesByPath(
  commits: readonly CommitRecord[],
  changes: readonly (readonly Change[])[],
  timeline: Timeline,
): Map<string, PathChange[]> {
  const byPath = new Map<string, PathChange[]>();
  for (const [id, { parents }] of commits.entries()) {
    for (const { path, version, other } of changes[id] ?? []) {
      if (parents.slice(1).some((parent) => timeline.versionAt(parent, path) === version)) continue;
      const from = version === ABSENT ? path : (other ?? path);
      const before = parents.map((parent) => timeline.versionAt(parent, path) || timeline.versionAt(parent, from));
      append(byPath, path, other === undefined ? [id, version, before] : [id, version, before, other]);
    }
  }
  return byPath;
}

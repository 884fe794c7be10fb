// Turns commits' diffs into each commit's tree, and into the changes of each path.

import { append, remembered, sum } from '../../src/common/collections.ts';
import { ABSENT, CUT, type PathChange, type Taken, versionAtPosition } from '../../src/format/git/schema.ts';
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
/** A fresh walk stays below this: it makes and undoes a change once, and whole trees double that. */
const MAX_STEPS_PER_CHANGE = 6;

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

/** Side branches come before the line that they leave, so that the main line is never undone. */
function depthFirst(commits: readonly CommitRecord[]): number[] {
  const children = firstParentForest(commits);
  const order: number[] = [];
  for (let stack = children.at(-1) ?? [], id = stack.pop(); id !== undefined; id = stack.pop()) {
    order.push(id);
    for (const child of children[id] ?? []) stack.push(child);
  }
  return order;
}

export interface Place {
  epoch: number;
  position: number;
}

/** Every commit's tree, as `TreePage` describes it. */
export class Timeline {
  /** The epochs by id, in rising order. */
  readonly epochs = new Map<number, Epoch>();
  readonly places: Place[];
  /** How many steps the epochs hold. */
  private size = 0;
  private readonly tree = new Map<string, number>();
  /** The commits from a root to the one whose tree `tree` is, each with the changes that undo it. */
  private readonly line: { id: number; undo: Change[] }[] = [];
  private readonly onLine = new Set<number>();
  private readonly touched = new Set<string>();
  private last: Place = { epoch: -1, position: -1 };
  private stepsLeft = 0;

  private constructor(
    private readonly commits: readonly CommitRecord[],
    private readonly changes: readonly (readonly Change[])[],
    earlier: ReadonlyMap<string, Place>,
  ) {
    this.places = new Array(commits.length);
    const walk = depthFirst(commits).map((id) => ({ id, place: earlier.get(commits[id]?.sha ?? '') }));
    const known = walk.filter(({ place }) => place).sort((a, b) => (a.place?.position ?? 0) - (b.place?.position ?? 0));
    for (const { id, place } of [...known, ...walk.filter(({ place }) => !place)]) {
      this.moveTo(id);
      this.places[id] = this.record(place);
    }
  }

  /**
   * The commits that a base has keep their places, which `earlier` gives by sha, and the others follow them. Each jump
   * to an old branch then costs steps, so the walk starts afresh once those have piled up.
   */
  static of(
    commits: readonly CommitRecord[],
    changes: readonly (readonly Change[])[],
    earlier: ReadonlyMap<string, Place>,
  ): Timeline {
    const timeline = new Timeline(commits, changes, earlier);
    const most = MIN_EPOCH_STEPS + MAX_STEPS_PER_CHANGE * sum(changes.map(({ length }) => length));
    return earlier.size && timeline.size > most ? new Timeline(commits, changes, new Map()) : timeline;
  }

  versionAt(commit: number, path: string): number {
    const place = this.places[commit];
    return place ? versionAtPosition(this.epochs.get(place.epoch)?.get(path) ?? [], place.position) : ABSENT;
  }

  /** The versions in a commit's tree. */
  versionsAt(commit: number): number[] {
    const { epoch = 0, position = 0 } = this.places[commit] ?? {};
    const versions = [...(this.epochs.get(epoch)?.values() ?? [])].map((steps) => versionAtPosition(steps, position));
    return versions.filter((version) => version !== ABSENT);
  }

  /** Undoes commits as far as the nearest first-parent ancestor of `commit`, and applies those from there to it. */
  private moveTo(commit: number): void {
    const ahead: number[] = [];
    let fork = commit;
    for (; fork !== CUT && !this.onLine.has(fork); fork = this.commits[fork]?.parents[0] ?? CUT) ahead.push(fork);
    for (let top = this.line.at(-1); top && top.id !== fork; top = this.line.at(-1)) {
      this.apply(top.undo);
      this.onLine.delete(top.id);
      this.line.pop();
    }
    for (const id of ahead.reverse()) {
      this.line.push({ id, undo: this.apply(this.changes[id] ?? []) });
      this.onLine.add(id);
    }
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

  private nextPlace(): Place {
    const { epoch, position } = this.last;
    return { epoch: epoch < 0 || this.stepsLeft < this.touched.size ? epoch + 1 : epoch, position: position + 1 };
  }

  private record(place = this.nextPlace()): Place {
    const { position } = place;
    const epoch = this.epochs.get(place.epoch);
    if (!epoch) {
      this.epochs.set(place.epoch, new Map([...this.tree].map(([path, version]) => [path, [position, version]])));
      this.size += this.tree.size;
      this.stepsLeft = Math.max(MIN_EPOCH_STEPS, this.tree.size);
    } else {
      for (const path of this.touched) {
        const steps = epoch.get(path) ?? [];
        const version = this.tree.get(path) ?? ABSENT;
        if (version === (steps.at(-1) ?? ABSENT)) continue;
        steps.push(position, version);
        epoch.set(path, steps);
        this.stepsLeft--;
        this.size++;
      }
    }
    this.touched.clear();
    this.last = place;
    return place;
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

/** The versions that more than one of a path's changes brought. */
function repeatedIn(changes: readonly PathChange[]): Set<number> {
  const [seen, repeated] = [new Set<number>(), new Set<number>()];
  for (const [, version] of changes) (seen.has(version) ? repeated : seen).add(version);
  return repeated;
}

/** For each path, the merges that `Taken` describes. */
export function takenByPath(
  commits: readonly CommitRecord[],
  changes: readonly (readonly Change[])[],
  timeline: Timeline,
  byPath: ReadonlyMap<string, readonly PathChange[]>,
): Map<string, Taken[]> {
  const taken = new Map<string, Taken[]>();
  const repeated = new Map<string, Set<number>>();
  for (const [id, { parents }] of commits.entries()) {
    if (parents.length < 2) continue;
    for (const { path, version } of changes[id] ?? []) {
      if (version === ABSENT || !remembered(repeated, path, () => repeatedIn(byPath.get(path) ?? [])).has(version))
        continue;
      const parent = parents.findIndex((one) => timeline.versionAt(one, path) === version);
      if (parent > 0) append(taken, path, [id, parent]);
    }
  }
  return taken;
}

// While the history is worked out, commits and versions are numbered newest first. The tables use other numbers, which
// stay as they were in the base, so that a new commit changes few rows.
import { compareText } from '../../src/common/collections.ts';
import { ABSENT, type CommitRows, type PathChange } from '../../src/format/git/schema.ts';
import type { BaseHistory } from './base.ts';
import type { CommitRecord } from './commits.ts';
import type { Version } from './versions.ts';

/** Every request reads the ranges. Past this many, commits are numbered anew, which makes them one. */
const MAX_RANGES = 128;

export interface Numbering {
  ranges: CommitRows['ranges'];
  /** The stored number of a commit. */
  commit(id: number): number;
  /** The stored number of a version. `ABSENT` stays as it is. */
  version(id: number): number;
}

function rangesOf(rows: readonly number[]): CommitRows['ranges'] {
  const ranges: CommitRows['ranges'] = [];
  for (const row of rows) {
    const last = ranges.at(-1);
    if (last && row === last[0] - last[1]) last[1]++;
    else ranges.push([row, 1]);
  }
  return ranges;
}

/** A commit that the base lacks is added at the end, however old it is. */
function numberCommits(earlier: readonly (number | undefined)[]): number[] {
  let next = earlier.reduce((most: number, row = -1) => Math.max(most, row), -1) + 1;
  const rows = earlier
    .toReversed()
    .map((row) => row ?? next++)
    .reverse();
  return rangesOf(rows).length > MAX_RANGES ? rows.map((_, id) => rows.length - 1 - id) : rows;
}

/**
 * A version is known by the commit and path that brought it. New ones are added at the end by path, so a file's rows lie
 * together. No number of the base goes to another version, since numbers show which versions are newly withheld.
 */
function numberVersions(
  all: readonly Version[],
  byPath: ReadonlyMap<string, readonly PathChange[]>,
  earlierRows: readonly (number | undefined)[],
  base: BaseHistory,
): number[] {
  const numbers = new Array<number>(all.length + 1).fill(ABSENT);
  const taken = new Set([ABSENT]);
  let last = ABSENT;
  const give = (id: number, number = ABSENT): void => {
    if (id === ABSENT || numbers[id] || taken.has(number)) return;
    numbers[id] = number;
    taken.add(number);
  };
  for (const [path, changes] of base.changes) {
    for (const [, number] of changes) last = Math.max(last, number);
    const byRow = new Map<number | undefined, number>(changes.map(([row, number]) => [row, number]));
    for (const [commit, id] of byPath.get(path) ?? []) give(id, byRow.get(earlierRows[commit]));
  }
  const fresh = all.filter(({ id }) => !numbers[id]).sort((a, b) => compareText(a.path, b.path) || b.id - a.id);
  for (const { id } of fresh) numbers[id] = ++last;
  return numbers;
}

export function numberHistory(
  commits: readonly CommitRecord[],
  versions: readonly Version[],
  byPath: ReadonlyMap<string, readonly PathChange[]>,
  base: BaseHistory,
): Numbering {
  const earlier = commits.map(({ sha }) => base.commits.get(sha)?.row);
  const rows = numberCommits(earlier);
  const numbers = numberVersions(versions, byPath, earlier, base);
  return { ranges: rangesOf(rows), commit: (id) => rows[id] as number, version: (id) => numbers[id] as number };
}

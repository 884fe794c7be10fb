import { append } from '../../src/common/collections.ts';
import { ABSENT, type PathChange } from '../../src/format/git/schema.ts';
import type { CommitRecord } from './commits.ts';
import type { Edit } from './diffs.ts';
import type { Change, Timeline } from './timeline.ts';
import type { Versions } from './versions.ts';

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

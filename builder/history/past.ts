import { groupBy, pluck, sum } from '../../src/common/collections.ts';
import { ABSENT, CUT, type GitMeta } from '../../src/format/git/schema.ts';
import type { Database } from '../write/database/database.ts';
import { Archive } from './archive.ts';
import type { BaseHistory } from './base.ts';
import { Budget } from './budget.ts';
import type { CommitRecord } from './commits.ts';
import type { Numbering } from './numbering.ts';
import { VersionReader } from './reader.ts';
import { packRuns, planRuns } from './runs.ts';
import { writeNames, writeOriginals, writeVersions } from './tables.ts';
import type { Change, Timeline } from './timeline.ts';
import type { Version, Versions } from './versions.ts';
import type { HistoryInput } from './write.ts';

interface Past {
  textBudget: number;
  policy: string;
  baseRuns: BaseHistory['runs'];
  list: readonly CommitRecord[];
  changes: readonly (readonly Change[])[];
  timeline: Timeline;
  versions: Versions;
  numbering: Numbering;
  /** The ids of tagged commits. */
  tags: readonly number[];
}

function* taggedTrees({ tags, timeline, versions }: Past): Generator<Version[]> {
  for (const id of [...new Set(tags)].sort((a, b) => a - b))
    yield timeline.versionsAt(id).map((one) => versions.get(one));
}

/** A version is as recent as the commit that replaced it, so that the newest commits' trees are whole. */
function newestFirst({ list, changes, timeline, versions }: Past): Version[] {
  const ids = new Set<number>();
  for (const [id, { parents }] of list.entries()) {
    for (const { path, version } of changes[id] ?? [])
      ids.add(version).add(timeline.versionAt(parents[0] ?? CUT, path));
  }
  ids.delete(ABSENT);
  return [...ids].map((id) => versions.get(id));
}

function otherPaths({ changes, versions }: Past): Map<number, Set<string>> {
  const paths = new Map<number, Set<string>>();
  for (const { path, version } of changes.flat()) {
    if (version === ABSENT || versions.get(version).path === path) continue;
    paths.set(version, (paths.get(version) ?? new Set<string>()).add(path));
  }
  return paths;
}

/** Writes past versions of files, and their declarations. */
export async function writePast(
  db: Database,
  { repository, decoder, parser, progress }: HistoryInput,
  past: Past,
): Promise<Pick<GitMeta, 'textBytes' | 'storedVersions' | 'unstoredVersions' | 'timedOut'>> {
  const { all } = past.versions;
  const archive = new Archive(parser.cache, past.policy);
  const withheld = all.filter(({ verdict }) => verdict?.kind === 'withheld');
  const forgotten = [...groupBy(withheld, ({ path }) => path)].filter(([path, some]) =>
    archive.forget(path, pluck(some, 'oid')),
  );
  if (forgotten.length) parser.forgetOutlines();
  for (const version of withheld) parser.forget(version);

  const reader = new VersionReader(repository, decoder, archive);
  const budget = new Budget(past.textBudget, reader);
  await budget.spend(taggedTrees(past), newestFirst(past));
  const runs = planRuns(all, ({ id }) => past.baseRuns.has(past.numbering.version(id)));
  await packRuns(runs, reader, parser, archive, progress);

  await writeVersions(db, all, runs, past.numbering, past.baseRuns);
  await writeOriginals(db, all, repository, archive, past.numbering);
  archive.save();
  await writeNames(db, runs, otherPaths(past));
  return {
    textBytes: budget.spent,
    storedVersions: sum(runs.map(({ versions }) => versions.length)),
    unstoredVersions: all.filter(({ verdict }) => !verdict).length,
    timedOut: runs.some(({ packed }) => packed?.timedOut),
  };
}

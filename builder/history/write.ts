import { type CommitRows, GIT_INDEXES, GIT_SCHEMA, type GitMeta } from '../../src/format/git/schema.ts';
import { TOPICS_SCHEMA } from '../../src/format/git/topics.ts';
import type { Refs } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import type { Parser } from '../parse/parser.ts';
import type { Settings } from '../settings/settings.ts';
import type { Decoder } from '../source/decode.ts';
import type { SourceFile } from '../source/files.ts';
import type { Database } from '../write/database/database.ts';
import { policyOf } from './archive.ts';
import { readBaseHistory } from './base.ts';
import { distancesFrom } from './distance.ts';
import { judgeRenamed, withholdLineage } from './lineage.ts';
import type { Log } from './log.ts';
import { writeMessages } from './messages.ts';
import { numberHistory } from './numbering.ts';
import { writePast } from './past.ts';
import { learnPastSecrets } from './secrets.ts';
import { writeGraph, writeMerges, writePaths } from './tables.ts';
import { changesByPath, changesOf, Timeline, takenByPath } from './timeline.ts';
import { writeTopics } from './topics.ts';
import { writeTrees } from './trees.ts';
import { Versions } from './versions.ts';

const DEFAULT_HISTORY_TEXT = 64 * 2 ** 20;

export interface HistoryInput {
  repository: Repository;
  commit: string;
  /** The commit's files, which the snapshot's code part stores. */
  files: readonly SourceFile[];
  refs: Refs;
  log: Promise<Log>;
  settings: Settings;
  decoder: Decoder;
  parser: Parser;
  /** What the last digest kept for this one. */
  state: Cache;
  /** `--history-text` in bytes; `Infinity` for all. */
  textBudget?: number;
  progress?: (done: number, total: number) => void;
}

/** Writes the snapshot's history part (`_git`), and returns its meta. */
export async function writeHistory(db: Database, input: HistoryInput): Promise<GitMeta> {
  const { repository, commit, refs, decoder, files } = input;
  // The order in which tables are made decides a snapshot's bytes, so this comes before anything that may take a while.
  await db.run(`${GIT_SCHEMA}; ${TOPICS_SCHEMA}; ${GIT_INDEXES}`);
  const { list, ids, edits, truncated, renames, lacks, reflog } = await input.log;
  const head = ids.get(commit) ?? 0;
  // The reflog also tells of branches that were never pushed.
  const rebases = reflog.filter(
    ({ branch, after }) => !refs.isClone || ids.has(after) || refs.all.some(({ name }) => name === branch),
  );
  const defaultTip = ids.get(refs.defaultBranch?.sha ?? '');
  const distances = distancesFrom(list, defaultTip ?? head);
  await learnPastSecrets(repository, edits, decoder.secrets, input.parser.cache);
  const versions = new Versions(decoder, files);
  const changes = edits.map((ofCommit) => changesOf(ofCommit, versions));
  const base = await readBaseHistory(db.base, list);
  const timeline = Timeline.of(list, changes, base.commits);
  const byPath = changesByPath(list, changes, timeline);
  const numbering = numberHistory(list, versions.all, byPath, base);
  await judgeRenamed(repository, versions, byPath, decoder);
  withholdLineage(versions, byPath, decoder);
  const named = refs.all.flatMap(({ name, kind, sha }) =>
    ids.has(sha) ? [{ name, kind, id: ids.get(sha) ?? 0 }] : [],
  );
  const tags = named.filter(({ kind }) => kind === 'tag');

  await db.insert(
    'git_commits',
    [...list.entries()].reverse().map(([id, { sha, time, author, subject }]) => {
      const { shared = 0, ahead = 0 } = distances[id] ?? {};
      const { epoch = 0, position = 0 } = timeline.places[id] ?? {};
      return [numbering.commit(id), sha, time, author, subject, edits[id]?.length ?? 0, shared, ahead, epoch, position];
    }),
  );
  await db.insert(
    'git_refs',
    named.map(({ name, kind, id }) => [name, kind, numbering.commit(id), list.length - 1 - id]),
  );
  await db.insert(
    'git_rebases',
    rebases.map(({ branch, time, before, after, onto }, i) => [i - rebases.length, branch, time, before, after, onto]),
  );
  await writePaths(db, byPath, numbering);
  await writeMerges(db, takenByPath(list, changes, timeline, byPath), numbering);
  const policy = policyOf(input.settings, decoder);
  await writeMessages(db, repository, list, numbering, { cache: input.parser.cache, policy });
  await writeGraph(db, list);
  await writeTopics(db, { commits: list, edits, head }, files, input.state);
  await writeTrees(db, timeline.epochs, numbering, base.epochs);
  const textBudget = input.textBudget ?? DEFAULT_HISTORY_TEXT;
  const tagged = tags.map(({ id }) => id);
  const past = await writePast(db, input, {
    textBudget,
    policy,
    list,
    changes,
    timeline,
    versions,
    numbering,
    tags: tagged,
    baseRuns: base.runs,
  });

  // `origin/x` and `x` are one branch while they are one commit.
  const branches = new Set(
    named.filter(({ kind }) => kind !== 'tag').map(({ name, id }) => `${id} ${name.replace(/^origin\//, '')}`),
  );
  const lacksBlobs = !renames || versions.all.some(({ verdict }) => verdict?.kind === 'missing');
  const meta: GitMeta = {
    head,
    defaultBranch: defaultTip === undefined ? null : (refs.defaultBranch?.name ?? null),
    defaultTip: defaultTip ?? head,
    commits: list.length,
    headCommits: distances[head]?.contains ?? 1,
    branches: branches.size,
    tags: tags.length,
    rebases: rebases.length,
    shallow: repository.shallow,
    truncated,
    renames,
    messages: true,
    lacks: lacks ?? (lacksBlobs && (await repository.isPartial()) ? 'blobs' : undefined),
    textBudget: textBudget === Infinity ? null : textBudget,
    ...past,
  };
  await db.setMeta('git', meta);
  const defaultCommits = distances[meta.defaultTip]?.contains ?? 1;
  await db.setMeta('gitRows', { ranges: numbering.ranges, defaultCommits } satisfies CommitRows);
  return meta;
}

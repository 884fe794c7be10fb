import type { GitMeta } from '../../src/format/git/schema.ts';
import { GitError } from '../git/process.ts';
import type { Refs } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import { type Commits, readCommits } from './commits.ts';
import { type Diffs, readDiffs } from './diffs.ts';
import { type Rebase, readRebases } from './rebases.ts';

const MAX_COMMITS = 100_000;

type Walked = Commits & Diffs & Pick<GitMeta, 'lacks'>;

/** What git says of the history. It rests on no file's content, so it can be read while the commit is. */
export type Log = Walked & { reflog: Rebase[] };

/** The snapshot's own commit is always recorded: where the limit or a lack of objects forces a choice, the rest gives way. */
async function walk(repository: Repository, commit: string, refs: Refs, cache: Cache, state: Cache): Promise<Walked> {
  const withDiffs = async (commits: Commits): Promise<Commits & Diffs> => ({
    ...commits,
    ...(await readDiffs(repository, commits.list, cache)),
  });
  const read = (tips: string[], limit: number): Promise<Commits> => readCommits(repository, tips, limit, state);
  try {
    const all = await read([commit, ...refs.all.map(({ sha }) => sha)], MAX_COMMITS);
    if (all.ids.has(commit)) return await withDiffs(all);
    return await withDiffs({ ...(await read([commit], MAX_COMMITS)), truncated: true });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const own = await withDiffs({ ...(await read([commit], 1)), truncated: true });
    return { ...own, lacks: (await repository.isPartial()) ? 'trees' : 'objects' };
  }
}

export async function readLog(
  repository: Repository,
  commit: string,
  refs: Refs,
  cache: Cache,
  state: Cache,
): Promise<Log> {
  const [walked, reflog] = await Promise.all([walk(repository, commit, refs, cache, state), readRebases(repository)]);
  return { ...walked, reflog };
}

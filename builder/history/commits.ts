import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CUT } from '../../src/format/git/schema.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import { redactSubject } from '../secrets/text.ts';

export interface CommitRecord {
  sha: string;
  tree: string;
  time: number;
  author: string;
  subject: string;
  /** The parents' ids, which are greater than the commit's own. `CUT` stands for a parent that was not read. */
  parents: number[];
}

export interface Commits {
  /** The commits, indexed by id. */
  list: CommitRecord[];
  ids: Map<string, number>;
  truncated: boolean;
}

const MAX_SUBJECT = 300;
/** The state's list of the subjects that hold nothing to redact. */
const CLEAN = 'history clean subjects';

/** The commits at which a shallow clone ends. git shows them with no parents, as it does a true first commit. */
const shallowEnds = ({ shallow, commonDir }: Repository): Set<string> =>
  new Set(shallow ? readFileSync(join(commonDir, 'shallow'), 'latin1').split('\n') : []);

/** The newest `limit` commits that `tips` contain. */
export async function readCommits(
  repository: Repository,
  tips: readonly string[],
  limit: number,
  state: Cache,
): Promise<Commits> {
  const format = '--format=%x00%H %T %ct %P%x00%an%x00%s%x00';
  const args = ['rev-list', '--date-order', '--encoding=UTF-8', `--max-count=${limit + 1}`, format, '--stdin'];
  const fields = (await repository.text(args, `${[...new Set(tips)].join('\n')}\n`)).split('\0');
  const count = (fields.length - 1) / 4;
  const headers = Array.from(
    { length: Math.min(count, limit) },
    (_, id) => fields[4 * id + 1]?.trim().split(' ') ?? [],
  );
  const ids = new Map(headers.map(([sha = ''], id) => [sha, id]));
  const ends = shallowEnds(repository);
  const known = new Set(state.get(CLEAN)?.toString().split('\0'));
  const clean: string[] = [];
  const redacted = (written: string): string => {
    const subject = known.has(written) ? written : redactSubject(written);
    if (subject === written) clean.push(written);
    return subject;
  };
  const list = headers.map(([sha = '', tree = '', time, ...parents], id) => ({
    sha,
    tree,
    time: Number(time) || 0,
    author: fields[4 * id + 2] ?? '',
    subject: redacted(fields[4 * id + 3] ?? '').slice(0, MAX_SUBJECT),
    parents: ends.has(sha) ? [CUT] : parents.map((parent) => ids.get(parent) ?? CUT),
  }));
  state.set(CLEAN, clean.join('\0'));
  return { list, ids, truncated: count > limit };
}

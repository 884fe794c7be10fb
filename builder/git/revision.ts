import { EdgeplaneError } from '../../src/common/errors.ts';
import { bareRef, type Ref } from '../../src/format/changes/ref-names.ts';
import type { Catalog } from '../../src/format/store.ts';
import type { Repository } from './repository.ts';

export interface Revision {
  commit: string;
  /** The commit's time, in RFC 3339; null for a folder that is no repository. */
  committedAt: string | null;
  ref: Ref;
}

function refOf(fullName: string, commit: string): Ref {
  const branch = /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(fullName)?.[1];
  if (branch) return { name: branch, kind: 'branch' };
  const tag = /^refs\/tags\/(.+)$/.exec(fullName)?.[1];
  return tag ? { name: tag, kind: 'tag' } : bareRef(commit);
}

function noSuchCommit({ root, shallow }: Repository, rev: string): EdgeplaneError {
  if (rev === 'HEAD') return new EdgeplaneError('failure', `${root} has no commits yet: commit, then digest again`);
  const cure = shallow ? ' (this clone is shallow: `git fetch --unshallow` brings the rest)' : '';
  return new EdgeplaneError('not-found', `--rev ${rev} names no commit in ${root}${cure}`);
}

export async function resolveRevision(repository: Repository, rev: string): Promise<Revision> {
  if (rev.startsWith('-')) throw noSuchCommit(repository, rev);
  const [oid, fullName = ''] = await Promise.all([
    repository.resolve(rev),
    repository.tryText(['rev-parse', '--verify', '--quiet', '--symbolic-full-name', rev]),
  ]);
  const shown = oid && (await repository.tryText(['rev-list', '-1', '--timestamp', `${oid}^{commit}`, '--']));
  const [seconds, commit] = shown?.split(' ') ?? [];
  if (!commit) throw noSuchCommit(repository, rev);
  const committedAt = new Date(Number(seconds) * 1000).toJSON()?.replace('.000', '') ?? null;
  return { commit, committedAt, ref: refOf(fullName, commit) };
}

/** The tags that lead to a commit, in name order. */
export async function readTags(repository: Repository): Promise<Catalog['tags']> {
  const listed = await repository.tryText(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']);
  if (!listed) return [];
  const tags = listed.split('\n').map((line) => line.split(' refs/tags/'));
  const input = tags.map(([oid]) => `${oid}^{commit}\n`).join('');
  const peeled = await repository.text(['cat-file', '--batch-check=%(objectname)'], input);
  return peeled
    .split('\n')
    .flatMap((commit, i) => (/^[0-9a-f]+$/.test(commit) ? [{ name: tags[i]?.[1] ?? '', commit }] : []));
}

import type { Catalog, SnapshotEntry } from '../../src/store/store.ts';
import type { Repository } from '../git/repository.ts';
import { currentJob, type Job } from './ci.ts';
import { parseRef, type Ref } from './refs.ts';
import { askOrigin, holds } from './remote.ts';

export interface TargetOptions {
  /** The ref to publish as. Default: the CI job's, else the digest's. */
  as?: string;
  /** Orders this publish among others of its ref. Default: the CI run's id. */
  order?: number;
  defaultBranch?: string;
  /** Where a CI job describes itself. Default: this process's. */
  env?: NodeJS.ProcessEnv;
}

export interface Target {
  ref: Ref;
  order?: number;
  defaultBranch?: string;
}

/** A job may check out other commits and other repositories, of which it says nothing. */
async function isAbout(job: Job, commit: string, repository?: Repository): Promise<boolean> {
  if (!job.commit || job.commit === commit) return true;
  if (job.ref.kind !== 'pull' || !repository) return false;
  // The trial merge that CI checks out. Its header names its parents even in a shallow clone.
  const header = (await repository.tryText(['cat-file', 'commit', commit]))?.split('\n\n')[0];
  return header?.split('\n').includes(`parent ${job.commit}`) ?? false;
}

/** Most CI systems check out a bare commit. It gets the name of the one branch of `origin` that is at it. */
async function branchAt(repository: Repository, commit: string, preferred?: string): Promise<Ref | undefined> {
  const format = '--format=%(refname:lstrip=3)';
  const listed = await repository.tryText(['for-each-ref', format, '--points-at', commit, 'refs/remotes/origin']);
  const names = (listed ?? '').split('\n').filter((name) => name && name !== 'HEAD');
  const name = names.length === 1 ? names[0] : names.find((each) => each === preferred);
  return name ? parseRef(name) : undefined;
}

async function defaultBranchOf(repository: Repository): Promise<string | undefined> {
  const stated = (await askOrigin(repository, ['HEAD']))?.defaultBranch;
  const cloned = stated ?? (await repository.tryText(['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']));
  return cloned?.replace('refs/remotes/origin/', '');
}

/** `repository`, if it is the one that the snapshot was made from. */
export const sourceOf = async (entry: SnapshotEntry, repository?: Repository): Promise<Repository | undefined> =>
  repository && (await holds(repository, entry.commit)) ? repository : undefined;

/** Which ref a snapshot is published as. `asked` is how it was chosen from the source's catalog. */
export async function targetOf(
  { catalog, entry, asked }: { catalog: Catalog; entry: SnapshotEntry; asked: string },
  repository: Repository | undefined,
  options: TargetOptions,
): Promise<Target> {
  const running = currentJob(options.env ?? process.env);
  const job = running && (await isAbout(running, entry.commit, repository)) ? running : undefined;
  const defaultBranch =
    options.defaultBranch ??
    job?.defaultBranch ??
    (repository && (await defaultBranchOf(repository))) ??
    catalog.defaultBranch;
  const target = { order: options.order ?? job?.order, defaultBranch };
  const stated = options.as === undefined ? job?.ref : parseRef(options.as);
  if (stated) return { ...target, ref: stated };
  const named = catalog.refs.filter(({ snapshot }) => snapshot === entry.key);
  const { name, kind } = named.find((ref) => ref.name === asked) ?? {
    name: entry.commit.slice(0, 12),
    kind: 'detached' as const,
  };
  const branch = kind === 'detached' && repository && (await branchAt(repository, entry.commit, defaultBranch));
  return { ...target, ref: branch || { name, kind } };
}

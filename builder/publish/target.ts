// Decides which ref a snapshot is published as, from the options, the CI job and the clone.
import type { PublishTarget } from '../../src/format/changes/record.ts';
import { bareRef, parseRef, plainRef, type Ref } from '../../src/format/changes/ref-names.ts';
import type { Catalog, SnapshotEntry } from '../../src/format/store.ts';
import { refNamed } from '../../src/store/open.ts';
import { currentJob, type Job } from '../git/ci.ts';
import { askRemote, mainRemote } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';

export interface TargetOptions {
  /** The ref to publish as. Default: the CI job's, else the digest's. */
  as?: string;
  /** Orders this publish among others of its ref. Default: the CI run's id. */
  order?: number;
  defaultBranch?: string;
  /** The repository's id at its host, as `Owner` has it. Default: the CI job's. */
  repositoryId?: string;
  /** Where a CI job describes itself. Default: this process's. */
  env?: NodeJS.ProcessEnv;
}

/** A job may check out other commits and other repositories, of which it says nothing. */
async function isAbout(job: Job, commit: string, repository?: Repository): Promise<boolean> {
  if (!job.commit || job.commit === commit) return true;
  if (job.ref.kind !== 'pull' || !repository) return false;
  // The trial merge that CI checks out. Its header names its parents even in a shallow clone.
  const header = (await repository.tryText(['cat-file', 'commit', commit]))?.split('\n\n')[0];
  return header?.split('\n').includes(`parent ${job.commit}`) ?? false;
}

/** Most CI systems check out a bare commit. It gets the name of the one branch of the main remote that is at it. */
async function branchAt(repository: Repository, commit: string, preferred?: string): Promise<Ref | undefined> {
  const remote = (await mainRemote(repository))?.name ?? 'origin';
  const format = '--format=%(refname:lstrip=3)';
  const listed = await repository.tryText(['for-each-ref', format, '--points-at', commit, `refs/remotes/${remote}`]);
  const names = (listed ?? '').split('\n').filter((name) => name && name !== 'HEAD');
  const name = names.length === 1 ? names[0] : names.find((each) => each === preferred);
  return name ? parseRef(name) : undefined;
}

async function defaultBranchOf(repository: Repository): Promise<string | undefined> {
  const remote = await mainRemote(repository);
  const stated = remote && (await askRemote(repository, remote, ['HEAD']))?.defaultBranch;
  const tracking = `refs/remotes/${remote?.name ?? 'origin'}/`;
  return stated ?? (await repository.tryText(['symbolic-ref', '--quiet', `${tracking}HEAD`]))?.replace(tracking, '');
}

/** Which ref a snapshot is published as. `asked` is how it was chosen from the source's catalog. */
export async function targetOf(
  { catalog, entry, asked }: { catalog: Catalog; entry: SnapshotEntry; asked: string },
  repository: Repository | undefined,
  options: TargetOptions,
): Promise<PublishTarget> {
  const running = currentJob(options.env ?? process.env);
  const job = running && (await isAbout(running, entry.commit, repository)) ? running : undefined;
  const defaultBranch =
    options.defaultBranch ??
    job?.defaultBranch ??
    (repository && (await defaultBranchOf(repository))) ??
    catalog.defaultBranch;
  const target = {
    order: options.order ?? job?.order,
    defaultBranch,
    repositoryId: options.repositoryId ?? job?.repositoryId,
  };
  const stated = options.as === undefined ? job?.ref : parseRef(options.as);
  if (stated) return { ...target, ref: stated };
  const named = refNamed(catalog, asked);
  const ref = named?.snapshot === entry.key ? plainRef(named) : bareRef(entry.commit);
  const branch = ref.kind === 'detached' && repository && (await branchAt(repository, entry.commit, defaultBranch));
  return { ...target, ref: branch || ref };
}

import { currentJob } from '../../git/ci.ts';
import type { Refs } from '../../git/refs.ts';
import { mainRemote } from '../../git/remote.ts';
import type { Source } from '../../source/source.ts';

/** A plain folder has no branch, so it is taken for the default one, under any usual name. */
export const DEFAULT_REVISIONS: readonly string[] = ['HEAD', 'main', 'master', 'trunk'];

/**
 * The names under which Argo CD or Flux would get this commit's files: its branches and tags, and `HEAD` if the default
 * branch is among them. An old commit of the default branch counts as that branch, as it then was.
 */
export async function revisionsOf(
  { repository, commit, ref }: Source,
  refs: Refs | undefined,
): Promise<readonly string[]> {
  if (!repository || !refs) return DEFAULT_REVISIONS;
  const { all, defaultBranch, isClone } = refs;
  const prefix = `${(await mainRemote(repository))?.name}/`;
  const names = new Set(
    all
      .filter(({ sha }) => sha === commit)
      .map(({ name, kind }) => (kind === 'remote' && name.startsWith(prefix) ? name.slice(prefix.length) : name)),
  );
  if (ref.kind !== 'detached') names.add(ref.name);
  const running = currentJob(process.env);
  const job = running?.commit === commit ? running : undefined;
  if (job) names.add(job.ref.name);
  // A clone of one branch does not show which branch is the default.
  const isShown = async (name: string): Promise<boolean> =>
    DEFAULT_REVISIONS.includes(name) ||
    !isClone ||
    Boolean(await repository.tryText(['symbolic-ref', '--quiet', `refs/remotes/${prefix}HEAD`]));
  const main = job?.defaultBranch ?? (defaultBranch && (await isShown(defaultBranch.name)) ? defaultBranch.name : '');
  if (ref.kind !== 'branch' && defaultBranch?.name === main) {
    if ((await repository.tryText(['merge-base', commit, defaultBranch.sha])) === commit) names.add(main);
  }
  return names.has(main) ? ['HEAD', ...names] : [...names];
}

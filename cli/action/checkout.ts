import { existsSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GitHubEvent } from '../../builder/git/ci.ts';
import { findUp } from '../../builder/git/locate.ts';
import { holds } from '../../builder/git/remote.ts';
import { Repository } from '../../builder/git/repository.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { fetchFrom, fetchMissing } from './fetch.ts';
import type { Inputs } from './inputs.ts';
import { annotate } from './runner.ts';

/**
 * In a `container:` job the checkout belongs to the runner's user, so git refuses it until it is named as safe. Older
 * versions take that only from the global configuration, so this step gets one of its own, which includes the user's.
 */
function markSafe(root: string): void {
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME, RUNNER_TEMP = tmpdir() } = process.env;
  const usual = [join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/config'), join(homedir(), '.gitconfig')];
  const includes = (GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : usual).map((path) => `path = ${JSON.stringify(path)}`);
  const file = join(mkdtempSync(join(RUNNER_TEMP, 'edgeplane-git-')), 'config');
  writeFileSync(file, ['[include]', ...includes, '[safe]', `directory = ${JSON.stringify(root)}`, ''].join('\n'));
  process.env.GIT_CONFIG_GLOBAL = file;
}

export async function openCheckout(path: string): Promise<Repository> {
  const root = existsSync(path) ? findUp(realpathSync(path), '.git') : undefined;
  if (root) markSafe(root);
  const repository = await Repository.open(path);
  if (repository) return repository;
  const cure =
    'Run actions/checkout first. In a container, install git before that: without it, checkout takes the files alone.';
  throw new EdgeplaneError('failure', `There is no git repository at ${path}. ${cure}`);
}

const warnOfHistory = (error: unknown): void =>
  annotate('warning', `History could not be fetched, so some is missing: ${messageOf(error)}`);

/** A graph of some of a commit's files would pass for the whole, so this fails unless all of them are here. */
export async function completeCommit(repository: Repository, commit: string, token: string | undefined): Promise<void> {
  await fetchMissing(repository, ['--no-walk', commit], token).catch((error) => {
    const cause = `The checkout is sparse or filtered, and the rest of its files could not be fetched: ${messageOf(error)}`;
    throw new EdgeplaneError('failure', cause);
  });
}

/** The revision to digest. For a pull request it is the head, not the trial merge. */
async function revisionOf(
  repository: Repository,
  event: GitHubEvent,
  { fetchHistory, token }: Inputs,
): Promise<string> {
  const head = event.pull_request?.head?.sha;
  if (!head || !/^[0-9a-f]+$/.test(head)) return 'HEAD';
  if (!(await holds(repository, head))) {
    const depth = repository.shallow && !fetchHistory ? ['--depth=1'] : [];
    await fetchFrom(repository, [...depth, 'origin', head], token).catch(warnOfHistory);
  }
  return (await holds(repository, head)) ? head : 'HEAD';
}

/** Fetches what the checkout lacks, and gives the revision to digest. */
export async function completeCheckout(repository: Repository, event: GitHubEvent, inputs: Inputs): Promise<string> {
  const { fetchHistory, token } = inputs;
  if (repository.shallow && fetchHistory) {
    const everything = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
    await fetchFrom(repository, ['--unshallow', '--no-filter', 'origin', ...everything], token).catch(warnOfHistory);
  }
  // A snapshot counts how far a commit is behind from here, and actions/checkout leaves it unset.
  const main = `refs/remotes/origin/${event.repository?.default_branch}`;
  if (await repository.resolve(main)) {
    await repository.tryText(['symbolic-ref', 'refs/remotes/origin/HEAD', main]);
  }
  const revision = await revisionOf(repository, event, inputs);
  await completeCommit(repository, revision, token);
  if (fetchHistory) await fetchMissing(repository, ['--all', revision], token).catch(warnOfHistory);
  return revision;
}

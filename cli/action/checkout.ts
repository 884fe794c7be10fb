import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Repository } from '../../builder/git/repository.ts';
import type { GitHubEvent } from '../../builder/publish/ci.ts';
import { holds } from '../../builder/publish/remote.ts';
import { EdgeplaneError, messageOf } from '../../src/errors.ts';
import type { Inputs } from './inputs.ts';
import { annotate } from './runner.ts';

const FETCH_TIMEOUT_MS = 1_200_000;

export async function openCheckout(path: string): Promise<Repository> {
  const repository = await Repository.open(path);
  if (repository) return repository;
  throw new EdgeplaneError('failure', `There is no git repository at ${path}. Run actions/checkout first.`);
}

/** For a checkout that kept no credentials. The token goes to GitHub alone, and stays off the command line. */
function withToken(token: string): NodeJS.ProcessEnv {
  const key = `http.${process.env.GITHUB_SERVER_URL ?? 'https://github.com'}/.extraheader`;
  const header = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  // The empty value clears any header that is set already.
  const cleared = { GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: '' };
  return { ...cleared, GIT_CONFIG_KEY_1: key, GIT_CONFIG_VALUE_1: header, GIT_CONFIG_COUNT: '2' };
}

async function fetchFrom({ root }: Repository, args: readonly string[], token: string | undefined): Promise<void> {
  const run = (more: NodeJS.ProcessEnv = {}): Promise<unknown> =>
    promisify(execFile)('git', ['-C', root, 'fetch', '--quiet', '--no-recurse-submodules', ...args], {
      env: { ...process.env, ...more, GIT_TERMINAL_PROMPT: '0' },
      timeout: FETCH_TIMEOUT_MS,
    });
  await run()
    .catch((error) => (token ? run(withToken(token)) : Promise.reject(error)))
    .catch((error) =>
      annotate('warning', `History could not be fetched, so some is missing: ${error.stderr || messageOf(error)}`),
    );
}

/** Fetches what the checkout lacks, and gives the revision to digest: for a pull request its head, not the trial merge. */
export async function completeCheckout(repository: Repository, event: GitHubEvent, inputs: Inputs): Promise<string> {
  const { fetchHistory, token } = inputs;
  if (repository.shallow && fetchHistory) {
    const everything = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
    await fetchFrom(repository, ['--unshallow', 'origin', ...everything], token);
  }
  // A snapshot counts how far a commit is behind from here, and actions/checkout leaves it unset.
  const main = `refs/remotes/origin/${event.repository?.default_branch}`;
  if (await repository.tryText(['rev-parse', '--verify', '--quiet', main])) {
    await repository.tryText(['symbolic-ref', 'refs/remotes/origin/HEAD', main]);
  }
  const head = event.pull_request?.head?.sha;
  if (!head || !/^[0-9a-f]+$/.test(head)) return 'HEAD';
  if (!(await holds(repository, head))) {
    await fetchFrom(repository, [...(repository.shallow && !fetchHistory ? ['--depth=1'] : []), 'origin', head], token);
  }
  return (await holds(repository, head)) ? head : 'HEAD';
}

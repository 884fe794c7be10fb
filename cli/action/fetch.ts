// The only code that fetches into a checkout. A digest never does.
import { execFile } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { Repository } from '../../builder/git/repository.ts';
import { slices } from '../../src/common/collections.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';

const FETCH_TIMEOUT_MS = 1_200_000;
const OBJECTS_AT_ONCE = 50_000;

/** For a checkout that kept no credentials. The token goes to GitHub alone, and stays off the command line. */
function withToken(token: string): NodeJS.ProcessEnv {
  const key = `http.${process.env.GITHUB_SERVER_URL ?? 'https://github.com'}/.extraheader`;
  const header = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  // The empty value clears any header that is set already.
  const cleared = { GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: '' };
  return { ...cleared, GIT_CONFIG_KEY_1: key, GIT_CONFIG_VALUE_1: header, GIT_CONFIG_COUNT: '2' };
}

/** Runs `git fetch`. With `objects`, it asks for those by id. */
export async function fetchFrom(
  { root }: Repository,
  args: readonly string[],
  token: string | undefined,
  objects?: readonly string[],
): Promise<void> {
  // Told which commits are here, the server would take their trees and blobs to be here too.
  const config = objects ? ['-c', 'fetch.negotiationAlgorithm=noop'] : [];
  const command = ['-C', root, ...config, 'fetch', '--quiet', '--no-recurse-submodules', ...args];
  const run = (more: NodeJS.ProcessEnv = {}): Promise<unknown> => {
    const env = { ...process.env, ...more, GIT_TERMINAL_PROMPT: '0' };
    const running = promisify(execFile)('git', command, { env, timeout: FETCH_TIMEOUT_MS });
    running.child.stdin?.on('error', () => {}).end(objects?.map((id) => `${id}\n`).join(''));
    return running;
  };
  await run()
    .catch((error) => (token ? run(withToken(token)) : Promise.reject(error)))
    .catch((error) => {
      throw new EdgeplaneError('failure', error.stderr?.trim() || messageOf(error));
    });
}

async function missingObjects(repository: Repository, revisions: readonly string[]): Promise<string[]> {
  const listing = repository.stream(['rev-list', '--objects', '--quiet', '--missing=print', ...revisions, '--']);
  const missing: string[] = [];
  for await (const line of createInterface(Readable.from(listing)))
    if (line.startsWith('?')) missing.push(line.slice(1));
  return missing;
}

/**
 * Fetches the trees and blobs of `revisions` that a partial clone lacks, and leaves the work tree as it is. actions/checkout
 * makes such a clone for its inputs `sparse-checkout` and `filter`.
 */
export async function fetchMissing(
  repository: Repository,
  revisions: readonly string[],
  token: string | undefined,
): Promise<void> {
  if (!(await repository.tryText(['config', 'remote.origin.promisor']))) return;
  const args = ['--no-tags', '--no-write-fetch-head', '--filter=blob:none', '--stdin', 'origin'];
  // The blobs of a missing tree show only once the tree is here, so the second round finds them.
  for (let round = 1; ; round++) {
    const missing = await missingObjects(repository, revisions);
    if (missing.length === 0) return;
    if (round > 2) throw new EdgeplaneError('failure', `origin did not send ${missing.length} of the objects`);
    for (const objects of slices(missing, OBJECTS_AT_ONCE)) await fetchFrom(repository, args, token, objects);
  }
}

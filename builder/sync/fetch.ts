// The calls to git that reach a repository by its URL. None may wait for a person.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import type { Organisation } from '../git/hosts.ts';
import { parseRemoteRefs, type RemoteRefs, unattended } from '../git/remote.ts';
import { withoutCredentials } from './members.ts';

const LIST_TIMEOUT_MS = 120_000;

/** The variables that give git each host's token. A token goes to its own host alone, and stays off the command line. */
export function credentialsFor(organisations: readonly Organisation[], env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const settings = organisations.flatMap(({ kind, server, token }) => {
    const login = Buffer.from(`${kind === 'github' ? 'x-access-token' : 'oauth2'}:${token}`).toString('base64');
    // The empty value clears any header that is set already.
    return token ? ['', `Authorization: Basic ${login}`].map((value) => [`http.${server}/.extraheader`, value]) : [];
  });
  const first = Number(env.GIT_CONFIG_COUNT || 0);
  const variables = settings.flatMap(([key, value], i) => [
    [`GIT_CONFIG_KEY_${first + i}`, key],
    [`GIT_CONFIG_VALUE_${first + i}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + settings.length) };
}

async function git(args: string[], timeout: number, more: NodeJS.ProcessEnv = {}): Promise<string> {
  try {
    return (await promisify(execFile)('git', args, { env: { ...unattended(), ...more }, timeout, maxBuffer: 2 ** 28 }))
      .stdout;
  } catch (error) {
    const { stderr, killed } = error as { stderr?: string; killed?: boolean };
    const said = killed ? `no answer in ${timeout / 1000} s` : stderr?.trim().split('\n\n')[0] || messageOf(error);
    throw new EdgeplaneError('failure', `git ${args[0]} failed: ${withoutCredentials(said).replace(/^fatal: /gm, '')}`);
  }
}

export async function refsAt(url: string, credentials: NodeJS.ProcessEnv): Promise<RemoteRefs> {
  const args = ['ls-remote', '--symref', '--', url, 'HEAD', 'refs/heads/*', 'refs/tags/*'];
  return parseRemoteRefs(await git(args, LIST_TIMEOUT_MS, credentials));
}

/** A digest reads git's objects, so it needs no work tree. */
export async function cloneBare(url: string, dir: string, timeoutMs: number): Promise<void> {
  await git(['clone', '--bare', '--quiet', '--', url, dir], timeoutMs);
}

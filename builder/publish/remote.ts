import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Repository } from '../git/repository.ts';

const TIMEOUT_MS = 20_000;

export interface RemoteRefs {
  /** Each full name's commit. */
  tips: Map<string, string>;
  defaultBranch?: string;
}

/** What `origin` holds now, of the refs that fit `patterns`. Nothing if there is no such remote, or it cannot be asked. */
export async function askOrigin(repository: Repository, patterns: readonly string[]): Promise<RemoteRefs | undefined> {
  if (!(await hasOrigin(repository))) return undefined;
  // Unlike every other use of git in the builder this one may reach the network, but it must never wait for a person.
  const env = { SSH_ASKPASS: 'false', SSH_ASKPASS_REQUIRE: 'force', ...process.env, GIT_TERMINAL_PROMPT: '0' };
  const args = ['-C', repository.root, 'ls-remote', '--symref', 'origin', ...patterns];
  const listed = await promisify(execFile)('git', args, { env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 }).catch(
    () => {},
  );
  if (!listed) return undefined;
  // An annotated tag comes twice, and the second line has its commit.
  const lines = listed.stdout.matchAll(/^([0-9a-f]+)\t(\S+?)(?:\^\{\})?$/gm);
  return {
    tips: new Map(Array.from(lines, ([, commit = '', name = '']) => [name, commit])),
    defaultBranch: /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listed.stdout)?.[1],
  };
}

export const hasOrigin = async (repository: Repository): Promise<boolean> =>
  Boolean(await repository.tryText(['config', '--get', 'remote.origin.url']));

export const holds = async (repository: Repository, commit: string): Promise<boolean> =>
  /^[0-9a-f]+$/.test(commit) && (await repository.tryText(['cat-file', '-e', `${commit}^{commit}`])) !== undefined;

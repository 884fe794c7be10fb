import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Repository } from './repository.ts';

const TIMEOUT_MS = 20_000;

export interface Remote {
  name: string;
  url: string;
}

export interface RemoteRefs {
  /** The commit of each ref, by the ref's full name. */
  tips: Map<string, string>;
  defaultBranch?: string;
}

/** A clone's remotes. The first is its main one: `origin`, else `upstream`, else the one that was added first. */
export async function remotesOf(repository: Repository): Promise<Remote[]> {
  const lines = (await repository.remoteSettings()).matchAll(/^remote\.(\S+)\.url (.+)$/gm);
  const remotes = Array.from(lines, ([, name = '', url = '']) => ({ name, url }));
  const rank = ({ name }: Remote): number => ['upstream', 'origin'].indexOf(name);
  return remotes.sort((a, b) => rank(b) - rank(a));
}

export const mainRemote = async (repository: Repository): Promise<Remote | undefined> =>
  (await remotesOf(repository))[0];

/** The environment of a git that may reach the network. It must never wait for a person. */
export const unattended = (): NodeJS.ProcessEnv => ({
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
  ...process.env,
  GIT_TERMINAL_PROMPT: '0',
});

/** What a remote holds now, of the refs that fit `patterns`. Nothing if it cannot be asked. */
export async function askRemote(
  repository: Repository,
  remote: Remote,
  patterns: readonly string[],
): Promise<RemoteRefs | undefined> {
  const env = unattended();
  const args = ['-C', repository.root, 'ls-remote', '--symref', '--', remote.name, ...patterns];
  const listed = await promisify(execFile)('git', args, { env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 }).catch(
    () => {},
  );
  return listed ? parseRemoteRefs(listed.stdout) : undefined;
}

/** Reads what `git ls-remote --symref` prints. */
export function parseRemoteRefs(printed: string): RemoteRefs {
  // An annotated tag comes twice, and the second line has its commit.
  const lines = printed.matchAll(/^([0-9a-f]+)\t(\S+?)(?:\^\{\})?$/gm);
  return {
    tips: new Map(Array.from(lines, ([, commit = '', name = '']) => [name, commit])),
    defaultBranch: /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(printed)?.[1],
  };
}

export const holds = async (repository: Repository, commit: string): Promise<boolean> =>
  /^[0-9a-f]+$/.test(commit) && (await repository.tryText(['cat-file', '-e', `${commit}^{commit}`])) !== undefined;

/** Whether this clone can show that `commit` is `tip` or one of its ancestors. */
export const isAncestor = async (repository: Repository, commit: string, tip: string): Promise<boolean> =>
  (await repository.tryText(['merge-base', '--is-ancestor', '--end-of-options', commit, tip])) !== undefined;

// The addresses and ids by which a catalog knows the repository that its plane belongs to.
import { existsSync, realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Owner } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { currentJob } from '../git/ci.ts';
import { holds, type Remote, remotesOf } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';

const ON_DISK = 'disk:';

/** A folder of this machine. It is hashed, so that a store does not tell where people keep their work. */
export function diskAddress(path: string): string {
  const real = (existsSync(path) ? realpathSync(path) : path).replace(/[\\/]\.git$/, '');
  return ON_DISK + sha256Of(Buffer.from(`${hostname()}\0${real}`)).slice(0, 16);
}

/** One spelling of a remote's URL, such as `github.com/acme/api`, without its scheme, credentials or port. */
export function remoteAddress({ root }: Pick<Repository, 'root'>, { url }: Pick<Remote, 'url'>): string {
  if (url.startsWith('file://') && URL.canParse(url))
    return diskAddress(fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://')));
  const [, host, path] =
    /^[\w+:]+:\/\/(?:.*@)?([^/:]+)(?::\d*)?\/([^?#]*)/.exec(url) ?? /^(?:[^/]*@)?([^/:]{2,}):(.*)$/.exec(url) ?? [];
  if (!host) return diskAddress(resolve(root, url));
  return `${host}/${path?.replace(/^\/+|(?:\.git)?\/*$/g, '')}`.toLowerCase();
}

/** What tells a repository from others, apart from its commits. */
export async function identityOf(repository: Repository, env: NodeJS.ProcessEnv = process.env): Promise<Owner> {
  const [remote] = await remotesOf(repository);
  const job = currentJob(env);
  // A job may check out other repositories than its own.
  const id = job?.commit && (await holds(repository, job.commit)) ? job.repositoryId : undefined;
  return remote
    ? { id, remotes: [remoteAddress(repository, remote)], folders: [] }
    : { id, remotes: [], folders: [diskAddress(repository.commonDir)] };
}

export const describeOwner = ({ remotes }: Owner): string | undefined =>
  remotes.find((address) => !address.startsWith(ON_DISK));

// The addresses and ids by which a catalog knows the repository that its plane belongs to.
import { existsSync, realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Catalog, Owner, RefEntry } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { currentJob } from '../git/ci.ts';
import { holds, type Remote, remotesOf } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';

const ON_DISK = 'disk:';
const ADDRESSES_KEPT = 8;

/** A folder of this machine. It is hashed, so that a store does not tell where people keep their work. */
export function diskAddress(path: string): string {
  const real = (existsSync(path) ? realpathSync(path) : path).replace(/[\\/]\.git$/, '');
  return ON_DISK + sha256Of(Buffer.from(`${hostname()}\0${real}`)).slice(0, 16);
}

/** One spelling of a remote's URL, such as `github.com/acme/api`, without its scheme, credentials or port. */
export function remoteAddress({ root }: Repository, { url }: Remote): string {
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

/** The owner after another of its clones has written. One that `leads` moved the default ref, and its word counts most. */
function joined(before: Owner | undefined, added: Owner, leads: boolean): Owner {
  const lists = leads ? [added, before] : [before, added];
  const union = (field: 'remotes' | 'folders'): string[] =>
    [...new Set(lists.flatMap((owner) => owner?.[field] ?? []))].slice(0, ADDRESSES_KEPT);
  return { id: lists.find((owner) => owner?.id)?.id, remotes: union('remotes'), folders: union('folders') };
}

/** The address of the remote that knows whether a ref has moved or was deleted. With no ref, that of the default one. */
export const homeOf = ({ owner }: Catalog, ref?: RefEntry): string | undefined => ref?.remote ?? owner?.remotes[0];

/**
 * Records a writer. Commits cannot tell a fork from a renamed repository, so when the default ref comes from a new
 * address the other refs keep their former one, unless the host's id shows that both are the same repository.
 */
export function withWriter(catalog: Catalog, writer: Owner | undefined, leads: boolean): Catalog {
  if (!writer) return catalog;
  const owner = joined(catalog.owner, writer, leads);
  const isRenamed = writer.id !== undefined && writer.id === catalog.owner?.id;
  const refs = catalog.refs.map((ref) => {
    const home = isRenamed ? ref.remote : homeOf(catalog, ref);
    return { ...ref, remote: home === owner.remotes[0] ? undefined : home };
  });
  return { ...catalog, owner, refs };
}

export const describeOwner = ({ remotes }: Owner): string | undefined =>
  remotes.find((address) => !address.startsWith(ON_DISK));

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeOf } from '../../../src/format/changes/writers.ts';
import type { Catalog } from '../../../src/format/store.ts';
import { askRemote, type Remote, remotesOf } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { diskAddress, remoteAddress } from '../identity.ts';

/** With no remote, a repository speaks for the plane only if it is the original: no copy has every branch. */
function isOriginal({ owner }: Catalog, { commonDir, shallow }: Repository): boolean {
  const alone = owner?.remotes.length === 0 && owner.folders.join() === diskAddress(commonDir);
  return alone && !shallow && !existsSync(join(commonDir, 'FETCH_HEAD'));
}

export interface Existing {
  /** The full names of the branches and tags that exist here or on the remotes that answered. */
  names: Set<string>;
  /** Why a ref that came from the remote at this address may exist although `names` lacks it. */
  doubtOf(home: string | undefined): string | undefined;
}

/** A fork lacks live branches, so only the remote that a ref was published from is believed about it. */
export async function existingRefs(catalog: Catalog, repository: Repository | undefined): Promise<Existing> {
  const published = await repository?.sizes(catalog.snapshots.map(({ commit }) => commit));
  if (!repository || !published?.size) return { names: new Set(), doubtOf: () => 'this is no clone of its repository' };
  const local = await repository.text(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/tags']);
  const names = new Set(local.split('\n'));
  const remotes = await remotesOf(repository);
  if (remotes.length === 0) {
    return { names, doubtOf: () => (isOriginal(catalog, repository) ? undefined : 'this clone has no remote to ask') };
  }
  const isAt = (home: string | undefined, remote: Remote): boolean =>
    home === undefined || remoteAddress(repository, remote) === home;
  const homes = [homeOf(catalog), ...catalog.refs.map((ref) => homeOf(catalog, ref))];
  const silent: Remote[] = [];
  for (const remote of remotes.filter((each) => homes.some((home) => isAt(home, each)))) {
    const listed = await askRemote(repository, remote, ['refs/heads/*', 'refs/tags/*']);
    if (!listed) silent.push(remote);
    for (const name of listed?.tips.keys() ?? []) names.add(name);
  }
  const doubtOf: Existing['doubtOf'] = (home) => {
    const failed = silent.find((remote) => isAt(home, remote));
    if (failed) return `${failed.name} could not be asked`;
    return remotes.some((remote) => isAt(home, remote))
      ? undefined
      : 'no remote of this clone is the one that they were published from';
  };
  return { names, doubtOf };
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalog } from '../../../src/store/store.ts';
import type { Repository } from '../../git/repository.ts';
import { diskAddress, remoteAddress } from '../identity.ts';
import { askRemote, remotesOf } from '../remote.ts';

/** With no remote, a repository speaks for the plane only if it is the original: no copy has every branch. */
function isOriginal({ owner }: Catalog, { commonDir, shallow }: Repository): boolean {
  const alone = owner?.remotes.length === 0 && owner.folders.join() === diskAddress(commonDir);
  return alone && !shallow && !existsSync(join(commonDir, 'FETCH_HEAD'));
}

/** The full names of the branches and tags that exist here or on the plane's remote, or why that cannot be known. */
export async function existingRefs(
  catalog: Catalog,
  repository: Repository | undefined,
): Promise<Set<string> | string> {
  const published = await repository?.sizes(catalog.snapshots.map(({ commit }) => commit));
  if (!repository || !published?.size) return 'this is no clone of its repository';
  const names = (await repository.text(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/tags'])).split('\n');
  const remotes = await remotesOf(repository);
  if (remotes.length === 0) return isOriginal(catalog, repository) ? new Set(names) : 'this clone has no remote to ask';
  // A fork lacks live branches, so only the remote that the default branch was published from is believed.
  const [home] = catalog.owner?.remotes ?? [];
  const asked = remotes.filter((remote) => home === undefined || remoteAddress(repository, remote) === home);
  if (asked.length === 0) return 'no remote of this clone is the one that the plane was published from';
  const existing = new Set(names);
  for (const remote of asked) {
    const listed = await askRemote(repository, remote, ['refs/heads/*', 'refs/tags/*']);
    if (!listed) return `${remote.name} could not be asked`;
    for (const name of listed.tips.keys()) existing.add(name);
  }
  return existing;
}

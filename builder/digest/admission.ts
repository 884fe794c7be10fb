import { join, resolve } from 'node:path';
import { compareText } from '../../src/common/collections.ts';
import { merged } from '../../src/format/changes/record.ts';
import { withWriter } from '../../src/format/changes/writers.ts';
import type { Catalog } from '../../src/format/store.ts';
import { STORE_FOLDER } from '../git/locate.ts';
import { type Refs, tagsAmong } from '../git/refs.ts';
import { identityOf } from '../publish/identity.ts';
import { cloneClaimant, folderClaimant, refusal, relationTo, takenOver } from '../publish/owner.ts';
import type { Source } from '../source/source.ts';
import { openStore } from '../store/location.ts';

/** What a digest does to a folder's catalog before its snapshot enters: it claims the plane, and records the git tags. */
export async function admission(
  { root, repository, commit, entries }: Source,
  refs: Refs | undefined,
  store: string,
  force = false,
): Promise<(catalog: Catalog) => Promise<Catalog>> {
  const claimant = repository
    ? cloneClaimant(repository, commit, await identityOf(repository))
    : folderClaimant(root, entries);
  const { identity } = claimant;
  const seen = tagsAmong(refs?.all ?? []);
  // The repository's own store is its own wherever the two are moved, and mirrors its tags.
  if (resolve(store) === join(root, STORE_FOLDER))
    return async (catalog) => ({ ...catalog, owner: identity, tags: seen });
  return async (before) => {
    const relation = await relationTo(openStore(store), before, claimant);
    if (relation !== 'owner' && !force) throw refusal(before, claimant);
    const catalog = takenOver(before, relation);
    // A clone may be shallow or stale, and a tag that it lacks may be what ties production to its commit.
    const tags = refs?.isClone ? merged(catalog.tags, seen).sort((a, b) => compareText(a.name, b.name)) : seen;
    return withWriter({ ...catalog, tags }, identity, true);
  };
}

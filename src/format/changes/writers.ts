// How a catalog records the clones and jobs that have written to it.
import type { Catalog, Owner, RefEntry } from '../store.ts';

const ADDRESSES_KEPT = 8;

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

import type { Catalog } from '../../../src/store/store.ts';
import type { Repository } from '../../git/repository.ts';
import { fullNames, nameIn, parseRef } from '../refs.ts';
import { askOrigin, hasOrigin, holds } from '../remote.ts';

export interface ClosedRef {
  name: string;
  /** Where it pointed when it was found closed. One that has moved since is open again. */
  snapshot: string;
  reason: string;
}

export interface Closed {
  refs: ClosedRef[];
  /** The git tags that the repository no longer has. */
  tags: string[];
  notes: string[];
}

export interface ClosedOptions {
  /** Refs to drop, such as a pull request that has closed. */
  drop?: readonly string[];
  /** A pull request or a bare commit that has not been published for this long counts as closed. */
  idleMs: number;
}

/** The full names of the branches and tags that exist here or on `origin`, or why that cannot be known. */
async function existingRefs(catalog: Catalog, repository: Repository | undefined): Promise<Set<string> | string> {
  const newest = catalog.snapshots.slice(-20).reverse();
  let related = false;
  for (const { commit } of newest) related ||= repository !== undefined && (await holds(repository, commit));
  if (!repository || !related) return 'this is no clone of its repository';
  const names = (await repository.text(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/tags'])).split('\n');
  if (!(await hasOrigin(repository))) return repository.shallow ? 'this clone is shallow' : new Set(names);
  const remote = await askOrigin(repository, ['refs/heads/*', 'refs/tags/*']);
  return remote ? new Set([...names, ...remote.tips.keys()]) : 'origin could not be asked';
}

/** Call it with a catalog that was read first, so that a branch made meanwhile is not taken for a deleted one. */
export async function findClosed(
  catalog: Catalog,
  repository: Repository | undefined,
  options: ClosedOptions,
): Promise<Closed> {
  const existing = await existingRefs(catalog, repository);
  const gone = (fullName = ''): boolean => typeof existing !== 'string' && !existing.has(fullName);
  const asked = (options.drop ?? []).flatMap((text) => {
    const name = nameIn(catalog, parseRef(text));
    return catalog.refs.some((ref) => ref.name === name) ? name : text;
  });
  const reasonOf = (ref: Catalog['refs'][number]): string | undefined => {
    if (asked.includes(ref.name)) return 'closed';
    if (ref.kind === 'branch' || ref.kind === 'tag') return gone(fullNames(ref)[0]) ? 'deleted' : undefined;
    const storedAt = catalog.snapshots.find(({ key }) => key === ref.snapshot)?.storedAt ?? '';
    return Date.now() - Date.parse(storedAt) >= options.idleMs ? 'idle' : undefined;
  };
  const others = catalog.refs.filter(({ name }) => name !== catalog.defaultRef);
  const notes = asked
    .filter((name) => !others.some((ref) => ref.name === name))
    .map((name) =>
      name === catalog.defaultRef ? `${name} is the default ref, so it stays` : `there is no ref ${name}`,
    );
  if (typeof existing === 'string' && others.some(({ kind }) => kind === 'branch' || kind === 'tag')) {
    notes.push(`deleted branches and tags were not looked for: ${existing}`);
  }
  return {
    refs: others.flatMap((ref) => {
      const reason = reasonOf(ref);
      return reason ? [{ name: ref.name, snapshot: ref.snapshot, reason }] : [];
    }),
    tags: catalog.tags.map(({ name }) => name).filter((name) => gone(`refs/tags/${name}`)),
    notes,
  };
}

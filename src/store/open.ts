// Finds the snapshot that a ref names in a catalog, and opens it.
import { firstFew } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import type { Snapshot } from '../format/snapshot.ts';
import type { Catalog, SnapshotEntry, Store } from '../format/store.ts';

const REFS_NAMED = 20;
const COMMIT_PREFIX = /^[0-9a-f]{4,64}$/i;

const shortName = (ref: string): string =>
  ref.replace(/^refs\/(heads|tags)\//, '').replace(/^(?:refs\/)?(pull\/\d+)\/(?:head|merge)$/, '$1');

const newestOf = (catalog: Catalog, commit: string): SnapshotEntry | undefined =>
  catalog.snapshots.findLast((entry) => entry.commit === commit);

function byCommitPrefix(catalog: Catalog, prefix: string): SnapshotEntry | undefined {
  const commits = [...new Set(catalog.snapshots.map(({ commit }) => commit))].filter((sha) => sha.startsWith(prefix));
  if (commits.length > 1) {
    throw new EdgeplaneError('usage', `The ref ${prefix} is ambiguous: it begins ${commits.join(' and ')}.`);
  }
  return commits[0] === undefined ? undefined : newestOf(catalog, commits[0]);
}

/** The entry of `refs` that a name means. `refs/tags/x` never means the branch `x`, nor `refs/heads/x` the tag. */
export function refNamed(catalog: Catalog, ref: string): Catalog['refs'][number] | undefined {
  const name = ref === 'HEAD' ? catalog.defaultRef : shortName(ref);
  const excluded = ref.startsWith('refs/tags/') ? 'branch' : ref.startsWith('refs/heads/') ? 'tag' : undefined;
  const { refs } = catalog;
  return refs.find((each) => each.name === ref) ?? refs.find((each) => each.name === name && each.kind !== excluded);
}

/** The snapshot of a branch, a tag or a commit's prefix, if it has one. `HEAD` is the default ref. */
export function findEntry(catalog: Catalog, ref: string = catalog.defaultRef): SnapshotEntry | undefined {
  const named = refNamed(catalog, ref) ?? refNamed(catalog, `refs/tags/${ref}`);
  if (named) return catalog.snapshots.find(({ key }) => key === named.snapshot);
  const tag = catalog.tags.find(({ name }) => name === ref || `refs/tags/${name}` === ref);
  if (tag) return newestOf(catalog, tag.commit);
  return COMMIT_PREFIX.test(ref) ? byCommitPrefix(catalog, ref.toLowerCase()) : undefined;
}

function noSnapshot(catalog: Catalog, ref: string): EdgeplaneError {
  const names = catalog.refs.map(({ name }) => name);
  if (names.length === 0) return new EdgeplaneError('not-found', `The plane ${catalog.plane} has no snapshot yet.`);
  const tag = catalog.tags.find(({ name }) => name === ref);
  const what = tag ? `the tag ${ref} (commit ${tag.commit.slice(0, 12)})` : ref ? JSON.stringify(ref) : 'a branch yet';
  const refs = firstFew(names, REFS_NAMED);
  return new EdgeplaneError('not-found', `The plane ${catalog.plane} has no snapshot of ${what}. Its refs: ${refs}.`);
}

/** `findEntry`, with an error that lists the refs. */
export function entryOf(catalog: Catalog, ref: string = catalog.defaultRef): SnapshotEntry {
  const entry = findEntry(catalog, ref);
  if (!entry) throw noSnapshot(catalog, ref);
  return entry;
}

/** Opens the snapshot of a ref, by default the catalog's default ref. */
export async function openSnapshot(
  store: Store,
  catalog: Catalog,
  ref: string = catalog.defaultRef,
): Promise<Snapshot> {
  const entry = entryOf(catalog, ref);
  return { plane: catalog.plane, ref, commit: entry.commit, ...(await store.open(entry)) };
}

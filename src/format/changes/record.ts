// The changes that a publish makes to a catalog. Nothing here reads or writes a store.
import { compareText } from '../../common/collections.ts';
import type { Catalog, Owner, RefEntry, SnapshotEntry } from '../store.ts';
import { defaultRefOf, findRef, nameIn, type Ref, withRoomFor } from './ref-names.ts';
import { withWriter } from './writers.ts';

export interface PublishTarget {
  ref: Ref;
  order?: number;
  defaultBranch?: string;
  repositoryId?: string;
}

/** What a publish brings to the catalog. */
export interface Published extends PublishTarget, Pick<Catalog, 'tags' | 'attachments'> {
  /** The environments whose `--ops` listing the snapshot holds. */
  environments: string[];
  owner?: Owner;
}

/** Joins lists of named items. Where two items have one name, that of the later list wins. */
export const merged = <T extends { name: string }>(...lists: T[][]): T[] => [
  ...new Map(lists.flat().map((item) => [item.name, item])).values(),
];

type Head = Pick<RefEntry, 'order' | 'remote'> & { ref: Ref; environments?: readonly string[] };

/** Records a stored snapshot and points its ref at it. The default ref is the caller's to choose. */
export function withSnapshot(
  before: Catalog,
  entry: SnapshotEntry,
  { ref, order, remote, environments = [] }: Head,
): Catalog {
  const catalog = withRoomFor(before, ref);
  const refs = merged(catalog.refs, [
    { name: nameIn(catalog, ref), kind: ref.kind, order, remote, snapshot: entry.key },
  ]);
  const listings = catalog.listings.filter(({ environment }) => !environments.includes(environment));
  for (const environment of new Set(environments)) listings.push({ environment, snapshot: entry.key });
  return {
    ...catalog,
    refs: refs.sort((a, b) => compareText(a.name, b.name)),
    snapshots: [...catalog.snapshots.filter(({ key }) => key !== entry.key), entry],
    listings: listings.sort((a, b) => compareText(a.environment, b.environment)),
  };
}

/** A clone may be shallow or stale, so it removes no tag, and moves one only if it speaks for that tag or for the default. */
function tagsAfter(catalog: Catalog, entry: SnapshotEntry, { ref, tags }: Published, moved: boolean): Catalog['tags'] {
  const own = moved && ref.kind === 'tag' ? [{ name: ref.name, commit: entry.commit }] : [];
  const trusted = moved && nameIn(catalog, ref) === catalog.defaultRef;
  const lists = trusted ? [catalog.tags, tags] : [tags, catalog.tags];
  return merged(...lists, own).sort((a, b) => compareText(a.name, b.name));
}

function withMovedRef(catalog: Catalog, entry: SnapshotEntry, published: Published): Catalog {
  const { ref } = published;
  const before = findRef(catalog, ref);
  const sameCommit = catalog.snapshots.some(({ key, commit }) => key === before?.snapshot && commit === entry.commit);
  const orders = [published.order ?? [], (sameCommit && before?.order) || []].flat();
  const order = orders.length ? Math.max(...orders) : undefined;
  const environments = ref.kind === 'pull' ? [] : published.environments;
  const remote = ref.kind === 'pull' ? undefined : published.owner?.remotes[0];
  return withSnapshot(catalog, entry, { ref, order, remote, environments });
}

/** The catalog after a publish. A snapshot whose ref stays is still reached by its commit. A pull request changes only its own ref. */
export function record(before: Catalog, entry: SnapshotEntry, published: Published, moved: boolean): Catalog {
  const listed = before.snapshots.some(({ key }) => key === entry.key);
  const snapshots = listed ? before.snapshots : [...before.snapshots, entry];
  const catalog = moved ? withMovedRef(before, entry, published) : { ...before, snapshots };
  if (published.ref.kind === 'pull') return { ...catalog, owner: catalog.owner ?? published.owner };
  catalog.defaultBranch = (moved && published.defaultBranch) || catalog.defaultBranch;
  catalog.defaultRef = defaultRefOf(catalog);
  const leads = moved && nameIn(catalog, published.ref) === catalog.defaultRef;
  catalog.tags = tagsAfter(catalog, entry, published, moved);
  catalog.attachments = merged(catalog.attachments, published.attachments, catalog.attachments);
  return withWriter(catalog, published.owner, leads);
}

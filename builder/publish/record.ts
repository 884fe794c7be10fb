import { compareText } from '../../src/collections.ts';
import type { Catalog, SnapshotEntry } from '../../src/store/store.ts';
import { defaultRefOf, nameIn } from './refs.ts';
import { withSnapshot } from './store.ts';
import type { Target } from './target.ts';

/** What a publish brings to the catalog. */
export interface Published extends Target, Pick<Catalog, 'tags' | 'attachments'> {
  /** Those whose `--ops` listing the snapshot holds. */
  environments: string[];
}

/** Where two have one name, the later list wins. */
const merged = <T extends { name: string }>(...lists: T[][]): T[] => [
  ...new Map(lists.flat().map((item) => [item.name, item])).values(),
];

/** A clone may be shallow or stale, so it removes no tag, and moves one only if it speaks for that tag or for the default. */
function tagsAfter(catalog: Catalog, entry: SnapshotEntry, { ref, tags }: Published, moved: boolean): Catalog['tags'] {
  const own = moved && ref.kind === 'tag' ? [{ name: ref.name, commit: entry.commit }] : [];
  const trusted = moved && nameIn(catalog, ref) === catalog.defaultRef;
  const lists = trusted ? [catalog.tags, tags] : [tags, catalog.tags];
  return merged(...lists, own).sort((a, b) => compareText(a.name, b.name));
}

function withMovedRef(catalog: Catalog, entry: SnapshotEntry, published: Published): Catalog {
  const name = nameIn(catalog, published.ref);
  const before = catalog.refs.find((ref) => ref.name === name);
  const sameCommit = catalog.snapshots.some(({ key, commit }) => key === before?.snapshot && commit === entry.commit);
  const orders = [published.order ?? [], (sameCommit && before?.order) || []].flat();
  const ref = { name, kind: published.ref.kind, order: orders.length ? Math.max(...orders) : undefined };
  const environments = ref.kind === 'pull' ? [] : published.environments;
  return withSnapshot(catalog, entry, { ref, environments });
}

/** The catalog after a publish. A snapshot whose ref stays is still reached by its commit. A pull request changes only its own ref. */
export function record(before: Catalog, entry: SnapshotEntry, published: Published, moved: boolean): Catalog {
  const listed = before.snapshots.some(({ key }) => key === entry.key);
  const snapshots = listed ? before.snapshots : [...before.snapshots, entry];
  const catalog = moved ? withMovedRef(before, entry, published) : { ...before, snapshots };
  if (published.ref.kind === 'pull') return catalog;
  catalog.defaultBranch = (moved && published.defaultBranch) || catalog.defaultBranch;
  catalog.defaultRef = defaultRefOf(catalog);
  catalog.tags = tagsAfter(catalog, entry, published, moved);
  catalog.attachments = merged(catalog.attachments, published.attachments, catalog.attachments);
  return catalog;
}

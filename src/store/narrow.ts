// Views of a store that show a request only the planes that its token may read.
import { remembered } from '../common/collections.ts';
import { Lru } from '../common/lru.ts';
import type { Catalog, Opened, Store, StoreIndex } from '../format/store.ts';
import { indexOf } from './read-index.ts';

/** An opened snapshot holds its guide, so a question that passes over many planes must let go of them. */
const SNAPSHOTS_HELD = 16;

/** The planes that may be read: their names, or a test of a name. */
export type AllowedPlanes = Iterable<string> | ((plane: string) => boolean);

function testOf(allowed: AllowedPlanes): (plane: string) => boolean {
  if (typeof allowed === 'function') return allowed;
  const names = new Set(allowed);
  return (plane) => names.has(plane);
}

function onlyAttachments(catalog: Catalog, allowed: (plane: string) => boolean): Catalog {
  const attachments = catalog.attachments.filter(({ name }) => allowed(name));
  const hidden = catalog.attachments.length - attachments.length;
  return hidden ? { ...catalog, attachments, hiddenAttachments: hidden + (catalog.hiddenAttachments ?? 0) } : catalog;
}

function onlyIndexed(index: StoreIndex, allows: (plane: string) => boolean): StoreIndex {
  const fresh = [...index.fresh.values()].filter(({ name }) => allows(name));
  return {
    versions: new Map([...index.versions].filter(([plane]) => allows(plane))),
    fresh: new Map(
      fresh.map((each) => [each.name, { ...each, attachments: each.attachments.filter(({ name }) => allows(name)) }]),
    ),
    images: index.images,
    async find(keys) {
      const found = await index.find(keys);
      return found && new Map([...found].map(([key, planes]) => [key, planes.filter(allows)]));
    },
    piece: async (part, plane) => (allows(plane) ? index.piece(part, plane) : undefined),
  };
}

/** Makes the planes outside `allowedPlanes` look absent, as attachments too. Without it, none is hidden. */
export function onlyPlanes(store: Store, allowedPlanes?: AllowedPlanes): Store {
  if (!allowedPlanes) return store;
  const allowed = testOf(allowedPlanes);
  return {
    planes: async () => (await store.planes()).filter((plane) => allowed(plane)),
    async catalog(plane) {
      const catalog = allowed(plane) ? await store.catalog(plane) : undefined;
      return catalog && onlyAttachments(catalog, allowed);
    },
    open: (entry) => store.open(entry),
    index: async () => onlyIndexed(await indexOf(store), allowed),
    spent: store.spent,
    isScoped: true,
  };
}

/** A store for one request: `onlyPlanes`, and each catalog is read once, so that one answer never mixes commits. */
export function narrowStore(whole: Store, allowedPlanes?: AllowedPlanes): Store {
  const store = onlyPlanes(whole, allowedPlanes);
  const planes = new Map<string, Promise<string[]>>();
  const catalogs = new Map<string, Promise<Catalog | undefined>>();
  const indexes = new Map<string, Promise<StoreIndex>>();
  const opened = new Lru<Promise<Opened>>(SNAPSHOTS_HELD);
  return {
    planes: async () => [...(await remembered(planes, '', () => store.planes()))],
    catalog: (plane) => remembered(catalogs, plane, () => store.catalog(plane)),
    open: (entry) => opened.get(entry.key) ?? opened.set(entry.key, store.open(entry)),
    index: () => remembered(indexes, '', () => indexOf(store)),
    spent: store.spent,
    isScoped: store.isScoped,
  };
}

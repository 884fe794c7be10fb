// Views of a store that show a request only the planes that its token may read.
import { remembered } from '../common/collections.ts';
import type { Catalog, Opened, Store } from '../format/store.ts';

function onlyAttachments(catalog: Catalog, allowed: ReadonlySet<string>): Catalog {
  const attachments = catalog.attachments.filter(({ name }) => allowed.has(name));
  const hidden = catalog.attachments.length - attachments.length;
  return hidden ? { ...catalog, attachments, hiddenAttachments: hidden + (catalog.hiddenAttachments ?? 0) } : catalog;
}

/** Makes the planes outside `allowedPlanes` look absent, as attachments too. Without it, none is hidden. */
export function onlyPlanes(store: Store, allowedPlanes?: Iterable<string>): Store {
  if (!allowedPlanes) return store;
  const allowed = new Set(allowedPlanes);
  return {
    planes: async () => (await store.planes()).filter((plane) => allowed.has(plane)),
    async catalog(plane) {
      const catalog = allowed.has(plane) ? await store.catalog(plane) : undefined;
      return catalog && onlyAttachments(catalog, allowed);
    },
    open: (entry) => store.open(entry),
  };
}

/** A store for one request: `onlyPlanes`, and each catalog is read once, so that one answer never mixes commits. */
export function narrowStore(whole: Store, allowedPlanes?: Iterable<string>): Store {
  const store = onlyPlanes(whole, allowedPlanes);
  const planes = new Map<string, Promise<string[]>>();
  const catalogs = new Map<string, Promise<Catalog | undefined>>();
  const opened = new Map<string, Promise<Opened>>();
  return {
    planes: async () => [...(await remembered(planes, '', () => store.planes()))],
    catalog: (plane) => remembered(catalogs, plane, () => store.catalog(plane)),
    open: (entry) => remembered(opened, entry.key, () => store.open(entry)),
  };
}

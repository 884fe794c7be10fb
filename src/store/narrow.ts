// Views of a store that show a request only the planes that its token may read.
import { remembered } from '../common/collections.ts';
import type { Catalog, Opened, Store } from '../format/store.ts';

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
  };
}

/** A store for one request: `onlyPlanes`, and each catalog is read once, so that one answer never mixes commits. */
export function narrowStore(whole: Store, allowedPlanes?: AllowedPlanes): Store {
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

import type { Catalog, Opened, Store } from './store.ts';

function once<T>(memo: Map<string, T>, key: string, make: () => T): T {
  const value = memo.get(key) ?? make();
  memo.set(key, value);
  return value;
}

/**
 * A store for one request. Planes outside `allowedPlanes` look absent (none is hidden when it is left out),
 * and each catalog is read once, so that one answer never mixes commits.
 */
export function narrowStore(store: Store, allowedPlanes?: Iterable<string>): Store {
  const allowed = allowedPlanes && new Set(allowedPlanes);
  const visible = (plane: string): boolean => !allowed || allowed.has(plane);
  const catalogs = new Map<string, Promise<Catalog | undefined>>();
  const opened = new Map<string, Promise<Opened>>();
  let planes: Promise<string[]> | undefined;
  return {
    async planes() {
      planes ??= store.planes();
      return (await planes).filter(visible);
    },
    catalog: async (plane) => (visible(plane) ? once(catalogs, plane, () => store.catalog(plane)) : undefined),
    open: (entry) => once(opened, entry.key, () => store.open(entry)),
  };
}

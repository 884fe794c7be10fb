import { EdgeplaneError } from '../../common/errors.ts';
import type { Catalog, Store } from '../../format/store.ts';
import { findEntry } from '../../store/open.ts';
import type { Route } from '../request/context.ts';
import { jsonOperation } from '../request/schemas.ts';

export type PlaneSummary = {
  name: string;
  defaultRef: string | null;
  commit: string | null;
  storedAt: string | null;
  refs: { name: string; kind: string; commit: string | null }[];
  attachments: string[];
  error?: string;
};

function summary(catalog: Catalog): PlaneSummary {
  const commits = new Map(catalog.snapshots.map(({ key, commit }) => [key, commit]));
  const entry = findEntry(catalog);
  return {
    name: catalog.plane,
    defaultRef: catalog.defaultRef,
    commit: entry?.commit ?? null,
    storedAt: entry?.storedAt ?? null,
    refs: catalog.refs.map(({ name, kind, snapshot }) => ({ name, kind, commit: commits.get(snapshot) ?? null })),
    attachments: catalog.attachments.map(({ name }) => name),
  };
}

/** One damaged catalog is named, and hides no other plane. */
async function describe(store: Store, name: string): Promise<PlaneSummary[]> {
  try {
    const catalog = await store.catalog(name);
    return catalog ? [summary(catalog)] : [];
  } catch (error) {
    if (!(error instanceof EdgeplaneError && error.kind === 'damaged')) throw error;
    return [{ name, defaultRef: null, commit: null, storedAt: null, refs: [], attachments: [], error: error.message }];
  }
}

export const planes: Route = {
  sourceFree: true,
  mount: (app) =>
    app.get('/v1/planes', async (c) => {
      const { store } = c.var.scope;
      const described = await Promise.all((await store.planes()).map((name) => describe(store, name)));
      return c.json({ planes: described.flat() });
    }),
  paths: () => ({
    '/v1/planes': { get: jsonOperation('planes', 'The planes that the token may read, with their refs') },
  }),
};

import { messageOf } from '../../errors.ts';
import type { Catalog, Store } from '../../store/store.ts';
import type { Snapshot } from '../snapshot.ts';
import { query } from '../sql.ts';
import type { BuildRow, ContainerRow, OpsMeta, OpsProblem } from './schema.ts';

const CONTAINERS = `SELECT environment, workload, kind, namespace, container, image, unrendered, note, origin, tool,
  source, file, line FROM ops_containers`;

export interface Ops {
  containers: ContainerRow[];
  builds: BuildRow[];
  problems: OpsProblem[];
}

/** A row, with the commit and time of the earlier snapshot that it was listed into, if it came from one. */
export type CurrentRow = ContainerRow & { listed?: { commit: string; storedAt: string } };

export type CurrentOps = Omit<Ops, 'containers'> & { containers: CurrentRow[] };

const BUILDS = 'SELECT image, evidence, file, line FROM ops_builds';

export const opsMeta = (snapshot: Pick<Snapshot, 'meta'>): OpsMeta | undefined =>
  snapshot.meta.ops as OpsMeta | undefined;

/** All that one snapshot says about what runs, in one batch. Containers come by environment, then workload. */
export async function readOps(snapshot: Pick<Snapshot, 'meta' | 'sql'>): Promise<Ops> {
  if (!opsMeta(snapshot)) return { containers: [], builds: [], problems: [] };
  const [containers, builds, problems] = await snapshot.sql.batch([
    { sql: `${CONTAINERS} ORDER BY node` },
    { sql: BUILDS },
    { sql: 'SELECT path, reason FROM ops_problems' },
  ]);
  return { containers, builds, problems } as Ops;
}

export const readBuilds = async (snapshot: Snapshot): Promise<BuildRow[]> =>
  opsMeta(snapshot) ? query<BuildRow>(snapshot.sql, BUILDS) : [];

async function readListing(store: Store, catalog: Catalog, environment: string, key: string): Promise<CurrentRow[]> {
  const entry = catalog.snapshots.find((candidate) => candidate.key === key);
  if (!entry) throw new Error('its snapshot is no longer in the store');
  const where = "WHERE environment = ? AND origin <> 'manifest' ORDER BY node";
  const rows = await query<ContainerRow>((await store.open(entry)).sql, `${CONTAINERS} ${where}`, environment);
  return rows.map((row) => ({ ...row, listed: { commit: entry.commit, storedAt: entry.storedAt } }));
}

/**
 * `readOps`, with the latest `--ops` listing of each environment that this snapshot was not given. Manifest rows stay
 * beside listed ones, since intent and fact may differ. A listing that cannot be read is among the problems.
 */
export async function readCurrentOps(
  store: Store,
  catalog: Catalog,
  snapshot: Pick<Snapshot, 'meta' | 'sql'>,
): Promise<CurrentOps> {
  const own = opsMeta(snapshot)?.listed ?? [];
  const earlier = catalog.listings.filter((listing) => !own.includes(listing.environment));
  const [ops, listings] = await Promise.all([
    readOps(snapshot),
    Promise.allSettled(earlier.map((listing) => readListing(store, catalog, listing.environment, listing.snapshot))),
  ]);
  const unread = listings.flatMap((result, i) =>
    result.status === 'rejected'
      ? [{ path: `--ops ${earlier[i]?.environment}`, reason: messageOf(result.reason) }]
      : [],
  );
  const listed = listings.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  return { containers: [...ops.containers, ...listed], builds: ops.builds, problems: [...ops.problems, ...unread] };
}

// Reads what a snapshot's manifests run. A listing is what a cluster or a pipeline reported, given with `--ops`.

import { messageOf } from '../../common/errors.ts';
import type { BuildRow, ContainerRow, OpsMeta, OpsProblem } from '../../format/ops/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { query } from '../../format/sql.ts';
import type { Catalog, Opened, SnapshotEntry, Store } from '../../format/store.ts';

const CONTAINERS = `SELECT environment, workload, kind, namespace, container, image, unrendered, note, origin, tool,
  source, file, line FROM ops_containers`;

export interface Ops {
  containers: ContainerRow[];
  builds: BuildRow[];
  problems: OpsProblem[];
}

export type CurrentRow = ContainerRow & {
  /** For a row from `--ops`, the commit and time of the snapshot that it was listed into. */
  listed?: { commit: string; storedAt: string };
  /** For a manifest's row: the manifests did not state this image when its environment was last listed. */
  changedSinceListing?: boolean;
};

export type CurrentOps = { containers: CurrentRow[]; problems: OpsProblem[] };

const BUILDS = 'SELECT image, evidence, file, line FROM ops_builds';

export const opsMeta = (snapshot: Pick<Snapshot, 'meta'>): OpsMeta | undefined =>
  snapshot.meta.ops as OpsMeta | undefined;

/** All that one snapshot says about what runs, in one batch. Containers come by environment, then workload. */
export async function readOps(snapshot: Opened): Promise<Ops> {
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

interface Listing {
  environment: string;
  entry: SnapshotEntry;
  /** The environment's rows in that snapshot, with those of its manifests. */
  rows: ContainerRow[];
}

async function readListing(store: Store, catalog: Catalog, environment: string, key: string): Promise<Listing> {
  const entry = catalog.snapshots.find((candidate) => candidate.key === key);
  if (!entry) throw new Error('its snapshot is no longer in the store');
  const { sql } = await store.open(entry);
  const rows = await query<ContainerRow>(sql, `${CONTAINERS} WHERE environment = ? ORDER BY node`, environment);
  return { environment, entry, rows };
}

const listedInto = ({ commit, storedAt }: SnapshotEntry): CurrentRow['listed'] => ({ commit, storedAt });

const statementOf = ({ environment, namespace, workload, container, image, origin }: ContainerRow): string =>
  JSON.stringify([environment, namespace, workload, container, image, origin]);

/** Stamps a snapshot's listed rows with its time, and flags manifest rows that changed since an older listing. */
function dated(rows: readonly ContainerRow[], entry: SnapshotEntry | undefined, listings: Listing[]): CurrentRow[] {
  if (!entry) return [...rows];
  const older = listings.filter((listing) => listing.entry.storedAt <= entry.storedAt);
  const environments = new Set(older.map(({ environment }) => environment));
  const statedThen = new Set(older.flatMap((listing) => listing.rows.map(statementOf)));
  return rows.map((row) => {
    if (row.origin !== 'manifest') return { ...row, listed: listedInto(entry) };
    const changed = environments.has(row.environment) && !statedThen.has(statementOf(row));
    return changed ? { ...row, changedSinceListing: true } : row;
  });
}

/**
 * `readOps`, with the latest `--ops` listing of each environment that this snapshot was not given. Manifest rows stay
 * beside listed ones, since intent and fact may differ. A listing that cannot be read is among the problems.
 */
export async function readCurrentOps(store: Store, catalog: Catalog, snapshot: Opened): Promise<CurrentOps> {
  const own = opsMeta(snapshot)?.listed ?? [];
  const others = catalog.listings.filter((listing) => !own.includes(listing.environment));
  const [ops, listings] = await Promise.all([
    readOps(snapshot),
    Promise.allSettled(others.map((listing) => readListing(store, catalog, listing.environment, listing.snapshot))),
  ]);
  const unread = listings.flatMap((result, i) =>
    result.status === 'rejected' ? [{ path: `--ops ${others[i]?.environment}`, reason: messageOf(result.reason) }] : [],
  );
  const read = listings.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const listed = read.flatMap(({ entry, rows }) =>
    rows.filter(({ origin }) => origin !== 'manifest').map((row) => ({ ...row, listed: listedInto(entry) })),
  );
  const entry = catalog.snapshots.findLast(({ commit }) => commit === snapshot.meta.commit);
  const containers = [...dated(ops.containers, entry, read), ...listed];
  return { containers, problems: [...ops.problems, ...unread] };
}

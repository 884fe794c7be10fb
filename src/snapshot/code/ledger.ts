// Reads the ledger: the references that the linker could not bind, each with its reason.
import { codeMeta, type LedgerSiteRow, type SiteRow } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { query, queryEach, type Row, type Statement } from '../../format/sql.ts';
import { type CodeNode, readNodes, runsOf } from './nodes.ts';

/** A reference that could not be bound. */
export interface UnresolvedSite {
  owner: number;
  type: string;
  name: string;
  line: number | null;
  /** The reference as the source writes it. */
  ref: string;
  reason: string;
  /** The id of its row in `edge_properties`. */
  properties: number;
}

export type PlacedSite = { file: string | null; line: number | null; ref: string; reason: string; test: boolean };

/** The unresolved sites that use one name. */
export interface Namesakes {
  production: number;
  tests: number;
  first: PlacedSite[];
}

/** The sites in these rows of the ledger, ordered by the declaration that holds them and then by line. */
export function unresolvedSitesOf(snapshot: Snapshot, rows: readonly Row[]): UnresolvedSite[] {
  const sites = rows.flatMap((row) => {
    const { owner, name, reason } = row as { owner: number; name: string; reason: string };
    const type = codeMeta(snapshot).edgeTypes[row.type as number] as string;
    const stored = JSON.parse(row.sites as string) as SiteRow[];
    return stored.map(([line, properties, ref]) => ({ owner, type, name, line, ref: ref ?? name, reason, properties }));
  });
  return sites.sort((a, b) => a.owner - b.owner || (a.line ?? 0) - (b.line ?? 0));
}

const OF_OWNERS = 'SELECT * FROM ledger WHERE owner IN (SELECT value FROM json_each(?)) ORDER BY owner, name, seq';

export const ledgerStatement = (owner: number): Statement => ({ sql: OF_OWNERS, args: [`[${owner}]`] });

export const readUnresolvedSites = async (snapshot: Snapshot, owners: Iterable<number>): Promise<UnresolvedSite[]> =>
  unresolvedSitesOf(snapshot, (await queryEach<Row>(snapshot.sql, OF_OWNERS, runsOf(owners))).flat());

export const namesakesStatement = (name: string): Statement => ({
  sql: 'SELECT * FROM ledger_names WHERE name = ?',
  args: [name],
});

export function namesakesOf(snapshot: Snapshot, row: Row | undefined): Namesakes {
  if (!row) return { production: 0, tests: 0, first: [] };
  const first = (JSON.parse(row.first as string) as LedgerSiteRow[]).map(([file, line, ref, reason, owner]) => {
    return { file, line, ref, reason, test: owner >= codeMeta(snapshot).firstTest };
  });
  return { production: row.production as number, tests: row.tests as number, first };
}

export async function readNamesakes(snapshot: Snapshot, name: string): Promise<Namesakes> {
  const [rows] = await snapshot.sql.batch([namesakesStatement(name)]);
  return namesakesOf(snapshot, rows?.[0]);
}

/** How many unresolved sites use each name. */
export async function readNamesakeCounts({ sql }: Snapshot, names: readonly string[]): Promise<number[]> {
  const text = 'SELECT production + tests AS sites FROM ledger_names WHERE name = ?';
  return (await queryEach<{ sites: number }>(sql, text, names)).map(([row]) => row?.sites ?? 0);
}

/** A part of the unresolved sites that use a name, in the order of `Namesakes.first`. */
export async function readNamesakeSites(
  snapshot: Snapshot,
  name: string,
  offset: number,
  limit: number,
): Promise<{ site: UnresolvedSite; owner: CodeNode }[]> {
  const all = 'SELECT owner, sites FROM ledger_owners WHERE name = ? ORDER BY owner LIMIT ?';
  const owners: number[] = [];
  let [passed, skipped] = [0, 0];
  const counts = await query<{ owner: number; sites: number }>(
    snapshot.sql,
    all,
    name,
    Math.min(offset + limit, Number.MAX_SAFE_INTEGER),
  );
  for (const { owner, sites } of counts) {
    if (passed + sites <= offset) skipped += sites;
    else if (passed < offset + limit) owners.push(owner);
    passed += sites;
  }
  const one = 'SELECT * FROM ledger WHERE owner = ? AND name = ? ORDER BY seq';
  const keys = owners.map((owner) => [owner, name]);
  const [rows, nodeAt] = await Promise.all([queryEach<Row>(snapshot.sql, one, keys), readNodes(snapshot, owners)]);
  return unresolvedSitesOf(snapshot, rows.flat())
    .slice(offset - skipped, offset - skipped + limit)
    .map((site) => ({ site, owner: nodeAt(site.owner) }));
}

/** The ids of the edge properties that mark a write. A site in the ledger has only the id. */
export async function readWriteMarks({ sql }: Snapshot, sites: readonly UnresolvedSite[]): Promise<Set<number>> {
  const text = `SELECT id FROM edge_properties WHERE id = ? AND properties->>'_access' = 'write'`;
  const ids = new Set(sites.flatMap(({ type, properties }) => (type === 'REFERENCES' ? [properties] : [])));
  return new Set((await queryEach<{ id: number }>(sql, text, [...ids])).flat().map(({ id }) => id));
}

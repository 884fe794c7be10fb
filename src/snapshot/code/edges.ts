// Reads the edges of the code graph.
import { codeMeta, EdgeFlag, isDerived, type Properties, type SiteRow } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { queryEach, type Row, type Statement } from '../../format/sql.ts';
import { type Direction, runsOf } from './nodes.ts';

/** All the edges of one type from one node to another. */
export interface Link {
  src: number;
  type: string;
  dst: number;
  /** The lines of the edges in the file of `src`, each once. */
  lines: number[];
  /** Those of the lines that assign to `dst`. Only a link that was read from its target's side has them. */
  writes?: number[];
  inferred: boolean;
  pinned: boolean;
  binding: boolean;
}

const TABLES = {
  in: { table: 'edges_in', near: 'dst', far: 'src' },
  out: { table: 'edges_out', near: 'src', far: 'dst' },
} as const;

export const typeIdOf = (snapshot: Snapshot, type: string): number => codeMeta(snapshot).edgeTypes.indexOf(type);

export function linkOf(snapshot: Snapshot, row: Row): Link {
  const type = codeMeta(snapshot).edgeTypes[row.type as number] as string;
  const stored = isDerived(type) ? [] : (JSON.parse((row.lines ?? row.sites) as string) as (SiteRow | number | null)[]);
  const lines = stored.map((site) => (Array.isArray(site) ? site[0] : site));
  const has = (flag: number): boolean => ((row.flags as number) & flag) > 0;
  return {
    src: row.src as number,
    type,
    dst: row.dst as number,
    lines: lines.filter((line, i): line is number => line !== null && line !== lines[i - 1]),
    writes: row.writes ? (JSON.parse(row.writes as string) as number[]) : undefined,
    inferred: has(EdgeFlag.inferred),
    pinned: has(EdgeFlag.pinned),
    binding: has(EdgeFlag.binding),
  };
}

/** A part of one node's links of one type, in the order of their other ends. */
export interface LinkPage {
  id: number;
  direction: Direction;
  type: string;
  offset: number;
  limit: number;
  /** True keeps only the links whose other end is test code, and false only the others. */
  tests?: boolean;
  /** Leaves out calls through `super`. */
  dispatched?: boolean;
}

function pageStatement(snapshot: Snapshot, page: LinkPage): Statement {
  const { table, near, far } = TABLES[page.direction];
  const { firstTest, nodes } = codeMeta(snapshot);
  const [from, to] = [page.tests ? firstTest : 0, page.tests === false ? firstTest - 1 : nodes];
  const excluded = page.dispatched ? EdgeFlag.pinned : 0;
  return {
    sql: `SELECT * FROM ${table} WHERE ${near} = ? AND type = ? AND ${far} BETWEEN ? AND ? AND flags & ? = 0
      ORDER BY ${far} LIMIT ? OFFSET ?`,
    args: [page.id, typeIdOf(snapshot, page.type), from, to, excluded, page.limit, page.offset],
  };
}

export async function readLinkPages(snapshot: Snapshot, pages: readonly LinkPage[]): Promise<Link[][]> {
  if (pages.length === 0) return [];
  const found = await snapshot.sql.batch(pages.map((page) => pageStatement(snapshot, page)));
  return found.map((rows) => rows.map((row) => linkOf(snapshot, row)));
}

/** The links of many nodes, by node, type and other end. Without `types`, all of them, the derived ones included. */
export async function readLinks(
  snapshot: Snapshot,
  ids: Iterable<number>,
  direction: Direction,
  types?: readonly string[],
): Promise<Link[]> {
  const { table, near, far } = TABLES[direction];
  const only = types ? `AND type IN (${types.map((type) => typeIdOf(snapshot, type)).join()})` : '';
  const text = `SELECT * FROM ${table} WHERE ${near} IN (SELECT value FROM json_each(?)) ${only} ORDER BY ${near}, type, ${far}`;
  return (await queryEach<Row>(snapshot.sql, text, runsOf(ids))).flat().map((row) => linkOf(snapshot, row));
}

/** Each edge of one type that leaves these nodes, with all its properties but `_ref`. */
export async function readEdges(
  snapshot: Snapshot,
  ids: Iterable<number>,
  type: string,
): Promise<{ src: number; dst: number; properties: Properties }[]> {
  const text = `SELECT src, dst, site.value->>0 AS line, properties FROM edges_out, json_each(sites) site
    JOIN edge_properties p ON p.id = site.value->>1 WHERE src = ? AND edges_out.type = ? ORDER BY dst, site.key`;
  const keys = [...ids].map((id) => [id, typeIdOf(snapshot, type)]);
  const found = await queryEach<Row>(snapshot.sql, text, keys);
  return found.flat().map((row) => ({
    src: row.src as number,
    dst: row.dst as number,
    properties: { line: row.line as number | null, ...(JSON.parse(row.properties as string) as Properties) },
  }));
}

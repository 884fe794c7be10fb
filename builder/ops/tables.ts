import { type BuildRow, OPS_INDEXES, OPS_SCHEMA, type OpsMeta } from '../../src/format/ops/schema.ts';
import type { Database } from '../write/database/database.ts';
import type { OpsGraph } from './graph.ts';

/** All that the ops part stores. `listed` names the environments that `--ops` supplied. */
export interface OpsRows extends Pick<OpsGraph, 'nodes' | 'containers' | 'edges'> {
  builds: BuildRow[];
  problems: { path: string; reason: string }[];
  listed: string[];
}

/** Writes the snapshot's ops part, unless it would be empty. */
export async function writeOps(db: Database, rows: OpsRows): Promise<void> {
  const { nodes, containers, edges, builds, problems, listed } = rows;
  if (nodes.length + builds.length + problems.length + listed.length === 0) return;
  const insert = (table: string, some: readonly Record<string, string | number | null>[]): Promise<void> => {
    const columns = Object.keys(some[0] ?? {});
    return db.insert(
      `${table} (${columns.join()})`,
      some.map((row) => columns.map((column) => row[column] ?? null)),
    );
  };
  await db.run(OPS_SCHEMA);
  await insert('ops_containers', containers);
  await insert('ops_builds', builds);
  await insert('ops_problems', problems);
  await insert(
    'ops_nodes',
    nodes.map((node) => ({ ...node, properties: JSON.stringify(node.properties) })),
  );
  await db.insert('ops_edges', edges.values());
  await db.run(OPS_INDEXES);
  const unrendered = containers.filter((row) => row.unrendered).length;
  const counts = { nodes: nodes.length, containers: containers.length, unrendered, problems: problems.length };
  await db.setMeta('ops', { ...counts, listed } satisfies OpsMeta);
}

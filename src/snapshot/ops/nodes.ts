// Reads the graph of workloads, services and images that a snapshot's manifests describe.
import type { OpsEdgeType, OpsNode } from '../../format/ops/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Row, Statement } from '../../format/sql.ts';
import { opsMeta } from './containers.ts';

export interface OpsRelation {
  type: OpsEdgeType;
  direction: 'out' | 'in';
  node: OpsNode;
}

const toNode = ({ type: _, ...row }: Row): OpsNode =>
  ({ ...row, properties: JSON.parse(String(row.properties)) }) as OpsNode;

/** The nodes of the first tier that has any: the exact key, `file:line`, the name, then `environment/name`. */
export async function findOpsNodes(snapshot: Snapshot, name: string): Promise<OpsNode[]> {
  if (!opsMeta(snapshot)) return [];
  const where = (test: string, ...args: (string | number)[]): Statement => ({
    sql: `SELECT * FROM ops_nodes WHERE ${test} ORDER BY id`,
    args,
  });
  const [, file = '', line = '0'] = /^(.+):(\d{1,9})$/.exec(name) ?? [];
  const slash = name.lastIndexOf('/');
  const tiers = await snapshot.sql.batch([
    where('key = ?', name),
    where('file = ? AND line = ?', file, Number(line)),
    where('name = ?', name),
    where('name = ? AND environment = ?', name.slice(slash + 1), name.slice(0, Math.max(slash, 0))),
  ]);
  const nodes = (tiers.find((rows) => rows.length > 0) ?? []).map(toNode);
  // A container and a Service are mostly named after their workload, whose context shows both.
  const workloads = nodes.filter((node) => node.label === 'Workload');
  return workloads.length > 0 ? workloads : nodes;
}

export async function opsRelations(snapshot: Snapshot, node: OpsNode): Promise<OpsRelation[]> {
  const along = (near: string, far: string): Statement => ({
    sql: `SELECT e.type, n.* FROM ops_edges e JOIN ops_nodes n ON n.id = e.${far} WHERE e.${near} = ? ORDER BY e.type, e.${far}`,
    args: [node.id],
  });
  const sides = await snapshot.sql.batch([along('source', 'target'), along('target', 'source')]);
  return sides.flatMap((rows, side) =>
    rows.map(
      (row): OpsRelation => ({ type: row.type as OpsEdgeType, direction: side ? 'in' : 'out', node: toNode(row) }),
    ),
  );
}

import { compareText } from '../../common/collections.ts';
import { codeMeta, isDerived, type Properties, type SiteRow } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { query, type Row } from '../../format/sql.ts';
import { typeIdOf } from './edges.ts';
import { type CodeNode, detailsOf, NODE_COLUMNS, nodeOf } from './nodes.ts';

export interface ExportedNode {
  key: string;
  label: string;
  extraLabels: string[];
  properties: Properties;
}

export interface ExportedEdge {
  src: string;
  dst: string;
  type: string;
  properties: Properties;
}

export interface ExportedCall {
  file: string;
  line: number;
  name: string;
  targetFile: string;
  targetLine: number;
}

const IDS_PER_PAGE = 2_000;

/** Every row of a table whose key starts with a node's id. */
async function* scan(snapshot: Snapshot, select: string, column: string): AsyncGenerator<Row[]> {
  for (let first = 1; first <= codeMeta(snapshot).nodes; first += IDS_PER_PAGE) {
    yield await query<Row>(snapshot.sql, `${select} WHERE ${column} BETWEEN ? AND ?`, first, first + IDS_PER_PAGE - 1);
  }
}

/** The whole code graph. It scans every table, so it is for a local snapshot and never for the Worker. */
export class GraphReader {
  private constructor(
    private readonly snapshot: Snapshot,
    private readonly nodes: ReadonlyMap<number, CodeNode & ExportedNode>,
    private readonly shared: ReadonlyMap<number, Properties>,
  ) {}

  static async open(snapshot: Snapshot): Promise<GraphReader> {
    const nodes = new Map<number, CodeNode & ExportedNode>();
    const select = `SELECT ${NODE_COLUMNS}, extra_labels, properties, '[]' AS degrees FROM nodes JOIN details USING (id)`;
    for await (const rows of scan(snapshot, select, 'id')) {
      for (const row of rows) {
        const node = nodeOf(row);
        const { extraLabels, properties } = detailsOf(snapshot, node, row);
        nodes.set(node.id, { ...node, extraLabels, properties });
      }
    }
    const rows = await query<Row>(snapshot.sql, 'SELECT id, properties FROM edge_properties');
    const shared = new Map<number, Properties>(
      rows.map((row) => [row.id as number, JSON.parse(row.properties as string)]),
    );
    return new GraphReader(snapshot, nodes, shared);
  }

  /** Nodes, then edges, then the unresolved references: each one's node before the first edge to it. */
  async *records(): AsyncGenerator<(ExportedNode | ExportedEdge)[]> {
    yield Array.from(this.nodes.values(), ({ key, label, extraLabels, properties }) => ({
      key,
      label,
      extraLabels,
      properties,
    }));
    for await (const rows of scan(this.snapshot, 'SELECT * FROM edges_out', 'src')) {
      yield rows.flatMap((row) => this.edgesOf(row, this.node(row.src), this.node(row.dst)));
    }
    const seen = new Set<string>();
    for await (const rows of scan(this.snapshot, 'SELECT * FROM ledger', 'owner')) {
      yield rows.flatMap((row) => {
        const standIn = this.standInOf(row);
        const edges = this.edgesOf(row, this.node(row.owner), { key: standIn.key, name: row.name as string });
        return seen.size < seen.add(standIn.key).size ? [standIn, ...edges] : edges;
      });
    }
  }

  /** Each call site that is bound to a declaration, by file and line. */
  async calls(): Promise<ExportedCall[]> {
    const calls: ExportedCall[] = [];
    const type = typeIdOf(this.snapshot, 'CALLS');
    const select = `SELECT * FROM (SELECT * FROM edges_out WHERE type = ${type})`;
    for await (const rows of scan(this.snapshot, select, 'src')) {
      for (const row of rows) {
        const [{ file }, target] = [this.node(row.src), this.node(row.dst)];
        if (file === null || target.file === null || target.external) continue;
        for (const [line, shared] of JSON.parse(row.sites as string) as SiteRow[]) {
          const targetLine = this.shared.get(shared)?._target_line ?? target.properties._name_line ?? target.line;
          if (line === null || typeof targetLine !== 'number') continue;
          calls.push({ file, line, name: target.name, targetFile: target.file, targetLine });
        }
      }
    }
    return calls.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  }

  private node(id: unknown): CodeNode & ExportedNode {
    return this.nodes.get(id as number) as CodeNode & ExportedNode;
  }

  private standInOf(row: Row): ExportedNode {
    if (row.stand_in) return JSON.parse(row.stand_in as string) as ExportedNode;
    const { file } = this.node(row.owner);
    const properties = { name: row.name as string, file, _reason: row.reason as string };
    return { key: `?::${file}::${row.name}`, label: 'UnresolvedRef', extraLabels: [], properties };
  }

  private edgesOf(row: Row, source: CodeNode, target: { key: string; name: string }): ExportedEdge[] {
    const type = codeMeta(this.snapshot).edgeTypes[row.type as number] as string;
    if (isDerived(type)) return [];
    return (JSON.parse(row.sites as string) as SiteRow[]).map(([line, shared, ref = target.name]) => ({
      src: source.key,
      dst: target.key,
      type,
      properties: { line: line ?? undefined, _ref: ref ?? undefined, ...this.shared.get(shared) },
    }));
  }
}

import { COMMITS_PER_GRAPH_PAGE, CUT, type GitMeta, type GraphPage } from '../../format/git/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Sql } from '../../format/sql.ts';
import { type Layout, layoutOf } from './layout.ts';

/** A snapshot's history, for the length of one request. */
export interface History {
  snapshot: Snapshot;
  meta: GitMeta;
  layout: Layout;
  graph: Graph;
}

/** A snapshot's history, or undefined for a folder that is no repository. */
export function historyOf(snapshot: Snapshot): History | undefined {
  const meta = snapshot.meta.git as GitMeta | null | undefined;
  if (!meta) return undefined;
  const layout = layoutOf(snapshot.meta);
  return { snapshot, meta, layout, graph: new Graph(snapshot.sql, layout, meta.commits) };
}

/** Parents and times of commits, read from the newest as far back as a walk needs. */
export class Graph {
  private readonly parentLists: number[][] = [];
  private readonly times: number[] = [];
  private loading: Promise<void> = Promise.resolve();

  constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    readonly size: number,
  ) {}

  has(id: number): boolean {
    return id < this.times.length;
  }

  /** Makes every commit up to `id` readable. */
  load(id = this.size - 1): Promise<void> {
    this.loading = this.loading.then(() => (this.has(Math.min(id, this.size - 1)) ? undefined : this.read(id)));
    return this.loading;
  }

  parents(id: number): readonly number[] {
    return this.parentLists[id] ?? [];
  }

  /** The committer's time, in seconds. */
  time(id: number): number {
    return this.times[id] ?? 0;
  }

  /** Reads up to four times as many commits as are loaded, so that a walk to the root takes a few round trips. */
  private async read(id: number): Promise<void> {
    const { graphPageOf, chainsTimes } = this.layout;
    const oldest = Math.min(this.size - 1, Math.max(id, this.times.length * 4, COMMITS_PER_GRAPH_PAGE - 1));
    const [first, last] = [graphPageOf(this.times.length), graphPageOf(oldest)];
    const pages = Array.from({ length: Math.abs(last - first) + 1 }, (_, i) => first + i * Math.sign(last - first));
    const rows = await queryEach<{ data: Uint8Array }>(this.sql, 'SELECT data FROM git_graph WHERE page = ?', pages);
    for (const { data } of rows.flat()) {
      let time = chainsTimes ? this.time(this.times.length - 1) : 0;
      for (const [elapsed = 0, ...distances] of inflateJson<GraphPage>(data)) {
        const self = this.times.length;
        time += elapsed;
        this.times.push(time);
        this.parentLists.push(distances.map((distance) => (distance ? self + distance : CUT)));
      }
    }
  }
}

import { COMMITS_PER_GRAPH_PAGE, CUT, type GitMeta, type GraphPage } from '../../format/git/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Sql } from '../../format/sql.ts';

/** A snapshot's history, for the length of one request. */
export interface History {
  snapshot: Snapshot;
  meta: GitMeta;
  graph: Graph;
}

/** A snapshot's history, or undefined for a folder that is no repository. */
export function historyOf(snapshot: Snapshot): History | undefined {
  const meta = snapshot.meta.git as GitMeta | null | undefined;
  return meta ? { snapshot, meta, graph: new Graph(snapshot.sql, meta.commits) } : undefined;
}

/** Parents and times of commits, read from the newest as far back as a walk needs. */
export class Graph {
  private readonly parentLists: number[][] = [];
  private readonly times: number[] = [];
  private loading: Promise<void> = Promise.resolve();

  constructor(
    private readonly sql: Sql,
    readonly size: number,
  ) {}

  has(id: number): boolean {
    return id < this.times.length;
  }

  /** Makes every commit up to `id` readable. */
  load(id = this.size - 1): Promise<void> {
    this.loading = this.loading.then(() => (this.has(id) ? undefined : this.read(id)));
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
    const first = this.times.length / COMMITS_PER_GRAPH_PAGE;
    const last = Math.floor(Math.min(this.size - 1, Math.max(id, this.times.length * 4)) / COMMITS_PER_GRAPH_PAGE);
    const pages = Array.from({ length: last - first + 1 }, (_, i) => [first + i]);
    const rows = await queryEach<{ data: Uint8Array }>(this.sql, 'SELECT data FROM git_graph WHERE page = ?', pages);
    for (const { data } of rows.flat()) {
      for (const [elapsed = 0, ...distances] of inflateJson<GraphPage>(data)) {
        const self = this.times.length;
        this.times.push(this.time(self - 1) + elapsed);
        this.parentLists.push(distances.map((distance) => (distance ? self + distance : CUT)));
      }
    }
  }
}

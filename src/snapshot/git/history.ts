import type { GitMeta } from '../../format/git/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { Graph } from './graph.ts';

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

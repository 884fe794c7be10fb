// Questions of ancestry that publish and prune put to the history inside a snapshot, since they may have no clone.

import type { Snapshot } from '../../src/format/snapshot.ts';
import { query } from '../../src/format/sql.ts';
import type { SnapshotEntry, Store } from '../../src/format/store.ts';
import { contain } from '../../src/query/history/ancestry.ts';
import { commitsByPrefix } from '../../src/snapshot/git/commits.ts';
import { historyOf } from '../../src/snapshot/git/history.ts';
import type { NamedCommit } from '../git/refs.ts';

export async function openEntry(store: Store, plane: string, entry: SnapshotEntry): Promise<Snapshot> {
  return { plane, ref: entry.commit, commit: entry.commit, ...(await store.open(entry)) };
}

/** For `.catch`: a damaged snapshot tells nothing, and storage that fails is an error. */
export function unlessDamaged(error: { kind?: string }): undefined {
  if (error.kind === 'damaged') return undefined;
  throw error;
}

/** The commits with these shas or prefixes that a snapshot's history records, on any branch. */
export async function recorded(snapshot: Snapshot, shas: readonly string[]): Promise<string[]> {
  const history = historyOf(snapshot);
  return history ? (await commitsByPrefix(history, shas)).flat().map(({ sha }) => sha) : [];
}

/** Whether a snapshot's history shows that its commit is `ancestor`, or comes after it. */
export async function descendsFrom(snapshot: Snapshot, ancestor: string): Promise<boolean> {
  const history = historyOf(snapshot);
  if (!history) return false;
  const [own, other] = (await commitsByPrefix(history, [snapshot.commit, ancestor])).map(([commit]) => commit);
  return Boolean(own && other && (await contain(history, [own], other))[0]);
}

/** The branches and tags that a snapshot's history records. */
export async function recordedRefs(snapshot: Snapshot): Promise<NamedCommit[]> {
  if (!historyOf(snapshot)) return [];
  const text = 'SELECT name, kind, sha FROM git_refs JOIN git_commits ON id = commit_id';
  return query<Pick<NamedCommit, keyof NamedCommit>>(snapshot.sql, text);
}

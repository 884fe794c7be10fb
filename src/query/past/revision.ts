import type { Catalog } from '../../format/store.ts';
import { type Commit, commitById } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { runningCommit } from '../deployed/running.ts';
import { compare, type Located, lineageOf } from '../history/lineage.ts';
import { PlaneHistories } from '../history/plane-histories.ts';
import { isUnresolved, shortSha, type Unresolved } from '../history/revisions.ts';
import type { Scope } from '../scope/verb.ts';

type Plane = Scope & { catalog: Catalog };

/** A revision as any verb takes it, with all that the store knows beyond the snapshot. */
export function locateRevision(asked: Plane, history: History, revision: string): Promise<Located | Unresolved> {
  const { store, catalog } = asked;
  return new PlaneHistories(store, catalog, history).resolve(revision, (target) =>
    runningCommit(asked, catalog, target),
  );
}

export const nothingShared = (a: string, b: string): Unresolved => ({
  reason: 'beyond-shallow',
  message: `No snapshot holds both ${shortSha(a)} and ${shortSha(b)}, or a commit that they share. Fetch all history (\`fetch-depth: 0\`) and digest again.`,
});

/** The merge base of a revision and HEAD. With none, the revision's own commit serves, if this history holds it. */
export async function mergeBaseOf(
  asked: Plane,
  history: History,
  revision: string,
): Promise<{ base: Commit; shared: boolean } | Unresolved> {
  const found = await locateRevision(asked, history, revision);
  if (isUnresolved(found)) return found;
  const { shared } = await compare(history, await lineageOf(found, history), history.meta.head);
  if (shared !== undefined) return { base: await commitById(history, shared), shared: true };
  if (found.history === history) return { base: found.commit, shared: false };
  return nothingShared(found.commit.sha, history.snapshot.commit);
}

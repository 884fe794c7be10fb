import { runningCommit } from '../../deployed/running.ts';
import { resolveRevision, type Unresolved } from '../../history/revisions.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import type { Asked } from '../verb.ts';

/** A revision as any verb takes it, with all that the store knows beyond the snapshot. */
export function revisionOf(asked: Asked, history: History, revision: string): Promise<Commit | Unresolved> {
  const { catalog } = asked;
  const deployed = (target: string): Promise<string | Unresolved> => runningCommit(asked, catalog, target);
  return resolveRevision(history, revision, { tags: catalog.tags, deployed });
}

import { resolveRevision, type Unresolved } from '../../history/revisions.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import type { Asked } from '../verb.ts';

/** A revision as any verb takes it, with all that the store knows beyond the snapshot. */
export function revisionOf({ catalog }: Asked, history: History, revision: string): Promise<Commit | Unresolved> {
  return resolveRevision(history, revision, { tags: catalog.tags });
}

import { runningCommit } from '../deployed/running.ts';
import { EdgeplaneError } from '../errors.ts';
import { NO_HISTORY } from '../history/limits.ts';
import { isUnresolved, resolveRevision, shortSha } from '../history/revisions.ts';
import { historyOf } from '../snapshot/git/history.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { findEntry, openSnapshot } from '../store/open.ts';
import type { Catalog } from '../store/store.ts';
import type { Scope } from './verb.ts';

async function openDeployed(scope: Scope, catalog: Catalog, ref: string): Promise<Snapshot> {
  const history = historyOf(await openSnapshot(scope.store, catalog));
  if (!history) throw new EdgeplaneError('not-found', NO_HISTORY);
  const found = await resolveRevision(history, ref, { deployed: (target) => runningCommit(scope, catalog, target) });
  if (isUnresolved(found)) throw new EdgeplaneError('not-found', found.message);
  if (findEntry(catalog, found.sha)) return { ...(await openSnapshot(scope.store, catalog, found.sha)), ref };
  const commit = shortSha(found.sha);
  const cure = `\`recall --at ${ref}\` reads its code without one; \`edgeplane digest --rev ${commit}\` makes one.`;
  throw new EdgeplaneError('not-found', `${ref} runs commit ${commit}, which has no snapshot. ${cure}`);
}

/** Opens the snapshot that a verb's `ref` names. */
export function openRef(scope: Scope, catalog: Catalog, ref?: string): Promise<Snapshot> {
  return ref?.startsWith('deployed:') ? openDeployed(scope, catalog, ref) : openSnapshot(scope.store, catalog, ref);
}

import { EdgeplaneError } from '../../common/errors.ts';
import { NO_HISTORY } from '../../format/git/limits.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog } from '../../format/store.ts';
import { historyOf } from '../../snapshot/git/history.ts';
import { findEntry, openSnapshot } from '../../store/open.ts';
import { isUnresolved, shortSha } from '../history/revisions.ts';
import { locateRevision } from '../past/revision.ts';
import type { Scope } from '../scope/verb.ts';

async function openDeployed(scope: Scope, catalog: Catalog, ref: string): Promise<Snapshot> {
  const history = historyOf(await openSnapshot(scope.store, catalog));
  if (!history) throw new EdgeplaneError('not-found', NO_HISTORY);
  const found = await locateRevision({ ...scope, catalog }, history, ref);
  if (isUnresolved(found)) throw new EdgeplaneError('not-found', found.message);
  const { sha } = found.commit;
  if (findEntry(catalog, sha)) return { ...(await openSnapshot(scope.store, catalog, sha)), ref };
  const commit = shortSha(sha);
  const cure = `\`recall --at ${ref}\` reads its code without one; \`edgeplane digest --rev ${commit}\` makes one.`;
  throw new EdgeplaneError('not-found', `${ref} runs commit ${commit}, which has no snapshot. ${cure}`);
}

/** Opens the snapshot that a verb's `ref` names. */
export function openRef(scope: Scope, catalog: Catalog, ref?: string): Promise<Snapshot> {
  return ref?.startsWith('deployed:') ? openDeployed(scope, catalog, ref) : openSnapshot(scope.store, catalog, ref);
}

// Resolves the revision `deployed:<workload>` to the commit that the workload runs.

import { groupBy } from '../../common/collections.ts';
import { firstFew } from '../../common/counted.ts';
import type { Catalog } from '../../format/store.ts';
import { openSnapshot } from '../../store/open.ts';
import { unreadNotes, withOwn } from '../across/peers.ts';
import { shortSha, type Unresolved } from '../history/revisions.ts';
import type { Scope } from '../scope/verb.ts';
import { type DeployedRow, readDeployments } from './rows.ts';
import { ofWorkload, targetOf, workloadPathOf } from './select.ts';

const MAX_NAMED = 12;

const notDeployed = (message: string): Unresolved => ({ reason: 'not-deployed', message });

const shortList = (names: readonly string[]): string => firstFew([...new Set(names)], MAX_NAMED);

/** The rows that pass the first test that any row passes, or all rows if every test fails. */
const preferring = (rows: DeployedRow[], ...tests: ((row: DeployedRow) => boolean)[]): DeployedRow[] =>
  tests.map((test) => rows.filter(test)).find(({ length }) => length) ?? rows;

/** Prefers a cluster's rows, then non-init containers, then one named as the workload or built from this plane. */
function mainContainers(rows: DeployedRow[], isOurs: (row: DeployedRow) => boolean): DeployedRow[] {
  const best = preferring(
    rows,
    ({ origin }) => origin === 'cluster',
    ({ origin }) => origin === 'rendering',
  );
  const lasting = preferring(best, ({ note }) => !note?.includes('init container'));
  const chosen = preferring(lasting, ({ container, workload }) => container === workload, isOurs);
  // A listing does not outrank a manifest that has changed the image since.
  const overtaken = new Set(chosen.filter(({ outdated }) => outdated).map(({ container }) => container));
  return [...chosen, ...rows.filter(({ origin, container }) => origin === 'manifest' && overtaken.has(container))];
}

const stateOf = ({ commit, commitPlane, image, provenance }: DeployedRow): string =>
  commit ? `${shortSha(commit)} of ${commitPlane}` : `${image || 'an image'}, ${provenance}`;

const dateSuffix = ({ listedAt, outdated, changedAt }: DeployedRow): string =>
  outdated ? `, listed ${listedAt ?? 'earlier'}` : changedAt ? `, in a manifest changed ${changedAt}` : '';

/** The commit of this plane that a workload runs, by the manifests of the default ref, whichever ref is being asked. */
export async function runningCommit(scope: Scope, catalog: Catalog, target: string): Promise<string | Unresolved> {
  const group = await withOwn({ ...scope, catalog, snapshot: await openSnapshot(scope.store, catalog) });
  const { rows, holders } = await readDeployments(group);
  const refuse = (message: string): Unresolved => notDeployed([message, ...unreadNotes(group)].join(' '));
  const named = ofWorkload(rows, target);
  if (named.length === 0) {
    const known = rows.length
      ? `The workloads: ${shortList(rows.map(workloadPathOf))}.`
      : 'No manifest here runs anything.';
    return refuse(`deployed:${target} names no workload. ${known}`);
  }
  const isOurs = ({ commit }: DeployedRow): boolean => !!holders.get(commit ?? '')?.planes.includes(catalog.plane);
  const chosen = [...groupBy(named, workloadPathOf).values()].flatMap((same) => mainContainers(same, isOurs));
  const [first] = chosen as [DeployedRow];
  if (chosen.every((row) => row.commit === first.commit) && first.commit) {
    if (isOurs(first)) return first.commit;
    return refuse(`deployed:${target} runs ${stateOf(first)}, which is another repository: ask that plane.`);
  }
  const choices = chosen.map((row) => `deployed:${targetOf(row, chosen)} (${stateOf(row)}${dateSuffix(row)})`);
  const fault = chosen.some(({ commit }) => commit) ? 'names no one commit. Choose among' : 'is tied to no commit';
  const why = chosen.some(({ outdated }) => outdated)
    ? ' A manifest changed the image after the listing was taken.'
    : '';
  return refuse(`deployed:${target} ${fault}: ${shortList(choices)}.${why}`);
}

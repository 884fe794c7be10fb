// The answer of `recall --vs` for a folder or the whole tree: the symbols and files that differ.
import type { Finding } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import { changesBetween } from '../../query/history/changes.ts';
import { compare, type Distance, type Located, lineageOf } from '../../query/history/lineage.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { type Listed, listedChanges, type SymbolLists } from '../../query/past/changes.ts';
import { type CommitData, commitData } from '../../query/past/findings.ts';
import type { Page } from '../../query/past/page.ts';
import { changeFilter, inputsOf } from '../../query/releases/unshipped.ts';
import { type Commit, commitsById } from '../../snapshot/git/commits.ts';
import { type Recall, sameIn } from './request.ts';

/** How many of the commits between the two revisions are listed. */
const NEWEST_COMMITS = 100;

export type SideData = SymbolLists & { commits: CommitData[] };
/**
 * `own` has the changes of a `vs` that is off the way to the revision. `changing` counts those of the commits ahead that
 * change the service that was asked for, and is null where the history cannot tell.
 */
export type ChangesData = SideData & Distance & { own?: SideData; changing?: number | null };

const pathsOf = ({ service }: Recall, under: string): string[] => (service ? inputsOf(service) : [under]);

/** The newest commits that `to` contains and `from` lacks, and the distance of `from`. */
async function commitsSince(
  recall: Recall,
  from: Located,
  to: Located,
): Promise<Distance & { commits: Commit[]; changing: number | null }> {
  const { behind, ahead, missing } = await compare(to.history, await lineageOf(from, to.history), to.commit.id);
  const { service, asked } = recall;
  const own = service && (await changeFilter(to.history, [service]))(service, missing);
  const shown = (own ?? missing).slice(0, asked.format === 'json' ? NEWEST_COMMITS : 0);
  const changing = own && behind !== null ? own.length : null;
  return { behind, ahead, changing, commits: await commitsById(to.history, shown) };
}

/** What a hotfix, or any `vs` that has left the way to `at`, changed since the merge base. */
async function ownChanges(
  recall: Recall,
  fork: Located,
  base: Commit,
  page: Page,
  under: string,
): Promise<Listed<{ own?: SideData }>> {
  const { history, commit } = fork;
  const from = await sameIn(history, base);
  const name = shortSha(commit.sha);
  if (!from) {
    const note = `The snapshot that holds ${name} does not reach back to the merge base, so its own changes are not listed.`;
    return { summary: 'not known', longest: 0, data: {}, sections: [], notes: [note] };
  }
  const [changes, { commits }] = await Promise.all([
    changesBetween(history, from, commit, pathsOf(recall, under)),
    commitsSince(recall, { history, commit: from }, fork),
  ]);
  const own = listedChanges(changes, page, under, ` on ${name} itself`);
  return {
    ...own,
    data: { own: { commits: commits.map(commitData), ...own.data } },
    notes: [...own.notes, 'A change that both sides made, as by a cherry-pick, is listed for both.'],
  };
}

/** The symbols and files that differ, on the way from `from` to the revision. */
export async function listChanges(recall: Recall, from: Commit, under: string): Promise<Finding<ChangesData>> {
  const { history, at, fork, service } = recall;
  const page = recall.page();
  const [changes, { behind: gained, ahead: lost, commits, changing }, own] = await Promise.all([
    changesBetween(history, from, at, pathsOf(recall, under)),
    commitsSince(recall, fork ?? { history, commit: from }, { history, commit: at }),
    fork && ownChanges(recall, fork, from, page, under),
  ]);
  const main = listedChanges(changes, page, under);
  const ahead = `${gained === null ? 'an unknown number of commits' : counted(gained, 'commit')} ahead`;
  const narrowed = service ? ` (${changing ?? 'an unknown number'} in ${oneLine(service.name)})` : '';
  const behind = lost === 0 ? '' : `, ${lost ?? 'an unknown number'} behind`;
  return {
    status: 'ok',
    data: {
      kind: 'changes',
      ahead: gained,
      behind: lost,
      ...(service && { changing }),
      commits: commits.map(commitData),
      ...main.data,
      ...own?.data,
      cursor: page.next(Math.max(main.longest, own?.longest ?? 0)),
    },
    sections: [
      { items: [`${ahead}${narrowed}${behind}; ${fork ? 'since the merge base, ' : ''}${main.summary}`] },
      ...main.sections,
      ...(own ? [{ items: [`set apart, the own changes of vs: ${own.summary}`] }, ...own.sections] : []),
    ],
    notes: [...new Set([...main.notes, ...(own?.notes ?? [])])],
  };
}

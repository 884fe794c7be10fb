import type { Finding, Section } from '../../answer/answer.ts';
import { newestAncestors } from '../../query/history/ancestry.ts';
import { type Distance, distanceOf } from '../../query/history/lineage.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { commitData, commitRow } from '../../query/past/findings.ts';
import type { Page } from '../../query/past/page.ts';
import {
  commitById,
  commitsById,
  newestRebases,
  newestRefs,
  type Rebase,
  type Ref,
} from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';

const plainName = ({ name, kind }: Ref): string => (kind === 'remote' ? name.replace(/^origin\//, '') : name);

/** `origin/x` is left out where the local `x` is the same commit. */
function distinct(local: readonly Ref[], remote: readonly Ref[]): Ref[] {
  const tips = new Map(local.map(({ name, commit }) => [name, commit.id]));
  return [...local, ...remote.filter((ref) => tips.get(plainName(ref)) !== ref.commit.id)].sort(
    (a, b) => a.commit.id - b.commit.id,
  );
}

type Measured = Ref & Distance;

/** Measures refs one at a time, since each walk of a shallow history holds marks for all of it. */
async function measured(history: History, refs: readonly Ref[]): Promise<Measured[]> {
  const all: Measured[] = [];
  for (const ref of refs) all.push({ ...ref, ...(await distanceOf(history, { history, commit: ref.commit })) });
  return all;
}

function branchRow({ meta }: History, ref: Measured): string {
  const isDefault = ref.commit.id === meta.defaultTip && plainName(ref) === meta.defaultBranch;
  const distance = `${ref.ahead ?? 'unknown'} ahead, ${ref.behind ?? 'unknown'} behind`;
  return `${ref.name}  ${commitRow(ref.commit)}  [${isDefault ? 'default' : distance}]`;
}

const rebaseRow = ({ branch, at, before, after, onto }: Rebase): string =>
  `${branch}  ${at}  ${before ? `${shortSha(before)} → ` : ''}${shortSha(after)}  onto ${shortSha(onto)}`;

/** HEAD, branches, tags, rebases and the newest commits. */
export async function overview(history: History, page: Page): Promise<Finding> {
  const { meta } = history;
  const [head, local, remote, tags, rebases, ids] = await Promise.all([
    commitById(history, meta.head),
    newestRefs(history, 'branch', page.end),
    newestRefs(history, 'remote', page.end),
    newestRefs(history, 'tag', page.end),
    newestRebases(history, page.end),
    newestAncestors(history, meta.head, page.end),
  ]);
  const commits = await commitsById(history, page.of(ids));
  const branches = await measured(history, page.of(distinct(local, remote)));
  const list = (title: string, rows: string[], total: number): Section[] =>
    total > page.start ? [page.section(`${title} (${total})`, rows, total)] : [];
  const refData = ({ name, commit, ahead, behind }: Measured) => ({ name, ...commitData(commit), ahead, behind });
  const branchRows = branches.map((ref) => branchRow(history, ref));
  const tagRows = page.of(tags).map(({ name, commit }) => `${name}  ${commitRow(commit)}`);
  const totals = { commits: meta.headCommits, branches: meta.branches, tags: meta.tags, rebases: meta.rebases };
  return {
    status: 'ok',
    data: {
      head: commitData(head),
      defaultBranch: meta.defaultBranch,
      branches: branches.map(refData),
      tags: (await measured(history, page.of(tags))).map(refData),
      rebases: page.of(rebases),
      commits: commits.map((commit) => ({ ...commitData(commit), changedFiles: commit.changed })),
      totals,
      cursor: page.next(Math.max(...Object.values(totals))),
    },
    sections: [
      { items: [`HEAD  ${commitRow(head)}`] },
      ...list('branches', branchRows, meta.branches),
      ...list('tags', tagRows, meta.tags),
      ...list('rebases', page.of(rebases).map(rebaseRow), meta.rebases),
      ...list('commits', commits.map(commitRow), meta.headCommits),
    ],
    notes: meta.rebases
      ? []
      : ['Rebases show only in the reflog of the clone that made them, and this clone’s has none.'],
  };
}

// The answer of `recall --vs` for a folder or the whole tree: the symbols and files that differ.
import type { Finding } from '../../answer/answer.ts';
import { recordOf } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { type ChangedFile, type ChangedSymbol, type Changes, changesBetween } from '../../query/history/changes.ts';
import { compare, type Distance, type Located, lineageOf } from '../../query/history/lineage.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { type CommitData, commitData, declarationRow, exactName } from '../../query/past/findings.ts';
import type { Page } from '../../query/past/page.ts';
import { type Commit, commitsById } from '../../snapshot/git/commits.ts';
import { type Recall, sameIn } from './request.ts';

/** How many of the commits between the two revisions are listed. */
const NEWEST_COMMITS = 100;
const KINDS = ['added', 'removed', 'changed', 'moved'] as const;

const symbolRow = (symbol: ChangedSymbol): string =>
  declarationRow(symbol.key ?? symbol.local, symbol.file, symbol) + (symbol.from ? `  [from ${symbol.from}]` : '');

const fileRow = ({ change, path, from }: ChangedFile): string => `${change}  ${from ? `${from} → ` : ''}${path}`;

export type ChangeKind = (typeof KINDS)[number];

/** The symbols that one side of a comparison changed, by kind of change. */
type SymbolLists = Record<ChangeKind, Omit<ChangedSymbol, 'change'>[]> & {
  totals: Record<ChangeKind | 'files', number>;
};
export type SideData = SymbolLists & { commits: CommitData[] };
/** `own` has the changes of a `vs` that is off the way to the revision. */
export type ChangesData = SideData & Distance & { own?: SideData };

type Listed<Data> = Omit<Finding<Data>, 'status'> & { summary: string; longest: number };

/** One page of the changes of one side. `whose` follows each list's title. */
function listed(
  { files, symbols, uncompared, notes }: Changes,
  page: Page,
  under: string,
  whose = '',
): Listed<SymbolLists> {
  const lists = recordOf(KINDS, (kind) => symbols.filter(({ change, membersOnly }) => change === kind && !membersOnly));
  const symbolData = ({ change: _, ...symbol }: ChangedSymbol) => ({ name: exactName(symbol), ...symbol });
  const totals = { ...recordOf(KINDS, (kind) => lists[kind].length), files: files.length };
  const tally = KINDS.map((kind) => `${totals[kind]} ${kind}`).join(', ');
  const where = under ? ` under ${under}` : '';
  const section = (title: string, rows: string[]) =>
    rows.length > page.start ? [page.section(`${title}${whose} (${rows.length})`, page.of(rows), rows.length)] : [];
  return {
    summary: files.length
      ? `${counted(files.length, 'file')} changed${where}; symbols${uncompared.length ? ', at least' : ''}: ${tally}`
      : `no file differs${where}`,
    longest: Math.max(...Object.values(totals)),
    data: {
      ...recordOf(KINDS, (kind) => page.of(lists[kind]).map(symbolData)),
      files: page.of(files).map(({ path, change, from }) => ({ path, change, from })),
      totals,
    },
    sections: [
      ...KINDS.flatMap((kind) => section(kind, lists[kind].map(symbolRow))),
      ...section('files', files.map(fileRow)),
    ],
    notes,
  };
}

/** The newest commits that `to` contains and `from` lacks, and the distance of `from`. */
async function commitsSince(recall: Recall, from: Located, to: Located): Promise<Distance & { commits: Commit[] }> {
  const { behind, ahead, missing } = await compare(to.history, await lineageOf(from, to.history), to.commit.id);
  const shown = missing.slice(0, recall.asked.format === 'json' ? NEWEST_COMMITS : 0);
  return { behind, ahead, commits: await commitsById(to.history, shown) };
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
    changesBetween(history, from, commit, under),
    commitsSince(recall, { history, commit: from }, fork),
  ]);
  const own = listed(changes, page, under, ` on ${name} itself`);
  return {
    ...own,
    data: { own: { commits: commits.map(commitData), ...own.data } },
    notes: [...own.notes, 'A change that both sides made, as by a cherry-pick, is listed for both.'],
  };
}

/** The symbols and files that differ, on the way from `from` to the revision. */
export async function listChanges(recall: Recall, from: Commit, under: string): Promise<Finding<ChangesData>> {
  const { history, at, fork } = recall;
  const page = recall.page();
  const [changes, { behind: gained, ahead: lost, commits }, own] = await Promise.all([
    changesBetween(history, from, at, under),
    commitsSince(recall, fork ?? { history, commit: from }, { history, commit: at }),
    fork && ownChanges(recall, fork, from, page, under),
  ]);
  const main = listed(changes, page, under);
  const ahead = `${gained === null ? 'an unknown number of commits' : counted(gained, 'commit')} ahead`;
  const behind = lost === 0 ? '' : `, ${lost ?? 'an unknown number'} behind`;
  return {
    status: 'ok',
    data: {
      kind: 'changes',
      ahead: gained,
      behind: lost,
      commits: commits.map(commitData),
      ...main.data,
      ...own?.data,
      cursor: page.next(Math.max(main.longest, own?.longest ?? 0)),
    },
    sections: [
      { items: [`${ahead}${behind}; ${fork ? 'since the merge base, ' : ''}${main.summary}`] },
      ...main.sections,
      ...(own ? [{ items: [`set apart, the own changes of vs: ${own.summary}`] }, ...own.sections] : []),
    ],
    notes: [...new Set([...main.notes, ...(own?.notes ?? [])])],
  };
}

import type { Finding } from '../../answer/answer.ts';
import { counted } from '../../answer/rows.ts';
import { commitsBetween } from '../../history/ancestry.ts';
import { type ChangedFile, type ChangedSymbol, changesBetween } from '../../history/changes.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import { commitData, declarationRow, exactName } from '../history/words.ts';
import type { Recall } from './request.ts';

/** Of those that `ahead` counts. */
const NEWEST_COMMITS = 100;
const KINDS = ['added', 'removed', 'changed', 'moved'] as const;

const symbolRow = (symbol: ChangedSymbol): string =>
  declarationRow(symbol.key ?? symbol.local, symbol.file, symbol) + (symbol.from ? `  [from ${symbol.from}]` : '');

const fileRow = ({ change, path, from }: ChangedFile): string => `${change}  ${from ? `${from} → ` : ''}${path}`;

/** The symbols and files that differ, on the way from `vs` to the revision. */
export async function listChanges(recall: Recall, vs: Commit, under: string): Promise<Finding> {
  const { history, at } = recall;
  const [{ files, symbols, uncompared, notes }, gained, lost] = await Promise.all([
    changesBetween(history, vs, at, under),
    commitsBetween(history, vs, at, recall.asked.format === 'json' ? NEWEST_COMMITS : 0),
    commitsBetween(history, at, vs, 0),
  ]);
  const page = recall.page();
  const lists = KINDS.map((kind) => ({
    kind,
    list: symbols.filter(({ change, membersOnly }) => change === kind && !membersOnly),
  }));
  const symbolData = ({ change: _, ...symbol }: ChangedSymbol) => ({ name: exactName(symbol), ...symbol });
  const totals = { ...Object.fromEntries(lists.map(({ kind, list }) => [kind, list.length])), files: files.length };
  const distance = `${counted(gained.total, 'commit')} ahead${lost.total ? `, ${lost.total} behind` : ''}`;
  const tally = lists.map(({ kind, list }) => `${list.length} ${kind}`).join(', ');
  const where = under ? ` under ${under}` : '';
  const summary = files.length
    ? `${counted(files.length, 'file')} changed${where}; symbols${uncompared.length ? ', at least' : ''}: ${tally}`
    : `no file differs${where}`;
  const section = (title: string, rows: string[]) =>
    rows.length > page.start ? [page.section(`${title} (${rows.length})`, page.of(rows), rows.length)] : [];
  return {
    status: 'ok',
    data: {
      kind: 'changes',
      ahead: gained.total,
      behind: lost.total,
      commits: gained.commits.map(commitData),
      ...Object.fromEntries(lists.map(({ kind, list }) => [kind, page.of(list).map(symbolData)])),
      files: page.of(files).map(({ path, change, from }) => ({ path, change, from })),
      totals,
      cursor: page.next(Math.max(...Object.values(totals))),
    },
    sections: [
      { items: [`${distance}; ${summary}`] },
      ...lists.flatMap(({ kind, list }) => section(kind, list.map(symbolRow))),
      ...section('files', files.map(fileRow)),
    ],
    notes,
  };
}

// Lays out the symbols and files that differ between two commits.
import type { Finding } from '../../answer/answer.ts';
import { recordOf } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import type { ChangedFile, ChangedSymbol, Changes } from '../history/changes.ts';
import { declarationRow, exactName } from './findings.ts';
import type { Page } from './page.ts';

const KINDS = ['added', 'removed', 'changed', 'moved'] as const;

const symbolRow = (symbol: ChangedSymbol): string =>
  declarationRow(symbol.key ?? symbol.local, symbol.file, symbol) + (symbol.from ? `  [from ${symbol.from}]` : '');

const fileRow = ({ change, path, from }: ChangedFile): string => `${change}  ${from ? `${from} → ` : ''}${path}`;

export type ChangeKind = (typeof KINDS)[number];

/** The symbols that one side of a comparison changed, by kind of change. */
export type SymbolLists = Record<ChangeKind, Omit<ChangedSymbol, 'change'>[]> & {
  files: Pick<ChangedFile, 'path' | 'change' | 'from'>[];
  totals: Record<ChangeKind | 'files', number>;
};

export type Listed<Data> = Omit<Finding<Data>, 'status'> & { summary: string; longest: number };

/** One page of the changes of one side. `whose` follows each list's title. */
export function listedChanges(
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

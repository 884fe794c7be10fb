import type { Finding } from '../../answer/answer.ts';
import { numbered, oneLine, symbolJson, symbolRow } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import { callAgain } from '../../query/scope/cursor.ts';
import type { Asked } from '../../query/scope/verb.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { type LineRange, readLines } from '../../snapshot/code/text.ts';

const NOT_TEXT: Record<string, string> = {
  binary: 'is binary',
  huge: 'is too large to be stored',
  withheld: 'is withheld as secret-bearing',
  symlink: 'is a symbolic link, which is not followed',
  submodule: 'is a submodule',
  lfs: 'is a Git LFS pointer',
  missing: 'is missing from the object store',
};

export const nothing = (reason: string, data: Finding['data'] = {}): Finding => ({
  status: 'not-found',
  data: { ...data, reason },
  sections: [{ items: [oneLine(reason)] }],
  notes: [],
});

export type SnippetData = { path: string; start: number; totalLines: number; lines: string[]; next: string | null };

export interface Wanted extends LineRange {
  /** The most lines to show. */
  most: number;
  symbol?: CodeNode;
}

export async function sourceOf(asked: Asked, { file, from, to: end, most, symbol }: Wanted): Promise<Finding> {
  const { path, kind, reason, lines: totalLines } = file;
  if (kind !== 'text')
    return nothing(`${path} ${NOT_TEXT[kind] ?? kind}${reason ? ` (${reason})` : ''}`, { path, kind });
  if (from > Math.max(totalLines, 1))
    return nothing(`${path} has only ${counted(totalLines, 'line')}`, { path, totalLines });
  const to = Math.min(end, totalLines);
  const [lines = []] = await readLines(asked.snapshot, [{ file, from, to: Math.min(to, from + most - 1) }]);
  const rest = (shown: number): string => `${path}:${from + shown}-${to}`;
  const total = to - from + 1;
  const heading = totalLines
    ? `${oneLine(path)}:${from}-${to} of ${counted(totalLines, 'line')}`
    : `${oneLine(path)} is empty`;
  return {
    status: 'ok',
    data: {
      symbol: symbol ? symbolJson(symbol) : null,
      path,
      start: from,
      end: from + lines.length - 1,
      totalLines,
      lines,
      next: lines.length < total ? rest(lines.length) : null,
    } satisfies Finding<SnippetData>['data'],
    sections: [
      { items: [symbol ? symbolRow(symbol) : heading] },
      { items: numbered(lines, from), total, more: (shown) => callAgain(asked, 'snippet', [rest(shown)]) },
    ],
    notes: [
      ...(file.redacted ? ['Secret values in this file were withheld and replaced.'] : []),
      ...(file.encoding ? [`This file was converted from ${file.encoding}.`] : []),
    ],
  };
}

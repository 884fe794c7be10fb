// Makes a unified diff of two texts.
import { diffArrays } from 'diff';

/** Lines with their endings, and the number of the first. */
export interface Excerpt {
  lines: readonly string[];
  first: number;
}

export interface LineDiff {
  /** The lines of a unified diff's hunks. */
  lines: string[];
  added: number;
  removed: number;
  /** Too many lines differ to find the shortest edit, so the part between the first and last is replaced whole. */
  coarse: boolean;
}

/** The most edits that are searched for. The work grows with the square of their number. */
const MAX_EDITS = 1_500;
const CONTEXT = 3;

type Edit = readonly [sign: ' ' | '-' | '+', line: string];

const signed = (sign: Edit[0], lines: readonly string[]): Edit[] => lines.map((line) => [sign, line]);

function editsOf(before: readonly string[], after: readonly string[]): { edits: Edit[]; coarse: boolean } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old, fresh] = [before, after].map((side) => side.slice(head, side.length - tail)) as [string[], string[]];
  const both = old.length > 0 && fresh.length > 0;
  const parts = both ? diffArrays(old, fresh, { maxEditLength: MAX_EDITS }) : undefined;
  const middle = parts?.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value)) ?? [
    ...signed('-', old),
    ...signed('+', fresh),
  ];
  const edits = [...signed(' ', before.slice(0, head)), ...middle, ...signed(' ', before.slice(before.length - tail))];
  return { edits, coarse: both && !parts };
}

/** The ranges of `edits` to show: each change with its context. */
function hunksOf(edits: readonly Edit[]): [start: number, end: number][] {
  const hunks: [number, number][] = [];
  for (const [at, [sign]] of edits.entries()) {
    if (sign === ' ') continue;
    const last = hunks.at(-1);
    if (last && at - CONTEXT <= last[1]) last[1] = at + 1 + CONTEXT;
    else hunks.push([Math.max(0, at - CONTEXT), at + 1 + CONTEXT]);
  }
  return hunks;
}

const without = (sign: Edit[0], edits: readonly Edit[]): number => edits.filter(([one]) => one !== sign).length;
const rangeOf = (first: number, count: number): string => `${count ? first : first - 1},${count}`;

const shown = ([sign, line]: Edit): string[] =>
  line.endsWith('\n') ? [sign + line.slice(0, -1)] : [sign + line, '\\ No newline at end of file'];

export function diffLines(before: Excerpt, after: Excerpt): LineDiff {
  const { edits, coarse } = editsOf(before.lines, after.lines);
  let [done, oldLine, newLine] = [0, before.first, after.first];
  const lines = hunksOf(edits).flatMap(([start, end]) => {
    const hunk = edits.slice(start, end);
    const [oldCount, newCount] = [without('+', hunk), without('-', hunk)];
    const header = `@@ -${rangeOf(oldLine + start - done, oldCount)} +${rangeOf(newLine + start - done, newCount)} @@`;
    [oldLine, newLine, done] = [oldLine + start - done + oldCount, newLine + start - done + newCount, end];
    return [header, ...hunk.flatMap(shown)];
  });
  return { lines, added: edits.length - without('+', edits), removed: edits.length - without('-', edits), coarse };
}

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

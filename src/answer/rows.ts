// The pieces that verbs build the lines of a text answer from.

import { firstFew } from '../common/counted.ts';
import type { Section } from './answer.ts';

/** What a symbol's row shows. */
export interface Shown {
  key: string;
  label: string;
  file: string | null;
  line: number | null;
  endLine?: number | null;
  test?: boolean;
  external?: boolean;
}

export type SymbolJson = Required<Shown>;

const PRINTABLE = /^[ -~]*$/;

/** Names and paths are users' text, and must not break "one fact a line". */
export const oneLine = (text: string): string =>
  PRINTABLE.test(text)
    ? text
    : text.replace(/[\p{Cc}\u2028\u2029]/gu, (char) => (char === '\t' ? char : char === '\n' ? '\\n' : '\uFFFD'));

export function placeOf({ file, line, endLine }: Pick<Shown, 'file' | 'line' | 'endLine'>): string {
  if (file === null || line === null) return oneLine(file ?? '');
  return `${oneLine(file)}:${line}${endLine ? `-${endLine}` : ''}`;
}

/** A symbol as one line: `key  Label  file:line-end`. */
export function symbolRow(symbol: Shown): string {
  const label = symbol.external ? 'External' : symbol.label;
  return [oneLine(symbol.key), oneLine(label), placeOf(symbol), symbol.test && '[test]'].filter(Boolean).join('  ');
}

export function symbolJson(symbol: Shown): SymbolJson {
  const { key, label, file, line, endLine = null, test = false, external = false } = symbol;
  return { key, label, file, line, endLine, test, external };
}

/** A total, with production code and tests counted apart where there are tests. */
export const tally = (production: number, tests: number): string =>
  tests ? `${production + tests}: ${production} production, ${tests} in tests` : String(production);

const LINES_NAMED = 12;

export const atLines = (lines: readonly number[]): string =>
  lines.length ? `at ${lines.length > 1 ? 'lines' : 'line'} ${firstFew(lines, LINES_NAMED)}` : '';

/** Source lines with their numbers, as `snippet` prints them. */
export const numbered = (lines: readonly string[], first: number): string[] =>
  lines.map((line, i) => `${first + i}\t${oneLine(line)}`);

/** A section with a title, or none if there are no items. */
export const titled = (title: string, items: readonly string[]): Section[] => (items.length ? [{ title, items }] : []);

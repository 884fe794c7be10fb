// Checks that a SCIP index describes this commit. An index names no commit and may be older, so each occurrence is
// looked for in the commit's text. If the index has `save` at line 3, columns 6 to 10, and that now cuts a word in two,
// the file is stale and none of its occurrences is used.
import { posix } from 'node:path';
import { groupBy } from '../../src/common/collections.ts';
import { REDACTED } from '../secrets/spans.ts';
import type { Tree } from '../source/tree.ts';
import type { Occurrence, ScipDocument, ScipIndex } from './decode.ts';
import { type GlobalSymbol, parseSymbol } from './symbols.ts';

/** An occurrence, at its offset in the commit's text. */
export interface PlacedOccurrence {
  at: number;
  line: number;
  written: string;
  /** A local symbol's id has its file in it. */
  id: string;
  symbol?: GlobalSymbol;
  isDefinition: boolean;
}

export interface IndexFit {
  name: string;
  /** The occurrences in each file that is as it was indexed, by its path in the tree. */
  fitting: Map<string, PlacedOccurrence[]>;
  /** Files of the commit that are not what was indexed, with the symbols that the index has them define. */
  stale: Map<string, PlacedOccurrence[]>;
  absent: string[];
}

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const WITHIN_WORD = /^[\p{ID_Continue}$]{2}$/u;
/** What source writes for a module or a type without naming it. */
const UNNAMED_REFERENCE = /^(?:[Ss]elf|super|this|crate|cls|default|constructor|__\w+__)$/;

/** The folder of the tree that holds the most of the index's paths. In a tie, the one that the index's root ends in. */
function rootOf({ documents, root }: ScipIndex, tree: Tree): string {
  const byName = groupBy(tree.paths, (path) => posix.basename(path));
  const votes = new Map<string, number>([['', 0.25]]);
  for (const { path } of documents) {
    for (const held of byName.get(posix.basename(path)) ?? []) {
      const folder = `/${held}`.endsWith(`/${path}`) ? held.slice(0, -path.length) : undefined;
      const named = folder && `${root.replace(/\/$/, '')}/`.endsWith(`/${folder}`) ? 0.5 : 0;
      if (folder !== undefined) votes.set(folder, (votes.get(folder) ?? named) + 1);
    }
  }
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function columnOf(line: string, column: number, encoding: number): number {
  if (encoding === 2 || /^[\0-\x7f]*$/.test(line)) return column;
  return encoding === 1
    ? Buffer.from(line).subarray(0, column).toString().length
    : [...line].slice(0, column).join('').length;
}

/** An occurrence's columns in a line. Undefined if they lie past its end or cut a word, so that the text has changed. */
function place(
  line: string | undefined,
  { start, end }: Occurrence,
  encodings: readonly number[],
  name?: string,
): [number, number] | undefined {
  if (line === undefined) return undefined;
  const cuts = (at: number): boolean => at > line.length || (at > 0 && WITHIN_WORD.test(line.slice(at - 1, at + 1)));
  const spans = encodings.map((encoding): [number, number] => [
    columnOf(line, start, encoding),
    columnOf(line, end, encoding),
  ]);
  return spans.find((span) => line.slice(...span) === name) ?? spans.find((span) => !span.some(cuts));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** Whether a symbol's occurrences in one file contradict its name. An alias may spell a use otherwise, but no definition. */
function isMisnamed(own: readonly PlacedOccurrence[]): boolean {
  const symbol = own[0]?.symbol;
  const spelled = own.filter(({ written }) => !UNNAMED_REFERENCE.test(written) && wordsOf(written).length > 0);
  if (symbol?.kind === 'module' && spelled.length) {
    const known = new Set(wordsOf(`${symbol.package} ${symbol.names.join(' ')}`));
    return !spelled.some(({ written }) => known.has(wordsOf(written.replace(/\.[cm]?jsx?\W*$/, '')).at(-1) ?? ''));
  }
  const name = symbol?.names.at(-1) ?? '';
  if (symbol?.kind !== 'member' || !IDENTIFIER.test(name)) return false;
  return spelled.some(
    ({ written, isDefinition }) => isDefinition && !wordsOf(name).every((word) => wordsOf(written).includes(word)),
  );
}

/** A line that may give a symbol another name. A name alone on its line is an item of an import that spans several. */
const ALIASING =
  /\b(?:import|export|as|use|using|require|typealias|typedef|define)\b|^\s*[\w$]+(?:\s*:\s*[\w$]+)?,\s*$/;

/**
 * The lines on which a use is spelt neither as its symbol is named nor as the file has renamed it. An edit that moves
 * nothing shows in no other way, and it may have changed what the other names on its line mean.
 */
function editedLines(placed: readonly PlacedOccurrence[], lines: readonly string[]): Set<number> {
  const spelling = ({ id, written }: PlacedOccurrence): string => `${id} ${written}`;
  const known = new Set(placed.filter((one) => one.isDefinition || ALIASING.test(lines[one.line] ?? '')).map(spelling));
  const defined = new Set(placed.filter(({ isDefinition }) => isDefinition).map(({ id }) => id));
  const aliases = new Set(lines.flatMap((line) => line.match(/(?<=\bas\s)[\w$]+/g) ?? []));
  const isEdited = (one: PlacedOccurrence): boolean => {
    const { symbol, written, id } = one;
    if (
      !IDENTIFIER.test(written) ||
      UNNAMED_REFERENCE.test(written) ||
      known.has(spelling(one)) ||
      aliases.has(written)
    )
      return false;
    if (!symbol) return defined.has(id);
    const name = symbol.names.at(-1) ?? '';
    const isPlain = symbol.kind === 'member' && IDENTIFIER.test(name) && !UNNAMED_REFERENCE.test(name);
    return isPlain && name.length === written.length && !symbol.names.includes(written);
  };
  return new Set(placed.filter(isEdited).map(({ line }) => line));
}

function fitDocument(
  document: ScipDocument,
  path: string,
  text: string,
  symbolOf: (id: string) => GlobalSymbol | undefined,
): { placed: PlacedOccurrence[]; fits: boolean } {
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) as number) + line.length + 1);
  const encodings = document.encoding ? [document.encoding] : [2, 1, 3];
  let lost = 0;
  // A replaced secret moves whatever follows it on its line.
  const replacedAt = (line: number): number => (lines[line] ?? '').indexOf(REDACTED);
  const unmoved = document.occurrences.filter(({ line, end }) => replacedAt(line) < 0 || end <= replacedAt(line));
  const placed = unmoved.map((occurrence): PlacedOccurrence => {
    const symbol = symbolOf(occurrence.symbol);
    const line = lines[occurrence.line];
    const span = place(line, occurrence, encodings, symbol?.names.at(-1));
    const written = span ? (line?.slice(...span) ?? '') : '';
    if (symbol?.kind === 'member' && !/\S/.test(written) && occurrence.end > occurrence.start) lost++;
    const id = symbol ? occurrence.symbol : `${occurrence.symbol} ${path}`;
    return {
      at: (starts[occurrence.line] ?? 0) + (span?.[0] ?? 0),
      line: occurrence.line,
      written,
      id,
      symbol,
      isDefinition: occurrence.isDefinition,
    };
  });
  const plain = (each: string): string =>
    each
      .replace(/^\uFEFF|\r/g, '')
      .split('\n')
      .map((line, i) => (replacedAt(i) < 0 ? line : line.slice(0, replacedAt(i))))
      .join('\n');
  if (document.text !== undefined) return { placed, fits: plain(document.text) === plain(text) };
  const edited = editedLines(placed, lines);
  return {
    placed: placed.filter(({ line, isDefinition }) => isDefinition || !edited.has(line)),
    fits: lost === 0 && ![...groupBy(placed, ({ id }) => id).values()].some(isMisnamed),
  };
}

/** Sorts an index's files into those that fit the commit's text, those that are stale and those that it lacks. */
export function fitIndex(index: ScipIndex, tree: Tree): IndexFit {
  const fit: IndexFit = { name: index.name, fitting: new Map(), stale: new Map(), absent: [] };
  const root = rootOf(index, tree);
  const symbols = new Map<string, GlobalSymbol | undefined>();
  const symbolOf = (id: string): GlobalSymbol | undefined => {
    if (!symbols.has(id)) symbols.set(id, parseSymbol(id));
    return symbols.get(id);
  };
  for (const [path, parts] of groupBy(index.documents, (document) => posix.join(root, document.path))) {
    const text = tree.text(path);
    if (text === undefined) {
      fit.absent.push(path);
      continue;
    }
    const whole = { ...(parts[0] as ScipDocument), occurrences: parts.flatMap(({ occurrences }) => occurrences) };
    const { placed, fits } = fitDocument(whole, path, text, symbolOf);
    (fits ? fit.fitting : fit.stale).set(path, placed);
  }
  return fit;
}

// Reads the text of the uses that an answer shows, and lays them out.
import { oneLine } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { clipped } from '../../query/text/hits.ts';
import { wordMatcher } from '../../query/text/match.ts';
import { innermostAt, nodesOfFiles, readFiles } from '../../snapshot/code/files.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { readPlaces } from '../../snapshot/code/text.ts';
import type { Evidence, Use } from './places.ts';

export type UseRow = {
  file: string;
  line: number;
  text: string;
  /** The key of the declaration around the line. */
  symbol: string | null;
  test: boolean;
  kind: string;
  evidence: Evidence;
  inferred: boolean;
  through: NonNullable<Use['through']> | null;
};

/** How many characters of one line are shown. */
const WIDTH = { text: 200, json: 2_000 };

export async function rowsOf(
  snapshot: Snapshot,
  uses: readonly Use[],
  names: readonly string[],
  format: 'text' | 'json',
): Promise<UseRow[]> {
  const paths = [...new Set(uses.map(({ file }) => file))];
  const files = new Map((await readFiles(snapshot, paths)).map((file) => [file?.path, file]));
  // Only the JSON answer names the declaration around a line that no edge starts from.
  const unheld = [...groupBy(format === 'json' ? uses.filter(({ holder }) => !holder) : [], ({ file }) => file)];
  const [texts, declared] = await Promise.all([
    readPlaces(snapshot, uses, files),
    nodesOfFiles(
      snapshot,
      unheld.map(([path]) => ({ nodes: files.get(path)?.nodes ?? [] })),
    ),
  ]);
  const nodes = new Map<string, CodeNode[]>(unheld.map(([path], i) => [path, declared[i] ?? []]));
  const matchers = names.map(wordMatcher);
  return uses.map(({ file, line, kind, evidence, inferred = false, through = null, ...use }, i) => {
    const holder = use.holder ?? innermostAt(nodes.get(file) ?? [], line);
    const whole = format === 'json' ? (texts[i] ?? '') : (texts[i] ?? '').trim();
    const text = clipped(whole, WIDTH[format], () => Math.max(...matchers.map((each) => each.indexIn(whole))));
    const symbol = holder && holder.label !== 'Package' ? holder.key : null;
    return { file, line, text, symbol, test: holder?.test ?? false, kind, evidence, inferred, through };
  });
}

/** A line's own text shows a use of one of these kinds, so its row needs no mark. */
const PLAIN = new Set(['call', 'read', 'reference', 'type', 'import', 'annotation', 'extends', 'mention']);

/** Rows as grep prints them, but a row in the same file as the one before it starts at its line number. */
export function useItems(rows: readonly UseRow[]): string[] {
  return rows.map(({ file, line, text, kind, inferred, through }, i) => {
    const marks = [!PLAIN.has(kind) && kind, through?.kind === 'dispatch' && 'via base', inferred && 'inferred'];
    const marked = marks.filter(Boolean).join(', ');
    return oneLine(`${rows[i - 1]?.file === file ? '' : file}:${line}: ${text}${marked && `  [${marked}]`}`);
  });
}

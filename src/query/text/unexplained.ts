// What `context`, `impact` and `affected` say of the lines that name a symbol where the graph has no edge.
import type { Section } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { sum } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { displayed, type Piece, readChunks, splitLines } from '../../snapshot/code/text.ts';
import { isIndexed, readUnexplained } from '../../snapshot/code/unexplained.ts';
import { clipped } from './hits.ts';
import { wordMatcher } from './match.ts';

const FIRST_LINES = 3;
const WIDTH = 160;
const MAX_NAMES = 2_000;

/** `key` is the symbol whose name the line holds. */
export type UnexplainedLine = { key: string; file: string; line: number; text: string };

export type UnexplainedJson = {
  /** Null where the lines were not counted: `uses` then searches for them. A line counts once for each name on it. */
  total: number | null;
  /** Some names were not counted. */
  atLeast: boolean;
  first: UnexplainedLine[];
};

/** The table does not know a stand-in's name, unless a declaration happens to share it. */
export const isCounted = (snapshot: Snapshot, { name, external }: CodeNode): boolean =>
  !external && isIndexed(snapshot, name);

/** Counts the unexplained lines of these symbols' names. The first few are those of the rarest names, which say most. */
export async function unexplainedOf(snapshot: Snapshot, nodes: readonly CodeNode[]): Promise<UnexplainedJson> {
  const counted = nodes.filter((node) => isCounted(snapshot, node));
  const keys = new Map(counted.map(({ name, key }) => [name, key]));
  const found = await readUnexplained(snapshot, [...keys.keys()].slice(0, MAX_NAMES));
  const shown = found
    .sort((a, b) => a.total - b.total)
    .flatMap(({ name, first }) => first.slice(0, FIRST_LINES).map((posting) => ({ name, posting })))
    .slice(0, FIRST_LINES);
  const chunks = await readChunks(
    snapshot,
    shown.map(({ posting: [chunk] }) => chunk),
  );
  const first = shown.map(({ name, posting: [, piece, line] }, i) => {
    const { path, firstLine, text } = (chunks[i] as () => Piece[])()[piece] as Piece;
    const whole = displayed(splitLines(text)[line - firstLine] ?? '').trim();
    return {
      key: keys.get(name) as string,
      file: path,
      line,
      text: clipped(whole, WIDTH, () => wordMatcher(name).indexIn(whole)),
    };
  });
  const total = sum(found.map((each) => each.total));
  const atLeast = counted.length < nodes.length || keys.size > MAX_NAMES;
  return { total: atLeast && !total ? null : total, atLeast, first };
}

/** `more` is the call of `uses` that lists them all. */
export function unexplainedSection({ total, atLeast, first }: UnexplainedJson, what: string, more: string): Section[] {
  if (total === null) return [{ items: [`lines that only hold ${what} were not counted; ask: ${more}`] }];
  const items = first.map(({ file, line, text }) => oneLine(`${file}:${line}: ${text}`));
  return total
    ? [
        {
          title: `unexplained lines that hold ${what} (${atLeast ? 'at least ' : ''}${total})`,
          items,
          total,
          more: () => more,
        },
      ]
    : [];
}

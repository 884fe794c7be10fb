// What `context`, `impact` and `affected` say of the lines that name a symbol where the graph has no edge.
import type { Section } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { sum } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readNamesakeCounts } from '../../snapshot/code/ledger.ts';
import { type CodeNode, nodesAt } from '../../snapshot/code/nodes.ts';
import { displayed, type Piece, readChunks, splitLines } from '../../snapshot/code/text.ts';
import { isIndexed, readUnexplained } from '../../snapshot/code/unexplained.ts';
import type { Radius } from '../walk/radius.ts';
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

/** Constructors, Python's special methods and a file's top-level lines run where their name is not written. */
const runsUnnamed = ({ label, name }: CodeNode): boolean =>
  label === 'Constructor' || label === 'Module' || /^__\w+__$/.test(name);

/** Whether every line that names one of these symbols has an edge, so that no use that names them is missed. */
export async function areAccountedFor(snapshot: Snapshot, nodes: readonly CodeNode[]): Promise<boolean> {
  if (nodes.some((node) => runsUnnamed(node) || !isCounted(snapshot, node))) return false;
  const names = [...new Set(nodes.map(({ name }) => name))];
  const [lines, sites] = await Promise.all([readUnexplained(snapshot, names), readNamesakeCounts(snapshot, names)]);
  return lines.every(({ total }) => total === 0) && sum(sites) === 0;
}

/** A larger radius is seldom whole, and checking costs two reads for each name. */
const MAX_CHECKED = 100;

/** Whether a walk missed nothing: it came to its end, and each symbol on the way is accounted for. */
export async function isWhole(snapshot: Snapshot, seeds: readonly number[], radius: Radius): Promise<boolean> {
  const ids = [...seeds, ...radius.reached.map(({ src }) => src)];
  if (radius.endedBy !== 'exhaustion' || ids.length > MAX_CHECKED || ids.some((id) => id < 0)) return false;
  // A file that the walk reached is imported by its path, which is no name to look for.
  const nodes = (await nodesAt(snapshot, ids)).filter(({ label }, i) => i < seeds.length || label !== 'Module');
  return areAccountedFor(snapshot, nodes);
}

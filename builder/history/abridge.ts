// Speeds up parsing a file's past versions. If a version shares functions a to e with one that is parsed already, and
// changes only f, the parser is given a, e and f. When a and e parse as before, b, c and d are copied from the known
// outline with their lines shifted. Otherwise the caller parses the whole text.
import { compareText, groupBy } from '../../src/common/collections.ts';
import { indexedName, type Span, withoutSuffix } from '../../src/format/git/declarations.ts';
import type { Delta } from '../../src/format/git/delta.ts';

/** A version whose outline is known. Its spans are sorted by `inOrder`. */
export interface Known {
  text: string;
  spans: readonly Span[];
}

/** A text without most of what it shares with a known version, which is far quicker to parse. */
export interface Abridged {
  text: string;
  /** The whole text's outline from the abridged one's. Undefined where the cuts may have changed what it means. */
  restore(spans: readonly Span[]): Span[] | undefined;
}

/** Lines of the known version that the new one repeats, `shift` lines further on. */
interface Shared {
  first: number;
  last: number;
  shift: number;
}

/** The text between two declarations, which is left out. Those two stay, and must parse as they did before. */
interface Cut {
  above: Span;
  below: Span;
  /** The declarations in the text that is left out. */
  held: Span[];
}

interface Branch {
  span: Span;
  children: Branch[];
  /** What it declares depends on other declarations, so the parser must see it. */
  pinned: boolean;
}

/** If a smaller share of the text is cut, a second parse after a failed check would cost more than the cuts save. */
const MIN_SAVING = 0.25;

export const inOrder = (spans: readonly Span[]): Span[] =>
  spans.toSorted((a, b) => a.line - b.line || b.endLine - a.endLine || compareText(a.local, b.local));

const ownerOf = ({ local }: Span): string => withoutSuffix(local).replace(/\.?[^.]*$/, '');
const shifted = (span: Span, by: number): Span => ({ ...span, line: span.line + by, endLine: span.endLine + by });
const identity = ({ local, label, line, endLine }: Span): string => `${local} ${label} ${line} ${endLine}`;

/** Nests declarations by their lines. Overloads are pinned, and so is a method that declares its class's fields. */
function forestOf(spans: readonly Span[]): Branch[] {
  const namesakes = groupBy(spans, ({ local }) => withoutSuffix(local));
  const roots: Branch[] = [];
  const open: Branch[] = [];
  for (const span of spans) {
    while ((open.at(-1)?.span.endLine ?? Infinity) < span.endLine) open.pop();
    const outer = open.at(-1);
    const branch = { span, children: [], pinned: false };
    (outer?.children ?? roots).push(branch);
    open.push(branch);
    const stray = outer && !withoutSuffix(span.local).startsWith(`${withoutSuffix(outer.span.local)}.`);
    if (stray || namesakes.get(withoutSuffix(span.local))?.length !== 1) for (const each of open) each.pinned = true;
  }
  return roots;
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** The number of the line that holds an offset. */
function lineAt(starts: readonly number[], offset: number): number {
  let low = 0;
  for (let high = starts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sharedLines(delta: Delta, known: readonly number[], fresh: readonly number[]): Shared[] {
  let at = 0;
  return delta.flatMap((part) => {
    const start = at;
    at += typeof part === 'string' ? part.length : part[1];
    if (typeof part === 'string') return [];
    const line = lineAt(known, part[0]);
    return [{ first: line + 1, last: lineAt(known, part[0] + part[1]) - 1, shift: lineAt(fresh, start) - line }];
  });
}

const spansIn = ({ span, children }: Branch): Span[] => [span, ...children.flatMap(spansIn)];

/** Cuts between siblings of one owner and one indentation. */
function cutsIn(siblings: readonly Branch[], shared: Shared, placeOf: (span: Span) => string): Cut[] {
  const { first, last, shift } = shared;
  const near = siblings.filter(({ span }) => span.endLine >= first && span.line <= last);
  const follows = (a?: Branch, b?: Branch): boolean =>
    !!a &&
    !!b &&
    a.span.line >= first &&
    b.span.endLine <= last &&
    a.span.endLine < b.span.line &&
    placeOf(a.span) === placeOf(b.span);
  const cuts: Cut[] = [];
  let above: Branch | undefined;
  let held: Span[] = [];
  for (const [i, branch] of near.entries()) {
    if (!branch.pinned && follows(near[i - 1], branch) && follows(branch, near[i + 1])) {
      held.push(...spansIn(branch).map((span) => shifted(span, shift)));
      continue;
    }
    if (above && held.length)
      cuts.push({ above: shifted(above.span, shift), below: shifted(branch.span, shift), held });
    cuts.push(...cutsIn(branch.children, shared, placeOf));
    [above, held] = [branch, []];
  }
  return cuts;
}

function restore(known: Known, cuts: readonly Cut[], omitted: string, parsed: readonly Span[]): Span[] | undefined {
  const lineOf = (abridged: number): number =>
    cuts.reduce(
      (line, { above, below }) => (line > above.endLine ? line + below.line - above.endLine - 1 : line),
      abridged,
    );
  const found = parsed.map((span) => ({ ...span, line: lineOf(span.line), endLine: lineOf(span.endLine) }));
  const seen = new Set(found.map(identity));
  if (!cuts.every(({ above, below }) => seen.has(identity(above)) && seen.has(identity(below)))) return undefined;
  const all = [...found, ...cuts.flatMap(({ held }) => held)];
  const names = new Set(found.map(({ local }) => withoutSuffix(local)));
  for (const { local } of all.slice(found.length)) {
    if (names.has(withoutSuffix(local))) return undefined;
    names.add(withoutSuffix(local));
  }
  // A field that lost its first assignment is declared by its next, which may have been cut.
  const lost = known.spans.filter(({ local }) => !names.has(withoutSuffix(local)));
  const cutText = lost.length ? omitted.toLowerCase() : '';
  return lost.some(({ local }) => cutText.includes(indexedName(local))) ? undefined : all;
}

/** `delta` leads from the known text to `text`. Undefined where too little can be cut. */
export function abridge(known: Known, text: string, delta: Delta): Abridged | undefined {
  const [knownStarts, starts] = [lineStarts(known.text), lineStarts(text)];
  const indentation = /[ \t]*/y;
  const placeOf = (span: Span): string => {
    indentation.lastIndex = knownStarts[span.line - 1] ?? 0;
    return `${indentation.exec(known.text)?.[0]}${ownerOf(span)}`;
  };
  const forest = forestOf(known.spans);
  const cuts = sharedLines(delta, knownStarts, starts)
    .filter(({ first, last }) => last - first > 1)
    .flatMap((shared) => cutsIn(forest, shared, placeOf));
  let [kept, omitted, at] = ['', '', 0];
  for (const { above, below } of cuts) {
    const [start, end] = [starts[above.endLine], starts[below.line - 1]] as [number, number];
    kept += text.slice(at, start);
    omitted += text.slice(start, end);
    at = end;
  }
  if (omitted.length <= text.length * MIN_SAVING) return undefined;
  return { text: kept + text.slice(at), restore: (parsed) => restore(known, cuts, omitted, parsed) };
}

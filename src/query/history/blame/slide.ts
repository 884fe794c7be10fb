// A block of changed lines can slide where the line beside it equals the one at its far end. Both of these add `b`:
//
//       a() {          a() {
//     + }              }
//     + b() {        + b() {
//       }            + }
//
// Git puts such a block opposite a change of the other text if it can, and otherwise where indentation and empty lines
// suggest that a unit of code begins. The weights are those of its `diff.indentHeuristic`.
import type { LineIds } from './edits.ts';

const MAX_BLANKS = 20;
const MAX_INDENT = 200;
const MAX_SLIDE = 100;
const INDENT_WEIGHT = 60;
/** The indent of an empty line, and of no line. */
const NONE = -1;

function indentOf(line = ''): number {
  let indent = 0;
  for (const char of line) {
    if (char === ' ') indent++;
    else if (char === '\t') indent += 8 - (indent % 8);
    else if (char !== '\r' && char !== '\n') return indent;
    if (indent >= MAX_INDENT) return MAX_INDENT;
  }
  return NONE;
}

/** The empty lines from `start` on in one direction, and the indent of the line beyond them. */
function beyondBlanks(lines: readonly string[], start: number, step: number): [blanks: number, indent: number] {
  let blanks = 0;
  for (let at = start; at >= 0 && at < lines.length; at += step) {
    const indent = indentOf(lines[at]);
    if (indent !== NONE) return [blanks, indent];
    if (++blanks === MAX_BLANKS) return [blanks, 0];
  }
  return [blanks, NONE];
}

type Score = { indent: number; penalty: number };

/** How badly a block's edge fits just above a line. */
function scoreOfEdge(lines: readonly string[], at: number): Score {
  const own = indentOf(lines[at]);
  const [blanksAbove, above] = beyondBlanks(lines, at - 1, -1);
  const [blanksAfter, below] = beyondBlanks(lines, at + 1, 1);
  const [blanksBelow, indent] = own === NONE ? [blanksAfter + 1, below] : [0, own];
  const blanks = blanksAbove + blanksBelow;
  const penalty = (at === 0 ? 1 : 0) + (at >= lines.length ? 21 : 0) - 30 * blanks + 6 * blanksBelow;
  if (indent === NONE || above === NONE || indent === above) return { indent, penalty };
  if (indent > above) return { indent, penalty: penalty + (blanks ? 10 : -4) };
  return { indent, penalty: penalty + (blanks ? 17 : below > indent ? 24 : 23) };
}

/** The best end for a block of `size` lines that may end anywhere from `earliest` to `latest`. The later one wins a tie. */
function bestEnd(lines: readonly string[], size: number, earliest: number, latest: number): number {
  let best: (Score & { end: number }) | undefined;
  for (let end = Math.max(earliest, latest - size - 1, latest - MAX_SLIDE); end <= latest; end++) {
    const [top, bottom] = [scoreOfEdge(lines, end - size), scoreOfEdge(lines, end)];
    const [indent, penalty] = [top.indent + bottom.indent, top.penalty + bottom.penalty];
    if (!best || INDENT_WEIGHT * Math.sign(indent - best.indent) + penalty <= best.penalty)
      best = { indent, penalty, end };
  }
  return best?.end ?? latest;
}

/** The gaps that hold changed lines. Gap n lies after n unchanged lines, so it is the same place in both texts. */
function changedGaps(changed: Uint8Array): Set<number> {
  const gaps = new Set<number>();
  for (let at = changed.indexOf(1), seen = 0; at >= 0; at = changed.indexOf(1, at + 1)) gaps.add(at - seen++);
  return gaps;
}

/** Moves each block of `changed` to where git shows it. `other` marks the changed lines of the other text. */
export function slide(lines: readonly string[], ids: LineIds, changed: Uint8Array, other: Uint8Array): void {
  const opposite = changedGaps(other);
  let [start, end, gap] = [0, 0, 0];
  const up = (): boolean => {
    if (start === 0 || ids[start - 1] !== ids[end - 1]) return false;
    changed[--start] = 1;
    changed[--end] = 0;
    while (changed[start - 1]) start--;
    gap--;
    return true;
  };
  const down = (): boolean => {
    if (end === ids.length || ids[start] !== ids[end]) return false;
    changed[start++] = 0;
    changed[end] = 1;
    while (changed[end]) end++;
    gap++;
    return true;
  };
  for (start = changed.indexOf(1); start >= 0; start = changed.indexOf(1, end)) {
    gap += start - end;
    for (end = start; changed[end]; ) end++;
    let [size, earliest] = [0, end];
    let facing: number | undefined;
    // A block that meets another takes it in, and may then slide further.
    while (size !== end - start) {
      size = end - start;
      while (up());
      earliest = end;
      facing = opposite.has(gap) ? end : undefined;
      while (down()) if (opposite.has(gap)) facing = end;
    }
    const target = end === earliest ? end : (facing ?? bestEnd(lines, size, earliest, end));
    while (end > target && up());
  }
}

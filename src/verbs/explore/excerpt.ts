// Cuts a long declaration down to its head and the lines around the query's words.
import { sum } from '../../common/collections.ts';
import type { Concept } from '../../query/search/query.ts';

/** What a line's number, its indent and its end add to it in the answer. */
const LINE_COST = 8;
export const MAX_LINE_LENGTH = 240;
const [HEAD_LINES, PROSE_LINES, MIN_GAP_LENGTH] = [4, 6, 3];
/** How much of a matching line's worth each step away from it keeps. */
const [FADING_AFTER, FADING_BEFORE] = [0.9, 0.75];

export const costOf = (line: string): number => Math.min(line.length, MAX_LINE_LENGTH) + LINE_COST;

/** For each line, how far into a comment or a docstring it is; 0 for code. */
function proseDepths(lines: readonly string[]): number[] {
  let [depth, quoted] = [0, false];
  return lines.map((line) => {
    const quotes = line.match(/"""|'''/g)?.length ?? 0;
    const prose = quoted || quotes > 0 || /^\s*(?:\/[/*]|\*(?: |\/|$)|#(?: |$))/.test(line);
    if (quotes % 2) quoted = !quoted;
    depth = prose ? depth + 1 : 0;
    return depth;
  });
}

/** What the query's words make each line worth. A word on every line says little of any. */
function matchesOf(lines: readonly string[], concepts: readonly Concept[]): number[] {
  const lowered = lines.map((line) => line.slice(0, MAX_LINE_LENGTH).toLowerCase());
  const worths = lines.map(() => 0);
  for (const { weight, terms } of concepts) {
    // A stem may end in a letter that its word lacks, as "entri" does.
    const stems = terms.slice(0, 4).map(({ text }) => (text.length > 3 ? text.replace(/[ie]$/, '') : text));
    const hits = lowered.flatMap((line, i) => (stems.some((stem) => line.includes(stem)) ? i : []));
    for (const i of hits) (worths[i] as number) += weight / Math.sqrt(hits.length);
  }
  return worths;
}

function worthsOf(lines: readonly string[], concepts: readonly Concept[]): number[] {
  const depths = proseDepths(lines);
  const worths = matchesOf(lines, concepts).map((worth, i) =>
    (depths[i] as number) > PROSE_LINES ? worth / 3 : worth,
  );
  const fade = (i: number, from: number, share: number): void => {
    worths[i] = Math.max(worths[i] as number, (worths[from] as number) * share);
  };
  for (let i = 1; i < lines.length; i++) fade(i, i - 1, FADING_AFTER);
  for (let i = lines.length - 2; i >= 0; i--) fade(i, i + 1, FADING_BEFORE);
  return worths.map((worth, i) => {
    if (i < HEAD_LINES) return Infinity;
    return (worth + 1 / (10 + i)) * ((depths[i] as number) > PROSE_LINES ? 0.05 : 1);
  });
}

/** The places of the lines to show within `room` characters: all, or the head and what surrounds the query's words. */
export function excerptOf(lines: readonly string[], room: number, concepts: readonly Concept[]): number[] {
  const all = lines.map((_, i) => i);
  if (sum(lines.map(costOf)) <= room) return all;
  const worths = worthsOf(lines, concepts);
  const kept = new Set<number>();
  let left = room;
  for (const i of all.toSorted((a, b) => (worths[b] as number) - (worths[a] as number) || a - b)) {
    // A line apart from the others brings a line that marks the gap.
    left -= costOf(lines[i] as string) + (kept.has(i - 1) || kept.has(i + 1) ? 0 : 30);
    if (left < 0 && kept.size > 0) break;
    kept.add(i);
  }
  const places = all.filter((i) => kept.has(i));
  // Marking a gap of a line or two takes as much room as showing it.
  return places.flatMap((i, at) => {
    const next = places[at + 1] ?? Infinity;
    return next - i <= MIN_GAP_LENGTH ? all.slice(i, next) : i;
  });
}

// oxc gives no tree at all for most syntax errors. This blanks the broken statements, so that the rest of a file is
// read.
import type { Parsed, Syntax } from '../../../syntax/syntax.ts';
import { hasNoTree, type Parse, parse } from './parse.ts';

type Range = readonly [start: number, end: number];

/** Each attempt parses the whole file again, so both the rounds and the characters parsed in all are limited. */
const MAX_ROUNDS = 40;
const MAX_REPARSED = 8_000_000;
const LISTS = new Set(['program', 'statement_block', 'class_body', 'interface_body']);

/** Replaces a range with spaces, which keeps every offset and line where it was. */
const blank = (text: string, [start, end]: Range): string =>
  text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, ' ') + text.slice(end);

/** The statements and members around an offset, innermost first. */
function statementsAround(root: Syntax, at: number): Range[] {
  const ranges: Range[] = [];
  for (let node: Syntax | undefined = root; node; node = node.children.findLast(({ start }) => start <= at)) {
    if (node.parent && LISTS.has(node.parent.type)) ranges.unshift([node.start, node.end]);
  }
  return ranges;
}

/**
 * Ranges to blank where the tree is no help: the offset's line, the line before, and the top-level blocks around it.
 */
function linesAround(text: string, at: number): Range[] {
  const lineStart = (offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
  const start = lineStart(at);
  const end = text.indexOf('\n', at);
  const heads = [...text.matchAll(/^[A-Za-z@]/gm)].map(({ index }) => index);
  return [
    [start, end < 0 ? text.length : end],
    [lineStart(text.slice(0, start).trimEnd().length), start],
    [heads.findLast((head) => head <= at) ?? 0, heads.find((head) => head > at) ?? text.length],
    [heads.findLast((head) => head < start) ?? 0, start],
  ];
}

/** Blanks the least text that gets the parser past each error, until it gives a tree. */
export function recover(source: string, extension: string, failed: Parse, tolerant: (text: string) => Parsed): Parse {
  let [text, best] = [source, failed];
  let budget = MAX_REPARSED;
  const { root } = tolerant(source);
  for (let round = 0; round < MAX_ROUNDS && hasNoTree(best); round++) {
    const at = best.errorAt ?? 0;
    const ranges = [...statementsAround(root, at), ...linesAround(text, at)].sort((a, b) => a[1] - a[0] - b[1] + b[0]);
    let next: { text: string; result: Parse } | undefined;
    for (const range of ranges) {
      budget -= text.length;
      const blanked = blank(text, range);
      if (budget < 0 || blanked === text) continue;
      const result = parse(blanked, extension);
      if (hasNoTree(result) && (result.errorAt ?? 0) <= Math.max(at, range[1])) continue;
      next ??= { text: blanked, result };
      if (!hasNoTree(result)) return result;
    }
    if (!next) break;
    [text, best] = [next.text, next.result];
  }
  return best;
}

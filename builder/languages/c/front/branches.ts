// Two branches of an `#if` cannot be parsed together where each opens the same block:
//
//     #ifdef WIDE
//       if (wide(c)) {
//     #else
//       if (narrow(c)) {
//     #endif
//
// The file is then parsed again with the other branch. What that pass adds, `narrow(c)` here, is an alternative, and
// the walk of the first tree reads it when it gets there.
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Token } from './tokens.ts';

/** A run of text that only a later pass has, and the statements and expressions that the pass found in it. */
export interface Alternative {
  start: number;
  end: number;
  nodes: Syntax[];
}

const WHOLE = /_(?:statement|expression|definition)$|^(?:declaration|field_declaration)$/;

function nodesIn(root: Syntax, start: number, end: number): Syntax[] {
  const found: Syntax[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.end <= start || node.start >= end) continue;
    // A call may be named in the branch and take its last arguments after it.
    const nameEnd = node.type === 'call_expression' ? (node.field('function')?.end ?? 0) : 0;
    if ((nameEnd > start && nameEnd <= end) || (node.start >= start && node.end <= end && WHOLE.test(node.type)))
      found.push(node);
    else for (const child of node.children.toReversed()) pending.push(child);
  }
  return found;
}

/** `code` is what this pass parsed, and `read` is what the earlier ones did. */
export function alternativesIn(root: Syntax, code: readonly Token[], read: ReadonlySet<Token>): Alternative[] {
  const runs: Alternative[] = [];
  code.forEach((token, i) => {
    if (read.has(token)) return;
    if (i === 0 || read.has(code[i - 1] as Token)) runs.push({ start: token.start, end: 0, nodes: [] });
    (runs.at(-1) as Alternative).end = token.start + token.text.length;
  });
  return runs.map((run) => ({ ...run, nodes: nodesIn(root, run.start, run.end) }));
}

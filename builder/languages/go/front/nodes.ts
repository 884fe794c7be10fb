import { docOf, signatureOf } from '../../../facts/builder.ts';
import type { Decl } from '../../../facts/facts.ts';
import { positionOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { isExported } from './vocabulary.ts';

const DIRECTIVE = /^\/\/(?:[a-z]+:\w|\s*\+build\b)/;

/** The comments that end on the line above a declaration. */
export function docAbove(node: Syntax): string | undefined {
  const comments: string[] = [];
  let { line } = node;
  for (let at = node.previous; at?.type === 'comment' && at.endLine >= line - 1; at = at.previous) {
    if (at.previous && at.previous.endLine === at.line) break;
    if (!DIRECTIVE.test(at.text)) comments.push(at.text);
    line = at.line;
  }
  return comments.length ? docOf(comments.reverse().join('\n')) : undefined;
}

/** The label, position, signature and doc comment that make a declaration a node of the graph. */
export const nodeFields = (label: string, name: Syntax, whole: Syntax, head: string): Partial<Decl> => ({
  label,
  ...positionOf(name, whole),
  signature: signatureOf(head),
  doc: docAbove(whole),
  visibility: isExported(name.text) ? 'public' : 'private',
});

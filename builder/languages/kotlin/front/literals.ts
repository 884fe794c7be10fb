// Reads string templates and number literals.
import type { TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression, valueNamed } from './expressions.ts';
import type { Place } from './place.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b' };
const LEADING_NAME = /^[\p{L}_][\p{L}\p{Nd}_]*/u;

const unescaped = (text: string): string =>
  text.length > 2 ? String.fromCharCode(Number.parseInt(text.slice(2), 16)) : (ESCAPES[text.slice(1)] ?? text.slice(1));

export function string(node: Syntax, at: Place): TermId {
  const { b, text } = at.file;
  // After `$$`, a single `$` is text.
  const isPlain = text[node.start - 1] === '$';
  const parts: TermId[] = [];
  let pending = '';
  const interpolate = (term: TermId): void => {
    if (pending) parts.push(b.string(pending));
    parts.push(term);
    pending = '';
  };
  for (const part of node.children) {
    // The grammar leaves `$name` in a one-line string as two pieces of text.
    const isBare = !isPlain && part.previous?.text === '$' && part.type === 'string_content';
    const name = isBare ? LEADING_NAME.exec(part.text)?.[0] : undefined;
    if (name) {
      pending = pending.slice(0, -1);
      interpolate(valueNamed({ text: name, line: part.line, start: part.start }, at));
      pending = part.text.slice(name.length);
    } else if (part.type === 'interpolation' && (!isPlain || pending.endsWith('$')))
      interpolate(expression(part.children[0], at));
    else pending += part.type === 'escape_sequence' ? unescaped(part.text) : part.text;
  }
  if (parts.length === 0) return b.string(pending);
  return b.term(['template', pending ? [...parts, b.string(pending)] : parts]);
}

export function numberKind({ type, text }: Syntax): string {
  if (type === 'float_literal') return /f$/i.test(text) ? 'float' : 'double';
  return /u/i.test(text) ? 'unsigned' : /l$/i.test(text) ? 'long' : 'int';
}

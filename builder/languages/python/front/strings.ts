// Reads string literals, f-strings and format calls as `string` and `template` terms.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { partsOf, type Walk } from './walk.ts';

const prefixOf = (node: Syntax): string => node.children[0]?.text.toLowerCase() ?? '';

function contentOf(content: Syntax, prefix: string): string {
  const text = prefix.includes('f') ? content.text.replace(/([{}])\1/g, '$1') : content.text;
  return content.children.length && !prefix.includes('r') ? text.replace(/\\(?:\r?\n|([\\'"]))/g, '$1') : text;
}

/** The text of a string literal that interpolates nothing. */
export function stringValue(node: Syntax | undefined): string | undefined {
  if (node?.type !== 'string' || node.child('interpolation')) return undefined;
  const content = node.child('string_content');
  return content ? contentOf(content, prefixOf(node)) : '';
}

export function docstringOf(body: Syntax | undefined): string {
  const first = body?.children.find(({ type }) => type !== 'comment');
  return stringValue(first?.type === 'expression_statement' ? first.children[0] : first) ?? '';
}

export function stringTerm(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const parts: TermId[] = [];
  let text = '';
  for (const piece of node.type === 'string' ? [node] : partsOf(node)) {
    const prefix = prefixOf(piece);
    // A prefix such as `f` is a word, and names nothing.
    if (/^\w/.test(prefix)) facts.local(piece.start);
    if (prefix.includes('b')) return facts.literal('bytes');
    for (const part of piece.children) {
      if (part.type === 'string_content') text += contentOf(part, prefix);
      else if (part.type !== 'string_start' && part.type !== 'string_end') {
        if (text) parts.push(facts.string(text));
        text = '';
        parts.push(part.children.map((child) => expression(walk, child))[0] ?? NONE);
      }
    }
  }
  if (parts.length === 0) return facts.string(text);
  return facts.term(['template', text ? [...parts, facts.string(text)] : parts]);
}

const PLACEHOLDERS = {
  '%': /%%|%(?:\((\w+)\))?[-#0 +]*\d*(?:\.\d+)?[a-zA-Z]/g,
  format: /\{\{|\}\}|\{(\w*)(?:[!:][^{}]*)?\}/g,
};

/** `'…' % args` or `'…'.format(args)` as a template, where the format is a literal. */
export function formatted(walk: Walk, style: '%' | 'format', format: TermId, args: TermId[]): TermId | undefined {
  const { facts } = walk;
  const { terms } = facts.facts;
  const literal = terms[format];
  if (literal?.[0] !== 'string') return undefined;
  const byName = (name: string): TermId => {
    const entry = args.map((id) => terms[id]).find((term) => term?.[0] === 'named' && term[1] === name);
    return entry?.[0] === 'named' ? entry[2] : NONE;
  };
  const spread = args.some((id) => terms[id]?.[0] === 'spread');
  const parts: TermId[] = [];
  let [from, next] = [0, 0];
  for (const { 0: whole, 1: name, index } of literal[1].matchAll(PLACEHOLDERS[style])) {
    if (index > from) parts.push(facts.string(literal[1].slice(from, index)));
    from = index + whole.length;
    if (whole[0] === whole[1]) parts.push(facts.string(whole.slice(1)));
    else if (name && !/^\d+$/.test(name)) parts.push(byName(name));
    else parts.push(spread ? NONE : (args[name ? Number(name) : next++] ?? NONE));
  }
  if (from < literal[1].length) parts.push(facts.string(literal[1].slice(from)));
  return facts.term(['template', parts]);
}

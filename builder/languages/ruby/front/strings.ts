// Strings, symbols and heredocs. A symbol's term is the string of its name.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { type Place, partsOf } from './place.ts';

const QUOTED = words('string delimited_symbol bare_string bare_symbol');
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', s: ' ', '\n': '' };

const textOf = ({ type, text }: Syntax): string =>
  type === 'escape_sequence' ? (ESCAPES[text.slice(1)] ?? (text.length === 2 ? text.slice(1) : text)) : text;

/** The text of a symbol, or of a string with no interpolation. */
export function literalText(node: Syntax | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  if (node?.type === 'hash_key_symbol') return node.text;
  if (!node || !QUOTED.has(node.type) || node.child('interpolation')) return undefined;
  return node.children.map(textOf).join('');
}

/** The offset of the name within a symbol or a string. */
export const nameOffset = (node: Syntax): number =>
  node.type === 'simple_symbol' ? node.start + 1 : (node.child('string_content') ?? node).start;

export function readString(node: Syntax, at: Place): TermId {
  const { b, read, heredocs } = at.file;
  const plain = literalText(node);
  if (plain !== undefined) return b.string(plain);
  const whole = node.type === 'heredoc_beginning' ? heredocs.get(node.start) : node;
  const parts = (whole?.children ?? []).filter(({ type }) => type !== 'heredoc_end' && type !== 'comment');
  if (!parts.some(({ type }) => type === 'interpolation' || type === 'string'))
    return b.string(parts.map(textOf).join(''));
  const termOf = (part: Syntax): TermId => {
    if (part.type === 'string') return read(part, at);
    if (part.type !== 'interpolation') return b.string(textOf(part));
    const inner = partsOf(part).map((statement) => read(statement, at));
    return inner.at(-1) ?? NONE;
  };
  return b.term(['template', parts.map(termOf)]);
}

import type { TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import type { Place } from './place.ts';

const SUFFIXES: Readonly<Record<string, string>> = {
  u: 'uint',
  l: 'long',
  ul: 'ulong',
  lu: 'ulong',
  f: 'float',
  m: 'decimal',
};

function interpolated(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const parts = partsOf(node).flatMap((part) => {
    if (part.type === 'string_content') return b.string(part.text.replace(/([{}])\1/g, '$1'));
    if (part.type !== 'interpolation') return [];
    const value = part.children.find(({ type }) => !type.startsWith('interpolation_'));
    return expression(value, at);
  });
  return b.term(['template', parts]);
}

/** A number is kept only as a short argument, such as the version in `HasApiVersion(1, 0)`. */
const numberIn = ({ parent, text }: Syntax): string | undefined =>
  parent?.type.endsWith('argument') && /^\d\d?(\.\d\d?)?$/.test(text) ? text : undefined;

/** The term of a literal, or undefined for any other node. */
export function literal(node: Syntax, at: Place): TermId | undefined {
  const { b } = at.file;
  const { type, text } = node;
  if (type.endsWith('string_literal'))
    return text.endsWith('8') ? b.literal('utf8') : b.string(text.replace(/^@?"+|"{1,20}$/g, ''));
  if (type === 'interpolated_string_expression') return interpolated(node, at);
  if (type === 'integer_literal')
    return b.literal(SUFFIXES[/[ul]*$/.exec(text.toLowerCase())?.[0] ?? ''] ?? 'int', numberIn(node));
  if (type === 'real_literal') return b.literal(SUFFIXES[text.slice(-1).toLowerCase()] ?? 'double', numberIn(node));
  if (type === 'character_literal') return b.literal('char', node.text);
  if (type === 'boolean_literal') return b.literal('bool', text);
  return type === 'null_literal' ? b.literal('null') : undefined;
}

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
  switch (node.type) {
    case 'string_literal':
    case 'verbatim_string_literal':
    case 'raw_string_literal':
      return node.text.endsWith('8') ? b.literal('utf8') : b.string(node.text.replace(/^@?"+|"{1,20}$/g, ''));
    case 'interpolated_string_expression':
      return interpolated(node, at);
    case 'integer_literal':
      return b.literal(SUFFIXES[/[ul]*$/.exec(node.text.toLowerCase())?.[0] ?? ''] ?? 'int', numberIn(node));
    case 'real_literal':
      return b.literal(SUFFIXES[node.text.slice(-1).toLowerCase()] ?? 'double', numberIn(node));
    case 'character_literal':
      return b.literal('char');
    case 'boolean_literal':
      return b.literal('bool', node.text);
    case 'null_literal':
      return b.literal('null');
    default:
      return undefined;
  }
}

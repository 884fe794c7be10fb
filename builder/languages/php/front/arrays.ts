// Reads array literals. One without keys is a `tuple`, and one with keys is an `object`.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import type { Place } from './place.ts';
import { stringValue, useInString } from './strings.ts';

/** A literal with more entries than this is data, and its values get no type. */
const MAX_TYPED_ENTRIES = 64;

/** Records the method that `[$this, 'save']` or `[Cart::class, 'save']` may name. */
function readCallable([holder, text, third]: readonly (Syntax | undefined)[], at: Place): void {
  const name = third ? undefined : stringValue(text);
  if (!holder || !text || !name || !/^[a-z_]\w*$/i.test(name)) return;
  if (!/^(?:variable_name|name|\w+_(?:access|call)_expression|object_creation_expression)$/.test(holder.type)) return;
  useInString(at.file.b.term(['op', 'php:callable', [holder.term], name]), text, name, at);
}

export function arrayLiteral(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const entries = partsOf(node).map((entry) => {
    const parts = partsOf(entry);
    const [key, value] = parts.length > 1 ? parts : [undefined, parts[0]];
    expression(key, at);
    return { key, value, term: expression(value, at) };
  });
  if (entries.every(({ key }) => !key)) {
    if (entries.length === 2)
      readCallable(
        entries.map(({ value }) => value),
        at,
      );
    return b.term(['tuple', entries.map(({ term }) => term)]);
  }
  const named = entries.map(({ key, value, term }) => {
    const name = stringValue(key);
    if (name !== undefined) return b.term(['named', name, term]);
    return value?.type === 'variadic_unpacking' ? term : b.term(['spread', b.op('php:pair', key?.term ?? NONE, term)]);
  });
  const literal = b.term(['object', named]);
  const values = entries.map(({ term }) => term);
  const isTyped =
    values.length <= MAX_TYPED_ENTRIES &&
    values.every((id) => /^(?:new|call|decl|member|self|union)$/.test(b.facts.terms[id]?.[0] ?? ''));
  return isTyped ? b.term(['cast', literal, b.op('php:array', b.union(values))]) : literal;
}

// Reads the patterns of `is`, `switch` and deconstruction.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { declareLocal, partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression, receiver } from './expressions.ts';
import type { Place } from './place.ts';
import { statedType, typeName } from './types.ts';

/** The grammar takes `Point(var x, 0)` for a call, though no pattern but `nameof` calls anything. */
function positional(call: Syntax, at: Place): TermId {
  const { b } = at.file;
  const written = call.field('function');
  if (!written || written.text === 'nameof') return expression(call, at);
  const type = b.type(written.type === 'identifier' ? typeName(written, at, 'USES_TYPE') : receiver(written, at));
  partsOf(call.field('arguments')).forEach((argument, i) => {
    const part = partsOf(argument).at(-1);
    if (part?.type === 'declaration_expression') bind(part, b.term(['item', type, i]), at);
    else if (part?.type === 'invocation_expression') at.file.descent.into(positional, part, at);
    else if (part && part.text !== '_') receiver(part, at);
  });
  return type;
}

/** Reads the `A.B` of the pattern `{ A.B: 1 }`, which starts at the value that is matched. */
function property(path: Syntax, given: TermId, at: Place): TermId {
  const { b, descent } = at.file;
  const [before, name = path] = [path.field('expression') ?? path.field('qualifier'), path.field('name')];
  const of = before ? descent.into((inner) => property(inner, given, at), before, at) : given;
  return use('REFERENCES', b.member(b.op('nonnull', of), name.text, Space.value), name, path, at);
}

function read(node: Syntax, given: TermId, at: Place): TermId {
  const { b } = at.file;
  const parts = partsOf(node);
  switch (node.type) {
    case 'identifier':
      declareLocal(node, at, { value: given });
      return NONE;
    case 'constant_pattern':
      if (parts[0]?.type === 'invocation_expression') return positional(parts[0], at);
      return parts[0] ? receiver(parts[0], at) : NONE;
    case 'relational_pattern':
      return expression(parts[0], at);
    case 'tuple_pattern':
    case 'parenthesized_variable_designation':
    case 'positional_pattern_clause':
    case 'list_pattern':
      parts.forEach((part, i) => {
        if (part.type === 'slice_pattern' || (part.role === 'name' && node.type === 'list_pattern'))
          bind(part, given, at);
        else bind(part, node.type === 'list_pattern' ? b.op('element', given) : b.term(['item', given, i]), at);
      });
      return NONE;
    case 'subpattern': {
      const [first, second] = parts;
      if (!first) return NONE;
      // A name among the parts in round brackets only labels the part that stands there.
      const isProperty = second && node.parent?.type !== 'positional_pattern_clause';
      return bind(second ?? first, isProperty ? property(first, given, at) : given, at);
    }
  }
  if (!/pattern|^declaration_expression$|^discard$/.test(node.type)) return expression(node, at);
  const type = statedType(node.field('type'), at);
  for (const part of parts) {
    if (part.role === 'name' && part.type === 'identifier') declareLocal(part, at, { type, value: given });
    else if (part.role !== 'type') bind(part, type ?? given, at);
  }
  return type ?? NONE;
}

/** Declares the names that a pattern binds when it matches `given`. Gives the type that it states. */
export const bind = (pattern: Syntax, given: TermId, at: Place): TermId =>
  at.file.descent.into((node, place) => read(node, given, place), pattern, at);

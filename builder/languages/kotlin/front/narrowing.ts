// Smart casts: after `x is T`, the name `x` stands for a new local of that type.
import type { TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { valueNamed } from './expressions.ts';
import { enterReceiver, type Place } from './place.ts';
import { typeOf } from './types.ts';

const MAX_CONDITIONS = 24;

export function narrow(subject: Syntax | undefined, type: TermId, at: Place): void {
  const { b } = at.file;
  const name = subject?.type === 'identifier' || subject?.type === 'this_expression' ? subject.text : undefined;
  if (!name || name.includes('@')) return;
  const { term: value } = valueNamed(name, at);
  const both = b.op('narrowed', type, value);
  if (name === 'this') enterReceiver(both, undefined, at);
  else {
    const decl = b.declare({ kind: 'variable', name, parent: at.owner, type: both, value });
    at.locals = { name, decl, outer: at.locals };
  }
}

/** Adds to `at` the smart casts that follow when a condition is true, or with `holds` false, when it is false. */
export function assume(condition: Syntax | undefined, holds: boolean, at: Place, room = MAX_CONDITIONS): void {
  if (!condition || room === 0) return;
  const [first, second] = condition.children;
  if (condition.type === 'is_expression' && condition.hasToken('is') === holds) narrow(first, typeOf(second, at), at);
  else if (condition.type === 'parenthesized_expression') assume(first, holds, at, room - 1);
  else if (condition.type === 'unary_expression' && condition.hasToken('!')) assume(first, !holds, at, room - 1);
  else if (condition.type === 'binary_expression' && condition.hasToken(holds ? '&&' : '||')) {
    assume(first, holds, at, room - 1);
    assume(second, holds, at, 2);
  }
}

export function narrowed(condition: Syntax | undefined, holds: boolean, outer: Place): Place {
  const at = { ...outer };
  assume(condition, holds, at);
  return at;
}

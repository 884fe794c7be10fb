// Smart casts: after `x is T`, the name `x` stands for a new local of that type.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { enterReceiver, findLabelled, type Place, READ } from './place.ts';
import { typeOf } from './types.ts';

const MAX_CONDITIONS = 24;

/** The name of the local that holds the smart cast of a path such as `a.b`. Equal paths have one term. */
export const pathName = (path: TermId): string => `.${path}`;

export function narrow(subject: Syntax | undefined, type: TermId, at: Place): void {
  const { b } = at.file;
  if (subject?.text === 'this') {
    enterReceiver(b.op('narrowed', type, findLabelled(at.receivers, undefined) ?? NONE), undefined, at);
    return;
  }
  const isPath = subject?.type === 'navigation_expression';
  if (!subject || (!isPath && subject.type !== 'identifier')) return;
  const local = isPath ? undefined : findLocal(at.locals, subject.text);
  const value = local !== undefined ? b.ref(local) : isPath ? subject.term : b.name(at.scope, subject.text, READ);
  const standsFor = local === undefined ? value : b.decl(local).extra?.standsFor;
  const name = isPath ? pathName(value) : subject.text;
  const both = b.op('narrowed', type, value);
  const decl = b.declare({ kind: 'variable', name, parent: at.owner, type: both, value, extra: { standsFor } });
  at.locals = { name, decl, outer: at.locals };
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

// Reads LINQ's query expressions.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { declareLocal, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import type { Place } from './place.ts';
import { libraryType, statedType } from './types.ts';

/** Declares the variable of a `from`, a `join` or a `let`, and gives the expression that it ranges over. */
function rangeVariable(clause: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [written, into] = [clause.field('type'), clause.child('join_into_clause')];
  const [name, source, ...keys] = partsOf(clause).filter((part) => part !== written && part !== into);
  const value = expression(source, at);
  const held = clause.type === 'let_clause' ? value : b.op('element', value);
  if (name) declareLocal(name, at, { type: statedType(written, at), value: held });
  for (const key of keys) expression(key, at);
  const [group] = partsOf(into);
  if (group) declareLocal(group, at, { value: libraryType('System.Collections.Generic.IEnumerable`1', [held], at) });
  return value;
}

/** Reads `from x in … select …`, and gives the sequence that it makes. */
export function query(node: Syntax, outer: Place): TermId {
  const at = { ...outer };
  let source: TermId | undefined;
  let item = NONE;
  for (const clause of partsOf(node)) {
    if (/^(?:from|join|let)_clause$/.test(clause.type)) {
      const ranged = rangeVariable(clause, at);
      source ??= ranged;
    } else if (clause.type === 'identifier') declareLocal(clause, at, { value: item });
    else {
      const [value = NONE, key = NONE] = partsOf(clause).map((part) => expression(part, at));
      if (clause.type === 'select_clause') item = value;
      if (clause.type === 'group_clause') item = libraryType('System.Linq.IGrouping`2', [key, value], at);
    }
  }
  return at.file.b.op('select', source ?? NONE, item);
}

// Reads blocks, `let`, assignments and control flow.
import { type Extra, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { conditionOf, under } from './conditions.ts';
import { expression } from './expressions.ts';
import { isItem, readItems } from './items.ts';
import { bindPattern } from './patterns.ts';
import { either, markLocal, nameOf, type Place, partsOf } from './place.ts';
import { noteBorrow, typeOf } from './types.ts';

const DIVERGES = /^(?:return|break|continue)\b|^(?:panic|unreachable|todo|unimplemented|bail)!/;
/**
 * The kinds of initialiser whose term shows whether the value is a reference. A block's term would hide a `&` inside
 * it.
 */
const MOVED = /identifier$|^self$|^(?:call|field|struct|unary)_expression$/;

/** Reads a `let`, as a statement or as a condition. */
export function binding(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [pattern, written, initialiser] = [node.field('pattern'), node.field('type'), node.field('value')];
  const declared = written && typeOf(written, at);
  const value = initialiser && expression(initialiser, at, declared);
  expression(node.field('alternative'), at);
  // `Vec<_>` leaves the rest to the initialiser.
  const type =
    declared !== undefined && value !== undefined && /\b_\b/.test(written?.text ?? '')
      ? b.op('refine', declared, value)
      : declared;
  if (pattern?.type !== 'identifier' || /^\p{Lu}/u.test(pattern.text)) bindPattern(pattern, type ?? value ?? NONE, at);
  else {
    const name = nameOf(pattern);
    markLocal(pattern.start, at);
    const moved: Extra | undefined =
      !written && value !== undefined && MOVED.test(initialiser?.type ?? '') ? { moved: value } : undefined;
    const decl = b.declare({ kind: 'variable', name, parent: at.owner, type, value, extra: moved });
    at.locals = { name, decl: noteBorrow(decl, written ?? initialiser, at), outer: at.locals };
  }
  return NONE;
}

/** Reads the left side of an assignment. `*self.x = 1` and `self.x[0] = 1` only read `x`. */
function assigned(node: Syntax | undefined, at: Place): TermId {
  if (node?.type === 'tuple_expression') {
    for (const part of partsOf(node)) at.file.descent.into(assigned, part, at);
    return NONE;
  }
  const term = expression(node, at);
  if (/identifier$|^field_expression$/.test(node?.type ?? '')) at.file.b.wrote(term);
  return term;
}

export function assignment(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const left = node.field('left');
  const target = assigned(left, at);
  const value = expression(node.field('right'), at);
  const id = left?.type === 'identifier' ? findLocal(at.locals, nameOf(left)) : undefined;
  if (id === undefined) return NONE;
  const decl = b.decl(id);
  if (node.type !== 'assignment_expression') decl.type ??= decl.value;
  else decl.type ??= decl.value === undefined ? value : b.op('either', decl.value, value);
  b.assign(id, node.type === 'assignment_expression' ? value : node.hasToken('+=') ? b.op('+', target, value) : NONE);
  return NONE;
}

export function block(node: Syntax, outer: Place, expected?: TermId): TermId {
  const { b } = outer.file;
  const at = { ...outer };
  const parts = partsOf(node);
  const items = parts.filter(isItem);
  if (items.length) {
    at.scope = b.scope(at.scope);
    readItems(items, { scope: at.scope }, { ...at, holder: undefined });
  }
  let value = NONE;
  for (const part of parts) {
    if (isItem(part)) continue;
    const inner = part.type === 'expression_statement' ? partsOf(part)[0] : part;
    value = under(conditionOf(part), at, () => expression(inner, at, part === parts.at(-1) ? expected : undefined));
    if (inner && inner.end < part.end) value = DIVERGES.test(inner.text.slice(0, 16)) ? b.literal('null') : NONE;
  }
  return value;
}

/** Reads `if` and `while`. The names that the condition binds are in scope in the first branch alone. */
export function conditional(node: Syntax, outer: Place): TermId {
  const at = { ...outer };
  expression(node.field('condition'), at);
  const first = expression(node.field('consequence') ?? node.field('body'), at);
  const [otherwise] = partsOf(node.field('alternative'));
  return otherwise ? either([first, expression(otherwise, outer)], at) : NONE;
}

export function matching(node: Syntax, outer: Place): TermId {
  const subject = expression(node.field('value'), outer);
  const arms = partsOf(node.field('body')).map((arm) => {
    const at = { ...outer };
    bindPattern(arm.field('pattern'), subject, at);
    expression(arm.field('pattern')?.field('condition'), at);
    return under(conditionOf(arm), at, () => expression(arm.type === 'match_arm' ? arm.field('value') : arm, at));
  });
  return either(arms, outer);
}

export function iteration(node: Syntax, outer: Place): TermId {
  const at = { ...outer };
  bindPattern(node.field('pattern'), outer.file.b.op('element', expression(node.field('value'), outer)), at);
  expression(node.field('body'), at);
  return NONE;
}

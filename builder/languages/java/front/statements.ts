// Reads statements, and declares the locals and pattern variables that they bind.

import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { words } from '../../../syntax/words.ts';
import { declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { annotationsWithin } from './modifiers.ts';
import { declareLocal, type Place, partsOf, use } from './place.ts';
import { typeName, typeOf, withDimensions } from './types.ts';

const SCOPED =
  words(`block constructor_body for_statement try_with_resources_statement catch_clause expression_statement
  do_statement`);
const LABELLED = words('labeled_statement break_statement continue_statement');
const DECLARES_LOCALS = words('local_variable_declaration enhanced_for_statement catch_formal_parameter resource');

/** Whether a local takes its type from its value. Lombok's `val` does, like `var`. */
const isInferred = (type: Syntax | undefined): boolean => type?.text === 'var' || type?.text === 'val';

function variable(holder: Syntax, written: Syntax | undefined, at: Place, element?: TermId): void {
  const type = isInferred(written) ? undefined : withDimensions(typeOf(written, at), holder, at);
  const initialiser = holder.field('value');
  const value = element ?? (initialiser && expression(initialiser, at, type));
  const name = holder.field('name');
  if (name) declareLocal(name, at, { type, value });
}

/** Declares the names that a pattern binds. `given` is the type of the record component that it matches. */
export function bindPattern(pattern: Syntax, at: Place, given: TermId = NONE): TermId {
  const { b, descent } = at.file;
  const parts = partsOf(pattern).filter(({ type }) => type !== 'modifiers');
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return NONE;
  if (pattern.type === 'pattern') return bindPattern(first, at);
  annotationsWithin(pattern, at);
  if (pattern.type === 'record_pattern') {
    const record = typeName(first, at, 'USES_TYPE');
    const typeAt = (i: number): TermId => b.term(['op', 'component', [record], `${i}`]);
    for (const [i, component] of partsOf(last).entries())
      descent.into((node, place) => bindPattern(node, place, typeAt(i)), component, at);
    return NONE;
  }
  const isTest = pattern.type === 'instanceof_expression';
  const [written, name] = isTest ? [pattern.field('right'), pattern.field('name')] : [first, last];
  const type = isInferred(written) ? given : typeOf(written, at);
  if (name) declareLocal(name, at, { type });
  return NONE;
}

/** Whether a condition's pattern bindings hold where it is false, as in `!(x instanceof A a) || …`. */
function bindsWhenFalse(condition: Syntax | undefined): boolean {
  let top = condition;
  while (top?.type === 'parenthesized_expression') [top] = partsOf(top);
  return top !== undefined && (top.hasToken('!') || top.hasToken('||'));
}

function conditional(node: Syntax, at: Place): void {
  const condition = node.field('condition');
  const tested = { ...at };
  expression(condition, tested);
  const negated = bindsWhenFalse(condition);
  expression(node.field('consequence') ?? node.field('body'), { ...(negated ? at : tested) });
  if (negated) at.locals = tested.locals;
  expression(node.field('alternative'), { ...at });
}

function switchLabel(label: Syntax, subject: TermId, at: Place): void {
  for (const part of partsOf(label)) {
    if (part.type === 'pattern') bindPattern(part, at);
    else if (part.type !== 'identifier') expression(part, at);
    else {
      // A bare name is a constant of the enum that is switched on, or else one in scope.
      const { b } = at.file;
      const local = findLocal(at.locals, part.text);
      const inScope = local === undefined ? b.name(at.scope, part.text, Space.value) : b.ref(local);
      use('REFERENCES', b.term(['op', 'case', [subject], `${inScope} ${part.text}`]), part, part, at);
    }
  }
}

function switchOn(node: Syntax, outer: Place): TermId {
  const subject = expression(node.field('condition'), outer);
  const shared = { ...outer, yields: [] as TermId[] };
  for (const group of partsOf(node.field('body'))) {
    const isRule = group.type === 'switch_rule';
    const at = isRule ? { ...shared } : shared;
    for (const part of partsOf(group)) {
      if (part.type === 'switch_label') switchLabel(part, subject, at);
      else if (isRule && part.type === 'expression_statement') at.yields.push(expression(partsOf(part)[0], at));
      else expression(part, at);
    }
  }
  return outer.file.b.union(shared.yields);
}

/** Reads a statement or a switch expression. Only the switch has a value. */
export function statement(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  if (node.type === 'switch_expression') return switchOn(node, at);
  if (LABELLED.has(node.type)) {
    const [label, inner] = partsOf(node);
    if (label) b.local(label.start);
    return expression(inner, at);
  }
  if (DECLARES_LOCALS.has(node.type)) annotationsWithin(node, at);
  if (node.type === 'if_statement' || node.type === 'while_statement') conditional(node, at);
  else if (node.type === 'local_variable_declaration') {
    for (const declarator of node.fields('declarator')) variable(declarator, node.field('type'), at);
  } else if (node.type === 'enhanced_for_statement') {
    const inner = { ...at };
    variable(node, node.field('type'), inner, b.op('element', expression(node.field('value'), at)));
    expression(node.field('body'), inner);
  } else if (node.type === 'catch_formal_parameter') {
    const type = b.union(partsOf(node.child('catch_type')).map((caught) => typeOf(caught, at)));
    declareLocal(node.field('name') ?? node, at, { type });
  } else if (node.type === 'return_statement' && at.returns !== undefined) {
    for (const value of partsOf(node)) b.assign(at.returns, expression(value, at, b.decl(at.returns).type));
  } else if (node.type === 'yield_statement') {
    const value = expression(partsOf(node)[0], at);
    at.yields?.push(value);
  } else if (node.type === 'resource' && node.field('name')) variable(node, node.field('type'), at);
  else if (TYPE_LABELS[node.type]) {
    at.scope = b.scope(at.scope);
    declareType(node, at.scope, at);
  } else {
    const inner = SCOPED.has(node.type) ? { ...at } : at;
    for (const part of node.children) expression(part, inner);
  }
  return NONE;
}

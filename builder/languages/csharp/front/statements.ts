import { NONE, type TermId } from '../../../facts/facts.ts';
import { declareLocal, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './members.ts';
import { bind } from './patterns.ts';
import { childrenOf, initializerOf, itemsOf, markLocal, modifiersOf, type Place } from './place.ts';
import { statedType } from './types.ts';

const SCOPED = /^(?:(?:for|while|do|using|fixed|lock)_statement|catch_clause)$/;

/** Reads statements in turn. Local functions are in sight of them all. */
export function block(items: readonly Syntax[], outer: Place): void {
  const at = { ...outer };
  const functions = items.filter(({ type }) => type === 'local_function_statement');
  if (functions.length) at.scope = at.file.b.scope(at.scope);
  const bodies = new Map(functions.map((node) => [node, declareFunction(node, at.scope, 'Function', at)]));
  for (const item of items) {
    const body = bodies.get(item);
    if (body) body(at.locals);
    else expression(item, at);
  }
}

function variables(node: Syntax, at: Place): void {
  const type = statedType(node.field('type'), at);
  const isConstant = node.parent && modifiersOf(node.parent).includes('const');
  for (const declarator of childrenOf(node, 'variable_declarator')) {
    const [name, pattern] = [declarator.field('name'), declarator.child('tuple_pattern')];
    const written = initializerOf(declarator);
    const value = written && expression(written, at, type);
    if (pattern) bind(pattern, value ?? NONE, at);
    else if (name) declareLocal(name, at, { type, value, static: isConstant || undefined });
  }
}

function loop(node: Syntax, outer: Place): void {
  const at = { ...outer };
  const value = at.file.b.op('element', expression(node.field('right'), at));
  const left = node.field('left');
  if (left?.type === 'identifier') declareLocal(left, at, { type: statedType(node.field('type'), at), value });
  else if (left) bind(left, value, at);
  expression(node.field('body'), at);
}

function switchOn(node: Syntax, outer: Place): void {
  const subject = expression(node.field('value'), outer);
  const at = { ...outer };
  for (const part of itemsOf(node.field('body')).flatMap(itemsOf)) {
    if (part.type.endsWith('pattern')) bind(part, subject, at);
    else expression(part, at);
  }
}

/** Reads whatever has no value that a term describes. */
export function statement(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  if (node.type === 'block' || node.type === 'local_function_statement')
    block(node.type === 'block' ? itemsOf(node) : [node], at);
  else if (node.type === 'variable_declaration') variables(node, at);
  else if (node.type === 'foreach_statement') loop(node, at);
  else if (node.type === 'switch_statement') switchOn(node, at);
  else if (node.type === 'declaration_expression') bind(node, NONE, at);
  else if (node.type === 'labeled_statement' || (node.type === 'goto_statement' && !node.hasToken('case'))) {
    markLocal(partsOf(node)[0], at);
    expression(partsOf(node)[1], at);
  } else if (node.type === 'catch_declaration') {
    const [name, type] = [node.field('name'), statedType(node.field('type'), at)];
    if (name) declareLocal(name, at, { type });
  } else if (node.type === 'return_statement' && at.returns !== undefined) {
    const expected = b.op('awaited', b.decl(at.returns).type ?? NONE);
    for (const value of partsOf(node)) b.assign(at.returns, expression(value, at, expected));
  } else {
    const inner = SCOPED.test(node.type) ? { ...at } : at;
    for (const part of itemsOf(node)) expression(part, inner);
  }
  return NONE;
}

// Reads control flow and local declarations.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { declareLocal, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { declare, isDeclaration } from './classes.ts';
import { expression } from './expressions.ts';
import { initialValue } from './members.ts';
import { assume, narrow, narrowed } from './narrowing.ts';
import { after, findLabelled, type Place } from './place.ts';
import { isType, typeIn, typeOf } from './types.ts';

const JUMP = /^(?:return|throw|break|continue)\b/;
const ASSERTION = /^(?:require|check|assertTrue)$/;

/** Reads statements in turn, and gives the value of the last. */
export function sequence(nodes: readonly Syntax[], at: Place, expected?: TermId): TermId {
  let value = at.file.b.literal('void');
  for (const node of nodes) {
    value = expression(node, at, node === nodes.at(-1) ? expected : undefined);
    const [callee, list] =
      node.type === 'call_expression'
        ? (node.children[0]?.type === 'call_expression' ? node.children[0] : node).children
        : [];
    if (callee?.type === 'identifier' && ASSERTION.test(callee.text)) assume(list?.children[0]?.children[0], true, at);
    const asserted = callee?.text === 'assertIs' && typeIn(list?.children[0]);
    if (asserted) narrow(node.child('value_arguments')?.children[0]?.children[0], typeOf(asserted, at), at);
  }
  return value;
}

const statedType = (node: Syntax | undefined, at: Place): TermId | undefined =>
  typeIn(node) && typeOf(typeIn(node), at);

function declareVariable(node: Syntax, value: TermId | undefined, at: Place, type = statedType(node, at)): void {
  const name = node.child('identifier');
  if (name) declareLocal(name, at, { type, value });
}

export function destructure(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  for (const [i, part] of node.children.entries()) {
    const name = part.child('identifier');
    if (name && name.text !== '_')
      use('REFERENCES', b.term(['op', 'destructured', [value], String(i)]), name, name, at);
    declareVariable(part, b.term(['op', 'component', [value], String(i)]), at);
  }
}

function local(node: Syntax, at: Place): void {
  const [variable, several] = [node.child('variable_declaration'), node.child('multi_variable_declaration')];
  const type = statedType(variable, at);
  const value = initialValue(node, at, type);
  if (variable) declareVariable(variable, value, at, type);
  if (several) destructure(several, value ?? NONE, at);
}

function loop(node: Syntax, outer: Place): void {
  const at = { ...outer };
  const [variable, several] = [node.child('variable_declaration'), node.child('multi_variable_declaration')];
  const source = after(node, 'in');
  const item = at.file.b.op('element', expression(source, at));
  if (variable) declareVariable(variable, item, at);
  if (several) destructure(several, item, at);
  if (node.children.at(-1) !== source) expression(node.children.at(-1), at);
}

function jumps(node: Syntax | undefined): boolean {
  const last = node?.type === 'block' ? node.children.at(-1) : node;
  return last !== undefined && JUMP.test(last.text.slice(0, 10));
}

function conditional(node: Syntax, at: Place, expected: TermId | undefined): TermId {
  const [condition, second] = node.children;
  const otherwise = after(node, 'else');
  const then = second === otherwise ? undefined : second;
  expression(condition, at);
  const arms = [then, otherwise].map((arm, i) => expression(arm, narrowed(condition, i === 0, at), expected));
  if (jumps(then) !== jumps(otherwise)) assume(condition, jumps(otherwise), at);
  return otherwise ? at.file.b.union(arms) : at.file.b.literal('void');
}

function when(node: Syntax, outer: Place, expected: TermId | undefined): TermId {
  const at = { ...outer };
  const head = node.child('when_subject');
  const variable = head?.child('variable_declaration');
  const value = expression(head?.children.at(-1), at);
  if (variable) declareVariable(variable, value, at);
  const subject = variable?.child('identifier') ?? head?.children.at(-1);
  const arms = node.children.slice(head ? 1 : 0).map((entry) => {
    const inner = { ...at };
    const conditions = entry.fields('condition');
    const last = conditions.at(-1);
    // A guard is parsed as one more condition.
    const isGuarded = last?.previous && /\bif\b/.test(at.file.text.slice(last.previous.end, last.start));
    const guard = isGuarded ? conditions.pop() : undefined;
    for (const condition of conditions) expression(condition, inner);
    const only = conditions.length === 1 ? conditions[0] : undefined;
    if (only?.type === 'type_test') {
      const isNegated = !only.hasToken('is');
      if (!isNegated || !guard) narrow(subject, typeOf(typeIn(only), at), isNegated ? at : inner);
    } else if (only && !head) {
      assume(only, true, inner);
      assume(only, false, at);
    }
    expression(guard, inner);
    assume(guard, true, inner);
    const body = entry.children.at(-1);
    return body?.role === 'condition' ? NONE : expression(body, inner, expected);
  });
  return at.file.b.union(arms);
}

function returned(node: Syntax, at: Place): void {
  const { b } = at.file;
  const label = node.field('label');
  const from = (label && findLabelled(at.lambdas, label.text)) ?? at.returns;
  const written = node.children.find((part) => part !== label);
  if (!written) return;
  const value = expression(written, at, from === undefined ? undefined : b.decl(from).type);
  if (from !== undefined) b.assign(from, value);
}

/** Reads a statement, and gives its value, since `if`, `when` and `try` are expressions in Kotlin. */
export function statement(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  switch (node.type) {
    case 'block':
      return sequence(node.children, { ...at }, expected);
    case 'if_expression':
      return conditional(node, at, expected);
    case 'when_expression':
      return when(node, at, expected);
    case 'try_expression': {
      const values = node.children.map((part) => expression(part, at, expected));
      return b.union(node.child('finally_block') ? values.slice(0, -1) : values);
    }
    case 'catch_block': {
      const inner = { ...at };
      declareVariable(node, undefined, inner);
      return expression(node.child('block'), inner, expected);
    }
    case 'return_expression':
      returned(node, at);
      return b.literal('null');
    case 'throw_expression':
      expression(node.children[0], at);
      return b.literal('null');
  }
  if (node.type === 'property_declaration') local(node, at);
  else if (node.type === 'for_statement') loop(node, at);
  else if (node.type === 'while_statement') {
    const condition = node.field('condition');
    expression(condition, at);
    if (node.children.at(-1) !== condition) expression(node.children.at(-1), narrowed(condition, true, at));
  } else if (node.type === 'do_while_statement') {
    // The condition of `do … while` sees the locals of the body.
    const parts = node.children.flatMap((part) => (part.type === 'block' ? part.children : part));
    sequence(parts, { ...at });
  } else if (isDeclaration(node)) {
    at.scope = b.scope(at.scope);
    declare(node, at.scope, at);
  } else if (isType(node)) return typeOf(node, at);
  else for (const part of node.children) expression(part, at);
  return b.literal('void');
}

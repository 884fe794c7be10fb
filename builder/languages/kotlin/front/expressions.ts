// Turns expressions into terms, and records the use sites in them.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { useLocal, wrote } from '../../java/front/names.ts';
import { call, infixCall, lambda, method, reference } from './calls.ts';
import { anonymousObject } from './classes.ts';
import { annotationsBefore } from './heads.ts';
import { numberKind, string } from './literals.ts';
import { readFunction } from './members.ts';
import { narrow, narrowed, pathName } from './narrowing.ts';
import { findLabelled, nameOf, type Place, READ } from './place.ts';
import { statement } from './statements.ts';
import { typeIn, typeOf } from './types.ts';
import { ASSIGNED } from './vocabulary.ts';

const ARITHMETIC: Readonly<Record<string, string>> = { '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' };
/** The standard functions that give their lambda a receiver. */
const SCOPE_FUNCTIONS = new Set(['apply', 'run', 'with']);
/** Keywords that the grammar reads as names, each with the kind of literal that it gives. */
const KEYWORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({ true: 'boolean', false: 'boolean', null: 'null', break: 'null', continue: 'null' }),
);

/** Reads a bare name, which may stand within a string. */
export function valueNamed(written: Pick<Syntax, 'text' | 'line' | 'start'>, at: Place, space: number = READ): TermId {
  const { b } = at.file;
  const { text, line, start } = written;
  const keyword = KEYWORDS.get(text);
  if (keyword) return b.literal(keyword, keyword === 'boolean' ? text : undefined);
  if (text === 'this') return findLabelled(at.receivers, undefined) ?? NONE;
  const local = findLocal(at.locals, text) ?? findLocal(at.locals, nameOf(written));
  if (local !== undefined) return useLocal(local, written, at);
  const term = b.name(at.scope, nameOf(written), space);
  const { label = '', id = NONE } = at.receivers ?? {};
  const mayBeReceivers = space & ASSIGNED && SCOPE_FUNCTIONS.has(label);
  const used = mayBeReceivers ? b.term(['op', 'assigned', [id], `${term} ${nameOf(written)}`]) : term;
  b.site('REFERENCES', used, at.owner, line, start, text);
  return term;
}

function named(node: Syntax, at: Place, space: number = READ): TermId {
  if (node.type === 'identifier') return valueNamed(node, at, space);
  const { b } = at.file;
  const [of, name] = node.children;
  if (!name) return NONE;
  const term = use('REFERENCES', b.member(expression(of, at), nameOf(name), space), name, node, at);
  const cast = findLocal(at.locals, pathName(term));
  return cast === undefined ? term : b.ref(cast);
}

function unary(node: Syntax, at: Place, expected: TermId | undefined): TermId {
  const [operand] = node.children;
  const term = expression(operand, at, expected);
  if (node.hasToken('++') || node.hasToken('--')) wrote(operand, at);
  return term;
}

/** `this@Outer` uses the name of a class, unless a function or a lambda between has that label. */
function thisOf(label: Syntax | undefined, at: Place): TermId {
  const receiver = findLabelled(at.receivers, label?.text) ?? NONE;
  const term = at.file.b.facts.terms[receiver];
  if (label && term?.[0] === 'self') use('USES_TYPE', at.file.b.ref(term[1]), label, label, at);
  return receiver;
}

function assignment(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const left = node.field('left');
  const isNamed = left?.type === 'identifier' || left?.type === 'navigation_expression';
  const target = isNamed ? named(left, at, Space.value | ASSIGNED) : expression(left, at);
  wrote(left, at);
  const value = expression(node.field('right'), at, target);
  const id = left?.type === 'identifier' ? findLocal(at.locals, left.text) : undefined;
  if (id !== undefined) {
    // A variable keeps the type of its initialiser.
    b.decl(id).type ??= b.decl(id).value;
    b.assign(id, node.hasToken('=') ? value : node.hasToken('+=') ? b.op('+', target, value) : NONE);
  } else if (left?.type === 'identifier' && node.hasToken('=')) b.op('=', target, value);
  return b.literal('void');
}

function binary(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [operator, first] = [node.field('operator')?.type ?? '', node.field('left')];
  const left = expression(first, at);
  const isLogical = operator === '&&' || operator === '||';
  const inner = isLogical ? narrowed(first, operator === '&&', at) : at;
  const right = expression(node.field('right'), inner, operator === '?:' ? left : undefined);
  if (operator === '?:') return b.fallback(left, right);
  if (operator === '+') return b.op('+', left, right);
  const name = ARITHMETIC[operator];
  return name ? b.term(['op', 'arithmetic', [left, right], name]) : b.literal('boolean');
}

function superOf(node: Syntax, at: Place): TermId {
  if (typeIn(node)) return at.file.b.term(['superOf', typeOf(typeIn(node), at)]);
  const label = node.child('identifier')?.text;
  let type = at.type;
  while (type && label && at.file.b.decl(type.decl).name !== label) type = type.outer;
  return type ? at.file.b.term(['super', type.decl]) : NONE;
}

function read(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const [first] = node.children;
  const all = (): TermId[] => node.children.map((part) => expression(part, at));
  switch (node.type) {
    case 'identifier':
      return named(node, at);
    case 'navigation_expression':
      return node.hasToken('::') ? reference(node, at, expected) : named(node, at);
    case 'callable_reference':
      return reference(node, at, expected);
    case 'call_expression':
      return call(node, at);
    case 'infix_expression':
      return infixCall(node, at);
    case 'this_expression':
      return thisOf(first, at);
    case 'super_expression':
      return superOf(node, at);
    case 'lambda_literal':
      return lambda(node, at, expected);
    case 'labeled_expression': {
      const [label, inner] = [first?.text.slice(0, -1), node.children[1]];
      if (label === 'break' || label === 'continue') return b.literal('null');
      return inner?.type === 'lambda_literal' ? lambda(inner, at, expected, label) : expression(inner, at);
    }
    case 'anonymous_function': {
      const owner = b.declare({ kind: 'function', name: '', parent: at.owner });
      readFunction(node, { ...at, owner });
      return b.ref(owner);
    }
    case 'object_literal':
      return anonymousObject(node, at);
    case 'assignment':
      return assignment(node, at);
    case 'binary_expression':
      return binary(node, at);
    case 'unary_expression':
      return unary(node, at, expected);
    case 'parenthesized_expression':
      return expression(first, at, expected);
    case 'spread_expression':
      return b.term(['spread', expression(first, at)]);
    case 'as_expression': {
      const [value, type] = [expression(first, at), typeOf(node.field('right'), at)];
      if (node.hasToken('as')) narrow(first, type, at);
      return b.term(['cast', value, type]);
    }
    case 'is_expression':
      expression(first, at);
      typeOf(node.field('right'), at);
      return b.literal('boolean');
    case 'in_expression':
      all();
      return b.literal('boolean');
    case 'range_expression':
      return b.type(b.import('kotlin.ranges.ClosedRange'), all().slice(0, 1));
    case 'index_expression': {
      const [of = NONE, ...indices] = all();
      return b.term(['call', method(of, 'get', at), indices]);
    }
    case 'collection_literal':
      return b.term(['list', all()]);
    case 'string_literal':
    case 'multiline_string_literal':
      return string(node, at);
    case 'character_literal':
      return b.literal('char');
    case 'number_literal':
    case 'float_literal':
      return b.literal(numberKind(node));
    default:
      return statement(node, at, expected);
  }
}

/** Reads an expression or a statement. `expected` is the type that a lambda there would have. */
export function expression(node: Syntax | undefined, at: Place, expected?: TermId): TermId {
  const term = at.file.descent.expression(read, node, at, expected);
  annotationsBefore(node, at);
  return term;
}

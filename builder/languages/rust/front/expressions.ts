// Turns expressions into terms, and records the names that they use.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { BOOLEAN_OPERATORS } from '../../../syntax/words.ts';
import { stringOf } from './attributes.ts';
import { assignment, binding, block, conditional, iteration, matching } from './blocks.ts';
import { closure } from './functions.ts';
import { isItem, readItems } from './items.ts';
import { invocation } from './macros.ts';
import { either, markLocal, nameOf, PATH, type Place, partsOf, standard, use } from './place.ts';
import { borrowOf, lastName, pathOf, typeOf, usePath } from './types.ts';

/** The methods whose last argument says what an empty collection will hold. */
const ADDING_METHODS = new Set(['push', 'push_back', 'push_front', 'insert']);
const SAMPLED_ITEMS = 4;

function localOf(node: Syntax | undefined, at: Place): number | undefined {
  return node?.type === 'identifier' || node?.type === 'self' ? findLocal(at.locals, nameOf(node)) : undefined;
}

/** The local that a node names, if it does. The name is left unmarked, for where it may also be a field's. */
export function unmarked(node: Syntax | undefined, at: Place): TermId | undefined {
  const local = localOf(node, at);
  return local === undefined ? undefined : at.file.b.ref(local);
}

const typeArguments = (node: Syntax, at: Place): TermId[] =>
  partsOf(node.field('type_arguments')).map((type) => typeOf(type, at));

/** Reads a method's receiver. Terms drop `&` everywhere else, but here it may decide which method is called. */
function receiverOf(node: Syntax | undefined, at: Place): TermId {
  const term = expression(node, at);
  const borrow = node?.type === 'parenthesized_expression' && borrowOf(partsOf(node)[0]);
  return borrow ? at.file.b.term(['op', 'borrowed', [term], borrow]) : term;
}

function calleeOf(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  if (node.type === 'field_expression')
    return b.member(receiverOf(node.field('value'), at), nameOf(lastName(node)), Space.method);
  return node.type.endsWith('identifier') && localOf(node, at) === undefined
    ? pathOf(node, at, PATH)
    : expression(node, at);
}

function noteElementType(callee: Syntax, args: TermId[], at: Place): void {
  const { b } = at.file;
  const id = ADDING_METHODS.has(callee.field('field')?.text ?? '') ? localOf(callee.field('value'), at) : undefined;
  const decl = id === undefined ? undefined : b.decl(id);
  if (decl?.value !== undefined) decl.type ??= b.op('filled', decl.value, ...args);
}

function call(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const written = node.field('function') ?? node;
  const target = written.type === 'generic_function' ? (written.field('function') ?? written) : written;
  const callee = target === node ? NONE : calleeOf(target, at);
  const typeArgs = typeArguments(written, at);
  const id = b.reserve();
  const args = partsOf(node.field('arguments')).map((argument, i) => {
    const isClosure = (argument.field('value') ?? argument).type === 'closure_expression';
    return expression(argument, at, isClosure ? b.term(['expected', id, i]) : undefined);
  });
  noteElementType(target, args, at);
  b.fill(id, typeArgs.length ? ['call', callee, args, typeArgs] : ['call', callee, args]);
  const name = /identifier$|^field_expression$/.test(target.type) ? lastName(target) : target;
  return use('CALLS', id, name, node, at);
}

function structLiteral(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const name = node.field('name') ?? node;
  const path = name.field('type') ?? name;
  const type = usePath('USES_TYPE', path, Space.type, at);
  typeArguments(name, at);
  const entries = partsOf(node.field('body')).map((entry) => {
    const [first] = partsOf(entry);
    if (entry.type === 'base_field_initializer' || !first) return b.term(['spread', expression(first, at)]);
    if (first.type !== 'integer_literal') use('WRITES', b.member(type, nameOf(first), Space.value), first, first, at);
    return b.term([
      'named',
      nameOf(first),
      unmarked(entry.field('value') ? undefined : first, at) ?? expression(entry.field('value') ?? first, at),
    ]);
  });
  return b.term(['cast', b.term(['object', entries]), b.term(['new', type, entries])]);
}

/** Makes the term for an array or a `vec!`: its items, typed as the standard collection at `path`. */
export function collection(items: TermId[], path: string, at: Place): TermId {
  const { b } = at.file;
  return b.term(['cast', b.term(['list', items]), standard(path, [either(items.slice(0, SAMPLED_ITEMS), at)], at)]);
}

export function itemsOf(array: Syntax, at: Place): TermId[] {
  expression(array.field('length'), at);
  return partsOf(array)
    .filter(({ role }) => role !== 'length')
    .map((item) => expression(item, at));
}

function named(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const local = localOf(node, at);
  if (local !== undefined) {
    markLocal(node.start, at);
    return b.ref(local);
  }
  if (node.type === 'self') return at.holder ? b.self(at.holder.decl) : NONE;
  if (node.type !== 'field_expression') return usePath('REFERENCES', node, PATH, at);
  const field = lastName(node);
  const term = b.member(expression(node.field('value'), at), nameOf(field), Space.value);
  return field.type === 'integer_literal' ? term : use('REFERENCES', term, field, node, at);
}

type Reader = (node: Syntax, at: Place, expected?: TermId) => TermId;

const operands = (node: Syntax, at: Place, expected?: TermId): TermId[] =>
  partsOf(node).map((part) => expression(part, at, expected));

const inner: Reader = (node, at, expected) => operands(node, at, expected)[0] ?? NONE;
const tuple: Reader = (node, at, expected) => at.file.b.term(['tuple', operands(node, at, expected)]);

const string: Reader = (node, at) =>
  node.text.startsWith('b')
    ? standard('primitive::slice', [standard('primitive::u8', [], at)], at)
    : at.file.b.string(stringOf(node));

const unary: Reader = (node, at, expected) => {
  const [operand] = partsOf(node);
  const deref = operand?.type === node.type && operand.hasToken('*') ? 'deref again' : 'deref';
  return at.file.b.op(node.hasToken('*') ? deref : 'arithmetic', ...operands(node, at, expected));
};

const binary: Reader = (node, at, expected) => {
  const [operator, both] = [node.field('operator')?.type ?? '', operands(node, at, expected)];
  if (BOOLEAN_OPERATORS.has(operator)) return at.file.b.literal('bool');
  return at.file.b.op(operator === '+' ? '+' : 'arithmetic', ...both);
};

const jump: Reader = (node, at, expected) => {
  const to = node.type === 'return_expression' ? at.returns : undefined;
  for (const value of operands(node, at, expected)) if (to !== undefined) at.file.b.assign(to, value);
  return at.file.b.literal('null');
};

const other: Reader = (node, at, expected) => {
  if (isItem(node) && node.parent?.type === 'ERROR' && (node.field('name') || node.type === 'impl_item'))
    readItems([node], { scope: at.scope }, at);
  else operands(node, at, expected);
  return NONE;
};

const EXPRESSIONS: Record<string, Reader | undefined> = {
  identifier: named,
  scoped_identifier: named,
  field_expression: named,
  self: named,
  call_expression: call,
  macro_invocation: invocation,
  struct_expression: structLiteral,
  closure_expression: closure,
  block,
  let_declaration: binding,
  let_condition: binding,
  assignment_expression: assignment,
  compound_assignment_expr: assignment,
  if_expression: conditional,
  while_expression: conditional,
  match_expression: matching,
  for_expression: iteration,
  generic_function: (node, at) => {
    typeArguments(node, at);
    return expression(node.field('function'), at);
  },
  reference_expression: inner,
  parenthesized_expression: inner,
  unsafe_block: inner,
  const_block: inner,
  async_block: (node, at) =>
    standard('future::Future', [expression(node.child('block'), { ...at, returns: undefined })], at),
  await_expression: (node, at, expected) => at.file.b.op('await', ...operands(node, at, expected)),
  try_expression: (node, at, expected) => at.file.b.op('try', ...operands(node, at, expected)),
  index_expression: (node, at, expected) => at.file.b.op('index', ...operands(node, at, expected)),
  unary_expression: unary,
  binary_expression: binary,
  range_expression: (node, at, expected) => standard('ops::Range', [either(operands(node, at, expected), at)], at),
  type_cast_expression: (node, at) =>
    at.file.b.term(['cast', expression(node.field('value'), at), typeOf(node.field('type'), at)]),
  tuple_expression: tuple,
  unit_expression: tuple,
  array_expression: (node, at) => collection(itemsOf(node, at), 'primitive::slice', at),
  string_literal: string,
  raw_string_literal: string,
  char_literal: (node, at) => standard(node.text.startsWith('b') ? 'primitive::u8' : 'primitive::char', [], at),
  boolean_literal: (node, at) => at.file.b.literal('bool', node.text),
  return_expression: jump,
  break_expression: jump,
  continue_expression: jump,
};

/** Reads an expression or a statement. `expected` is the type that a closure there would have. */
export function expression(node: Syntax | undefined, at: Place, expected?: TermId): TermId {
  return at.file.descent.expression(EXPRESSIONS[node?.type ?? ''] ?? other, node, at, expected);
}

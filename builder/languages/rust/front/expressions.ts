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
import { either, nameOf, PATH, type Place, partsOf, standard, use } from './place.ts';
import { borrowOf, lastName, pathOf, typeOf } from './types.ts';

/** The methods whose last argument says what an empty collection will hold. */
const ADDING_METHODS = new Set(['push', 'push_back', 'push_front', 'insert']);
const SAMPLED_ITEMS = 4;

function localOf(node: Syntax | undefined, at: Place): number | undefined {
  return node?.type === 'identifier' || node?.type === 'self' ? findLocal(at.locals, nameOf(node)) : undefined;
}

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
  const typeArgs = partsOf(written.field('type_arguments')).map((type) => typeOf(type, at));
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
  const type = use('USES_TYPE', pathOf(path, at, Space.type), lastName(path), path, at);
  const entries = partsOf(node.field('body')).map((entry) => {
    const [first] = partsOf(entry);
    if (entry.type === 'base_field_initializer' || !first) return b.term(['spread', expression(first, at)]);
    return b.term(['named', nameOf(first), expression(entry.field('value') ?? first, at)]);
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
  if (local !== undefined) return b.ref(local);
  if (node.type === 'self') return at.holder ? b.self(at.holder.decl) : NONE;
  if (node.type !== 'field_expression') return use('REFERENCES', pathOf(node, at, PATH), lastName(node), node, at);
  const field = lastName(node);
  const term = b.member(expression(node.field('value'), at), nameOf(field), Space.value);
  return field.type === 'integer_literal' ? term : use('REFERENCES', term, field, node, at);
}

function read(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const parts = (): TermId[] => partsOf(node).map((part) => expression(part, at, expected));
  switch (node.type) {
    case 'identifier':
    case 'scoped_identifier':
    case 'field_expression':
    case 'self':
      return named(node, at);
    case 'call_expression':
      return call(node, at);
    case 'macro_invocation':
      return invocation(node, at);
    case 'struct_expression':
      return structLiteral(node, at);
    case 'closure_expression':
      return closure(node, at, expected);
    case 'block':
      return block(node, at, expected);
    case 'let_declaration':
    case 'let_condition':
      return binding(node, at);
    case 'assignment_expression':
    case 'compound_assignment_expr':
      return assignment(node, at);
    case 'if_expression':
    case 'while_expression':
      return conditional(node, at);
    case 'match_expression':
      return matching(node, at);
    case 'for_expression':
      return iteration(node, at);
    case 'generic_function':
      return expression(node.field('function'), at);
    case 'reference_expression':
    case 'parenthesized_expression':
    case 'unsafe_block':
    case 'const_block':
      return parts()[0] ?? NONE;
    case 'async_block':
      return standard('future::Future', [expression(node.child('block'), { ...at, returns: undefined })], at);
    case 'await_expression':
      return b.op('await', ...parts());
    case 'try_expression':
      return b.op('try', ...parts());
    case 'index_expression':
      return b.op('index', ...parts());
    case 'unary_expression':
      if (!node.hasToken('*')) return b.op('arithmetic', ...parts());
      return b.op(
        partsOf(node)[0]?.hasToken('*') && partsOf(node)[0]?.type === node.type ? 'deref again' : 'deref',
        ...parts(),
      );
    case 'binary_expression': {
      const operator = node.field('operator')?.type ?? '';
      const operands = parts();
      return BOOLEAN_OPERATORS.has(operator)
        ? b.literal('bool')
        : b.op(operator === '+' ? '+' : 'arithmetic', ...operands);
    }
    case 'range_expression':
      return standard('ops::Range', [either(parts(), at)], at);
    case 'type_cast_expression':
      return b.term(['cast', expression(node.field('value'), at), typeOf(node.field('type'), at)]);
    case 'tuple_expression':
    case 'unit_expression':
      return b.term(['tuple', parts()]);
    case 'array_expression':
      return collection(itemsOf(node, at), 'primitive::slice', at);
    case 'string_literal':
    case 'raw_string_literal':
      return node.text.startsWith('b')
        ? standard('primitive::slice', [standard('primitive::u8', [], at)], at)
        : b.string(stringOf(node));
    case 'char_literal':
      return standard(node.text.startsWith('b') ? 'primitive::u8' : 'primitive::char', [], at);
    case 'boolean_literal':
      return b.literal('bool', node.text);
    case 'return_expression':
      for (const value of parts()) if (at.returns !== undefined) b.assign(at.returns, value);
      return b.literal('null');
    case 'break_expression':
    case 'continue_expression':
      parts();
      return b.literal('null');
    default:
      if (isItem(node) && node.parent?.type === 'ERROR' && (node.field('name') || node.type === 'impl_item'))
        readItems([node], { scope: at.scope }, at);
      else parts();
      return NONE;
  }
}

/** Reads an expression or a statement. `expected` is the type that a closure there would have. */
export function expression(node: Syntax | undefined, at: Place, expected?: TermId): TermId {
  return at.file.descent.expression(read, node, at, expected);
}

// Turns expressions into terms, and records the names that they use.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { BOOLEAN_OPERATORS } from '../../../syntax/words.ts';
import { anonymous, creation, initializer, invocation, lambda, setMember } from './calls.ts';
import { attribute } from './headers.ts';
import { literal } from './literals.ts';
import { bind } from './patterns.ts';
import { itemsOf, markLocal, type Place } from './place.ts';
import { query } from './queries.ts';
import { statement } from './statements.ts';
import { identifierOf, libraryType, namedType, typeArguments, typeName, typeOf } from './types.ts';

const SELECTIONS = new Set(['identifier', 'member_access_expression', 'conditional_access_expression']);

const isStep = (node: Syntax): boolean => node.hasToken('++') || node.hasToken('--');

/** The two sides of `a.b`. */
export function selection(node: Syntax, at: Place): { of: TermId; name: Syntax } | undefined {
  const [object, name] = [node.field('expression'), node.field('name')];
  return node.type === 'member_access_expression' && object && name ? { of: receiver(object, at), name } : undefined;
}

function named(node: Syntax, at: Place, space: number): TermId {
  const { b } = at.file;
  if (node.type === 'identifier') {
    const local = findLocal(at.locals, node.text);
    if (local === undefined) return use('REFERENCES', b.name(at.scope, node.text, space), node, node, at);
    b.local(node.start);
    return b.ref(local);
  }
  const selected = selection(node, at);
  if (!selected) return b.op('index', expression(node.field('condition'), at), expression(partsOf(node).at(-1), at));
  const name = identifierOf(selected.name);
  const args = typeArguments(selected.name, at);
  const isType = args.length > 0 && space & Space.type;
  const member = b.member(selected.of, isType ? `${name.text}\`${args.length}` : name.text, space);
  const term = use('REFERENCES', member, name, node, at);
  return isType ? b.type(term, args) : term;
}

/** What stands before a dot, where a name may also be a type or a namespace. `also` is one more space to look in. */
export function receiver(node: Syntax, at: Place, also = 0): TermId {
  if (SELECTIONS.has(node.type))
    return at.file.descent.into((name, place) => named(name, place, Space.value | Space.type | also), node, at);
  if (node.type === 'generic_name') return namedType(node, at, 'USES_TYPE');
  return /^predefined_type$|qualified_name$/.test(node.type) ? typeName(node, at) : expression(node, at);
}

/** Reads what an assignment, `++` or `--` changes. */
function changed(node: Syntax | undefined, at: Place): TermId {
  const term = expression(node, at);
  at.file.b.wrote(term);
  return term;
}

/** Reads the left side of `(a.X, (var y, Z)) = value`. */
function deconstruct(tuple: Syntax, value: TermId, at: Place): TermId {
  for (const [i, item] of partsOf(tuple).entries()) {
    const [part, given] = [partsOf(item).at(-1), at.file.b.term(['item', value, i])];
    if (part?.type === 'declaration_expression') bind(part, given, at);
    else if (part?.type === 'tuple_expression')
      at.file.descent.into((inner) => deconstruct(inner, given, at), part, at);
    else changed(part, at);
  }
  return value;
}

/** Reads `a with { X = 1 }`. */
function copy(node: Syntax, at: Place): TermId {
  const [original, ...entries] = partsOf(node);
  const term = expression(original, at);
  for (const [name, value] of entries.map(partsOf)) if (name) expression(value, at, setMember(term, name, at));
  return term;
}

function assignment(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const left = node.field('left');
  if (left?.type === 'tuple_expression') return deconstruct(left, expression(node.field('right'), at), at);
  const target = changed(left, at);
  const value = expression(node.field('right'), at, target);
  const name =
    (left?.field('expression')?.type === 'this' ? left.field('name') : left?.type === 'identifier' ? left : undefined)
      ?.text ?? '';
  const id = (left?.type === 'identifier' ? findLocal(at.locals, name) : undefined) ?? at.type?.fields.get(name);
  // The term is how a handler that is added to an event is found.
  if (id === undefined && node.field('operator')?.type === '+=') b.op('+', target, value);
  if (id === undefined) return node.field('operator')?.type === '=' ? b.op('=', target, value) : target;
  // A `var` keeps the type of its initialiser.
  b.decl(id).type ??= b.decl(id).value;
  const operator = node.field('operator')?.type;
  b.assign(id, operator === '=' || operator === '??=' ? value : operator === '+=' ? b.op('+', target, value) : NONE);
  return target;
}

function binary(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const operator = node.field('operator')?.type ?? '';
  const left = expression(node.field('left'), at);
  const right = expression(node.field('right'), at, operator === '??' ? (expected ?? left) : undefined);
  if (BOOLEAN_OPERATORS.has(operator)) return b.literal('bool');
  // A collection expression has no type of its own.
  if (operator === '??' && node.field('right')?.type === 'collection_expression') return left;
  if (operator === '??') return b.term(['cast', b.union([left, right]), b.op('coalesce', left, right)]);
  return b.op(operator === '+' ? '+' : 'arithmetic', left, right);
}

function switchOn(node: Syntax, outer: Place, expected?: TermId): TermId {
  const [subject, ...arms] = itemsOf(node);
  const given = expression(subject, outer);
  const values = arms.map((arm) => {
    const at = { ...outer };
    const [pattern, ...rest] = partsOf(arm);
    if (pattern) bind(pattern, given, at);
    return rest.map((part) => expression(part, at, expected)).at(-1) ?? NONE;
  });
  return outer.file.b.union(values);
}

function read(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const each = (parts: Syntax[], type?: TermId): TermId[] => parts.map((part) => expression(part, at, type));
  const inner = (): TermId => expression(partsOf(node).at(-1), at, expected);
  if (SELECTIONS.has(node.type)) return named(node, at, Space.value | Space.method);
  switch (node.type) {
    case 'generic_name':
      typeArguments(node, at);
      return named(identifierOf(node), at, Space.method);
    case 'this':
    case 'base':
      return at.type ? b.term([node.type === 'this' ? 'self' : 'super', at.type.decl]) : NONE;
    case 'invocation_expression':
      return invocation(node, at);
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return creation(node, at, expected);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return lambda(node, at, expected);
    case 'assignment_expression':
      return assignment(node, at);
    case 'binary_expression':
      return binary(node, at, expected);
    case 'switch_expression':
      return switchOn(node, at, expected);
    case 'postfix_unary_expression':
      if (isStep(node)) return changed(partsOf(node)[0], at);
      // This is the `a?` of `a?.b`, which the parser is given as `a!.b`.
      return at.file.text[node.end - 1] === '?' ? b.op('nonnull', expression(partsOf(node)[0], at)) : inner();
    case 'prefix_unary_expression':
      if (isStep(node)) return changed(partsOf(node)[0], at);
      if (node.hasToken('^')) return b.term(['cast', inner(), NONE]);
      return ['!', '-', '+', '~'].some((sign) => node.hasToken(sign)) ? b.op('unary', inner()) : inner();
    case 'argument':
      markLocal(node.field('name'), at);
      return inner();
    case 'parenthesized_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'collection_element':
    case 'expression_element':
      return inner();
    case 'spread_element':
      return b.term(['spread', expression(partsOf(node)[0], at)]);
    case 'await_expression':
      return b.op('await', inner());
    case 'throw_expression':
      inner();
      return b.literal('null');
    case 'conditional_expression':
      expression(node.field('condition'), at);
      return b.union(['consequence', 'alternative'].map((arm) => expression(node.field(arm), at, expected)));
    case 'cast_expression':
    case 'as_expression': {
      const type = typeOf(node.field('type') ?? node.field('right'), at);
      return b.term(['cast', expression(node.field('value') ?? node.field('left'), at, type), type]);
    }
    case 'is_expression':
      expression(node.field('left'), at);
      typeOf(node.field('right'), at);
      return b.literal('bool');
    case 'is_pattern_expression':
      for (const pattern of node.fields('pattern')) bind(pattern, expression(node.field('expression'), at), at);
      return b.literal('bool');
    case 'element_access_expression': {
      const [of, keys] = [expression(node.field('expression'), at), partsOf(node.field('subscript'))];
      return b.op(keys[0]?.child('range_expression') ? 'slice' : 'index', of, ...each(keys));
    }
    case 'array_creation_expression':
    case 'stackalloc_expression': {
      const written = node.field('type');
      each(partsOf(written?.field('rank')));
      const type = typeOf(written, at);
      return b.term(['cast', expression(node.child('initializer_expression'), at, type), type]);
    }
    case 'implicit_array_creation_expression':
      return inner();
    case 'initializer_expression':
    case 'element_binding_expression':
    case 'collection_expression':
      if (expected === undefined || !node.child('assignment_expression'))
        return b.term(['list', each(itemsOf(node), expected === undefined ? undefined : b.op('element', expected))]);
      initializer(node, expected, at);
      return expected;
    case 'tuple_expression':
      return b.term(['tuple', each(partsOf(node))]);
    case 'anonymous_object_creation_expression':
      return anonymous(node, at);
    case 'query_expression':
      return query(node, at);
    case 'with_expression':
      return copy(node, at);
    case 'sizeof_expression':
      typeOf(node.field('type'), at);
      return b.literal('int');
    case 'typeof_expression':
      typeOf(node.field('type'), at);
      return libraryType('System.Type', [], at);
    case 'default_expression':
      return typeOf(node.field('type'), at);
    case 'attribute':
      return attribute(node, at);
    default:
      return literal(node, at) ?? statement(node, at);
  }
}

/** Reads an expression or a statement. `expected` is the type that a lambda or a bare `new()` there would have. */
export function expression(node: Syntax | undefined, at: Place, expected?: TermId): TermId {
  return at.file.descent.expression(read, node, at, expected);
}

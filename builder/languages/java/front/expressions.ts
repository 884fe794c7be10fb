// Turns expressions into terms, and records the use sites in them.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { BOOLEAN_OPERATORS } from '../../../syntax/words.ts';
import { creation, delegation, invocation, lambda, methodReference } from './calls.ts';
import { annotation } from './modifiers.ts';
import { useLocal, wrote } from './names.ts';
import { type Place, partsOf, use } from './place.ts';
import { bindPattern, statement } from './statements.ts';
import { typeArguments, typeName, typeOf, withDimensions } from './types.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', s: ' ' };

/** The enclosing class that has this name, as in `Outer.this`. It records the use of that class. */
export function enclosingNamed(name: Syntax, at: Place): DeclId | undefined {
  const { b } = at.file;
  const simple = name.field('field') ?? name;
  let type = at.type;
  while (type && b.decl(type.decl).name !== simple.text) type = type.outer;
  if (type) use('USES_TYPE', b.ref(type.decl), simple, name, at);
  return type?.decl;
}

function named(node: Syntax, at: Place, space: number): TermId {
  const { b } = at.file;
  if (node.type === 'identifier') {
    const local = findLocal(at.locals, node.text);
    if (local !== undefined) return useLocal(local, node, at);
    return use('REFERENCES', b.name(at.scope, node.text, space), node, node, at);
  }
  const [object = node, field = node] = [node.field('object'), node.field('field')];
  if (object === node) return NONE;
  if (field.type === 'this' || field.type === 'super') {
    const outer = enclosingNamed(object, at);
    return outer === undefined ? NONE : b.term([field.type === 'this' ? 'self' : 'super', outer]);
  }
  return use('REFERENCES', b.member(receiver(object, at), field.text, space), field, node, at);
}

const qualifier = (node: Syntax, at: Place): TermId => named(node, at, Space.value | Space.type);

/** What stands before a dot, where a name may also be a type or a package. */
export function receiver(node: Syntax, at: Place): TermId {
  if (node.type === 'identifier' || node.type === 'field_access') return at.file.descent.into(qualifier, node, at);
  if (node.type === 'array_type') return typeOf(node, at);
  typeArguments(node.type === 'generic_type' ? node : undefined, at);
  return /type(?:_identifier)?$/.test(node.type) ? typeName(node, at, 'USES_TYPE') : expression(node, at);
}

function assignedDecl(left: Syntax, at: Place): DeclId | undefined {
  if (left.type === 'identifier') return findLocal(at.locals, left.text) ?? at.type?.fields.get(left.text);
  return left.field('object')?.type === 'this' ? at.type?.fields.get(left.field('field')?.text ?? '') : undefined;
}

function assignment(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const left = node.field('left');
  const target = expression(left, at);
  wrote(left, at);
  const value = expression(node.field('right'), at, target);
  const id = left && assignedDecl(left, at);
  if (id === undefined) return target;
  // A `var` keeps the type of its initialiser.
  b.decl(id).type ??= b.decl(id).value;
  const operator = node.field('operator')?.type;
  b.assign(id, operator === '=' ? value : operator === '+=' ? b.op('+', target, value) : NONE);
  return target;
}

function binary(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const operator = node.field('operator')?.type ?? '';
  const [left, right] = [expression(node.field('left'), at), expression(node.field('right'), at)];
  if (BOOLEAN_OPERATORS.has(operator)) return b.literal('boolean');
  if (operator === '+') return b.op('+', left, right);
  return b.op('arithmetic', left, operator.startsWith('<<') || operator.startsWith('>>') ? left : right);
}

function literal({ type, text }: Syntax, { file: { b } }: Place): TermId {
  if (type === 'string_literal') {
    const inner = text.startsWith('"""') ? text.slice(3, -3).trim() : text.slice(1, -1);
    return b.string(inner.replace(/\\([ntrs"'\\])/g, (_, letter: string) => ESCAPES[letter] ?? letter));
  }
  if (type === 'null_literal') return b.literal('null');
  if (type === 'character_literal') return b.literal('char');
  if (type.endsWith('integer_literal')) return b.literal(/l$/i.test(text) ? 'long' : 'int');
  return b.literal(/f$/i.test(text) ? 'float' : 'double');
}

function arrayCreation(node: Syntax, at: Place): TermId {
  for (const size of node.fields('dimensions')) expression(size, at);
  const type = withDimensions(typeOf(node.field('type'), at), node, at);
  return at.file.b.term(['cast', expression(node.field('value'), at), type]);
}

function read(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  switch (node.type) {
    case 'identifier':
    case 'field_access':
      return named(node, at, Space.value);
    case 'this':
      return at.type ? b.self(at.type.decl) : NONE;
    case 'super':
      return at.type ? b.term(['super', at.type.decl]) : NONE;
    case 'method_invocation':
      return invocation(node, at);
    case 'object_creation_expression':
      return creation(node, at);
    case 'explicit_constructor_invocation':
      return delegation(node, at);
    case 'method_reference':
      return methodReference(node, at, expected);
    case 'lambda_expression':
      return lambda(node, at, expected);
    case 'assignment_expression':
      return assignment(node, at);
    case 'binary_expression':
      return binary(node, at);
    case 'unary_expression': {
      const operand = expression(node.field('operand'), at);
      return node.hasToken('!') ? b.literal('boolean') : b.op('arithmetic', operand, operand);
    }
    case 'update_expression': {
      const [operand] = partsOf(node);
      const term = expression(operand, at);
      wrote(operand, at);
      return term;
    }
    case 'parenthesized_expression':
      return partsOf(node).map((part) => expression(part, at, expected))[0] ?? NONE;
    case 'ternary_expression':
      expression(node.field('condition'), at);
      return b.union(['consequence', 'alternative'].map((arm) => expression(node.field(arm), at, expected)));
    case 'cast_expression': {
      const [type = NONE] = node.fields('type').map((written) => typeOf(written, at));
      return b.term(['cast', expression(node.field('value'), at, type), type]);
    }
    case 'instanceof_expression':
      expression(node.field('left'), at);
      bindPattern(node.field('pattern') ?? node, at);
      return b.literal('boolean');
    case 'array_access':
      return b.op('index', expression(node.field('array'), at), expression(node.field('index'), at));
    case 'array_creation_expression':
      return arrayCreation(node, at);
    case 'array_initializer':
    case 'element_value_array_initializer':
      return b.term(['list', partsOf(node).map((item) => expression(item, at))]);
    case 'class_literal':
      return b.op('class', typeOf(partsOf(node)[0], at));
    case 'annotation':
    case 'marker_annotation':
      return annotation(node, at);
    case 'true':
    case 'false':
      return b.literal('boolean', node.type);
    default:
      return node.type.endsWith('_literal') ? literal(node, at) : statement(node, at);
  }
}

/** Reads an expression or a statement. `expected` is the type that a lambda there would have. */
export function expression(node: Syntax | undefined, at: Place, expected?: TermId): TermId {
  return at.file.descent.expression(read, node, at, expected);
}

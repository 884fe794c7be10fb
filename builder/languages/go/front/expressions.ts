// Turns expressions into terms, and records the names that they use.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { BOOLEAN_OPERATORS } from '../../../syntax/words.ts';
import { call, conversion } from './calls.ts';
import { closure } from './functions.ts';
import { typeOf } from './types.ts';
import { type BinaryOperator, PREDECLARED_TYPES } from './vocabulary.ts';
import type { Walk } from './walk.ts';

/**
 * Reads a name or a selector but records no site for its last name, since the caller knows what kind of use that is.
 */
export function named(walk: Walk, node: Syntax | undefined): TermId {
  if (node?.type === 'identifier') return walk.markedLocal(node) ?? walk.lookup(node.text);
  if (node?.type !== 'selector_expression') return expression(walk, node);
  const operand = node.field('operand');
  const isPackage = operand?.type === 'identifier' && walk.imports.has(operand.text);
  const of = isPackage ? walk.qualifier(operand) : expression(walk, operand);
  for (const child of node.children) if (child.type === 'ERROR') expression(walk, child);
  return walk.facts.member(of, node.field('field')?.text ?? '');
}

function identifier(walk: Walk, node: Syntax): TermId {
  const { text } = node;
  const local = walk.markedLocal(node);
  if (local !== undefined) return local;
  const term = walk.lookup(text);
  if (!PREDECLARED_TYPES.has(text) || !walk.isUnshadowed(text)) walk.site('REFERENCES', term, node, text);
  return term;
}

function selector(walk: Walk, node: Syntax): TermId {
  const term = named(walk, node);
  walk.site('REFERENCES', term, node.field('field') ?? node, node.text);
  return term;
}

function stringValue({ text }: Syntax): string {
  return text.startsWith('`') ? text.slice(1, -1) : text.slice(1, -1).replace(/\\(["\\])/g, '$1');
}

/** An entry of a composite literal, whose type may be left to the literal around it. */
function entry(walk: Walk, element: Syntax | undefined, type: TermId): TermId {
  const node = element?.type === 'literal_element' ? partsOf(element)[0] : element;
  return node?.type === 'literal_value' ? walk.guarded(() => entries(walk, node, type, false)) : expression(walk, node);
}

/** The `Name` of `T{Name: 1}` is a field if `T` is a struct, but a constant or a variable if `T` is a map or an array. */
function keyName(walk: Walk, name: Syntax, type: TermId): void {
  const operation = walk.local(name.text) === undefined ? 'keyed' : 'keyed by local';
  const holder = walk.facts.term(['op', operation, [type], name.text]);
  walk.site('WRITES', walk.facts.member(holder, name.text), name, name.text);
}

/** Reads what an assignment or `++` changes. `*p.x = 1` and `p.x[0] = 1` only read `x`. */
export function assigned(walk: Walk, node: Syntax | undefined): TermId {
  const term = expression(walk, node);
  const target = node?.type === 'parenthesized_expression' ? partsOf(node)[0] : node;
  if (target?.type === 'identifier' || target?.type === 'selector_expression') walk.facts.wrote(term);
  return term;
}

function entries(walk: Walk, body: Syntax | undefined, type: TermId, isContainer: boolean): TermId {
  const { facts } = walk;
  const elements = partsOf(body);
  const item = elements.length ? facts.op('element', type) : NONE;
  const terms = elements.map((element) => {
    if (element.type !== 'keyed_element') return entry(walk, element, item);
    const [key, value] = partsOf(element);
    const [name] = partsOf(key);
    const isField = name?.type === 'identifier' && !isContainer;
    if (isField) keyName(walk, name, type);
    else entry(walk, key, facts.op('key', type));
    const term = entry(walk, value, item);
    if (name?.type.endsWith('string_literal')) return facts.term(['named', stringValue(name), term]);
    return facts.term(isField ? ['named', name.text, term] : ['spread', NONE]);
  });
  const isKeyed = elements.length ? elements.every((element) => element.type === 'keyed_element') : !isContainer;
  return facts.term(['cast', facts.term([isKeyed ? 'object' : 'list', terms]), type]);
}

function composite(walk: Walk, node: Syntax): TermId {
  const written = node.field('type');
  const isContainer = /^(?:map|slice|array|implicit)_/.test(written?.type ?? '');
  return entries(walk, node.field('body'), typeOf(walk, written), isContainer);
}

const operands = (walk: Walk, node: Syntax): TermId[] => partsOf(node).map((part) => expression(walk, part));

function unary(walk: Walk, node: Syntax): TermId {
  const [operand = NONE] = operands(walk, node);
  return node.hasToken('<-') ? walk.facts.op('element', operand) : operand;
}

function binary(walk: Walk, node: Syntax): TermId {
  const both = operands(walk, node);
  const operator = node.field('operator')?.type ?? '';
  return BOOLEAN_OPERATORS.has(operator) ? NONE : walk.facts.term(['op', operator as BinaryOperator, both]);
}

function assertion(walk: Walk, node: Syntax): TermId {
  return walk.facts.term(['cast', expression(walk, node.field('operand')), typeOf(walk, node.field('type'))]);
}

function instantiation(walk: Walk, node: Syntax): TermId {
  const [head, ...args] = partsOf(node).map((part) => typeOf(walk, part));
  return walk.facts.op('index', head ?? NONE, ...args);
}

const text = (walk: Walk, node: Syntax): TermId => walk.facts.string(stringValue(node));

const EXPRESSIONS: Record<string, ((walk: Walk, node: Syntax) => TermId) | undefined> = {
  identifier,
  selector_expression: selector,
  inc_statement: (walk, node) => assigned(walk, partsOf(node)[0]),
  dec_statement: (walk, node) => assigned(walk, partsOf(node)[0]),
  call_expression: call,
  type_conversion_expression: conversion,
  type_assertion_expression: assertion,
  type_instantiation_expression: instantiation,
  composite_literal: composite,
  func_literal: closure,
  unary_expression: unary,
  binary_expression: binary,
  parenthesized_expression: (walk, node) => operands(walk, node)[0] ?? NONE,
  index_expression: (walk, node) => walk.facts.op('index', ...operands(walk, node)),
  slice_expression: (walk, node) => walk.facts.op('slice', operands(walk, node)[0] ?? NONE),
  variadic_argument: (walk, node) => walk.facts.term(['spread', operands(walk, node)[0] ?? NONE]),
  interpreted_string_literal: text,
  raw_string_literal: text,
  int_literal: ({ facts }) => facts.literal('integer'),
  float_literal: ({ facts }) => facts.literal('float'),
  iota: ({ facts }) => facts.literal('integer'),
  true: ({ facts }) => facts.literal('boolean', 'true'),
  false: ({ facts }) => facts.literal('boolean', 'false'),
  nil: ({ facts }) => facts.literal('null'),
};

const TYPE =
  /^(?:type_identifier|(?:qualified|generic|pointer|slice|array|map|channel|function|struct|interface)_type)$/;

function other(walk: Walk, node: Syntax): TermId {
  if (TYPE.test(node.type)) return typeOf(walk, node);
  if (node.type === 'label_name') walk.declares(node);
  operands(walk, node);
  return NONE;
}

/** Records the sites in an expression, and gives its term. */
export function expression(walk: Walk, node: Syntax | undefined): TermId {
  if (!node) return NONE;
  node.term = walk.guarded(() => (EXPRESSIONS[node.type] ?? other)(walk, node));
  return node.term;
}

import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../syntax.ts';
import { findLocal } from '../../walk.ts';
import { call, construction } from './calls.ts';
import { lambda } from './functions.ts';
import { nameTerm, type Qualified, qualifiedOf } from './names.ts';
import { isStatement, statement } from './statements.ts';
import { describedType, specifiedType, typeName } from './types.ts';
import { type Place, partsOf } from './walk.ts';

type Reader = (node: Syntax, place: Place) => TermId;

const COMPARISON = /^(?:[=!<>]=|[<>!]|&&|\|\||and|or|not)$/;

/** A name in an expression, which may be a macro's. */
export function valueName(name: Qualified, isCalled: boolean, place: Place): TermId {
  const { text, node } = name.last;
  const isPlain = !name.rooted && name.qualifiers.length === 0 && findLocal(place.locals, text) === undefined;
  return isPlain
    ? place.walk.macros.name(place.scope, text, node.start, isCalled)
    : nameTerm(name, Space.value | Space.type, place);
}

/** `a.b` or `a->b`, with no site for its last name. */
export function selection(node: Syntax, name: Qualified, place: Place): TermId {
  const { facts } = place.walk;
  const operand = expression(node.field('argument'), place);
  // `a->Base::b` names the class itself.
  if (name.qualifiers.length) return nameTerm(name, Space.value, place);
  return facts.member(node.hasToken('->') ? facts.op('->', operand) : operand, name.last.text, Space.value);
}

const identifier: Reader = (node, place) => {
  const name = qualifiedOf(node);
  const term = valueName(name, false, place);
  if (findLocal(place.locals, node.text) === undefined)
    place.walk.mention('REFERENCES', term, place, name.last.node, node);
  return term;
};

const field: Reader = (node, place) => {
  const name = qualifiedOf(node.field('field') ?? node);
  const term = selection(node, name, place);
  place.walk.mention('REFERENCES', term, place, name.last.node, node);
  return term;
};

const operands = (node: Syntax | undefined, place: Place): TermId[] =>
  partsOf(node).map((part) => expression(part, place));

const operation: Reader = (node, place) => {
  const { walk } = place;
  const [first = NONE, second] = operands(node, place);
  const operator = node.field('operator')?.type ?? '';
  if (COMPARISON.test(operator)) return walk.primitive('bool');
  if (node.type === 'pointer_expression') return operator === '&' ? walk.pointer(first) : walk.facts.op('deref', first);
  return second === undefined ? walk.facts.op('sign', first) : walk.facts.op(`binary${operator}`, first, second);
};

const subscript: Reader = (node, place) => place.walk.facts.op('index', operands(node, place)[0] ?? NONE);

const conditional: Reader = (node, place) => place.walk.facts.union(operands(node, place).slice(1));

const cast: Reader = (node, place) =>
  place.walk.facts.term(['cast', expression(node.field('value'), place), describedType(node.field('type'), place)]);

const compound: Reader = (node, place) => {
  const [written, value] = [node.field('type'), node.field('value')];
  const name = typeName(written);
  const type = describedType(written, place);
  if (name) construction(name, partsOf(value), place);
  else initialiser(value, type, place);
  return type;
};

const allocation: Reader = (node, place) => {
  const written = node.field('type');
  const [name, args] = [typeName(written), partsOf(node.field('arguments'))];
  for (const role of ['placement', 'declarator']) expression(node.field(role), place);
  const makesPointers = written && /^\s*\*/.test(place.walk.source.text.slice(written.end, written.end + 8));
  if (name && !makesPointers) construction(name, args, place);
  else for (const arg of args) expression(arg, place);
  return place.walk.pointer(specifiedType(written, place));
};

function number({ text }: Syntax, { walk }: Place): TermId {
  if (/^(?:[1-9]\d{0,8}|0x[\da-f]{1,7})$/i.test(text)) return walk.primitive('int');
  if (/^\d*\.\d*f?$/i.test(text)) return walk.primitive(/f$/i.test(text) ? 'float' : 'double');
  return walk.primitive(text === '0' ? 'zero' : 'number');
}

const primitive =
  (name: string): Reader =>
  (node, place) => {
    operands(node, place);
    return place.walk.primitive(name);
  };

const text: Reader = (node, { walk }) => (/^R?"/.test(node.text) ? walk.pointer(walk.primitive('char')) : NONE);
const first: Reader = (node, place) => operands(node, place)[0] ?? NONE;
const last: Reader = (node, place) => operands(node, place).at(-1) ?? NONE;

const EXPRESSIONS: Record<string, Reader | undefined> = {
  identifier,
  qualified_identifier: identifier,
  template_function: identifier,
  field_expression: field,
  call_expression: call,
  subscript_expression: subscript,
  binary_expression: operation,
  unary_expression: operation,
  pointer_expression: operation,
  update_expression: first,
  assignment_expression: first,
  parenthesized_expression: last,
  comma_expression: last,
  conditional_expression: conditional,
  cast_expression: cast,
  compound_literal_expression: compound,
  new_expression: allocation,
  lambda_expression: lambda,
  type_descriptor: describedType,
  parameter_pack_expansion: (node, place) => place.walk.facts.term(['spread', first(node, place)]),
  this: (_node, { walk, self }) => (self === undefined ? NONE : walk.pointer(walk.facts.self(self))),
  number_literal: number,
  string_literal: text,
  raw_string_literal: text,
  concatenated_string: text,
  char_literal: primitive('char'),
  true: primitive('bool'),
  false: primitive('bool'),
  sizeof_expression: primitive('size_t'),
  null: (_node, { walk }) => walk.facts.literal('null'),
};

const other: Reader = (node, place) => {
  if (isStatement(node)) statement(node, { ...place, members: NONE });
  else operands(node, place);
  return NONE;
};

/** Records the sites in an expression, and gives its term. */
export const expression = (node: Syntax | undefined, place: Place): TermId =>
  node ? place.walk.descent.into(EXPRESSIONS[node.type] ?? other, node, place) : NONE;

/** A value for something of `type`. In `{ .open = f }`, the designator is a use of that field. */
export function initialiser(node: Syntax | undefined, type: TermId, place: Place): void {
  const { walk } = place;
  for (const pair of node?.type === 'initializer_list' ? node.children : []) {
    const name = pair.field('designator')?.child('field_identifier');
    if (name) walk.mention('REFERENCES', walk.facts.member(type, name.text, Space.value), place, name, name);
  }
  expression(node, place);
}

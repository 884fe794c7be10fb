// Turns expressions into terms, and records the names that they use.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { call, construction } from './calls.ts';
import { MACRO } from './editor.ts';
import { lambda } from './functions.ts';
import { initialiser } from './initialisers.ts';
import { nameTerm, prefixes, type Qualified, qualifiedOf } from './names.ts';
import { isStatement, statement } from './statements.ts';
import { describedType, specifiedType, typeName } from './types.ts';
import type { Place } from './walk.ts';

type Reader = (node: Syntax, place: Place) => TermId;

const COMPARISON = /^(?:[=!<>]=|[<>!]|&&|\|\||and|or|not)$/;
const ASSERTION = /^(?:ASSERT|EXPECT|CHECK|REQUIRE)(?:_|$)/;

/** A name in an expression, which may be a macro's. */
export function valueName(name: Qualified, isCalled: boolean, place: Place): TermId {
  const { text, node } = name.last;
  const isPlain = !name.rooted && name.qualifiers.length === 0 && findLocal(place.locals, text) === undefined;
  if (isPlain) return place.walk.macros.name(place.scope, text, node.start, isCalled);
  const { walk } = place;
  // `Base::f()` has `this` for its receiver.
  const outer = place.isConst && isCalled ? prefixes(name, place).at(-1) : undefined;
  if (outer !== undefined) return walk.facts.member(walk.constant(outer), text, Space.value | Space.type);
  const term = nameTerm(name, Space.value | Space.type, place);
  const local = !isCalled && !name.qualifiers.length && place.isCopied ? findLocal(place.locals, text) : undefined;
  return local !== undefined && place.isCopied?.(local) ? walk.constant(term) : term;
}

/** `a.b` or `a->b`, with no site for its last name. */
export function selection(node: Syntax, name: Qualified, place: Place): TermId {
  const { facts } = place.walk;
  const operand = expression(node.field('argument'), place);
  // `a->Base::b` names the class itself.
  const named = prefixes(name, place).at(-1);
  const object = node.hasToken('->') ? facts.op('->', operand) : operand;
  return facts.member(named === undefined ? object : facts.op('as', named, object), name.last.text, Space.value);
}

/**
 * Marks a use of a local. A macro may take a bare argument for a field's name, as `container_of(p, Job, link)` does, so
 * there the linker decides by the callee.
 */
function markLocal(name: Syntax, place: Place): void {
  const { facts, macros } = place.walk;
  const callee = name.parent?.type === 'argument_list' ? name.parent.parent?.field('function') : undefined;
  if (callee?.type !== 'identifier' || ASSERTION.test(callee.text)) facts.local(name.start);
  else if (!MACRO.test(callee.text)) {
    const term = facts.op('argument of', macros.name(place.scope, callee.text, callee.start, true));
    place.walk.site('REFERENCES', term, place, name, name);
  }
}

const identifier: Reader = (node, place) => {
  const name = qualifiedOf(node);
  const term = valueName(name, false, place);
  const local = findLocal(place.locals, node.text);
  if (local === undefined || place.walk.facts.decl(local).label)
    place.walk.site('REFERENCES', term, place, name.last.node, node);
  else markLocal(node, place);
  return term;
};

const field: Reader = (node, place) => {
  const name = qualifiedOf(node.field('field') ?? node);
  const term = selection(node, name, place);
  place.walk.site('REFERENCES', term, place, name.last.node, node);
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

/** Reads an assignment, `++` or `--`. `*s.p = 1` and `s.p[0] = 1` only read `p`. */
const change: Reader = (node, place) => {
  const [left, right] = partsOf(node);
  const term = expression(left, place);
  const target = left?.type === 'parenthesized_expression' ? partsOf(left).at(-1) : left;
  if (/identifier$|^field_expression$/.test(target?.type ?? '')) place.walk.facts.wrote(term);
  initialiser(right, term, place);
  return term;
};

const offset: Reader = (node, place) => {
  const [type, name] = [describedType(node.field('type'), place), node.field('member')];
  if (name) place.walk.site('REFERENCES', place.walk.facts.member(type, name.text, Space.value), place, name, name);
  return place.walk.primitive('size_t');
};

const subscript: Reader = (node, place) => place.walk.facts.op('index', operands(node, place)[0] ?? NONE);

const conditional: Reader = (node, place) => {
  const arms = operands(node, place).slice(1);
  return place.walk.isCpp ? place.walk.facts.op('either', ...arms) : place.walk.facts.union(arms);
};

const cast: Reader = (node, place) =>
  place.walk.facts.term(['cast', expression(node.field('value'), place), describedType(node.field('type'), place)]);

const compound: Reader = (node, place) => {
  const [written, value] = [node.field('type'), node.field('value')];
  const name = typeName(written);
  const type = describedType(written, place);
  if (name) construction(name, type, partsOf(value), place);
  else initialiser(value, type, place);
  return type;
};

const allocation: Reader = (node, place) => {
  const written = node.field('type');
  const [name, args] = [typeName(written), partsOf(node.field('arguments'))];
  for (const role of ['placement', 'declarator']) expression(node.field(role), place);
  const makesPointers = written && /^\s*\*/.test(place.walk.source.text.slice(written.end, written.end + 8));
  const type = specifiedType(written, place);
  if (name && !makesPointers) construction(name, type, args, place);
  else for (const arg of args) expression(arg, place);
  return place.walk.pointer(makesPointers ? place.walk.pointer(type) : type);
};

const SUFFIXES: Record<string, string | undefined> = {
  '': 'int',
  u: 'unsigned int',
  l: 'long',
  lu: 'unsigned long',
  ll: 'long long',
  llu: 'unsigned long long',
};

function number(node: Syntax, { walk }: Place): TermId {
  const text = node.text.replace(/^[-+]|'/g, '').toLowerCase();
  if (text === '0') return walk.primitive('zero');
  // A longer integer takes whichever type it fits.
  const suffix = /^(?:\d{1,9}|0x[\da-f]{1,7}|0b[01]{1,31})([ul]*)$/.exec(text)?.[1];
  if (suffix !== undefined) return walk.primitive(SUFFIXES[[...suffix].sort().join('')] ?? 'number');
  if (!/^(?:\d*\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+)[fl]?$/.test(text)) return walk.primitive('number');
  return walk.primitive(text.endsWith('f') ? 'float' : text.endsWith('l') ? 'long double' : 'double');
}

const primitive =
  (name: string): Reader =>
  (node, place) => {
    operands(node, place);
    return place.walk.primitive(name);
  };

const characterOf = (prefix = ''): string | undefined =>
  ({ '': 'char', L: 'wchar_t', u: 'char16_t', U: 'char32_t' })[prefix];

/** Pieces that are macros take the type of the piece that is written out. */
const text: Reader = (node, place) => {
  const { walk } = place;
  for (const piece of node.children) if (piece.type === 'identifier') expression(piece, place);
  const character = characterOf(/(?:^|\s)(\w*?)R?"/.exec(node.text)?.[1]);
  const type = character ? walk.pointer(walk.constant(walk.primitive(character))) : NONE;
  // Only the name of a variable and an address are worth their room among the facts.
  const kept = /^"([A-Z][A-Z\d]*_[A-Z\d_]+|(?:https?:\/\/)?[a-z][\w.-]*:\d+)"$/.exec(node.text)?.[1];
  return kept === undefined ? type : walk.facts.term(['cast', walk.facts.term(['string', kept]), type]);
};

/** Several characters in one literal, as in `'RIFF'`, make an `int`. */
const character: Reader = ({ text }, { walk }) =>
  walk.primitive(/^'[^\\].+'$/.test(text) ? 'int' : (characterOf(text.split("'")[0]) ?? 'number'));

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
  update_expression: change,
  assignment_expression: change,
  offsetof_expression: offset,
  statement_identifier: (node, { walk }) => {
    walk.facts.local(node.start);
    return NONE;
  },
  parenthesized_expression: last,
  comma_expression: last,
  conditional_expression: conditional,
  cast_expression: cast,
  compound_literal_expression: compound,
  new_expression: allocation,
  lambda_expression: lambda,
  type_descriptor: describedType,
  parameter_pack_expansion: (node, place) => place.walk.facts.term(['spread', first(node, place)]),
  this: (_node, { walk, self, isConst }) =>
    self === undefined ? NONE : walk.pointer(isConst ? walk.constant(walk.facts.self(self)) : walk.facts.self(self)),
  number_literal: number,
  string_literal: text,
  raw_string_literal: text,
  concatenated_string: text,
  char_literal: character,
  true: primitive('bool'),
  false: primitive('bool'),
  sizeof_expression: primitive('size_t'),
  null: (node, { walk }) => (node.text === 'nullptr' ? walk.primitive('nullptr') : walk.facts.literal('null')),
};

const other: Reader = (node, place) => {
  if (isStatement(node)) statement(node, { ...place, members: NONE });
  else operands(node, place);
  return NONE;
};

/** Records the sites in an expression, and gives its term. */
export const expression = (node: Syntax | undefined, place: Place): TermId =>
  node ? place.walk.descent.into(EXPRESSIONS[node.type] ?? other, node, place) : NONE;

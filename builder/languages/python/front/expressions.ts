// Turns expressions into terms, and records the use sites in them.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { assignment, augmentedAssignment, namedExpression } from './assignments.ts';
import { call } from './calls.ts';
import { comprehension, dictionary, sequence } from './collections.ts';
import { assuming } from './flow.ts';
import { lambda } from './functions.ts';
import { formatted, stringTerm } from './strings.ts';
import type { BinaryOperator } from './vocabulary.ts';
import { partsOf, type Walk } from './walk.ts';

/** A name or an attribute, with no site for its last name. */
export function named(walk: Walk, node: Syntax | undefined): TermId {
  if (node?.type === 'identifier') {
    const name = node.text;
    if (walk.nodeNamed(name) === undefined) walk.facts.local(node.start);
    return walk.lookup(name);
  }
  if (node?.type !== 'attribute') return expression(walk, node);
  const object = node.field('object');
  // The grammar reads `*a.b` as an attribute of `*a`.
  const of = expression(walk, object?.type === 'list_splat' ? object.children[0] : object);
  for (const child of node.children) if (child.type === 'ERROR') expression(walk, child);
  const name = node.field('attribute')?.text ?? '';
  return name === '__class__' ? walk.facts.op('class', of) : walk.facts.member(of, name);
}

function identifier(walk: Walk, node: Syntax): TermId {
  const name = node.text;
  if (name === 'NotImplemented') return walk.facts.literal('null');
  if (name === '__file__' || name === '__name__') return walk.facts.literal('string');
  walk.use('REFERENCES', node, name);
  return walk.narrowed(walk.lookup(name));
}

export function attribute(walk: Walk, node: Syntax, kind: 'REFERENCES' | 'WRITES' = 'REFERENCES'): TermId {
  const id = named(walk, node);
  const term = walk.facts.facts.terms[id];
  if (term?.[0] !== 'member') return walk.narrowed(id);
  const name = node.field('attribute') ?? node;
  walk.site(kind, id, name, node.text);
  if (kind === 'WRITES') walk.site(kind, walk.facts.term(['op', 'setter', [term[1]], term[2]]), name, node.text);
  return walk.narrowed(id);
}

function subscript(walk: Walk, node: Syntax): TermId {
  const [object, ...keys] = partsOf(node);
  const of = expression(walk, object);
  const indexes = keys.map((key) => expression(walk, key));
  const [key] = keys;
  if (key?.type === 'slice') return walk.facts.op('slice', of);
  const position =
    key && keys.length === 1 && key.end - key.start < 5 && /^-?\d+$/.test(key.text) ? key.text : undefined;
  if (position) return walk.facts.term(['op', 'index', [of], position]);
  return walk.narrowed(walk.facts.op('index', of, ...indexes.slice(0, 8)));
}

export function operation(walk: Walk, operator: string, left: TermId, right: TermId): TermId {
  const { facts } = walk;
  if (operator === '%') {
    const args = facts.facts.terms[right];
    const template = formatted(walk, '%', left, args?.[0] === 'tuple' || args?.[0] === 'object' ? args[1] : [right]);
    if (template !== undefined) return template;
  }
  return facts.term(['op', operator as BinaryOperator, [left, right]]);
}

function binary(walk: Walk, node: Syntax): TermId {
  const [left = NONE, right = NONE] = partsOf(node).map((part) => expression(walk, part));
  return operation(walk, node.tokens[0]?.type ?? '', left, right);
}

function boolean(walk: Walk, node: Syntax): TermId {
  const [left, ...rest] = partsOf(node);
  const first = expression(walk, left);
  const isAnd = node.hasToken('and');
  const [second = NONE] = rest.map((part) => assuming(walk, left, isAnd, () => expression(walk, part)));
  return isAnd ? second : walk.facts.fallback(first, second);
}

function conditional(walk: Walk, node: Syntax): TermId {
  const [yes, condition, ...no] = partsOf(node);
  expression(walk, condition);
  const arms = [yes, ...no].map((arm) => assuming(walk, condition, arm === yes, () => expression(walk, arm)));
  return walk.facts.union(arms);
}

function yielded(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const [value = facts.literal('null')] = partsOf(node).map((part) => expression(walk, part));
  const { body } = walk.frame;
  body.yields ??= [];
  body.yields.push(node.hasToken('from') ? facts.op('element', value) : value);
  const declared = facts.facts.terms[facts.decl(body.decl).type ?? NONE];
  // What is sent in is the second argument of `Generator[…]`.
  return (declared?.[0] === 'type' && !node.hasToken('from') ? declared[2][1] : undefined) ?? NONE;
}

function parts(walk: Walk, node: Syntax): TermId {
  for (const child of node.children) expression(walk, child);
  return NONE;
}

function inner(walk: Walk, node: Syntax): TermId {
  const values = partsOf(node).map((part) => expression(walk, part));
  return values.length === 1 ? (values[0] as TermId) : NONE;
}

const number = ({ facts }: Walk, node: Syntax): TermId => facts.literal(node.type);
const spread = (walk: Walk, node: Syntax): TermId => walk.facts.term(['spread', inner(walk, node)]);

const EXPRESSIONS: Record<string, ((walk: Walk, node: Syntax) => TermId) | undefined> = {
  identifier,
  attribute,
  call,
  subscript,
  string: stringTerm,
  concatenated_string: stringTerm,
  integer: number,
  float: number,
  true: ({ facts }) => facts.literal('true', 'true'),
  false: ({ facts }) => facts.literal('false', 'false'),
  none: ({ facts }) => facts.literal('null'),
  binary_operator: binary,
  unary_operator: (walk, node) => walk.facts.op(`unary${node.tokens[0]?.type}`, inner(walk, node)),
  boolean_operator: boolean,
  conditional_expression: conditional,
  parenthesized_expression: inner,
  await: (walk, node) => walk.facts.op('await', inner(walk, node)),
  yield: yielded,
  lambda: (walk, node) => lambda(walk, node, undefined),
  list: sequence,
  set: sequence,
  tuple: sequence,
  expression_list: sequence,
  dictionary,
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
  list_splat: spread,
  dictionary_splat: spread,
  keyword_argument: (walk, node) => expression(walk, node.field('value')),
  assignment,
  augmented_assignment: augmentedAssignment,
  named_expression: namedExpression,
};

/** Records the sites in an expression, and gives its term. */
export function expression(walk: Walk, node: Syntax | undefined): TermId {
  if (!node) return NONE;
  if (node.type !== 'identifier' && walk.defers(node)) return NONE;
  walk.depth++;
  node.term = (EXPRESSIONS[node.type] ?? parts)(walk, node);
  walk.depth--;
  return node.term;
}

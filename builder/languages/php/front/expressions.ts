// Reads expressions into terms, and records the use sites in them.
import { NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { arrayLiteral } from './arrays.ts';
import { assignment } from './assignments.ts';
import { construction, functionCall, methodCall } from './calls.ts';
import { closure } from './functions.ts';
import { include } from './includes.ts';
import { classTerm, globalTerm, isName, lastWord, useClass } from './names.ts';
import { assume, operatorOf } from './narrowing.ts';
import type { Place } from './place.ts';
import { statement } from './statements.ts';
import { stringTerm, stringValue } from './strings.ts';
import type { Path } from './variables.ts';
import { Sought } from './vocabulary.ts';

const MAX_NARROWED_TEXT = 120;

/** `expected` is the type that a closure is passed for. */
export const expression = (node: Syntax | undefined, at: Place, expected?: TermId): TermId =>
  at.file.descent.expression(narrowed, node, at, expected);

/** What stands before `::`. `static` and `parent` mean the receiver, so that late static binding carries through. */
export function scopeOf(node: Syntax | undefined, at: Place): TermId {
  if (!node || !isName(node)) return expression(node, at);
  const { b } = at.file;
  const word = node.text.toLowerCase();
  if (at.class && word === 'parent') return b.term(['super', at.class.decl]);
  if (at.class && (word === 'static' || (word === 'self' && at.class.isTrait))) return b.self(at.class.decl);
  return useClass(node, at, 'REFERENCES');
}

/** Reads `$a->b`, `$a?->b` and `A::$b`. */
export function property(node: Syntax, at: Place, kind: SiteKind = 'REFERENCES'): TermId {
  const [object, written] = [node.field('object'), node.field('name')];
  const holder = object ? expression(object, at) : scopeOf(node.field('scope'), at);
  const name = object ? written : written?.type === 'variable_name' ? written.children[0] : undefined;
  if (name?.type === 'name') return use(kind, at.file.b.member(holder, name.text, Sought.property), name, node, at);
  expression(written, at);
  return NONE;
}

/** `$of[$key]`, where the key has been read. A literal key is the term's text. */
export function indexed(of: TermId, key: Syntax | undefined, { file: { b } }: Place): TermId {
  const text = key?.type === 'integer' ? key.text : stringValue(key);
  const operands = [of, key?.term ?? NONE];
  return text === undefined ? b.op('index', ...operands) : b.term(['op', 'index', operands, text]);
}

/** `X::class` is the class itself, since that is what routes, containers and mocks take it for. */
function classConstant(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [scope, name] = partsOf(node);
  if (scope && name?.text.toLowerCase() === 'class')
    return isName(scope) ? useClass(scope, at, 'REFERENCES') : b.op('php:class', expression(scope, at));
  const holder = scopeOf(scope, at);
  if (name?.children.length === 0)
    return use('REFERENCES', b.member(holder, name.text, Sought.constant), name, node, at);
  expression(name?.children[0], at);
  return NONE;
}

function constant(node: Syntax, at: Place): TermId {
  if (/^__CLASS__$/i.test(node.text)) return classTerm('self', at);
  // In "$row[id]" the word is a key, though in "{$row[ID]}" it is a constant.
  const { parent } = node;
  const isWord =
    /^(?:encapsed_string|heredoc_body)$/.test(parent?.parent?.type ?? '') &&
    at.file.text[(parent?.start ?? 0) - 1] !== '{';
  if (/^__[A-Z]+__$/i.test(node.text) || isWord) return NONE;
  if (/^(?:exit|die)$/i.test(node.text)) {
    at.variables.dead = true;
    return NONE;
  }
  return use('REFERENCES', globalTerm(node.text, 'constant', at), lastWord(node), node, at);
}

/** Reads code that runs only if a condition has the outcome `holds`. */
export function given(start: Path, condition: Syntax | undefined, holds: boolean, at: Place, read?: () => void): Path {
  return at.variables.branch(start, () => {
    assume(condition, holds, at);
    read?.();
  });
}

function binary(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [left, right, operator] = [node.field('left'), node.field('right'), operatorOf(node)];
  const first = expression(left, at);
  if (/^(?:&&|\|\||and|or|\?\?)$/.test(operator)) {
    const [start, goesOn] = [at.variables.now, operator === '&&' || operator === 'and'];
    const test = operator === '??' ? undefined : left;
    const taken = given(start, test, goesOn, at, () => expression(right, at));
    at.variables.join(start, [taken, given(start, test, !goesOn, at)]);
    return operator === '??' ? b.fallback(first, right?.term ?? NONE) : b.literal('scalar');
  }
  if (operator === 'instanceof' && right) {
    right.term = isName(right) ? useClass(right, at) : b.op('php:class', expression(right, at));
    return b.literal('scalar');
  }
  const second = expression(right, at);
  if (operator === '.') return b.term(['template', [first, second]]);
  return operator === '+' ? b.op('+', first, second) : b.literal('scalar');
}

function conditional(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [condition, body, other] = [node.field('condition'), node.field('body'), node.field('alternative')];
  const tested = expression(condition, at);
  const start = at.variables.now;
  at.variables.join(start, [
    given(start, condition, true, at, () => expression(body, at)),
    given(start, condition, false, at, () => expression(other, at)),
  ]);
  return body ? b.union([body.term, other?.term ?? NONE]) : b.fallback(tested, other?.term ?? NONE);
}

function match(node: Syntax, at: Place): TermId {
  const subject = node.field('condition');
  expression(subject, at);
  const testsArms = /^\(\s*true\s*\)$/i.test(subject?.text ?? '');
  const start = at.variables.now;
  const results: TermId[] = [];
  const paths = partsOf(node.field('body')).map((arm) =>
    at.variables.branch(start, () => {
      const labels = partsOf(arm.field('conditional_expressions'));
      for (const label of labels) expression(label, at);
      if (testsArms && labels.length === 1) assume(labels[0], true, at);
      results.push(expression(arm.field('return_expression'), at));
    }),
  );
  at.variables.join(start, paths);
  return at.file.b.union(results);
}

function variable(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  b.local(node.start + 1);
  if (node.text === '$_ENV') return b.member(b.import(''), '_ENV', Sought.class);
  const known = at.variables.get(node.text);
  if (known !== undefined || node.text !== '$this') return known ?? NONE;
  const owner = at.class?.decl ?? at.pestCase;
  return owner === undefined ? NONE : b.self(owner);
}

/** A property, an item or a getter's result that `instanceof` has tested is known by its text. */
function narrowed(node: Syntax, at: Place, expected?: TermId): TermId {
  const term = read(node, at, expected);
  if (!at.variables.narrows || node.end - node.start > MAX_NARROWED_TEXT) return term;
  const known = node.type === 'variable_name' ? undefined : at.variables.get(node.text);
  return known === undefined ? term : at.file.b.term(['cast', term, known]);
}

function read(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const inner = (): TermId[] => partsOf(node).map((part) => expression(part, at));
  switch (node.type) {
    case 'variable_name':
      return variable(node, at);
    case 'name':
    case 'qualified_name':
    case 'relative_name':
      return constant(node, at);
    case 'string':
    case 'encapsed_string':
    case 'heredoc':
    case 'nowdoc':
      return stringTerm(node, at);
    case 'integer':
    case 'float':
      return b.literal('scalar', node.text);
    case 'boolean':
      return b.literal('bool', node.text.toLowerCase());
    case 'null':
      return b.literal('null');
    case 'array_creation_expression':
      return arrayLiteral(node, at);
    case 'function_call_expression':
      return functionCall(node, at);
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
    case 'scoped_call_expression':
      return methodCall(node, at);
    case 'object_creation_expression':
      return construction(node, at);
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
    case 'scoped_property_access_expression':
      return property(node, at);
    case 'class_constant_access_expression':
      return classConstant(node, at);
    case 'subscript_expression':
      return indexed(inner()[0] ?? NONE, partsOf(node)[1], at);
    case 'assignment_expression':
    case 'reference_assignment_expression':
    case 'augmented_assignment_expression':
    case 'update_expression':
      return assignment(node, at);
    case 'binary_expression':
      return binary(node, at);
    case 'conditional_expression':
      return conditional(node, at);
    case 'match_expression':
      return match(node, at);
    case 'anonymous_function':
    case 'arrow_function':
      return closure(node, at, expected);
    case 'parenthesized_expression':
    case 'clone_expression':
    case 'error_suppression_expression':
    case 'array_element_initializer':
    case 'by_ref':
      return inner().at(-1) ?? NONE;
    case 'variadic_unpacking':
      return b.term(['spread', inner()[0] ?? NONE]);
    case 'cast_expression': {
      const [value, type] = [expression(node.field('value'), at), node.field('type')?.text.toLowerCase()];
      if (type === 'string') return b.term(['template', [value]]);
      return type === 'array' || type === 'object' ? NONE : b.term(['cast', value, b.literal('scalar')]);
    }
    case 'yield_expression': {
      const [value = b.literal('null')] = inner();
      at.yields?.push(/^yield\s+from\b/i.test(node.text.slice(0, 40)) ? b.op('element', value) : value);
      return NONE;
    }
    case 'throw_expression':
      inner();
      at.variables.dead = true;
      return b.literal('null');
    case 'include_expression':
    case 'include_once_expression':
    case 'require_expression':
    case 'require_once_expression':
      return include(node, at);
    case 'unary_op_expression':
      inner();
      return b.literal('scalar');
    case 'dynamic_variable_name':
      if (node.children[0]?.type === 'name') return at.variables.get(`$${node.children[0].text}`) ?? NONE;
      inner();
      return NONE;
    default:
      for (const part of node.children) statement(part, at);
      return NONE;
  }
}

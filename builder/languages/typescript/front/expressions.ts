// Turns expressions into terms, and records the names that they use.
import type { ArrayExpression, Expression, MemberExpression, TemplateLiteral } from 'oxc-parser';
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { assignment, isExports, ownExports } from './assignments.ts';
import { call, endsInName, lastName, literalText } from './calls.ts';
import { classOf } from './classes.ts';
import { condition } from './conditions.ts';
import type { Expected, File, Place } from './file.ts';
import { functionOf } from './functions.ts';
import { jsx } from './jsx.ts';
import { imported } from './modules.ts';
import { assuming, narrowed } from './narrowing.ts';
import { objectLiteral } from './objects.ts';
import { typeArguments, typeOf } from './types.ts';

const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '<=', '>', '>=', 'in', 'instanceof']);

export function template(file: File, { quasis, expressions }: TemplateLiteral, place: Place): TermId {
  if (expressions.length === 0) return file.string(quasis[0]?.value.cooked ?? '');
  const parts = quasis.flatMap(({ value: { cooked } }, i) => [
    ...(cooked ? [file.string(cooked)] : []),
    ...(expressions[i] ? [expression(file, expressions[i], place)] : []),
  ]);
  return file.term(['template', parts]);
}

function member(file: File, node: MemberExpression, place: Place): TermId {
  const of = expression(file, node.object, place.named ? { ...place, named: false } : place);
  if (!node.computed) {
    const { type, name } = node.property;
    return file.member(of, type === 'PrivateIdentifier' ? `#${name}` : name, Space.value);
  }
  const { property } = node;
  const text = literalText(property);
  if (text !== undefined) return file.member(of, text, Space.value);
  if (property.type === 'Literal' && typeof property.value === 'number' && Number.isSafeInteger(property.value))
    return file.term(['item', of, property.value]);
  return file.op('index', of, expression(file, property, place));
}

/** Reads an expression but records no site for its last name, since the caller knows what kind of use that is. */
export function named(file: File, node: Expression, place: Place): TermId {
  if (node.type !== 'Identifier' && node.type !== 'MemberExpression') return expression(file, node, place);
  if (!file.typed && isExports(file, node, place)) return ownExports(file);
  if (node.type === 'MemberExpression') return member(file, node, place);
  return node.name === 'undefined' ? file.literal('null') : file.name(place.scope, node.name, Space.value);
}

/** Reads what an assignment, `++` or `delete` changes. */
export function written(file: File, node: Expression, place: Place): TermId {
  const term = expression(file, node, place.narrowed ? { ...place, narrowed: undefined } : place);
  file.wrote(term);
  return term;
}

function array(file: File, { elements }: ArrayExpression, outer: Place, expected: Expected, fixed = false): TermId {
  const place = outer.named ? { ...outer, named: false } : outer;
  const items = elements.map((item, i) =>
    item?.type === 'SpreadElement'
      ? file.term(['spread', expression(file, item.argument, place)])
      : expression(file, item, place, expected && (() => file.term(['item', expected(), i]))),
  );
  return file.term([fixed ? 'tuple' : 'list', items]);
}

function walk(file: File, node: Expression, place: Place, expected: Expected): TermId {
  switch (node.type) {
    case 'Identifier':
    case 'MemberExpression': {
      const term = named(file, node, place);
      if (endsInName(node) && (file.typed || term !== ownExports(file)))
        file.use('REFERENCES', term, place, node, lastName(node));
      return narrowed(file, node, term, place);
    }
    case 'Literal':
      if (typeof node.value === 'string') return file.string(node.value);
      if ('regex' in node) return file.term(['literal', 'regex', node.regex.pattern.slice(0, 400)]);
      if (typeof node.value === 'boolean') return file.literal('boolean', `${node.value}`);
      return file.literal(node.raw === 'null' ? 'null' : 'number');
    case 'CallExpression':
    case 'NewExpression':
    case 'TaggedTemplateExpression':
      return call(file, node, place, file.piped.has(node) ? expected : undefined);
    case 'ThisExpression':
      return narrowed(file, node, place.self, place);
    case 'Super': {
      const self = file.facts.terms[place.self];
      if (self?.[0] === 'self') return file.term(['super', self[1]]);
      const parent = self?.[0] === 'decl' ? file.decl(self[1]).extra?.parent : undefined;
      return parent === undefined ? NONE : file.term(['superOf', parent]);
    }
    case 'ArrowFunctionExpression':
    case 'FunctionExpression': {
      const head = node.id ? file.head(node.id.name, 'Function', node.id, node, node.body?.start) : { name: '' };
      return file.ref(functionOf(file, node, place, head, expected));
    }
    case 'ClassExpression': {
      const head = file.head(node.id?.name ?? 'class', 'Class', node.id ?? node, node, node.body.start);
      return file.ref(classOf(file, node, place, head));
    }
    case 'ObjectExpression':
      return objectLiteral(file, node, place, expected);
    case 'ArrayExpression':
      return array(file, node, place, expected);
    case 'TemplateLiteral':
      return template(file, node, place);
    case 'AssignmentExpression':
      return assignment(file, node, place);
    case 'AwaitExpression':
      return file.op('await', expression(file, node.argument, place));
    case 'BinaryExpression': {
      const left = node.left.type === 'PrivateIdentifier' ? NONE : expression(file, node.left, place);
      const right = expression(file, node.right, place);
      if (node.operator === '+') return file.op('+', left, right);
      return file.literal(COMPARISONS.has(node.operator) ? 'boolean' : 'number');
    }
    case 'LogicalExpression': {
      const [left, test] = condition(file, node.left, () => expression(file, node.left, place, expected));
      if (node.operator !== '??' && node.right.type === 'CallExpression')
        file.conditions.when(node.operator === '&&' ? test : file.conditions.not(test), node.right.start, node.end);
      const after = node.operator === '??' ? place : assuming(file, node.left, node.operator === '&&', place);
      const right = expression(file, node.right, after, expected);
      return node.operator === '&&' ? right : file.fallback(left, right);
    }
    case 'ConditionalExpression': {
      const [, test] = condition(file, node.test, () => expression(file, node.test, place));
      const tests = [test, file.conditions.not(test)];
      const options = [node.consequent, node.alternate].map((arm, i) => {
        file.conditions.when(tests[i] ?? NONE, arm.start, arm.end);
        return expression(file, arm, assuming(file, node.test, i === 0, place), expected);
      });
      const union = file.union(options);
      file.conditions.choice(union, tests, options);
      return union;
    }
    case 'UpdateExpression':
      written(file, node.argument, place);
      return file.literal('number');
    case 'UnaryExpression':
      (node.operator === 'delete' ? written : expression)(file, node.argument, place);
      if (node.operator === 'void') return file.literal('null');
      return file.literal(node.operator === 'typeof' ? 'string' : node.operator === '!' ? 'boolean' : 'number');
    case 'SequenceExpression':
      return node.expressions.map((each) => expression(file, each, place)).at(-1) ?? NONE;
    case 'TSAsExpression':
    case 'TSTypeAssertion': {
      const { typeAnnotation: stated, expression: inner } = node;
      const name = stated.type === 'TSTypeReference' ? stated.typeName : undefined;
      const isConst = name?.type === 'Identifier' && name.name === 'const';
      if (isConst && inner.type === 'ArrayExpression') return array(file, inner, place, expected, true);
      if (isConst) return expression(file, inner, place, expected);
      const type = typeOf(file, stated, place);
      return file.term(['cast', expression(file, inner, place, () => type), type]);
    }
    case 'TSSatisfiesExpression': {
      const type = typeOf(file, node.typeAnnotation, place);
      return expression(file, node.expression, place, () => type);
    }
    case 'TSInstantiationExpression':
      typeArguments(file, node.typeArguments, place);
      return expression(file, node.expression, place);
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'ParenthesizedExpression':
      return expression(file, node.expression, place, expected);
    case 'ImportExpression': {
      const specifier = literalText(node.source);
      if (specifier !== undefined) return file.op('async', imported(file, specifier, node.source, place));
      expression(file, node.source, place);
      return NONE;
    }
    case 'YieldExpression':
      expression(file, node.argument, place);
      return NONE;
    case 'JSXElement':
    case 'JSXFragment':
      return jsx(file, node, place);
    case 'MetaProperty':
      return node.meta.name === 'import' ? file.name(file.top, 'import.meta', Space.value) : NONE;
    default:
      return NONE;
  }
}

/** The term for an expression, with a site for each name that it uses. */
export function expression(file: File, node: Expression | null | undefined, place: Place, expected?: Expected): TermId {
  if (!node) return NONE;
  const term = file.nested(() => walk(file, node, place, expected));
  file.tested?.set(node, term);
  return term;
}

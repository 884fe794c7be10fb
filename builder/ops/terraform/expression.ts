// Evaluates HCL expressions. What only a real plan could know, such as a resource's id, comes out as an unknown value.
import type { Syntax } from '../../syntax/syntax.ts';
import { boundedScalars } from '../values/size.ts';
import { isUnknown, taintedBy, unknown } from '../values/unknown.ts';
import {
  type FileLine,
  get,
  isTrue,
  Mapping,
  mappingOf,
  Scalar,
  textAt,
  toJson,
  toValue,
  type Value,
} from '../values/value.ts';
import { evaluateTemplate } from './template.ts';

/** What an expression can see. */
export interface Scope {
  file: string;
  /** Added to each line, for a template that was wrapped to be parsed. */
  shift?: number;
  /** Names bound by `for`, `each`, `count` and `dynamic`. */
  bound: ReadonlyMap<string, Value>;
  /** Resolves the start of a reference, and says how many of its names that took. */
  refer(names: readonly string[]): { value: Value; taken: number } | undefined;
  call(name: string, args: Value[], written: string, at: FileLine): Value;
  step(): void;
}

const NOISE = /^(?:comment|strip_marker|ellipsis|.*_(?:start|end))$/;
const partsOf = (node: Syntax | undefined): Syntax[] => node?.children.filter((child) => !NOISE.test(child.type)) ?? [];

export const placeOf = (node: Syntax, scope: Scope): FileLine => ({
  file: scope.file,
  line: node.line + (scope.shift ?? 0),
});

export const bind = (scope: Scope, names: Record<string, Value>): Scope => ({
  ...scope,
  bound: new Map([...scope.bound, ...Object.entries(names)]),
});

/** How an unknown value is shown: a short reference in full, since longer source may hold a secret. */
const writtenOf = (text: string): string => `\${${/^[\w.[\]*-]+$/.test(text) ? text : '…'}}`;

export function entriesOf(collection: Value): [Value, Value][] {
  if (Array.isArray(collection)) return collection.map((item, i) => [toValue(i), item]);
  return collection instanceof Mapping
    ? [...collection.keys()].sort().map((key) => [toValue(key), get(collection, key)])
    : [];
}

/** The scope of each turn of a `for`, whose names `intro` gives. */
export function turnsOf(intro: Syntax | undefined, collection: Value, scope: Scope): Scope[] {
  const names = partsOf(intro).flatMap(({ type, text }) => (type === 'identifier' ? text : []));
  const [item = '', key = '_'] = names.reverse();
  return entriesOf(collection).map(([k, value]) => bind(scope, { [key]: k, [item]: value }));
}

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

function operation(node: Syntax, scope: Scope): Value {
  const [token] = node.tokens;
  const side = (isLeft: boolean): Syntax[] =>
    partsOf(node).filter((part) => part.start < (token?.start ?? 0) === isLeft);
  const [left, right, operator = ''] = [chain(side(true), scope), chain(side(false), scope), token?.type];
  if (operator === '&&' || operator === '||') {
    const settles = [left, right].find((value) => !isUnknown(value) && isTrue(value) === (operator === '||'));
    if (settles) return settles;
  }
  // A list or a map is not null, whatever is unknown inside it.
  const isNullTest = /^[=!]=$/.test(operator) && (left === null || right === null);
  if (isNullTest && !isUnknown(left ?? right)) return toValue((left === right) === (operator === '=='));
  const tainted = taintedBy(boundedScalars([left, right]), '${…}');
  if (tainted) return tainted;
  if (operator === '&&' || operator === '||') return right;
  if (operator === '!') return toValue(!isTrue(right));
  if (operator === '==' || operator === '!=') return toValue((toJson(left) === toJson(right)) === (operator === '=='));
  return toValue(OPERATORS[operator]?.(Number(textAt(left) ?? 0), Number(textAt(right))));
}

function comprehension(node: Syntax, scope: Scope): Value {
  const [intro, first, second] = partsOf(node).filter((part) => part.type !== 'for_cond');
  const collection = evaluate(intro?.child('expression'), scope);
  if (isUnknown(collection)) return collection;
  const condition = node.child('for_cond')?.child('expression');
  const turns = turnsOf(intro, collection, scope);
  const tests = turns.map((turn) => (condition ? evaluate(condition, turn) : toValue(true)));
  // The usual `k => v if v != null` must not let one unknown value hide the others, so such an entry stays, unknown.
  const staysUnknown = (turn: Scope, i: number): boolean =>
    Boolean(second) && isUnknown(tests[i]) && isUnknown(evaluate(second, turn));
  const stays = turns.map(staysUnknown);
  const kept = turns.filter((_, i) => stays[i] || isTrue(tests[i]));
  const deciding = tests.filter((_, i) => !stays[i]);
  const tainted = taintedBy(deciding, '${…}');
  if (tainted || !second) return tainted ?? kept.map((turn) => evaluate(first, turn));
  return mappingOf(kept.map((turn) => [textAt(evaluate(first, turn)) ?? '', evaluate(second, turn)]));
}

function call(node: Syntax, scope: Scope): Value {
  const list = node.child('function_arguments');
  const args = partsOf(list).map((part) => evaluate(part, scope));
  const spread = list?.child('ellipsis') ? [...args.slice(0, -1), ...[args.at(-1) ?? null].flat()] : args;
  const name = node.child('identifier')?.text ?? '';
  return scope.call(name, spread, `\${${name}(…)}`, placeOf(node, scope));
}

function follow(start: Value, steps: readonly Syntax[], scope: Scope, written: string): Value {
  let value = start;
  for (const [i, step] of steps.entries()) {
    const inner = partsOf(step)[0];
    if (step.type === 'splat' && !isUnknown(value)) {
      return [value ?? []]
        .flat()
        .map((item) => follow(item, [...partsOf(inner), ...steps.slice(i + 1)], scope, written));
    }
    const key =
      inner?.type === 'new_index' ? evaluate(inner.child('expression'), scope) : new Scalar(step.text.trim().slice(1));
    value = taintedBy([value, key], written) ?? get(value, textAt(key) ?? '');
  }
  return value;
}

/** A term and the attributes, indexes and splats after it, which the grammar lays side by side. */
function chain([head, ...steps]: readonly Syntax[], scope: Scope): Value {
  if (!head) return null;
  const written = writtenOf([head, ...steps].map((part) => part.text).join(''));
  if (head.type !== 'variable_expr') return follow(evaluate(head, scope), steps, scope, written);
  if (scope.bound.has(head.text)) return follow(scope.bound.get(head.text) ?? null, steps, scope, written);
  const end = steps.findIndex((step) => step.type !== 'get_attr');
  const names = [head.text, ...steps.slice(0, end < 0 ? undefined : end).map((step) => step.text.trim().slice(1))];
  const found = scope.refer(names);
  if (!found) return unknown(written, `${names.join('.')} is known only when Terraform runs`, placeOf(head, scope));
  return follow(found.value, steps.slice(found.taken - 1), scope, written);
}

export function evaluate(node: Syntax | undefined, scope: Scope): Value {
  if (!node) return null;
  scope.step();
  const [first, second, third] = partsOf(node);
  switch (node.type) {
    case 'numeric_lit':
      // Terraform keeps the number and not its spelling, so 1.10 is 1.1 in a string.
      return new Scalar(
        node.text.replace(/^0+(?=\d)/, '').replace(/^(\d+)\.0+$|^(\d+\.\d*[1-9])0+$/, '$1$2'),
        'number',
        placeOf(node, scope),
      );
    case 'bool_lit':
      return new Scalar(node.text, 'boolean', placeOf(node, scope));
    case 'null_lit':
      return null;
    case 'string_lit':
    case 'quoted_template':
    case 'heredoc_template':
      return evaluateTemplate(node, scope);
    case 'tuple':
      return partsOf(node).map((item) => evaluate(item, scope));
    case 'object': {
      const keyOf = (key: Syntax | undefined): string =>
        (/^[\w-]+$/.test(key?.text ?? '') ? key?.text : textAt(evaluate(key, scope))) ?? '';
      return mappingOf(
        partsOf(node).map((item) => [keyOf(item.field('key')), evaluate(item.field('val'), scope)]),
        placeOf(node, scope),
      );
    }
    case 'conditional': {
      const test = evaluate(first, scope);
      return taintedBy([test], '${…}', placeOf(node, scope)) ?? evaluate(isTrue(test) ? second : third, scope);
    }
    case 'unary_operation':
    case 'binary_operation':
      return operation(node, scope);
    case 'for_tuple_expr':
    case 'for_object_expr':
      return comprehension(node, scope);
    case 'function_call':
      return call(node, scope);
    case 'ERROR':
      return unknown('${…}', 'it does not parse', placeOf(node, scope));
    default:
      return chain(partsOf(node), scope);
  }
}

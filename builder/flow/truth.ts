// Decides one simple test, such as a comparison, from the values of its operands.

import { Condition, TEST_CALLS } from '../facts/conditions.ts';
import type { Flow } from './flow.ts';
import { methodCallAt } from './program.ts';
import { asText, type Expr, HOLE_MARK, type Item, mapText, only, type Val } from './values.ts';

/** The outcome of a test; undefined where the source does not decide it. */
export type Truth = boolean | undefined;

const agreed = (truths: readonly Truth[]): Truth =>
  truths.every((each) => each === truths[0]) ? truths[0] : undefined;

const ofPairs = (left: Val, right: Val, test: (a: Item, b: Item) => Truth): Truth =>
  agreed(left.flatMap((a) => right.map((b) => test(a, b))));

function truthy(item: Item): Truth {
  switch (item.kind) {
    case 'none':
      return false;
    case 'text':
      return item.text.replaceAll(HOLE_MARK, '') !== '' || (item.holes.length ? undefined : false);
    case 'literal':
      return item.text !== 'false' && item.text !== '0';
    case 'function':
    case 'type':
      return true;
    default:
      return undefined;
  }
}

function equal(flow: Flow, a: Item, b: Item): Truth {
  if (a.kind === 'none' || b.kind === 'none') return a.kind === b.kind || (truthy(a) || truthy(b) ? false : undefined);
  if (a.kind === 'literal' && b.kind === 'literal') return a.text === b.text;
  if (a.kind === 'text' && b.kind === 'text') return a.holes.length || b.holes.length ? undefined : a.text === b.text;
  if ('constant' in a && 'constant' in b && a.constant && b.constant) return a.constant === b.constant;
  const [left, right] = [a, b].map(asText).map((item) => item.kind === 'text' && flow.libraries.canonical(item.text));
  return left && right ? left === right : undefined;
}

function contains(flow: Flow, whole: Item, part: Item): Truth {
  if (whole.kind === 'list') {
    const truths = whole.items.map((item) => ofPairs(flow.value(item), [part], (a, b) => equal(flow, a, b)));
    return truths.includes(true) || (truths.length && !truths.includes(undefined) ? false : undefined);
  }
  if (part.kind !== 'text' || part.holes.length) return undefined;
  if (whole.kind === 'text') return whole.text.includes(part.text) || (whole.holes.length ? undefined : false);
  const names = whole.kind === 'object' && !whole.type ? whole.entries.map(({ name }) => name) : [];
  return names.includes(part.text) || (names.length && !names.includes(undefined) ? false : undefined);
}

function hasEnd(whole: Item, part: Item, isStart: boolean): Truth {
  if (whole.kind !== 'text' || part.kind !== 'text' || part.holes.length) return undefined;
  const known = whole.text.split(HOLE_MARK).at(isStart ? 0 : -1) ?? '';
  if (whole.holes.length && known.length < part.text.length) return undefined;
  return isStart ? known.startsWith(part.text) : known.endsWith(part.text);
}

/** What a test is about: the sides of a comparison, a call's receiver and arguments, or else itself. */
export function operandsOf(test: Expr): Expr[] {
  const term = test.unit.facts.terms[test.id];
  if (term?.[0] === 'op' && (term[1] === Condition.equal || term[1] === Condition.in))
    return term[2].map((id) => ({ ...test, id }));
  const call = methodCallAt(test.unit, test.id);
  const isTest = call && Object.values(TEST_CALLS).some((names) => names.test(call.name));
  return isTest ? [call.receiver, ...call.args].map((id) => ({ ...test, id })) : [test];
}

export function decide(flow: Flow, test: Expr): Truth {
  const term = test.unit.facts.terms[test.id];
  const values = operandsOf(test).map((operand) => flow.value(operand));
  const [first = [], second = [], third] = values;
  if (values.length === 1) return agreed(first.map(truthy));
  if (term?.[0] === 'op')
    return ofPairs(first, second, (a, b) => (term[1] === Condition.in ? contains(flow, b, a) : equal(flow, a, b)));
  const name = methodCallAt(test.unit, test.id)?.name ?? '';
  // `strings.HasPrefix(a, b)` has its subject first among the arguments.
  const isStatic = third !== undefined && only('text', first).length === 0;
  const anyCase = /IgnoreCase|Fold/.test(name) || values.length > (isStatic ? 3 : 2);
  const [whole = [], part = []] = (isStatic ? [second, third] : [first, second]).map((value) =>
    anyCase ? mapText(value, (text) => text.toLowerCase()) : value,
  );
  if (TEST_CALLS.equal.test(name)) return ofPairs(whole, part, (a, b) => equal(flow, a, b));
  if (TEST_CALLS.contains.test(name)) return ofPairs(whole, part, (a, b) => contains(flow, a, b));
  return ofPairs(whole, part, (a, b) => hasEnd(a, b, TEST_CALLS.starts.test(name)));
}

// Records under which tests the branches of `if` and `switch` run, for working out values later.
import type { Expression, IfStatement, SwitchStatement } from 'oxc-parser';
import { NONE, type TermId } from '../../../facts/facts.ts';
import { expression } from './expressions.ts';
import type { File, Place } from './file.ts';
import { exits } from './narrowing.ts';

const MAX_DEPTH = 16;

function testOf(file: File, node: Expression, terms: ReadonlyMap<object, TermId>, depth = 0): TermId {
  const { conditions } = file;
  const inner = (part: Expression): TermId => (depth < MAX_DEPTH ? testOf(file, part, terms, depth + 1) : NONE);
  const termOf = (part: object): TermId => terms.get(part) ?? NONE;
  if (node.type === 'ParenthesizedExpression') return inner(node.expression);
  if (node.type === 'UnaryExpression') return node.operator === '!' ? conditions.not(inner(node.argument)) : NONE;
  if (node.type === 'BinaryExpression') return conditions.compare(node.operator, termOf(node.left), termOf(node.right));
  if (node.type !== 'LogicalExpression' || node.operator === '??') return conditions.truthy(termOf(node));
  return conditions[node.operator === '&&' ? 'both' : 'either'](inner(node.left), inner(node.right));
}

/** Reads an expression with `read`, and returns both its value and the test that it makes as a condition. */
export function condition(file: File, node: Expression, read: () => TermId): [value: TermId, test: TermId] {
  const outer = file.tested;
  const terms = outer ?? new Map<object, TermId>();
  file.tested = terms;
  const value = read();
  file.tested = outer;
  return [value, testOf(file, node, terms)];
}

/** Records the test for each branch of an `if`. Returns the test under which the statements after it are skipped. */
export function guardBranches(file: File, { consequent, alternate }: IfStatement, test: TermId): TermId {
  const { conditions, leaving } = file;
  conditions.when(test, consequent.start, consequent.end);
  if (!alternate) return exits(consequent) ? test : NONE;
  conditions.when(conditions.not(test), alternate.start, alternate.end);
  if (alternate.type !== 'IfStatement')
    return exits(consequent) ? test : exits(alternate) ? conditions.not(test) : NONE;
  const rest = leaving.get(alternate) ?? NONE;
  return exits(consequent) ? conditions.either(test, rest) : conditions.both(conditions.not(test), rest);
}

/** Reads the subject and the labels of a `switch`, and records when each case runs. */
export function guardCases(file: File, { discriminant, cases }: SwitchStatement, place: Place): void {
  const subject = expression(file, discriminant, place);
  const arms = cases.map(({ test, consequent, start, end }) => ({
    labels: test ? [expression(file, test, place)] : [],
    start: test?.end ?? start,
    end,
    fallsThrough: !consequent.slice(-1).some(exits),
  }));
  file.conditions.arms(subject, arms);
}

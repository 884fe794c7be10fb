// Says which comparison each branch rests on, so that the reader of requests takes one arm of `case method` for each
// caller. A bare value is no test here, since Ruby counts `""` and `0` as true and the evaluator does not.
import { ConditionWriter } from '../../../facts/conditions.ts';
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { type Place, partsOf } from './place.ts';

const MAX_DEPTH = 8;

function testOf(node: Syntax | undefined, writer: ConditionWriter, depth = 0): TermId {
  if (node?.type === 'parenthesized_statements' && depth < MAX_DEPTH)
    return testOf(partsOf(node).at(-1), writer, depth + 1);
  if (node?.type !== 'binary' || depth >= MAX_DEPTH) return NONE;
  const [left, right, operator = ''] = [node.field('left'), node.field('right'), node.field('operator')?.type];
  if (operator === '==' || operator === '!=') return writer.compare(operator, left?.term ?? NONE, right?.term ?? NONE);
  if (!/^(?:&&|\|\||and|or)$/.test(operator)) return NONE;
  const [a, b] = [testOf(left, writer, depth + 1), testOf(right, writer, depth + 1)];
  return operator === '&&' || operator === 'and' ? writer.both(a, b) : writer.either(a, b);
}

/** `arms` are what runs if the condition holds and what runs if it does not, and `value` is the union of theirs. */
export function guardIf(condition: Syntax | undefined, arms: (Syntax | undefined)[], value: TermId, at: Place): void {
  const writer = new ConditionWriter(at.file.b);
  const test = testOf(condition, writer);
  const tests = [test, writer.not(test)];
  for (const [index, arm] of arms.entries()) if (arm) writer.when(tests[index] ?? NONE, arm.start, arm.end);
  writer.choice(
    value,
    tests,
    arms.map((arm) => arm?.term ?? NONE),
  );
}

/** Only a `case` whose labels are all symbols or strings compares by equality. */
export function guardCase(node: Syntax, value: TermId, at: Place): void {
  const subject = node.field('value');
  const clauses = node.children.filter(({ type }) => type === 'when' || type === 'else');
  const labels = clauses.map((clause) => clause.fields('pattern').flatMap(partsOf));
  if (
    node.type !== 'case' ||
    !subject ||
    !labels.flat().every(({ type }) => type === 'simple_symbol' || type === 'string')
  )
    return;
  const writer = new ConditionWriter(at.file.b);
  const arms = clauses.map(({ start, end }, index) => ({
    labels: labels[index]?.map(({ term }) => term) ?? [],
    start,
    end,
    fallsThrough: false,
  }));
  const options = clauses.map((clause) => (clause.field('body') ?? clause).term);
  writer.choice(value, writer.arms(subject.term, arms), options);
}

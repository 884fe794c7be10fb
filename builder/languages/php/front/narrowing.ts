// Narrows variables, properties and getters by the `instanceof` tests in a condition that has been read.
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Place } from './place.ts';

const MAX_DEPTH = 16;
const MAX_TEXT = 120;

interface Test {
  subject: Syntax;
  /** The terms for the classes, of which the subject is one, or none. */
  classes: number[];
  holds: boolean;
}

export const operatorOf = (node: Syntax): string => node.field('operator')?.type.toLowerCase() ?? '';

function unwrapped(node: Syntax | undefined): Syntax | undefined {
  let inner = node;
  while (inner?.type === 'parenthesized_expression') [inner] = partsOf(inner);
  return inner;
}

function testsIn(written: Syntax | undefined, holds: boolean, depth: number): Test[] {
  const node = unwrapped(written);
  if (!node || depth > MAX_DEPTH) return [];
  const [left, right] = partsOf(node);
  const operator = operatorOf(node);
  if (node.type === 'unary_op_expression') return operator === '!' ? testsIn(left, !holds, depth + 1) : [];
  if (node.type !== 'binary_expression') return [];
  if (operator === 'instanceof') {
    const value = unwrapped(left);
    const subject = value?.type === 'assignment_expression' ? value.field('left') : value;
    return subject && right && subject.end - subject.start < MAX_TEXT
      ? [{ subject, classes: [right.term], holds }]
      : [];
  }
  if (/^(?:===?|!==?)$/.test(operator)) {
    const [constant, other] = left?.type === 'boolean' ? [left, right] : [right, left];
    if (constant?.type !== 'boolean') return [];
    return testsIn(other, (/true/i.test(constant.text) === operator.startsWith('=')) === holds, depth + 1);
  }
  const isAnd = operator === '&&' || operator === 'and';
  if (!isAnd && operator !== '||' && operator !== 'or') return [];
  const [first, second] = [testsIn(left, holds, depth + 1), testsIn(right, holds, depth + 1)];
  if (isAnd === holds) return [...first, ...second];
  // Only one side need be so, as in `$x instanceof A || $x instanceof B`.
  return first.flatMap((one) => {
    const other = one.holds && second.find((test) => test.holds && test.subject.text === one.subject.text);
    return other ? [{ ...one, classes: [...one.classes, ...other.classes] }] : [];
  });
}

/** `holds` is the outcome of the condition. */
export function assume(condition: Syntax | undefined, holds: boolean, { file: { b }, variables }: Place): void {
  for (const test of testsIn(condition, holds, 0)) {
    const type = b.union(test.classes.map((name) => b.type(name)));
    variables.narrow(test.subject.text, test.subject.term, type, test.holds);
  }
}

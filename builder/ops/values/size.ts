import { Scalar, type Value } from './value.ts';

const MAX_VALUES = 200_000;
const MAX_TEXT_LENGTH = 4_000_000;

/** The scalars in some values. It fails on those that a template or an expression has doubled out of all measure. */
export function boundedScalars(values: readonly Value[]): Scalar[] {
  const scalars: Scalar[] = [];
  let [count, length] = [0, 0];
  const visit = (value: Value): void => {
    if (++count > MAX_VALUES || length > MAX_TEXT_LENGTH) throw new RangeError();
    if (value instanceof Scalar) {
      scalars.push(value);
      length += value.text.length;
    } else if (value) for (const item of value.values()) visit(item);
  };
  for (const value of [...values, null]) visit(value);
  return scalars;
}

import type { Decl } from '../../../facts/facts.ts';

/** The offsets of a branch that some builds leave out. */
export interface Condition {
  start: number;
  end: number;
  /** Where its `#if` starts, which the other branches of that `#if` share. */
  group: number;
  /** What holds in it, spelled alike for `#ifdef A` and `#if defined(A)`. */
  test: string;
}

type Extra = NonNullable<Decl['extra']>;

/** A file's conditions, as its module's `extra` can hold them. */
export const packConditions = (conditions: readonly Condition[]): Extra => ({
  branches: conditions.flatMap(({ start, end, group }) => [start, end, group]),
  tests: conditions.map(({ test }) => test).join('\n'),
});

export function unpackConditions({ branches, tests }: Extra): Condition[] {
  if (!Array.isArray(branches) || branches.length === 0) return [];
  return String(tests)
    .split('\n')
    .map((test, i) => {
      const [start = 0, end = 0, group = 0] = branches.slice(3 * i, 3 * i + 3);
      return { start, end, group, test };
    });
}

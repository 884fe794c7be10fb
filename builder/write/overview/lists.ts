import { compareText } from '../../../src/common/collections.ts';
import type { Few } from '../../../src/format/code/overview.ts';

/** An item with the path of the file that it belongs to. */
export type Placed<T> = [path: string, item: T];

export const few = <T>(items: readonly T[], most: number): Few<T> => ({
  total: items.length,
  first: items.slice(0, most),
});

export const ranked = (counts: ReadonlyMap<string, number>): [text: string, count: number][] =>
  [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));

/** Each distinct text with its count, the commonest first. */
export function commonest(texts: Iterable<string>): [text: string, count: number][] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return ranked(counts);
}

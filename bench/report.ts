import { createHash } from 'node:crypto';
import { InvalidArgumentError } from 'commander';

export const printRow = (row: readonly string[]): void => console.log(`| ${row.join(' | ')} |`);

export function printHeader(row: readonly string[]): void {
  printRow(row);
  printRow(row.map(() => '---'));
}

/** Up to `limit` items, evenly spread. */
export function evenly<T>(all: readonly T[], limit: number): T[] {
  const length = Math.min(limit, all.length);
  return Array.from({ length }, (_, i) => all[Math.floor((i * all.length) / length)] as T);
}

/** Shuffles by a hash of each item's name, so that a change to other items leaves most of a sample as it was. */
export function seededOrder<T>(items: readonly T[], nameOf: (item: T) => string, seed: number): T[] {
  const lotOf = (item: T): string =>
    createHash('sha256')
      .update(`${seed} ${nameOf(item)}`)
      .digest('hex');
  const drawn = items.map((item) => ({ item, lot: lotOf(item) })).sort((a, b) => a.lot.localeCompare(b.lot));
  return drawn.map(({ item }) => item);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

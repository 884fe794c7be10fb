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

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

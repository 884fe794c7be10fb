import { InvalidArgumentError } from 'commander';
import { parseSize } from '../../builder/common/size.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

/** Reads a duration from the command line, and gives it in milliseconds. */
export function duration(text: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?)([smhd])$/.exec(text === '0' ? '0s' : text) ?? [];
  if (amount) return Number(amount) * (UNIT_MS[unit] ?? 0);
  throw new InvalidArgumentError('It must be a time such as 90s, 15m, 1h or 30d, or 0.');
}

export function textBudget(text: string): number {
  const bytes = text.toLowerCase() === 'all' ? Infinity : parseSize(text);
  if (bytes === undefined) throw new InvalidArgumentError('It must be a size such as 64MB, or all, or 0.');
  return bytes;
}

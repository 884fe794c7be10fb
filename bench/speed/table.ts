import { printHeader, printRow } from '../report.ts';

export interface Row {
  measure: string;
  unit: 's' | 'ms' | 'MB' | 'round trips';
  ours: number;
  /** What ours is divided by: the peer's figure, unless `of` names another. */
  base?: number;
  of?: string;
  /** The most that the ratio may be. */
  ratio?: number;
  /** The most that ours may be. */
  most?: number;
}

/** NaN for no values, as when the peer is left out. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

const figure = (value: number): string => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

export const startTable = (): void => printHeader(['Measure', 'Edgeplane', 'Against', 'Ratio', 'Target', 'Met']);

export function addRow({ measure, unit, ours, base = Number.NaN, of = 'peer', ratio, most }: Row): void {
  const compared = Number.isNaN(base) ? ['', ''] : [`${figure(base)} ${unit} (${of})`, (ours / base).toFixed(2)];
  const target = ratio ? `≤ ${ratio} ×` : most ? `≤ ${most} ${unit}` : '';
  const limit = ratio ? ratio * base : (most ?? Number.NaN);
  const met = Number.isNaN(limit) ? '' : ours <= limit ? 'yes' : '**no**';
  printRow([measure, `${figure(ours)} ${unit}`, ...compared, target, met]);
}

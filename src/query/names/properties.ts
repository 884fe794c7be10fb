import type { Section } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import type { Properties } from '../../format/code/schema.ts';

/** The properties that a symbol's row already shows. */
const IN_ROW = ['name', 'file', 'line', 'end_line', 'test_flag'];

function textOf(value: unknown): string {
  if (typeof value === 'string') return value.split(/\r?\n/).map(oneLine).join('\n  ');
  return Array.isArray(value) && value.every((item) => typeof item === 'string')
    ? oneLine(value.join(', '))
    : JSON.stringify(value);
}

/** A section for each property that has a value, so that the budget drops none. Names that begin with `_` are hidden. */
export function propertySections(properties: Readonly<Properties>): Section[] {
  return Object.entries(properties)
    .filter(([name, value]) => !name.startsWith('_') && !IN_ROW.includes(name) && (value ?? '') !== '')
    .map(([name, value]) => ({ items: `${oneLine(name)}: ${textOf(value)}`.split('\n') }));
}

export const routesIn = (properties: Properties, side: 'serves' | 'requests'): string[] =>
  Array.isArray(properties[side]) ? properties[side].filter((route) => typeof route === 'string') : [];

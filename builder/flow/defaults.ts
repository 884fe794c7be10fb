// Values that a deployment may set: a variable, and the default that it has where none sets it.
import { fillVariables, HOLE } from '../../src/format/endpoint.ts';
import {
  each,
  either,
  HOLE_MARK,
  type Hole,
  type Item,
  only,
  orElse,
  type Text,
  templateOf,
  UNKNOWN,
  type Val,
} from './values.ts';

const isVariable = (item: Item): item is Hole & Required<Pick<Hole, 'variable'>> =>
  item.kind === 'hole' && item.variable !== undefined;

/** An item as a variable's default. One that still waits on a caller or a loop cannot be written as one. */
function spelled(item: Item): string | undefined {
  if (item.kind === 'literal') return /^\d+$/.test(item.text) ? item.text : undefined;
  const whole: Item = isVariable(item) ? { kind: 'text', text: HOLE_MARK, holes: [item] } : item;
  if (whole.kind !== 'text' || whole.holes.some(({ open }) => open)) return undefined;
  return templateOf({ ...whole, text: whole.text.replace(/\$?\{[^{}\0]*\}|[{}]/g, HOLE) });
}

/** The variable of each name that `names` may be. */
export const variableNamed = (names: Val): Val =>
  each(names, (item) => {
    if (item.kind === 'text' && /^[\w.:/"-]+$/.test(item.text))
      return [{ kind: 'hole', variable: { name: item.text.replace(/[:/]/g, '.').replace(/["-]/g, '_') } }];
    return item.kind === 'hole' && item.open ? [item] : UNKNOWN;
  });

/** `first || second`, where the second becomes the default of each variable in the first that has none. */
export function withDefault(first: Val, second: () => Val): Val {
  if (!first.some(isVariable)) return orElse(first, second);
  const others = first.filter((item) => !isVariable(item));
  const filled = first.filter(isVariable).map((hole): Val => {
    const { name, fallback } = hole.variable;
    // In `a || b || c`, the last is the default of the innermost variable.
    const isOpen = fallback === undefined || /^(\$\{[\w.]+:-)*\$\{[\w.]+\}+$/.test(fallback);
    if (fallback && !isOpen) return [hole];
    return each(second(), (item) => {
      const written = spelled(item);
      const saysNothing = item.kind === 'none' || (item.kind === 'hole' && !item.open);
      if (written === undefined) return saysNothing ? [hole] : [hole, item];
      const inner = fallback ? fallback.replace('}', () => `:-${written}}`) : written;
      return [{ kind: 'hole', variable: { name, fallback: inner } }];
    });
  });
  return either([...filled, others.length ? orElse(others, second) : []]);
}

/**
 * Reads the strings beside one variable as its defaults, which is what they are in
 *
 *     url := os.Getenv("URL");  if url == "" { url = "http://orders" }
 */
export function folded(value: Val): Val {
  if (value.length < 2) return value;
  const [variable, other] = value.filter(isVariable);
  if (!variable || other || variable.variable.fallback !== undefined) return value;
  const isDefault = (item: Item): boolean => item.kind === 'text' && !item.holes.some(({ open }) => open);
  const stated = only('text', value).filter((item) => isDefault(item) && item.text !== '');
  const rest = value.filter((item) => item !== variable && !isDefault(item));
  return either([stated.length ? withDefault([variable], () => stated) : [variable], rest]);
}

/** A text as it is where no deployment sets its variables. */
export function byDefault({ text, holes }: Text): Text {
  const kept: Hole[] = [];
  let next = 0;
  const filled = text.replaceAll(HOLE_MARK, () => {
    const hole = holes[next++] as Hole;
    const fallback = hole.variable?.fallback;
    const parts = fallback === undefined ? ['', ''] : fillVariables(fallback).split(HOLE);
    kept.push(...parts.slice(1).map((): Hole => (fallback === undefined ? hole : { kind: 'hole' })));
    return parts.join(HOLE_MARK);
  });
  return { kind: 'text', text: filled, holes: kept };
}

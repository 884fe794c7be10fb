// The values that the evaluator works with, and the operations that combine them.
import { fillVariables, HOLE, withoutCredentials } from '../../src/format/endpoint.ts';
import type { TermId } from '../facts/facts.ts';
import type { ModuleValue, Sym, Unit } from '../link/api.ts';
import type { Env } from './env.ts';
import type { Invocation } from './invocation.ts';

/** A term, with the calls that it is evaluated under. */
export interface Expr {
  unit: Unit;
  id: TermId;
  env: Env;
  /** If the term is the variable `name`, the assignments to it that reach this use. */
  reached?: { name: TermId; values: readonly TermId[] };
}

/** What a hole waits on: a caller of `fn` (for a constructor, one that makes an `owner`), or an iteration of a loop. */
export type Open = { kind: 'parameter'; fn: Sym; owner?: Sym } | { kind: 'loop'; key: string; count: number };

/** A value that is not known here. */
export interface Hole {
  kind: 'hole';
  /** The last name that the value was read by. */
  name?: string;
  /** Set where a caller or a loop could supply the value. */
  open?: Open;
  /** The value was looked for in a spread parameter, which most likely does not have it. */
  weak?: boolean;
  /** The named constant that the value is, which equals no other. */
  constant?: Sym;
  /** The variable or key of configuration that the value is read from. Its default is written as `templateOf` does. */
  variable?: { name: string; fallback?: string };
}

/** A string with a `HOLE_MARK` for each of its holes. */
export interface Text {
  kind: 'text';
  text: string;
  holes: readonly Hole[];
}

export type Entry = { name: string; value: Expr } | { name?: undefined; spread: Expr };

/** A literal with entries, or an instance of a type of the tree. */
export interface Obj {
  kind: 'object';
  entries: readonly Entry[];
  /** The environment that the object's fields are evaluated in. */
  env: Env;
  /** A key for the literal in the source that made the object. */
  literal?: string;
  type?: Sym;
  made?: Invocation;
  /** Set where a struct literal made the object. In a table's `row`, a field that is left out stays empty. */
  struct?: 'literal' | 'row';
  /** The environment of the struct literal, whose call tells this object from others that the literal makes. */
  madeIn?: Env;
  /** The enum member that the object is. */
  constant?: Sym;
}

export interface Fn {
  kind: 'function';
  options: readonly Sym[];
  env: Env;
  self?: Obj;
  /** The call of a library that marked the function and gave it back. */
  markedBy?: Invocation;
}

export interface Step {
  name: string;
  /** Absent for a member that is read and not called. */
  call?: Invocation;
  /** The chain goes on from what this call passes to its function argument, and not from its result. */
  given?: boolean;
}

/**
 * A value from outside the tree, as the way to it: `gin.New().Group("/v1")` has the origin `…/gin.New` and the steps
 * `New()` and `Group("/v1")`. A value known only by its declared type starts with a call of that type, with no arguments.
 */
export interface Chain {
  kind: 'chain';
  /** The dotted name up to the first call. */
  origin: string;
  steps: readonly Step[];
  /** Set where only a declared type is known. If this hole is `open`, a caller may know the value. */
  declared?: Hole;
  /** The fields that a struct literal of the outside type gives. */
  fields?: readonly Entry[];
}

export type Item =
  | Hole
  | Text
  | Obj
  | Fn
  | Chain
  /** Null, or an argument or entry that is absent. */
  | { kind: 'none' }
  /** `true`, `false` or a small number. */
  | { kind: 'literal'; text: string }
  | { kind: 'list'; items: readonly Expr[] }
  | { kind: 'type'; symbol: Sym }
  | ModuleValue;

/** The value of a term: every alternative that it may be. */
export type Val = readonly Item[];

export const HOLE_MARK = '\0';
/** A value with more alternatives than this counts as unknown. */
const MAX_OPTIONS = 16;

export const UNKNOWN: Val = [{ kind: 'hole' }];
export const ABSENT: Val = [{ kind: 'none' }];

export const text = (value: string): Val => [{ kind: 'text', text: value.replaceAll(HOLE_MARK, ''), holes: [] }];
export const EMPTY = text('');

export const only = <Kind extends Item['kind']>(kind: Kind, value: Val): Extract<Item, { kind: Kind }>[] =>
  value.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);

export const isAbsent = (value: Val): boolean => value.every(({ kind }) => kind === 'none');

const sameVariable = (a: Hole, b: Hole | undefined): boolean =>
  a.variable?.name === b?.variable?.name && a.variable?.fallback === b?.variable?.fallback;

const alike = (a: Item, b: Item): boolean =>
  a === b ||
  (a.kind === 'none' && b.kind === 'none') ||
  (a.kind === 'hole' && b.kind === 'hole' && !a.open && !b.open && a.constant === b.constant && sameVariable(a, b)) ||
  (a.kind === 'literal' && b.kind === 'literal' && a.text === b.text) ||
  (a.kind === 'text' &&
    b.kind === 'text' &&
    a.text === b.text &&
    a.holes.every((hole, i) => hole.open === b.holes[i]?.open && sameVariable(hole, b.holes[i])));

export function either(values: readonly Val[]): Val {
  if (values.length === 1 && (values[0] as Val).length < 2) return values[0] as Val;
  const items: Item[] = [];
  for (const value of values) {
    for (const item of value) if (!items.some((known) => alike(known, item))) items.push(item);
    if (items.length > MAX_OPTIONS) return UNKNOWN;
  }
  return items;
}

export const each = (value: Val, change: (item: Item) => Val): Val => either(value.map(change));

export const mapText = (value: Val, change: (text: string) => string): Val =>
  value.map((item) => (item.kind === 'text' ? { ...item, text: change(item.text) } : item));

/** `a || b`: the second counts only where the first may be missing. */
export function orElse(first: Val, second: () => Val): Val {
  const present = first.filter((item) => item.kind !== 'none' && !(item.kind === 'text' && item.text === ''));
  const firm = present.filter((item) => item.kind !== 'hole' || !item.weak);
  const certain = firm.every((item) => item.kind !== 'hole' && !(item.kind === 'chain' && !item.steps.length));
  return certain && present.length === first.length && firm.length > 0 ? first : either([present, second()]);
}

export const holeOf = (item: Item): Hole => (item.kind === 'hole' ? item : { kind: 'hole' });

/** The strings that a value may be. An option that is not a string becomes a hole. */
export function texts(value: Val): Text[] {
  const present = value.filter(({ kind }) => kind !== 'none');
  return (present.length ? present : UNKNOWN).map((item) =>
    item.kind === 'text' ? item : { kind: 'text', text: HOLE_MARK, holes: [holeOf(item)] },
  );
}

/** A text as an endpoint stores it: `${NAME}` or `${NAME:-default}` for a variable, and `HOLE` for any other hole. */
export function templateOf({ text, holes }: Text): string {
  const spelled = holes.map(({ variable }) =>
    variable ? `\${${variable.name}${variable.fallback === undefined ? '' : `:-${variable.fallback}`}}` : HOLE,
  );
  return withoutCredentials(text.replaceAll(HOLE_MARK, () => spelled.shift() ?? HOLE));
}

/** The strings among a value that have no holes, where each variable has its default. */
export const literals = (value: Val): string[] =>
  texts(value).flatMap((item) => {
    if (item.holes.length === 0) return [item.text];
    if (item.holes.some(({ variable }) => variable?.fallback === undefined)) return [];
    const filled = fillVariables(templateOf(item));
    return filled.includes(HOLE) ? [] : [filled];
  });

export function concat(...parts: Val[]): Val {
  let joined = EMPTY as Text[];
  for (const part of parts) {
    const options = texts(part);
    const suffixes = joined.length * options.length > MAX_OPTIONS ? texts(UNKNOWN) : options;
    joined = joined.flatMap((prefix) =>
      suffixes.map(({ text, holes }) => ({ ...prefix, text: prefix.text + text, holes: [...prefix.holes, ...holes] })),
    );
  }
  return either([joined]);
}

const holesIn = (value: string): number => value.split(HOLE_MARK).length - 1;

export function slice({ text, holes }: Text, from: number, to = text.length): Text {
  const [first, kept] = [holesIn(text.slice(0, from)), text.slice(from, to)];
  return { kind: 'text', text: kept, holes: holes.slice(first, first + holesIn(kept)) };
}

/** The part of a dotted name after its last dot. */
export const lastName = (origin: string): string => origin.slice(origin.lastIndexOf('.') + 1);

/** Turns a constant outside the tree into its last name, such as the `PUT` of `HttpMethod.PUT`. */
export const asText = (item: Item): Item =>
  item.kind === 'chain' && item.steps.length === 0 ? { kind: 'text', text: lastName(item.origin), holes: [] } : item;

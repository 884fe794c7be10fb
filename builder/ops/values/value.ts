// The data that manifests hold and templates compute. Each scalar remembers its line, and what it was made from.
export interface FileLine {
  file: string;
  line: number;
}

const NO_SOURCES: readonly Scalar[] = [];

/** Text as it was written, whatever it would mean as a number: `1.10` and `0123456` are image tags. */
export class Scalar {
  constructor(
    readonly text: string,
    readonly type: 'string' | 'number' | 'boolean' = 'string',
    /** Where it was written, or put together. */
    readonly at: FileLine | undefined = undefined,
    /** What it was made from, which leads back to the line that decided a tag. */
    readonly from: readonly Scalar[] = NO_SOURCES,
  ) {}
}

export class Mapping extends Map<string, Value> {
  at: FileLine | undefined;
  /** Keys under Compose's `!reset` or `!override`, which replace what they would otherwise merge with. */
  replaces: Set<string> | undefined;
}

export type Value = Scalar | Mapping | Value[] | null;

export function mappingOf(entries: Iterable<readonly [string, Value]>, at?: FileLine): Mapping {
  const mapping = new Mapping(entries);
  mapping.at = at;
  return mapping;
}

/** Builds a value from plain data, which may hold values already. */
export function toValue(data: unknown, at?: FileLine): Value {
  if (data === null || data === undefined) return null;
  if (data instanceof Scalar || data instanceof Mapping) return data;
  if (Array.isArray(data)) return data.map((item) => toValue(item, at));
  if (typeof data === 'number') return new Scalar(String(data), 'number', at);
  if (typeof data === 'boolean') return new Scalar(String(data), 'boolean', at);
  if (typeof data !== 'object') return new Scalar(String(data), 'string', at);
  const entries = Object.entries(data).map(([key, item]) => [key, toValue(item, at)] as const);
  return mappingOf(entries, at);
}

export function get(value: Value | undefined, ...path: readonly string[]): Value {
  let here = value;
  for (const step of path) {
    if (here instanceof Mapping) here = here.get(step);
    else here = Array.isArray(here) && /^\d+$/.test(step) ? here[Number(step)] : null;
  }
  return here ?? null;
}

export function scalarAt(value: Value | undefined, ...path: string[]): Scalar | undefined {
  const found = get(value, ...path);
  return found instanceof Scalar ? found : undefined;
}

export const textAt = (value: Value | undefined, ...path: string[]): string | undefined =>
  scalarAt(value, ...path)?.text;

export function mappingAt(value: Value | undefined, ...path: string[]): Mapping | undefined {
  const found = get(value, ...path);
  return found instanceof Mapping ? found : undefined;
}

/** A lone value counts as a list of one. */
export function listAt(value: Value | undefined, ...path: string[]): Value[] {
  const found = get(value, ...path);
  if (found === null) return [];
  return Array.isArray(found) ? found : [found];
}

export const textsAt = (value: Value | undefined, ...path: string[]): string[] =>
  listAt(value, ...path).flatMap((item) => textAt(item) ?? []);

export const isTrue = (value: Value | undefined): boolean => /^(?:true|yes|on|y)$/i.test(textAt(value) ?? '');

/** A copy that shares no list or mapping with the original. */
export function mapScalars(value: Value, change: (scalar: Scalar) => Value): Value {
  if (value === null) return null;
  if (value instanceof Scalar) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapScalars(item, change));
  const copy = mappingOf([], value.at);
  copy.replaces = value.replaces;
  for (const [key, item] of value) copy.set(key, mapScalars(item, change));
  return copy;
}

export const clone = <T extends Value>(value: T): T => mapScalars(value, (scalar) => scalar) as T;

export function scalarsIn(value: Value, found: Scalar[] = []): Scalar[] {
  if (value instanceof Scalar) found.push(value);
  else if (value) for (const item of value.values()) scalarsIn(item, found);
  return found;
}

/** Mappings merge and all else is replaced. Neither side is changed. */
export function merged(base: Value, over: Value): Value {
  if (!(base instanceof Mapping && over instanceof Mapping)) return over;
  const result = mappingOf(base, base.at);
  for (const [key, item] of over) result.set(key, over.replaces?.has(key) ? item : merged(base.get(key) ?? null, item));
  return result;
}

/** Sets a value, making the mappings (or, before an index, the lists) on the way to it. */
export function put(root: Mapping | Value[], path: readonly string[], value: Value): void {
  const [step, ...rest] = path;
  if (step === undefined) return;
  let next = value;
  if (rest.length > 0) {
    const existing = get(root, step);
    const isIndex = /^\d{1,4}$/.test(rest[0] ?? '');
    next = existing && !(existing instanceof Scalar) ? existing : isIndex ? [] : new Mapping();
    put(next, rest, value);
  }
  if (root instanceof Mapping) root.set(step, next);
  else if (/^\d{1,4}$/.test(step)) root[Number(step)] = next;
}

export const joined = (parts: readonly Scalar[], at?: FileLine): Scalar =>
  new Scalar(parts.map((part) => part.text).join(''), 'string', at, parts);

export function toJson(value: Value): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
  if (value instanceof Mapping) {
    const keys = [...value.keys()].sort();
    return `{${keys.map((key) => `${JSON.stringify(key)}:${toJson(get(value, key))}`).join()}}`;
  }
  if (value.type === 'boolean') return String(isTrue(value));
  if (value.type === 'number' && /^-?[\d.]+e[-+]\d+$/.test(value.text)) return String(Number(value.text));
  const isJsonNumber = value.type === 'number' && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value.text);
  return isJsonNumber ? value.text : JSON.stringify(value.text);
}

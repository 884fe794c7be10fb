// Sprig's functions over lists, dictionaries and values of any kind.
import { compareText } from '../../../../src/common/collections.ts';
import { clone, get, Mapping, mappingOf, Scalar, toJson, type Value } from '../../values/value.ts';
import { parseEmbedded } from '../../values/yaml.ts';
import { isSame, itemsOf, numberOf, sortedKeys, textOf, toYaml, truthOf } from './convert.ts';
import { isFloat, withFloats } from './numbers.ts';

type ValueFunction = (...values: Value[]) => unknown;

function kindOf(value: Value | undefined): string {
  if (!value) return 'invalid';
  if (!(value instanceof Scalar)) return Array.isArray(value) ? 'slice' : 'map';
  return { string: 'string', boolean: 'bool', number: 'float64' }[value.type];
}

const TYPES: Record<string, string> = { invalid: '<nil>', slice: '[]interface {}', map: 'map[string]interface {}' };
const typeOf = (value: Value | undefined): string => TYPES[kindOf(value)] ?? kindOf(value);

/** In place, as Sprig merges. Without `overwrites`, only what is empty is filled. */
function mergeInto(target: Value, source: Value, overwrites: boolean): Value {
  if (!(target instanceof Mapping && source instanceof Mapping) || target === source) return target ?? source;
  for (const [key, item] of source) {
    const old = get(target, key);
    if (old instanceof Mapping && item instanceof Mapping) mergeInto(old, item, overwrites);
    else if (overwrites || truthOf(old) === false) target.set(key, item);
  }
  return target;
}

function printf(format: Value, ...values: Value[]): string {
  return textOf(format).replace(
    /%([-+#0 ]*)(\d{0,3})(?:\.(\d{1,2}))?([a-zA-Z%])/g,
    (_, flags: string, width: string, digits: string | undefined, verb: string) => {
      if (verb === '%') return '%';
      const value = values.shift() ?? null;
      if (value === null) return verb === 'v' ? '<nil>' : `%!${verb}(<nil>)`;
      if (isFloat(value) && /[sdq]/.test(verb)) return `%!${verb}(float64=${textOf(value)})`;
      const isDecimal = verb === 'f' && kindOf(value) === 'float64';
      const plain = isDecimal ? numberOf(value).toFixed(Number(digits ?? 6)) : textOf(value);
      const text = verb === 'q' ? JSON.stringify(plain) : plain;
      return flags.includes('-')
        ? text.padEnd(Number(width))
        : text.padStart(Number(width), flags.includes('0') ? '0' : ' ');
    },
  );
}

function parsed(value: Value, empty: Value): Value {
  try {
    return withFloats((value instanceof Scalar && parseEmbedded(value)[0]) || empty);
  } catch {
    return mappingOf([['Error', new Scalar('not valid YAML')]]);
  }
}

const order = (a: Value | undefined, b: Value | undefined): number =>
  kindOf(a) === 'string' ? compareText(textOf(a), textOf(b)) : numberOf(a) - numberOf(b);

const entriesOf = (value: Value): [string, Value][] => (value instanceof Mapping ? [...value] : []);
const present = (values: Value[], write: (text: string) => string = String): string[] =>
  values.filter(Boolean).map((value) => write(textOf(value)));
const isText = (value: Value | undefined): boolean => kindOf(value) === 'string';

/** These functions only move their arguments about, so an unknown one stays as it is. */
export const PASSING: Record<string, ValueFunction> = {
  list: (...items) => items,
  tuple: (...items) => items,
  dict: (...items) =>
    mappingOf(items.flatMap((key, i) => (i % 2 ? [] : [[textOf(key), items[i + 1] ?? null] as const]))),
  set: (target, key, value) => (target instanceof Mapping ? target.set(textOf(key), value) : target),
  unset: (target, key) => {
    if (target instanceof Mapping) target.delete(textOf(key));
    return target;
  },
  append: (list, item) => (list instanceof Scalar ? list : [...itemsOf(list), item]),
  prepend: (list, item) => (list instanceof Scalar ? list : [item, ...itemsOf(list)]),
};

/** These functions write their arguments out, unknown parts and all. */
export const PRINTING: Record<string, ValueFunction> = {
  printf,
  print: (...values) =>
    values.map((value, i) => (i && !isText(value) && !isText(values[i - 1]) ? ' ' : '') + textOf(value)).join(''),
  quote: (...values) => present(values, JSON.stringify).join(' '),
  squote: (...values) => present(values, (text) => `'${text}'`).join(' '),
  toString: (value: Value) => (value ? textOf(value) : '<nil>'),
  join: (glue, list) => present([list].flat()).join(textOf(glue)),
  toYaml,
  toYamlPretty: toYaml,
  toJson,
  toRawJson: toJson,
  toPrettyJson: toJson,
  deepCopy: clone,
  fromYaml: (text) => parsed(text, new Mapping()),
  fromJson: (text) => parsed(text, new Mapping()),
  fromYamlArray: (text) => parsed(text, []),
  fromJsonArray: (text) => parsed(text, []),
};

/** These functions look at their arguments: an unknown one makes the result unknown. */
export const INSPECTING: Record<string, ValueFunction> = {
  eq: (a, ...others) => others.some((b) => isSame(a, b)),
  ne: (a, b) => !isSame(a, b),
  deepEqual: isSame,
  lt: (a, b) => order(a, b) < 0,
  le: (a, b) => order(a, b) <= 0,
  gt: (a, b) => order(a, b) > 0,
  ge: (a, b) => order(a, b) >= 0,
  len: (value) => (value instanceof Mapping ? value.size : Array.isArray(value) ? value.length : textOf(value).length),
  index: (value, ...keys) =>
    keys.reduce((here, key) => (here instanceof Scalar ? here : get(here, textOf(key))), value),
  get: (value, key) => get(value, textOf(key)) ?? '',
  dig: (...values) => get(values.at(-1), ...values.slice(0, -2).map(textOf)) ?? values.at(-2),
  hasKey: (value, key) => value instanceof Mapping && value.has(textOf(key)),
  keys: (...values) => values.flatMap(sortedKeys),
  values: (value) => sortedKeys(value).map((key) => get(value, key)),
  pluck: (key, ...values) =>
    values.flatMap((value) => (value instanceof Mapping && value.has(textOf(key)) ? [get(value, textOf(key))] : [])),
  pick: (value, ...keys) => mappingOf(entriesOf(value).filter(([key]) => keys.map(textOf).includes(key))),
  omit: (value, ...keys) => mappingOf(entriesOf(value).filter(([key]) => !keys.map(textOf).includes(key))),
  merge: (...values) => values.reduce((target, source) => mergeInto(target, source, false)),
  mergeOverwrite: (...values) => values.reduce((target, source) => mergeInto(target, source, true)),
  first: (list) => itemsOf(list)[0],
  last: (list) => itemsOf(list).at(-1),
  rest: (list) => itemsOf(list).slice(1),
  initial: (list) => itemsOf(list).slice(0, -1),
  reverse: (list) => itemsOf(list).toReversed(),
  concat: (...lists) => lists.flatMap(itemsOf),
  compact: (list) => itemsOf(list).filter((item) => truthOf(item) !== false),
  uniq: (list) => [...new Map(itemsOf(list).map((item) => [toJson(item), item])).values()],
  without: (list, ...items) => itemsOf(list).filter((item) => !items.some((other) => isSame(item, other))),
  has: (item, list) => itemsOf(list).some((other) => isSame(item, other)),
  slice: (list, ...ends) => (list instanceof Scalar ? list.text : itemsOf(list)).slice(...ends.map(numberOf)),
  sortAlpha: (list) => itemsOf(list).map(textOf).sort(),
  toStrings: (list) => itemsOf(list).map(textOf),
  kindOf,
  kindIs: (kind, value) => kindOf(value) === textOf(kind),
  typeOf,
  typeIs: (type, value) => typeOf(value) === textOf(type),
  typeIsLike: (type, value) => typeOf(value) === textOf(type),
};

// Terraform's built-in functions, grouped by what an unknown argument does to the result.

import { posix } from 'node:path';
import { RE2JS } from 're2js';
import { recordOf } from '../../../src/common/collections.ts';
import { boundedScalars } from '../values/size.ts';
import { isUnknown, taintedBy, unknown } from '../values/unknown.ts';
import {
  type FileLine,
  get,
  listAt,
  Mapping,
  mappingOf,
  Scalar,
  textAt,
  toJson,
  toValue,
  type Value,
} from '../values/value.ts';
import { parseEmbedded } from '../values/yaml.ts';
import { entriesOf } from './expression.ts';

type Fn = (...values: Value[]) => unknown;

/** What `jsonencode` was given, so that decoding it again keeps each value's own line. */
const encoded = new WeakMap<Scalar, Value>();

const text = (value: Value | undefined): string => textAt(value) ?? '';
const isSet = (value: Value): boolean => value !== null && textAt(value) !== '';

export const encodedIn = (value: Value): Value | undefined =>
  value instanceof Scalar ? encoded.get(value) : undefined;

export function decode(value: Value): Value {
  return value instanceof Scalar ? (encodedIn(value) ?? parseEmbedded(value)[0] ?? null) : value;
}

function encode(value: Value): Scalar {
  const scalar = new Scalar(toJson(value), 'string', undefined, boundedScalars([value]));
  encoded.set(scalar, value);
  return scalar;
}

function replace(value: Value, old: Value, fresh: Value): string {
  const pattern = /^\/(.+)\/$/.exec(text(old))?.[1];
  if (!pattern) return text(value).replaceAll(text(old), () => text(fresh));
  return RE2JS.compile(pattern)
    .matcher(text(value))
    .replaceAll(text(fresh).replace(/\$\{(\d+)\}/g, '$$$1'));
}

/** These functions pass an unknown argument, or an unknown part of one, along as it is. */
const PASSING: Record<string, Fn> = {
  jsonencode: encode,
  yamlencode: encode,
  jsondecode: decode,
  yamldecode: decode,
  format: (format, ...values) =>
    text(format).replace(/%[svdq%]/g, (verb) =>
      verb === '%%' ? '%' : verb === '%q' ? toJson(values.shift() ?? null) : text(values.shift()),
    ),
  join: (glue, ...lists) => lists.flat().map(text).join(text(glue)),
  lower: (value) => text(value).toLowerCase(),
  upper: (value) => text(value).toUpperCase(),
  trimspace: (value) => text(value).trim(),
  chomp: (value) => text(value).replace(/[\r\n]+$/, ''),
  trimprefix: (value, prefix) =>
    text(value).startsWith(text(prefix)) ? text(value).slice(text(prefix).length) : value,
  trimsuffix: (value, suffix) =>
    text(suffix) && text(value).endsWith(text(suffix)) ? text(value).slice(0, -text(suffix).length) : value,
  coalesce: (...values) => values.find(isSet),
  try: (...values) => values.find((value) => value !== null),
  concat: (...lists) => lists.flat(),
  flatten: (list) => (listAt(list) as unknown[]).flat(20),
  compact: (list) => listAt(list).filter(isSet),
  lookup: (map, key, fallback) => taintedBy([map, key], '${lookup(…)}') ?? get(map, text(key)) ?? fallback,
  ...recordOf(
    ['tostring', 'tonumber', 'tobool', 'tolist', 'tomap', 'toset', 'nonsensitive'],
    (): Fn => (value) => value,
  ),
};

const INSPECTING: Record<string, Fn> = {
  replace,
  merge: (...maps) => mappingOf(maps.flatMap((map) => (map instanceof Mapping ? [...map] : []))),
  split: (separator, value) => text(value).split(text(separator)),
  substr: (value, start, length) =>
    text(value)
      .slice(Number(text(start)))
      .slice(0, text(length) === '-1' ? undefined : Number(text(length))),
  length: (value) => (value instanceof Scalar ? value.text.length : entriesOf(value).length),
  keys: (map) => entriesOf(map).map(([key]) => key),
  values: (map) => entriesOf(map).map(([, value]) => value),
  element: (list, index) => listAt(list)[Number(text(index)) % listAt(list).length],
  one: (list) => listAt(list)[0],
  distinct: (list) => [...new Map(listAt(list).map((item) => [toJson(item), item])).values()],
  zipmap: (keys, values) => mappingOf(listAt(keys).map((key, i) => [text(key), listAt(values)[i] ?? null])),
  contains: (list, item) =>
    listAt(list).some((other) => toJson(other) === toJson(item)) || (listAt(list).find(isUnknown) ?? false),
  startswith: (value, prefix) => text(value).startsWith(text(prefix)),
  endswith: (value, suffix) => text(value).endsWith(text(suffix)),
  basename: (path) => posix.basename(text(path)),
  dirname: (path) => posix.dirname(text(path)),
};

export function callFunction(name: string, args: Value[], written: string, at: FileLine): Value {
  const carries = Object.hasOwn(PASSING, name);
  const isFancyFormat = name === 'format' && /%[^svdq%]/.test(text(args[0]).replaceAll('%%', ''));
  if (isFancyFormat || (!carries && !Object.hasOwn(INSPECTING, name)))
    return unknown(written, `the function ${name} is not evaluated`, at);
  const from = boundedScalars(args);
  const tainted = carries ? undefined : taintedBy(args, written, at);
  try {
    const result = tainted ?? (PASSING[name] ?? INSPECTING[name])?.(...args);
    const traced = (data: unknown): Value =>
      typeof data === 'string' ? new Scalar(data, 'string', at, from) : toValue(data, at);
    return Array.isArray(result) ? result.map(traced) : traced(result);
  } catch {
    return unknown(written, `the function ${name} fails`, at);
  }
}

// What the methods of strings, URLs and wrappers give, in all languages.
import { NONE } from '../../facts/facts.ts';
import { withDefault } from '../../flow/defaults.ts';
import type { Invocation } from '../../flow/invocation.ts';
import {
  concat,
  EMPTY,
  each,
  either,
  HOLE_MARK,
  holeOf,
  type Item,
  isAbsent,
  literals,
  mapText,
  only,
  slice,
  text,
  texts,
  UNKNOWN,
  type Val,
} from '../../flow/values.ts';
import { joinPaths, resolveUrl } from './join.ts';

export const values = (call: Invocation, from = 0): Val[] =>
  call.positional.slice(from).map((expr) => call.flow.value(expr));

/** Fills the `%s` or `{}` of a format in turn. */
export function format(pattern: Val, args: readonly Val[], placeholder: RegExp, call?: Invocation): Val {
  const filled = texts(pattern).map((whole) => {
    const parts: Val[] = [];
    let [at, next] = [0, 0];
    for (const { 0: found, 1: numbered, index } of whole.text.matchAll(placeholder)) {
      const named = call && /^\D/.test(numbered ?? '') ? call.arg(undefined, numbered ?? '') : undefined;
      parts.push([slice(whole, at, index)], named ?? args[numbered ? Number(numbered) : next++] ?? UNKNOWN);
      at = index + found.length;
    }
    return concat(...parts, [slice(whole, at)]);
  });
  return either(filled);
}

export const PERCENT = /%[-+#\d.]*[sdvqxf]/g;

export const recased = (value: Val, method: string): Val =>
  mapText(value, (text) => (/upper/i.test(method) ? text.toUpperCase() : text.toLowerCase()));

/** The items of a list as one string. An empty string stands for a list that was never set. */
export function between({ flow }: Invocation, lists: Val, separator: Val): Val {
  return each(lists, (list) => {
    if (list.kind !== 'list') return list.kind === 'text' && list.text === '' ? EMPTY : [holeOf(list)];
    return concat(EMPTY, ...list.items.flatMap((item, i) => (i ? [separator, flow.value(item)] : [flow.value(item)])));
  });
}

/** These methods leave a path as it is, but for its outer slashes, which no match depends on. */
const SAME = new Set(
  `toString String to_string to_owned into as_str as_ref clone unwrap expect trim strip lstrip rstrip removesuffix
  trim_end_matches trim_start_matches toURI toURL bind ToString Trim TrimEnd TrimStart ok map_err context with_context
  c_str orElseThrow`.split(/\s+/),
);
const CASES = /^(to_?)?(upper|lower)(case|Invariant)?$/i;
const STRING_METHODS = new Set([
  ...SAME,
  'concat',
  'formatted',
  'format',
  'join',
  'replace',
  'replaceAll',
  'unwrap_or',
  'unwrap_or_else',
  'orElse',
  'orElseGet',
  'parse',
  'JoinPath',
]);

/** A replacement that trims slashes or fills placeholders keeps the path's shape. Any other pattern is unknown. */
function replaced(receiver: Val, call: Invocation): Val {
  const pattern = call.unit.facts.terms[call.positional[0]?.id ?? NONE];
  const [sought] = pattern?.[0] === 'literal' ? [pattern[2]] : texts(call.arg(0)).map((each) => each.text);
  if (sought !== undefined && (sought.includes('{') || /^[\\/^$+*|()]+$/.test(sought))) return receiver;
  if (!sought || sought.includes(HOLE_MARK) || pattern?.[0] === 'literal') return UNKNOWN;
  return either(
    texts(receiver).map((whole) => {
      const at = whole.text.indexOf(sought);
      return at < 0 ? [whole] : concat([slice(whole, 0, at)], call.arg(1), [slice(whole, at + sought.length)]);
    }),
  );
}

function join(receiver: Val, call: Invocation): Val {
  if (only('list', receiver).length) return between(call, receiver, isAbsent(call.arg(0)) ? text(',') : call.arg(0));
  if (only('list', call.arg(0)).length && literals(receiver).length) return between(call, call.arg(0), receiver);
  const waiting = only('hole', [...receiver, ...call.arg(0)]).find(({ open }) => open);
  if (waiting && only('text', [...receiver, ...call.arg(0)]).every(({ text }) => text.length < 2)) return [waiting];
  // Rust's `Url::join` resolves a path as a browser does.
  return only('text', call.arg(0)).length && call.unit.language.name === 'rust'
    ? resolveUrl(receiver, call.arg(0))
    : UNKNOWN;
}

/** The result of a method of a string, a URL or a wrapper; undefined for any other method. */
export function callTextMethod(name: string, receiverOf: () => Val, call: Invocation): Val | undefined {
  if (!STRING_METHODS.has(name) && !CASES.test(name)) return undefined;
  const receiver = receiverOf();
  const isStatic = receiver.some(
    (item) => item.kind === 'chain' && item.steps.length === 0 && name !== 'toString' && !name.startsWith('replace'),
  );
  if (isStatic) return undefined;
  switch (name) {
    case 'concat':
      if (only('list', receiver).length === 0) return concat(receiver, ...values(call));
      if (call.positional.length === 0) return between(call, receiver, EMPTY);
      return undefined;
    case 'formatted':
      return format(receiver, values(call), PERCENT);
    case 'format':
      return format(receiver, values(call), /\{(\w*)\}/g, call);
    case 'parse':
      if (call.positional.length === 0) return receiver;
      // A schema that checks the environment gives it back.
      return only('chain', call.arg(0)).some(({ origin }) => origin.endsWith('.env')) ? call.arg(0) : undefined;
    case 'JoinPath':
      return joinPaths(receiver, ...values(call));
    case 'join':
      return join(receiver, call);
    case 'replace':
    case 'replaceAll':
      return replaced(receiver, call);
    case 'unwrap_or':
    case 'unwrap_or_else':
    case 'orElse':
    case 'orElseGet': {
      const isText = (item: Item): boolean =>
        item.kind === 'text' || (item.kind === 'hole' && !!(item.variable ?? item.open));
      const other = call.flow.calls.returned(call.arg(0)).filter(isText);
      return other.length && only('hole', receiver).length
        ? withDefault(receiver, () => other)
        : either([receiver, other]);
    }
    default:
      return CASES.test(name) ? recased(receiver, name) : receiver;
  }
}

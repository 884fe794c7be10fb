import { NONE } from '../facts/facts.ts';
import { pathNamed } from '../wire/http/framework.ts';
import { joinPaths, resolveUrl } from '../wire/http/join.ts';
import type { Invocation } from './invocation.ts';
import { calleeName } from './program.ts';
import {
  concat,
  EMPTY,
  each,
  either,
  GAP,
  holeOf,
  isAbsent,
  literals,
  only,
  slice,
  text,
  texts,
  UNKNOWN,
  type Val,
} from './values.ts';

type Rule = (call: Invocation) => Val;

const values = (call: Invocation, from = 0): Val[] => call.positional.slice(from).map((expr) => call.flow.value(expr));

/** Fills the `%s` or `{}` of a format in turn. */
function format(pattern: Val, args: readonly Val[], placeholder: RegExp): Val {
  return each(texts(pattern), (whole) => {
    if (whole.kind !== 'text') return UNKNOWN;
    const parts: Val[] = [];
    let [at, next] = [0, 0];
    for (const { 0: found, 1: numbered, index } of whole.text.matchAll(placeholder)) {
      parts.push([slice(whole, at, index)], args[numbered ? Number(numbered) : next++] ?? UNKNOWN);
      at = index + found.length;
    }
    return concat(...parts, [slice(whole, at)]);
  });
}

const PERCENT = /%[-+#\d.]*[sdvqxf]/g;
const first: Rule = (call) => call.arg(0);
const joined: Rule = (call) => joinPaths(...values(call));
const listed: Rule = (call) => [{ kind: 'list', items: call.positional }];
const variable: Rule = (call) => either([UNKNOWN, call.arg(1, 'default')]);

/** The functions of the standard libraries that a URL or a router passes through. */
const FUNCTIONS: [RegExp, Rule][] = [
  [
    /^(builtins\.(str|list|tuple)|String|Object\.freeze|encodeURI|Promise\.resolve|typing\.cast)$/,
    (call) => call.arg(-1),
  ],
  [
    /^(java\.net\.(URI|URL)(\.create)?|java\.lang\.String\.valueOf|java\.util\.Objects\.requireNonNull|okhttp3\.HttpUrl\.(get|parse))$/,
    first,
  ],
  [/^(net\/url\.Parse|net\/http\.HandlerFunc|strings\.(Trim(Suffix|Right|Prefix|Left|Space)?))$/, first],
  [/^strings\.To(Upper|Lower)$/, (call) => recased(call.arg(0), calleeName(call.unit, call.id) ?? '')],
  [/^strings\.Join$/, (call) => between(call, call.arg(0), call.arg(1))],
  [/^System\.String\.Join$/, (call) => between(call, call.arg(1), call.arg(0))],
  [/^(builtin\.)?append$/, appended],
  [/^(std\..*\.Vec\.new|java\.util\.ArrayList)$/, (call) => (call.positional.length ? call.arg(0) : listed(call))],
  [/^(std\..*\.(String\.from|(Arc|Box|Rc)\.new|Ok|Some)|(url|reqwest)\.Url\.parse|(httpx|yarl)\.URL)$/, first],
  [/^(java\.lang\.String\.format|fmt\.Sprintf)$/, (call) => format(call.arg(0), values(call, 1), PERCENT)],
  [
    /^(java\.text\.MessageFormat\.format|System\.String\.Format)$/,
    (call) => format(call.arg(0), values(call, 1), /\{(\d+)\}/g),
  ],
  [/^(net\/url\.JoinPath|path\.Join|(node:)?path(\.posix)?\.join|(os\.path|posixpath)\.join|url-join)$/, joined],
  [/^urllib\.parse\.urljoin$/, (call) => resolveUrl(call.arg(0), call.arg(1))],
  [/^(URL|(node:)?url\.URL)$/, (call) => (isAbsent(call.arg(1)) ? call.arg(0) : resolveUrl(call.arg(1), call.arg(0)))],
  [/^(django\.urls|rest_framework\.reverse)\.reverse(_lazy)?$/, reversed],
  [/^os\.(getenv|environ\.get)$/, variable],
  [/^(java\.util\.(List\.of|Arrays\.asList)|kotlin\.(arrayOf|collections\.listOf))$/, listed],
  [
    /^(System\.)?Uri$/,
    (call) => (only('text', call.arg(1)).length ? resolveUrl(call.arg(0), call.arg(1)) : call.arg(0)),
  ],
  [/^builtins\.dict$/, (call) => [call.keywords]],
  [
    /^Object\.assign$/,
    (call) => [{ kind: 'object', entries: call.positional.map((spread) => ({ spread })), env: call.env }],
  ],
  [
    /^(react\.useMemo)$/,
    (call) =>
      each(only('function', call.arg(0)), (fn) => (fn.kind === 'function' ? call.flow.calls.returned(fn) : UNKNOWN)),
  ],
  [/^(react\.useCallback)$/, first],
  [/^fastify-plugin(\.fastifyPlugin)?$/, plugin],
  [/^@angular\/core\.inject$/, injected],
];

const recased = (value: Val, method: string): Val =>
  value.map((item) =>
    item.kind === 'text'
      ? { ...item, text: /upper/i.test(method) ? item.text.toUpperCase() : item.text.toLowerCase() }
      : item,
  );

/** The items of a list as one string. An empty string stands for a list that was never set. */
function between({ flow }: Invocation, lists: Val, separator: Val): Val {
  return each(lists, (list) => {
    if (list.kind !== 'list') return list.kind === 'text' && list.text === '' ? EMPTY : [holeOf(list)];
    return concat(EMPTY, ...list.items.flatMap((item, i) => (i ? [separator, flow.value(item)] : [flow.value(item)])));
  });
}

function appended(call: Invocation): Val {
  const [, ...added] = call.positional;
  const first = call.arg(0);
  const waiting = only('hole', first).filter(({ open }) => open);
  const longest = only('list', first).at(-1)?.items ?? [];
  return waiting.length ? waiting : [{ kind: 'list', items: [...longest, ...added] }];
}

function reversed(call: Invocation): Val {
  return each(call.arg(0, 'viewname'), (item) => {
    const [name] = literals([item]);
    return name === undefined ? [holeOf(item)] : text(pathNamed(name.slice(name.lastIndexOf(':') + 1)));
  });
}

function plugin(call: Invocation): Val {
  const unscoped = !only('literal', call.option(call.arg(1), 'encapsulate')).some(({ text }) => text === 'true');
  return call.arg(0).map((item) => (item.kind === 'function' ? { ...item, unscoped } : item));
}

function injected(call: Invocation): Val {
  const { flow, unit, site, env } = call;
  return each(call.arg(0), (type) => {
    if (type.kind === 'type') return [flow.members.instance(type.symbol, env)];
    return type.kind === 'chain' ? [flow.typed(type.origin, unit, site, env)] : UNKNOWN;
  });
}

/** Go's `http.MethodGet` is a plain string, which patterns are built from. */
export function libraryConstant(origin: string): Val | undefined {
  const method = /^net\/http\.Method([A-Z][a-z]+)$/.exec(origin)?.[1];
  return method === undefined ? undefined : text(method.toUpperCase());
}

export const callLibrary = (origin: string, call: Invocation): Val | undefined =>
  FUNCTIONS.find(([name]) => name.test(origin))?.[1](call);

/** They leave a path as it is, but for its outer slashes, which no match depends on. */
const SAME = new Set(
  `toString String to_string to_owned into as_str as_ref clone unwrap expect trim strip lstrip rstrip removesuffix
  trim_end_matches trim_start_matches toURI toURL bind ToString Trim TrimEnd TrimStart`.split(/\s+/),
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
  'JoinPath',
]);

/** A replacement that trims slashes or fills placeholders keeps the path's shape. Any other pattern is unknown. */
function replaced(receiver: Val, call: Invocation): Val {
  const pattern = call.unit.facts.terms[call.positional[0]?.id ?? NONE];
  const [sought] = pattern?.[0] === 'literal' ? [pattern[2]] : texts(call.arg(0)).map((each) => each.text);
  if (sought !== undefined && (sought.includes('{') || /^[\\/^$+*|()]+$/.test(sought))) return receiver;
  if (!sought || sought.includes(GAP) || pattern?.[0] === 'literal') return UNKNOWN;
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
  return only('text', call.arg(0)).length && call.unit.language.name === 'rust'
    ? resolveUrl(receiver, call.arg(0))
    : UNKNOWN;
}

/** A method of a string, a URL or a wrapper; undefined for any other. */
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
      return format(receiver, values(call), /\{(\d*)\}/g);
    case 'JoinPath':
      return joinPaths(receiver, ...values(call));
    case 'join':
      return join(receiver, call);
    case 'replace':
    case 'replaceAll':
      return replaced(receiver, call);
    case 'unwrap_or':
    case 'unwrap_or_else':
      return either([receiver, only('text', call.arg(0))]);
    default:
      return CASES.test(name) ? recased(receiver, name) : receiver;
  }
}

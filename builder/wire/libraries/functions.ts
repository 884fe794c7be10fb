// The functions of the standard libraries, React and Angular that a URL or a router passes through, and what each gives.
import type { Invocation } from '../../flow/invocation.ts';
import { calleeName } from '../../flow/program.ts';
import { each, isAbsent, only, UNKNOWN, type Val } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import { joinPaths, resolveUrl } from './join.ts';
import { between, format, PERCENT, recased, values } from './strings.ts';

type Meaning = (call: Invocation) => Val;

/** What calls give, by a pattern for the dotted name of the function. The first pattern that fits counts. */
export type Functions = readonly (readonly [origin: RegExp, meaning: Meaning])[];

const first: Meaning = (call) => call.arg(0);
const joined: Meaning = (call) => joinPaths(...values(call));
const listed: Meaning = (call) => [{ kind: 'list', items: call.positional }];

export const STANDARD_FUNCTIONS: Functions = [
  [
    /^(builtins\.(str|list|tuple)|String|Object\.freeze|encodeURI|Promise\.resolve|typing\.cast)$/,
    (call) => call.arg(-1),
  ],
  [
    /^(java\.net\.(URI|URL)(\.create)?|java\.lang\.String\.valueOf|java\.util\.(Objects\.requireNonNull|Optional\.of(Nullable)?)|okhttp3\.HttpUrl\.(get|parse))$/,
    first,
  ],
  [/^(net\/url\.Parse|net\/http\.HandlerFunc|strings\.(Trim(Suffix|Right|Prefix|Left|Space)?))$/, first],
  [/^strings\.To(Upper|Lower)$/, (call) => recased(call.arg(0), calleeName(call.unit, call.id) ?? '')],
  [/^([lr]?trim|strval)$/, first],
  [/^strto(upper|lower)$/, (call) => recased(call.arg(0), calleeName(call.unit, call.id) ?? '')],
  [/^implode$/, (call) => between(call, call.arg(1), call.arg(0))],
  [/^strings\.Join$/, (call) => between(call, call.arg(0), call.arg(1))],
  [/^System\.String\.Join$/, (call) => between(call, call.arg(1), call.arg(0))],
  [/^(builtin\.)?append$/, appended],
  [/^(std\..*\.Vec\.new|java\.util\.ArrayList)$/, (call) => (call.positional.length ? call.arg(0) : listed(call))],
  [
    /^(std\..*\.(String\.from|(Arc|Box|Rc)\.new|Ok|Some)|std\.(basic_)?string|(url|reqwest)\.Url\.parse|(httpx|yarl)\.URL)$/,
    first,
  ],
  [
    /^(java\.lang\.String\.format|fmt\.Sprintf|(node:)?util\.format)$/,
    (call) => format(call.arg(0), values(call, 1), PERCENT),
  ],
  [
    /^(java\.text\.MessageFormat\.format|System\.String\.Format)$/,
    (call) => format(call.arg(0), values(call, 1), /\{(\d+)\}/g),
  ],
  [/^(net\/url\.JoinPath|path\.Join|(node:)?path(\.posix)?\.join|(os\.path|posixpath)\.join|url-join)$/, joined],
  [/^urllib\.parse\.urljoin$/, (call) => resolveUrl(call.arg(0), call.arg(1))],
  [/^(URL|(node:)?url\.URL)$/, (call) => (isAbsent(call.arg(1)) ? call.arg(0) : resolveUrl(call.arg(1), call.arg(0)))],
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
  [/^react\.useMemo$/, (call) => call.flow.calls.returned(only('function', call.arg(0)))],
  [/^react\.useCallback$/, first],
  [/^@angular\/core\.inject$/, injected],
];

const JOINER = /^(?:(?:combine|join)_?(?:ur[il]|path)s?|ur[il]_?(?:combine|join))$/i;

/** A home-made `combineUri(...parts)` joins its parts as the libraries' do. */
export const callJoiner = ({ decl, params }: Sym, call: Invocation): Val | undefined =>
  params.at(-1)?.decl.rest && JOINER.test(decl.name) ? joined(call) : undefined;

function appended(call: Invocation): Val {
  const [, ...added] = call.positional;
  const first = call.arg(0);
  const waiting = only('hole', first).filter(({ open }) => open);
  const longest = only('list', first).at(-1)?.items ?? [];
  return waiting.length ? waiting : [{ kind: 'list', items: [...longest, ...added] }];
}

function injected(call: Invocation): Val {
  const { flow, unit, siteKey, env } = call;
  return each(call.arg(0), (type) => {
    if (type.kind === 'type') return [flow.members.instance(type.symbol, env)];
    return type.kind === 'chain' ? [flow.typed(type.origin, unit, siteKey, env)] : UNKNOWN;
  });
}

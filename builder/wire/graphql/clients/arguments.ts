// Finds the document and the URL among the arguments of a client's calls.
import { posix } from 'node:path';
import { NONE } from '../../../facts/facts.ts';
import { EXECUTABLE } from '../../../facts/graphql.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Expr, isAbsent, only, type Step, text, type Val } from '../../../flow/values.ts';
import type { Reader } from '../../reading/reader.ts';
import { GRAPHQL_FILE } from '../model/wanted.ts';
import { nearest } from '../model/written.ts';

const MAX_DEPTH = 6;
const DOCUMENT_KEYS = ['query', 'mutation', 'subscription', 'document', 'source', 'Query'];
const URL_KEYS = ['uri', 'url', 'endpoint', 'EndPoint'];
const LINK_KEYS = ['link', 'transport'];
const TAKES_URL = /Client$|Transport$|^(url|baseUrl|serverUrl|create)$/;

/** Starts a document that is known only by the name of its operation, as a generated `OrdersDocument` is. */
export const BY_NAME = '#named ';

/** The text of the `.graphql` file whose path ends in this way, nearest to a file. */
export function documentFile({ tree }: Reader, ending: string, from: string): Val | undefined {
  const plain = (path: string): string => `/${path.replace(GRAPHQL_FILE, '')}`;
  const files = tree.paths.filter((path) => GRAPHQL_FILE.test(path) && plain(path).endsWith(plain(ending)));
  const [file] = nearest(
    files.map((path) => ({ path })),
    from,
  );
  return file && text(tree.text(file.path) ?? '');
}

/** What the evaluator does not follow: a generated tag or document, and an imported file. */
function spelledOut(reader: Reader, { unit, id, env }: Expr, depth: number): Val | undefined {
  const term = depth < MAX_DEPTH ? unit.facts.terms[id] : undefined;
  const inner = (part: number): Val | undefined => spelledOut(reader, { unit, id: part, env }, depth + 1);
  if (term?.[0] === 'cast') return inner(term[1]);
  if (term?.[0] === 'import') {
    const path = term[1].startsWith('.')
      ? posix.join(posix.dirname(unit.path), term[1])
      : term[1].replace(/^[@~]\w*\//, '');
    return GRAPHQL_FILE.test(path) ? documentFile(reader, path, unit.path) : undefined;
  }
  if (term?.[0] === 'call' && /^(gql|graphql)$/.test(calleeName(unit, id) ?? ''))
    return new Invocation(reader.flow, env, unit, id).arg(0);
  if (term?.[0] !== 'name' && term?.[0] !== 'member' && term?.[0] !== 'decl') return undefined;
  if (term[0] === 'member' && term[2] === 'default') return inner(term[1]);
  const denoted = reader.flow.linker.denote(unit, id);
  const variable = denoted.kind === 'variable' ? denoted.symbol : undefined;
  if (variable?.decl.kind === 'parameter') return undefined;
  const imported =
    term[0] === 'name' ? unit.facts.scopes.flatMap((_, scope) => unit.bindings(scope, term[2]))[0]?.[2] : undefined;
  const held = variable
    ? spelledOut(reader, { unit: variable.unit, id: variable.decl.value ?? NONE, env: env.home(variable) }, depth + 1)
    : inner(imported ?? NONE);
  const name = term[0] === 'decl' ? undefined : /^(\w+)Document$/.exec(term[2])?.[1];
  return held ?? (name === undefined ? undefined : text(BY_NAME + name));
}

/** The document that an argument is, or that it has as an entry, also within JSON. */
export function documentIn(reader: Reader, expr: Expr, keys = DOCUMENT_KEYS): Val {
  const value = reader.flow.value(expr);
  return only('text', value).length ? value : (spelledOut(reader, expr, 0) ?? entryIn(reader, value, keys) ?? value);
}

export function entryIn(reader: Reader, value: Val, keys: readonly string[] = DOCUMENT_KEYS): Val | undefined {
  for (const object of only('object', value)) {
    for (const key of keys) {
      const entry = object.entries.findLast(({ name }) => name === key);
      const found = entry?.name ? documentIn(reader, entry.value, []) : reader.flow.members.of([object], key);
      if (found.some((item) => item.kind === 'text' || (item.kind === 'hole' && item.open && !item.weak))) return found;
    }
  }
  return undefined;
}

function urlsIn(flow: Flow, value: Val, depth: number): Val {
  return flow.flatten(depth < MAX_DEPTH ? value : []).flatMap((item): Val => {
    if (item.kind === 'chain') return urlsOf(item.steps, depth + 1);
    if (item.kind !== 'object' || item.type) return [];
    const stated = URL_KEYS.map((key) => flow.members.of([item], key)).find((url) => !isAbsent(url));
    return stated ?? LINK_KEYS.flatMap((key) => urlsIn(flow, flow.members.of([item], key), depth + 1));
  });
}

/** The URLs that the calls which made a client were given, directly or through its links and transports. */
export function urlsOf(steps: readonly Step[], depth = 0): Val {
  return steps.flatMap(({ name, call }) => {
    if (!call) return [];
    const first = TAKES_URL.test(name) ? call.arg(0) : [];
    const direct = first.filter((item) =>
      item.kind === 'text' ? !EXECUTABLE.test(item.text) : item.kind === 'hole' && item.variable,
    );
    const given = [call.keywords, ...call.positional.flatMap((each) => call.flow.value(each))];
    return direct.length ? direct : urlsIn(call.flow, given, depth);
  });
}

import type { Invocation } from '../../../flow/invocation.ts';
import {
  ABSENT,
  type Chain,
  concat,
  each,
  HOLE_MARK,
  literals,
  only,
  type Step,
  text,
  texts,
  type Val,
} from '../../../flow/values.ts';
import { namedTarget } from '../../../link/api.ts';
import { appendUrl, joinPaths } from '../../libraries/join.ts';
import { Properties } from '../../libraries/settings/spring-properties.ts';
import { contextPath } from '../../libraries/spring-context.ts';
import { values } from '../../libraries/strings.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

const PACKAGES = ['org.springframework'];
const TEMPLATE = /^(?:(get|post|patch|head|options)For\w+|(put|delete)|exchange|execute)$/;
const TEMPLATE_NAMES = [
  'getForObject',
  'getForEntity',
  'postForObject',
  'postForEntity',
  'postForLocation',
  'patchForObject',
  'headForHeaders',
  'optionsForAllow',
  'exchange',
  'execute',
];
const URI_PARTS = /^(from(HttpUrl|UriString|Path|Uri)|path|pathSegment)$/;

/** The URL that an argument gives, which may be a string, a `UriComponentsBuilder`, or a function that is given a builder. */
function urlOf(call: Invocation): Val {
  const built = (steps: readonly Step[]): Val =>
    joinPaths(...steps.flatMap(({ name, call }) => (URI_PARTS.test(name) && call ? values(call) : [])));
  const value = call.flow.calls.returned(call.arg(0));
  return each(value, (item) =>
    item.kind === 'chain' && item.steps.some(({ name }) => URI_PARTS.test(name)) ? built(item.steps) : [item],
  );
}

function statedBase({ origin, steps }: Chain): Val | undefined {
  const call = steps.findLast(
    ({ name }, i) => name === 'baseUrl' || name === 'rootUri' || (i === 0 && origin.endsWith('.create')),
  )?.call;
  return call?.positional.length ? call.arg(0) : undefined;
}

/** A client that Spring injects is the tree's one `@Bean` of its type, where there is just one. */
function baseOf(use: Use, reader: Reader): Val {
  const stated = statedBase({ ...use, steps: use.before });
  if (stated || !use.declared) return stated ?? ABSENT;
  const { flow, base } = reader;
  const beans = reader.annotated().filter((symbol) => {
    const { linker } = flow;
    const returned =
      symbol.decl.kind === 'function' && namedTarget(linker, linker.evaluate(symbol.unit, symbol.decl.type ?? -1));
    return returned && returned.kind === 'external' && returned.key === use.origin && !flow.program.isTest(symbol);
  });
  const [bean, other] = beans.filter((symbol) =>
    reader.annotations(symbol, PACKAGES).some(({ name }) => name === 'Bean'),
  );
  const [made] =
    bean && !other ? only('chain', flow.value({ unit: bean.unit, id: bean.decl.value ?? -1, env: base.root })) : [];
  return (made && statedBase(made)) ?? (use.origin.includes('RestTemplate') ? ABSENT : [use.declared]);
}

const propertiesOf = ({ tree }: Reader): Properties => new Properties(tree);

/** MockMvc skips the server, so its paths lack the context path that routes have, unless the test states it. */
function belowContext(reader: Reader, call: Invocation): Val {
  const url = urlOf(call);
  const [context = ''] = literals(contextPath(reader.once(propertiesOf), call.unit));
  const prefix = context.replace(/\/$/, '');
  const isBare = texts(url).every(({ text: path }) => path.startsWith('/') && !`${path}/`.startsWith(`${prefix}/`));
  return prefix && isBare ? concat(text(prefix), url) : url;
}

/** RestTemplate, WebClient, RestClient and their test twins, and MockMvc. */
export const springClients: HttpLibrary = {
  packages: PACKAGES,
  names: [...METHODS, ...TEMPLATE_NAMES, 'uri', 'multipart'],
  callbacks: ['uri'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const inProcess = /\.test\./.test(origin) || undefined;
    // Kotlin has the builders as extensions of MockMvc itself.
    const isMock =
      before.length === 0
        ? origin.includes('.MockMvcRequestBuilders.')
        : origin.endsWith('.MockMvc') && before.length === 1;
    if (isMock && (isMethod(name) || name === 'multipart')) {
      yield requestTo(text(isMethod(name) ? name : 'POST'), belowContext(reader, call), { inProcess });
    }
    // A `RequestEntity` is read where it is made, and not where it is exchanged.
    if (before.length === 0 && /\.RequestEntity\.\w+$/.test(origin) && isMethod(name))
      yield requestTo(text(name), urlOf(call));
    if (name === 'exchange' && only('chain', call.arg(0)).some((each) => /\.RequestEntity\.\w+$/.test(each.origin)))
      return;
    const [isTemplate, prefix = name] = TEMPLATE.exec(name) ?? [];
    const isBuilt = before.length === 1 || before.at(-1)?.name === 'build';
    if (isTemplate && isBuilt && /\.(Test)?Rest(Template(Builder)?|Operations)$/.test(origin)) {
      const [url, method] = [urlOf(call), isMethod(prefix) ? text(prefix) : call.arg(1)];
      const relative = only('text', url).some((each) => each.text.startsWith('/'));
      yield requestTo(method, relative ? appendUrl(baseOf(use, reader), url) : url, { inProcess });
    }
    const last = before.at(-1);
    const isFluent = name === 'uri' && /\.(Web(Test)?Client|RestClient)\b/.test(origin);
    if (isFluent && last?.call && (isMethod(last.name) || last.name === 'method')) {
      const [url, base] = [urlOf(call), inProcess ? ABSENT : baseOf(use, reader)];
      // An unknown start may be a whole URL.
      const whole = texts(url).flatMap((each) => (each.text.startsWith(HOLE_MARK) ? [each] : appendUrl(base, [each])));
      yield requestTo(isMethod(last.name) ? text(last.name) : last.call.arg(0), whole, { inProcess });
    }
  },
};

/** The JDK's `HttpRequest` and OkHttp's `Request`, each read where it is built. */
export const javaBuilders: HttpLibrary = {
  packages: ['java.net.http', 'okhttp3'],
  names: ['build'],
  *use({ origin, name, before }) {
    if (name !== 'build' || !/\.(HttpRequest\.newBuilder|Request\.Builder)$/.test(origin)) return;
    const target = before.findLast(
      (step) => ['uri', 'url', 'newBuilder'].includes(step.name) && step.call?.positional.length,
    )?.call;
    const last = before.findLast((step) => isMethod(step.name) || step.name === 'method');
    if (target) yield requestTo(last?.name === 'method' ? last.call?.arg(0) : text(last?.name ?? 'GET'), target.arg(0));
  },
};

// Ruby's HTTP clients: Net::HTTP, Faraday, HTTParty and their kin, and the requests of Rails' and Rack's tests.
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { ABSENT, concat, each, isAbsent, lastName, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { BLOCK } from '../../../languages/ruby/front/vocabulary.ts';
import { classIn, inheritsFrom, isSelf, lineageOf, ownMethod } from '../../../languages/ruby/rules/classes.ts';
import { callAt, type Sym } from '../../../link/api.ts';
import { appendUrl, resolveUrl } from '../../libraries/join.ts';
import { callsInBlock } from '../../reading/blocks.ts';
import type { Probe } from '../../reading/explore.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, isMethod, METHODS, pathNamed, requestTo } from '../model/framework.ts';

const URI_PART = 'Net.HTTP.part';

/** The whole URL that `uri.host` or `uri.path` was taken from. Any other value is given back. */
const wholeOf = (value: Val): Val =>
  each(value, (item) => {
    const call = item.kind === 'chain' && item.origin === URI_PART ? item.steps[0]?.call : undefined;
    return call ? call.flow.value({ ...call, id: methodCallAt(call.unit, call.id)?.receiver ?? NONE }) : [item];
  });

const isPart = (value: Val): boolean => only('chain', value).some(({ origin }) => origin === URI_PART);

/** The URL of a path on the host and port that `Net::HTTP.new` or `start` was given. */
function onHost(made: Invocation, path: Val, port = made.arg(1)): Val {
  const host = made.arg(0);
  // What stands beside a URL's own path, such as `/` for an empty one, is made from that path.
  if (isPart(path)) return wholeOf(only('chain', path));
  if (isPart(host)) return resolveUrl(wholeOf(host), path);
  const stated = port.map((item) => (item.kind === 'literal' ? (text(item.text)[0] ?? item) : item));
  return appendUrl(concat(text('http://'), host, ...(isAbsent(port) ? [] : [text(':'), stated])), path);
}

export const rubyNetHttp: HttpLibrary = {
  packages: ['Net.HTTP'],
  names: [
    ...METHODS,
    'get_response',
    'post_form',
    'request',
    'send_request',
    'request_get',
    'request_post',
    'request_head',
  ],
  callbacks: ['start'],
  method(name, receiver, call) {
    const isUri = /^(?:host|hostname|path|request_uri)$/.test(name) && call.positional.length === 0;
    return isUri && receiver().some((item) => item.kind === 'text' || (item.kind === 'hole' && item.variable))
      ? [{ kind: 'chain', origin: URI_PART, steps: [{ name, call }] }]
      : undefined;
  },
  *use({ origin, name, call, before }) {
    const verb = text(name.replace(/^request_|_(?:response|form)$/g, ''));
    const [made] = before;
    if (!made) {
      const hasPath = name.startsWith('get') && (isPart(call.arg(1)) || only('text', call.arg(1)).length > 0);
      if (/^Net\.HTTP\.\w+$/.test(origin))
        yield requestTo(verb, hasPath ? onHost(call, call.arg(1), call.arg(2)) : call.arg(0));
      return;
    }
    // What follows a request is a method of its response.
    if (!made.call || !/^Net\.HTTP(?:\.start)?$/.test(origin) || before.slice(1).some((step) => step.name !== 'start'))
      return;
    if (name === 'send_request') return yield requestTo(call.arg(0), onHost(made.call, call.arg(1)));
    if (name !== 'request') return yield requestTo(verb, onHost(made.call, call.arg(0)));
    for (const request of call.arg(0)) {
      const given = request.kind === 'chain' && !request.declared ? request.steps[0]?.call : undefined;
      const waiting = request.kind === 'chain' ? request.declared : request;
      if (given && request.kind === 'chain')
        yield requestTo(text(lastName(request.origin)), onHost(made.call, given.arg(0)));
      else if (request.kind !== 'none') yield requestTo(undefined, waiting?.kind === 'hole' ? [waiting] : UNKNOWN);
    }
  },
};

/** The path of a Faraday request, which its block may set with `request.url "…"`. */
function faradayPath({ call }: Use, position: number): Val {
  const [block] = only('function', call.arg(undefined, BLOCK));
  const [set] = block ? callsInBlock(call.flow, block, (name) => name === 'url') : [];
  return set?.positional.length ? set.arg(0) : call.arg(position);
}

export const faraday: HttpLibrary = {
  packages: ['Faraday'],
  names: [...METHODS, 'run_request'],
  *use(use) {
    const { origin, name, call, before, declared } = use;
    const made = before[0]?.call;
    if (before.length > 1 || !(made ? /^Faraday(?:\.Connection)?$/ : /^Faraday\.\w+$/).test(origin)) return;
    // `options` with no path gives the connection's settings.
    if (name === 'options' && call.positional.length === 0) return;
    const first = made?.arg(0, 'url') ?? ABSENT;
    const base = declared ? [declared] : only('object', first).length ? call.option(first, 'url') : first;
    const path = faradayPath(use, isMethod(name) ? 0 : 1);
    // The base counts as a folder, so a relative path goes after all of it, and a leading slash replaces its path.
    const url = isAbsent(path) ? base : resolveUrl(isAbsent(base) ? base : concat(base, text('/')), path);
    yield requestTo(isMethod(name) ? text(name) : call.arg(0), url);
  },
};

/** The clients whose module takes a verb and a whole URL. http.rb lets settings such as `headers` come first. */
export const rubyVerbs: HttpLibrary = {
  packages: ['HTTParty', 'RestClient', 'Excon', 'Typhoeus', 'HTTP', 'HTTPX'],
  names: METHODS,
  *use({ origin, name, call, before }) {
    const isPrepared =
      /^HTTPX?\.[a-z]/.test(origin) && !before.some((step) => isMethod(step.name) || step.name === 'persistent');
    if (call.positional.length && (before.length ? isPrepared : /^\w+\.\w+$/.test(origin)))
      yield requestTo(text(name), call.arg(0));
  },
};

const isOwnMethod = ({ flow: { linker } }: Reader, { unit, id }: CallSite): boolean =>
  !!ownMethod(linker.denote(unit, callAt(unit, id)?.callee ?? NONE));

/** A class that includes HTTParty has the verbs itself, and puts its `base_uri` before their paths. */
export const httpParty: HttpLibrary = {
  packages: ['HTTParty'],
  shaped(reader) {
    const { flow } = reader;
    const { linker, program } = flow;
    const classOn = ({ unit, id }: CallSite): Sym | undefined => {
      const receiver = linker.evaluate(unit, methodCallAt(unit, id)?.receiver ?? NONE);
      return receiver.kind === 'type' ? classIn(receiver)?.whole : undefined;
    };
    const bases = program.calls((name, unit, id) => name === 'base_uri' && !!callAt(unit, id)?.args.length);
    return program
      .calls((name = '') => isMethod(name))
      .flatMap((site): [CallSite, Probe<Finding>][] => {
        const type = classOn(site);
        if (!type || !inheritsFrom(linker, type, /^HTTParty$/) || isOwnMethod(reader, site)) return [];
        const [stated = []] = lineageOf(linker, type)
          .map((each) => bases.filter((base) => classOn(base) === each))
          .filter(({ length }) => length);
        const probe: Probe<Finding> = (env) => {
          const call = new Invocation(flow, env, site.unit, site.id);
          const own = call.arg(undefined, 'base_uri');
          const base = isAbsent(own)
            ? stated.flatMap(({ unit, id }) => new Invocation(flow, env, unit, id).arg(0))
            : own;
          const withScheme = each(base, (item) =>
            item.kind === 'text' && /^\w[\w.-]*(?:[:/](?!\/)|$)/.test(item.text)
              ? concat(text('http://'), [item])
              : [item],
          );
          return {
            findings: [requestTo(text(calleeName(site.unit, site.id) ?? ''), appendUrl(withScheme, call.arg(0)))],
          };
        };
        return callAt(site.unit, site.id)?.args.length ? [[site, probe]] : [];
      });
  },
};

/** The path of a call of a route's helper, such as `edit_user_path(user)`, which is the first argument at a site. */
function helperPath(reader: Reader, site: CallSite): Val | undefined {
  const { unit } = site;
  const [id = NONE] = methodCallAt(unit, site.id)?.args ?? [];
  const helper = methodCallAt(unit, id);
  const [, name] = /^(\w+)_(?:path|url)$/.exec(helper?.name ?? '') ?? [];
  return name && isSelf(unit, helper?.receiver ?? NONE) && !isOwnMethod(reader, { ...site, id })
    ? text(pathNamed(name))
    : undefined;
}

/** Rails' request tests, Capybara and Rack::Test send through the test itself. A controller's test names an action, which is a hop. */
export const rackTests: HttpLibrary = {
  packages: ['rails', 'Rails', 'rack-test', 'rack/test', 'Rack.Test'],
  shaped(reader) {
    const { flow } = reader;
    const probeOf =
      (site: CallSite): Probe<Finding> =>
      (env) => {
        const url = helperPath(reader, site) ?? new Invocation(flow, env, site.unit, site.id).arg(0);
        const paths = only('text', url).filter((path) => path.text.startsWith('/'));
        const method = text(calleeName(site.unit, site.id)?.replace('visit', 'get') ?? '');
        return { findings: paths.length ? [requestTo(method, paths, { inProcess: true })] : [] };
      };
    const isSent = ({ unit, id }: CallSite): boolean =>
      isSelf(unit, methodCallAt(unit, id)?.receiver ?? NONE) &&
      !callAt(unit, id)?.args.some(({ name }) => name === BLOCK || name === 'to');
    return flow.program
      .calls((name = '', unit) => (isMethod(name) || name === 'visit') && !unit.path.endsWith('routes.rb'))
      .filter((site) => flow.program.isTest(site.owner) && isSent(site) && !isOwnMethod(reader, site))
      .map((site) => [site, probeOf(site)]);
  },
};

import type { Invocation } from '../../../flow/invocation.ts';
import { ABSENT, type Chain, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { orGet } from './fetch.ts';

const BASES = ['baseURL', 'prefixUrl', 'baseUrl'];
const FACTORIES = new Set(['create', 'extend', 'createClient', 'createApiClient']);
const SENDERS = [...METHODS, 'del', 'request', 'postForm', 'putForm', 'patchForm'];
const CALLABLE =
  /^(axios(\.AxiosInstance)?|redaxios|ky(-universal)?(\.KyInstance)?|got|ofetch(\.(ofetch|\$fetch))?|\$fetch|useFetch)$/;
const CLIENTS =
  /\.((Nuxt)?Axios(Instance|Static)?|HttpService|KyInstance|Got|Client|create|extend|createClient)$|^(openapi-fetch|superagent(-promise|\.agent))$/;
const HAS_BODY = /^(post|put|patch)/;

/** The base that `client.defaults.baseURL = …` sets, for an instance or for the package's default. */
function assignedBase({ origin, before, call }: Use): Val {
  const siteKey = before[0]?.call?.siteKey;
  const isOwn = ({ origin: held, steps }: Chain): boolean =>
    siteKey
      ? steps[0]?.call?.siteKey === siteKey && steps.at(-1)?.name === 'defaults'
      : held === `${origin.split('.')[0]}.defaults`;
  return call.flow.members.written('baseURL', call.env, (item) => item.kind === 'chain' && isOwn(item));
}

function baseOf(use: Use, options: Val): Val {
  const { call, before, declared } = use;
  const own = call.option(only('object', options), ...BASES).filter(({ kind }) => kind !== 'hole');
  if (!isAbsent(own)) return own;
  const assigned = assignedBase(use);
  if (assigned.length) return assigned;
  const made = before.map((step) =>
    step.call && !declared && !use.origin.startsWith('superagent')
      ? step.call.option(step.call.arg(0), ...BASES)
      : ABSENT,
  );
  return made.findLast((base) => !isAbsent(base)) ?? (declared ? [declared] : ABSENT);
}

/** Reads the arguments of `get(url, options)`, `post(url, body, options)`, `(url, options)` or `(options)`. */
function partsOf(name: string, call: Invocation, takesBody: boolean): { method: Val; url: Val; options: Val } {
  const first = call.arg(0);
  const method = name === 'del' ? 'delete' : name.replace(/Form$/, '');
  if (isMethod(method) && only('object', first).length === 0)
    return { method: text(method), url: first, options: call.arg(takesBody && HAS_BODY.test(method) ? 2 : 1) };
  const isUrl = call.positional.length > 1 || only('text', first).length > 0;
  const options = isUrl ? call.arg(1) : first;
  return {
    method: isMethod(method) ? text(method) : orGet(call.option(options, 'method')),
    url: isUrl ? first : call.option(options, 'url'),
    options,
  };
}

/** axios and the clients shaped like it: each appends a path to the base that its instance was made with. */
export const axios: HttpLibrary = {
  packages: [
    'axios',
    'redaxios',
    '@nestjs/axios',
    '@nuxtjs/axios',
    'ky',
    'ky-universal',
    'got',
    'ofetch',
    '$fetch',
    'useFetch',
    'openapi-fetch',
    'superagent',
    'superagent-promise',
    '@hey-api',
  ],
  names: [...SENDERS, ...METHODS.map((method) => method.toUpperCase())],
  *use(use) {
    const { origin, name, call, before } = use;
    const called = name === '' || (before.length === 0 && CALLABLE.test(origin));
    const fromClient = before.slice(1).every((step) => FACTORIES.has(step.name) || step.name === 'axiosRef');
    const direct = before.length === 0 && /^[^.]+\.\w+$/.test(origin);
    if (!called && !SENDERS.includes(name) && !isMethod(name)) return;
    if (before.length ? !fromClient || !CLIENTS.test(origin) : !called && !direct) return;
    const { method, url, options } = partsOf(name, call, origin.includes('axios'));
    const query = call.option(only('object', options), 'params', 'searchParams', 'query');
    yield requestTo(method, appendUrl(baseOf(use, options), isAbsent(url) ? UNKNOWN : url), { query });
  },
};

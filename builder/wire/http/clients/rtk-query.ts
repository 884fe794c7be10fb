// RTK Query, whose endpoints describe requests that their API's base query sends:
//
//     const api = createApi({ baseQuery: fetchBaseQuery({ baseUrl: '/api' }), endpoints: () => ({}) });
//     api.injectEndpoints({ endpoints: (build) => ({ cart: build.query({ query: (id) => `carts/${id}` }) }) });
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, methodCallAt } from '../../../flow/program.ts';
import { each, isAbsent, only, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths, ORIGIN } from '../../libraries/join.ts';
import type { Probe } from '../../reading/explore.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, type Request, requestTo } from '../model/framework.ts';
import { GET, orGet } from './fetch.ts';

const PACKAGE = '@reduxjs/toolkit';

/** A base query that renews tokens wraps a plain one, which is then the only one in its file. */
function baseOf({ flow, base }: Reader, api: Invocation): Val {
  const query = api.option(api.arg(0), 'baseQuery');
  const [wrapper] = only('function', query).flatMap(({ options }) => options);
  const beside = wrapper ? flow.program.calls((name, unit) => name === 'fetchBaseQuery' && unit === wrapper.unit) : [];
  const [made, other] = [
    ...only('chain', query).flatMap(
      ({ origin, steps }) => (origin.endsWith('.fetchBaseQuery') && steps[0]?.call) || [],
    ),
    ...beside.map(({ unit, id }) => new Invocation(flow, base.root, unit, id)),
  ];
  return made && !other ? made.option(made.arg(0), 'baseUrl') : UNKNOWN;
}

/** The functions that are given as `endpoints`, each with the call of `createApi` that it adds to. */
function apisByBuilder(reader: Reader): Map<Sym | undefined, Invocation> {
  const { flow, base } = reader;
  const apis = new Map<Sym | undefined, Invocation>();
  for (const { unit, id } of flow.program.calls((name) => name === 'createApi' || name === 'injectEndpoints')) {
    flow.begin(base);
    const call = new Invocation(flow, base.root, unit, id);
    const [chain] = only('chain', flow.value({ unit, id, env: base.root }));
    const api = chain?.origin.startsWith(PACKAGE) ? chain.steps[0]?.call : undefined;
    for (const { options } of only('function', call.option(call.arg(0), 'endpoints')))
      if (api) apis.set(options[0], api);
  }
  return apis;
}

function requestsOf(reader: Reader, call: Invocation, api: Invocation): Request[] {
  const base = baseOf(reader, api);
  const whole = (path: Val): Val =>
    each(path, (item) =>
      isAbsent(base) || (item.kind === 'text' && ORIGIN.test(item.text)) ? [item] : joinPaths(base, [item]),
    );
  const query = only('function', call.option(call.arg(0), 'query'));
  return (query.length ? call.flow.calls.returned(query) : []).flatMap((item) => {
    if (item.kind !== 'object') return requestTo(GET, whole([item]));
    // An endpoint of GraphQL has a document, and no URL.
    const url = call.option([item], 'url');
    return isAbsent(url) ? [] : requestTo(orGet(call.option([item], 'method')), whole(url));
  });
}

export const rtkQuery: HttpLibrary = {
  packages: [PACKAGE],
  shaped(reader) {
    const { flow } = reader;
    const apis = apisByBuilder(reader);
    return flow.program
      .calls((name = '') => /^(?:query|mutation|infiniteQuery)$/.test(name))
      .flatMap((site): [CallSite, Probe<Finding>][] => {
        const { unit, id } = site;
        const builder = flow.linker.denote(unit, methodCallAt(unit, id)?.receiver ?? NONE);
        const api =
          builder.kind === 'variable' && builder.symbol.decl.kind === 'parameter' && apis.get(builder.symbol.parent);
        return api
          ? [[site, (env) => ({ findings: requestsOf(reader, new Invocation(flow, env, unit, id), api) })]]
          : [];
      });
  },
};

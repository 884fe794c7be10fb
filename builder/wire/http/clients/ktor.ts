import { contains } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';
import { against } from './dotnet.ts';

const OTHERS = ['request', 'submitForm', 'submitFormWithBinaryData', 'webSocket', 'sse'];

/** What `url(…)` is given in the block that ends a call. */
function urlInBlock(call: Invocation): Val {
  const { flow, unit, env } = call;
  const [block] = only('function', call.arg(undefined, '<last>')).flatMap(({ options }) => options);
  const { sites } = unit.facts;
  const isInside = (owner: number): boolean => !!block && contains(block, unit.symbol(owner));
  const site = sites.find(([kind, id, owner]) => kind === 'CALLS' && calleeName(unit, id) === 'url' && isInside(owner));
  return site ? new Invocation(flow, env, unit, site[1]).arg(0) : UNKNOWN;
}

/** Ktor's `client.get(url)` and `client.get { url(…) }`, below the `url` of the client's `defaultRequest`. */
export const ktorClient: HttpLibrary = {
  packages: ['io.ktor.client'],
  names: [...METHODS, ...OTHERS],
  *use(use) {
    const { origin, name, call, before } = use;
    if (before.length !== 1 || !origin.endsWith('.HttpClient') || !(isMethod(name) || OTHERS.includes(name))) return;
    const named = call.arg(undefined, 'urlString', 'url');
    const given = isAbsent(named) ? call.arg(0) : named;
    const method = isMethod(name) ? name : name.startsWith('submit') ? 'POST' : 'GET';
    const url = against(urlInBlock(madeBy(use)), isAbsent(given) ? urlInBlock(call) : given);
    yield requestTo(name === 'request' ? undefined : text(method), url);
  },
};

import { isAbsent, only, text, UNKNOWN } from '../../../flow/values.ts';
import { INITIALIZED } from '../../../languages/csharp/front/place.ts';
import { appendUrl } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';

const NAMES = ['', 'Get', 'Post', 'Put', 'Patch', 'Delete']
  .flatMap((method) => [method, `Execute${method}`, `${method}Json`])
  .flatMap((name) => (name && name !== 'Json' ? [name, `${name}Async`] : []));

/** A `RestRequest`, or a path, is read where a `RestClient` sends it. */
export const restSharp: HttpLibrary = {
  packages: ['RestSharp', 'RestClient', 'IRestClient', 'RestRequest'],
  names: NAMES,
  *use(use) {
    const { origin, name, call, before } = use;
    if (before.length !== 1 || !/\bI?RestClient$/.test(origin) || !NAMES.includes(name)) return;
    const request = only('chain', call.arg(0)).find((chain) => chain.origin.endsWith('RestRequest'));
    const made = request && !request.declared ? madeBy(request) : undefined;
    const verb = name.replace(/^Execute|Json|Async$/g, '');
    const stated = made?.arg(1, 'method', `${INITIALIZED}Method`);
    const method = isMethod(verb) ? text(verb) : stated && isAbsent(stated) ? text('GET') : stated;
    const path =
      made?.arg(0, 'resource', `${INITIALIZED}Resource`) ?? (request?.declared ? [request.declared] : call.arg(0));
    const base = use.declared ? [use.declared] : madeBy(use).arg(0);
    yield requestTo(method, appendUrl(isAbsent(base) ? UNKNOWN : base, path));
  },
};

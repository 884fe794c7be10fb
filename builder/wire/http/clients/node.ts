import type { Invocation } from '../../../flow/invocation.ts';
import { concat, isAbsent, only, text, type Val } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import { type HttpLibrary, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';
import { orGet, urlAndOptions } from './fetch.ts';

/** The URL that `{ hostname, path }` stands for. */
function urlIn(call: Invocation, options: Val): Val {
  const [host, path] = [call.option(options, 'hostname', 'host'), call.option(options, 'path')];
  return concat(text('http://'), isAbsent(host) ? text('localhost') : host, isAbsent(path) ? text('/') : path);
}

/** `get` and `request` of Node's own `http` and `https`. */
export const nodeHttp: HttpLibrary = {
  packages: ['http', 'https', 'node:http', 'node:https', 'follow-redirects'],
  names: ['get', 'request'],
  *use({ origin, call, before }) {
    if (before.length || !/(^|[:.])https?\.(get|request)$/.test(origin)) return;
    const { url, options } = urlAndOptions(call);
    const isInParts = only('object', call.arg(0)).length > 0;
    yield requestTo(orGet(call.option(options, 'method')), isInParts ? urlIn(call, options) : url);
  },
};

/** undici's `request(url)`, and `request({ path })` on a client or a pool of one origin. */
export const undici: HttpLibrary = {
  packages: ['undici'],
  names: ['request', 'stream'],
  *use(use) {
    const { origin, name, call, before } = use;
    if (name !== 'request' && name !== 'stream') return;
    const { url, options } = urlAndOptions(call, 'path');
    const method = orGet(call.option(options, 'method'));
    if (before.length === 0) yield requestTo(method, url);
    else if (before.length === 1 && /\.(Client|Pool)$/.test(origin))
      yield requestTo(method, appendUrl(use.declared ? [use.declared] : madeBy(use).arg(0), url));
  },
};

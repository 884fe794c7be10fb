import { concat, isAbsent, text } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import { type HttpLibrary, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';

/** `request(method, url)` of urllib3 and `http.client`, and Tornado's `fetch`. */
export const pythonConnections: HttpLibrary = {
  packages: ['urllib3', 'http.client', 'tornado.httpclient'],
  names: ['request', 'fetch'],
  *use(use) {
    const { origin, name, call, before } = use;
    if (before.length > 1) return;
    if (name === 'fetch' && origin.endsWith('HTTPClient')) {
      const method = call.arg(undefined, 'method');
      yield requestTo(isAbsent(method) ? text('GET') : method, call.arg(0, 'request'));
    }
    if (name !== 'request') return;
    const url = call.arg(1, 'url');
    if (!/\.HTTPS?Connection(Pool)?$/.test(origin)) return yield requestTo(call.arg(0, 'method'), url);
    const host = use.declared ? [use.declared] : madeBy(use).arg(0, 'host');
    yield requestTo(call.arg(0, 'method'), appendUrl(concat(text('http://'), host), url));
  },
};

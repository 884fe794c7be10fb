// The JVM's clients other than Spring's and the request builders, which are in java.ts.
import { concat, text, UNKNOWN } from '../../../flow/values.ts';
import { appendUrl, joinPaths } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

/** Apache's `new HttpGet(url)` and `RequestBuilder.get(url)`, each read where it is made. */
export const apacheClient: HttpLibrary = {
  packages: ['org.apache.http', 'org.apache.hc'],
  names: METHODS,
  *use({ origin, call, before }) {
    const method = /\.(?:Http|\w*RequestBuilder\.|fluent\.Request\.)(\w+)$/.exec(origin)?.[1] ?? '';
    if (before.length === 0 && isMethod(method)) yield requestTo(text(method), call.arg(0));
  },
};

/** JAX-RS's `client.target(url).path(…).request().get()`. */
export const jaxRsClient: HttpLibrary = {
  packages: ['jakarta.ws.rs.client', 'javax.ws.rs.client'],
  names: METHODS,
  *use({ name, before, declared }) {
    if (
      !isMethod(name) ||
      !before.some((step) => step.name === 'request') ||
      before.some((step) => isMethod(step.name))
    )
      return;
    const parts = before.flatMap((step) => (step.call && /^(target|path)$/.test(step.name) ? [step.call.arg(0)] : []));
    const base = before.some((step) => step.name === 'target') ? [] : [declared ? [declared] : UNKNOWN];
    yield requestTo(text(name), joinPaths(...base, ...parts));
  },
};

/** Vert.x's `client.get(port, host, path)`, `get(path)` and `getAbs(url)`. */
export const vertxClient: HttpLibrary = {
  packages: ['io.vertx'],
  names: METHODS.flatMap((method) => [method, `${method}Abs`]),
  *use({ origin, name, call, before }) {
    const method = name.replace(/Abs$/, '');
    if (before.length !== 1 || !/\.WebClient(\.create)?$/.test(origin) || !isMethod(method)) return;
    const base = call.positional.length > 1 ? concat(text('http://'), call.arg(-2)) : UNKNOWN;
    yield requestTo(text(method), method === name ? appendUrl(base, call.arg(-1)) : call.arg(0));
  },
};

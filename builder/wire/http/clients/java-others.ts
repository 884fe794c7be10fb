// The JVM's clients other than Spring's and the request builders, which are in java.ts.
import { groupBy } from '../../../../src/common/collections.ts';
import type { Env } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, methodCallAt } from '../../../flow/program.ts';
import { concat, either, text, UNKNOWN } from '../../../flow/values.ts';
import { appendUrl, joinPaths } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, METHODS, type Request, requestTo } from '../model/framework.ts';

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

/** `url.openConnection()`, whose method is set later in the same function. */
export const urlConnection: HttpLibrary = {
  packages: ['java.net.HttpURLConnection', 'javax.net.ssl.HttpsURLConnection'],
  shaped({ flow }) {
    const setters = groupBy(
      flow.program.calls((name) => name === 'setRequestMethod'),
      ({ owner }) => owner,
    );
    const read = ({ unit, id, owner }: CallSite, env: Env): Request => {
      const methods = setters.get(owner)?.map((each) => new Invocation(flow, env, unit, each.id).arg(0));
      const url = flow.value({ unit, id: methodCallAt(unit, id)?.receiver ?? -1, env });
      return requestTo(methods && either(methods), url);
    };
    const sites = flow.program.calls((name) => name === 'openConnection');
    return sites.map((site) => [site, (env) => ({ findings: [read(site, env)] })]);
  },
};

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

export const bindingsIn = (upload) => JSON.parse(/^\{"main_module".*/m.exec(upload)[0]).bindings;

/** As much of Cloudflare's API as wrangler needs for a deploy, on loopback. Gives its state, and the variables that lead wrangler to it. */
export async function cloudflareApi() {
  const state = {
    buckets: [],
    upload: undefined,
    secrets: {},
    namespaces: [],
    workersDev: undefined,
    publisher: undefined,
  };
  const failure = (status, code, message) => ({ status, errors: [{ code, message }] });
  const noWorker = failure(404, 10007, 'This Worker does not exist on your account.');
  const script = { tag: 'tag', last_deployed_from: 'wrangler' };
  const anything = {
    result: { default_environment: { script }, resources: { script }, bindings: [], deployments: [], enabled: true },
  };
  const deployed = (call, upload) => ({
    result: call.endsWith('/deployments')
      ? { deployments: [{ versions: [{ version_id: 'v1' }] }] }
      : { resources: { bindings: bindingsIn(upload) } },
  });
  function aboutPublisher(call, body) {
    if (/^(PUT .*graph-publish|POST .*\/versions)$/.test(call)) state.publisher = body;
    else if (!state.publisher) return noWorker;
    else if (/\/(deployments|versions\/v1)$/.test(call)) return deployed(call, state.publisher);
    else if (call.endsWith('/domains/changeset')) return { result: { updated: [], conflicting: [] } };
    return anything;
  }
  /** A bucket with a jurisdiction is listed as `eu/name`. */
  function respond(call, body, jurisdiction) {
    const placed = (name) => (jurisdiction ? `${jurisdiction}/${name}` : name);
    if (call.includes('/graph-publish')) return aboutPublisher(call, body);
    const asked = /^GET \/r2\/buckets\/([^/]+)/.exec(call)?.[1];
    if (asked) {
      const missing = failure(404, 10006, 'The specified bucket does not exist.');
      return state.buckets.includes(placed(asked)) ? { result: { rules: [] } } : missing;
    }
    if (call === 'GET /storage/kv/namespaces') return { result: state.namespaces };
    if (call === 'POST /storage/kv/namespaces') {
      state.namespaces.push({ id: `kv${state.namespaces.length}`, title: JSON.parse(body).title });
      return { result: state.namespaces.at(-1) };
    }
    if (call === 'POST /r2/buckets') {
      const name = placed(JSON.parse(body).name);
      if (state.buckets.includes(name))
        return failure(409, 10004, 'The bucket you tried to create already exists, and you own it.');
      state.buckets.push(name);
    } else if (['PUT /workers/scripts/graph', 'POST /workers/scripts/graph/versions'].includes(call))
      state.upload = body;
    else if (call === 'PUT /workers/scripts/graph/secrets')
      state.secrets[JSON.parse(body).name] = JSON.parse(body).text;
    else if (call === 'GET /workers/subdomain') return { result: { subdomain: 'acme' } };
    else if (call.includes('/graph') && !state.upload) return noWorker;
    else if (/\/(deployments|versions\/v1)$/.test(call)) return deployed(call, state.upload);
    else if (call === 'POST /workers/scripts/graph/subdomain') state.workersDev = JSON.parse(body).enabled;
    else if (call === 'GET /zones') return { result: [{ id: 'zone' }] };
    else if (call === 'GET /zones/zone/workers/routes') return { result: [] };
    else if (call.endsWith('/domains/changeset')) return { result: { updated: [], conflicting: [] } };
    else if (call.endsWith('/secrets')) return { result: Object.keys(state.secrets).map((name) => ({ name })) };
    return anything;
  }
  const server = createServer(async (request, response) => {
    const path = request.url.replace(/^\/accounts\/\w+|\?.*/g, '');
    const {
      status = 200,
      result = null,
      errors = [],
    } = respond(`${request.method} ${path}`, await text(request), request.headers['cf-r2-jurisdiction']);
    // A client reads a list until a page is empty.
    const isPastEnd = /[?&]page=[2-9]/.test(request.url);
    response
      .writeHead(status, { 'Content-Type': 'application/json' })
      .end(JSON.stringify({ success: status === 200, result: isPastEnd ? [] : result, errors, messages: [] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close());
  const CLOUDFLARE_API_BASE_URL = `http://127.0.0.1:${server.address().port}`;
  // After a fault of its own, wrangler asks npm's registry for a newer version.
  const noUpdates = { npm_config_registry: CLOUDFLARE_API_BASE_URL };
  return {
    state,
    env: { ...noUpdates, CLOUDFLARE_API_BASE_URL, CLOUDFLARE_API_TOKEN: 'test', CLOUDFLARE_ACCOUNT_ID: 'abc123' },
  };
}

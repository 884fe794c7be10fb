import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { updateCatalog } from '../../builder/publish/store.ts';
import { openStore } from '../../builder/store/location.ts';
import { createApp } from '../../src/http/app.ts';
import { LOCAL_HOSTS, readSettings } from '../../src/http/settings.ts';
import { parseGrants } from '../../src/http/tokens.ts';
import { verbs } from '../../src/verbs/index.ts';
import { bin, edgeplane } from '../support/cli.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { mcpClient, TOKEN } from '../support/worker.ts';

const [SCOPED, SPARE] = ['s', 'r'].map((letter) => letter.repeat(32));
const folder = scratch();
const options = { store: folder, checker: false };
const { commit } = await digestFiles({ 'a.ts': 'export function hello() {}\n' }, { ...options, plane: 'app' });
await digestDir(repository({ 'b.ts': 'export function hidden() {}\n' }).dir, { ...options, plane: 'Other/é' });
const TOKENS = { EDGEPLANE_TOKEN: TOKEN, EDGEPLANE_TOKENS: `${SCOPED}:app;${SPARE}` };

/** The app in this process. Its function takes a path, and sends the main token unless told otherwise. */
function service(env = {}, store = openStore(folder)) {
  const logs = [];
  const app = createApp(readSettings({ ...TOKENS, ...env }), (line) => logs.push(line));
  const send = async (path, { token = TOKEN, headers = {}, ...init } = {}) => {
    const all = { ...(token && { Authorization: `Bearer ${token}` }), ...headers };
    const response = await app.request(path, { ...init, headers: all }, { scope: { store } });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, json: text.startsWith('{') && JSON.parse(text) };
  };
  return Object.assign(send, { logs });
}
const send = service();
const MCP_HEADERS = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
const rpc = async (path, method, params = {}, token = TOKEN) => {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  return (await send(path, { method: 'POST', headers: MCP_HEADERS, body, token })).json;
};
const call = async (path, name, input, token = TOKEN) =>
  (await rpc(path, 'tools/call', { name, arguments: input }, token)).result;

describe('tokens', () => {
  const guarded = ['/v1/planes', '/v1/planes/app/status', '/mcp', '/mcp/app', '/openapi.json', '/nothing'];

  test.each([null, 'wrong', TOKEN.slice(0, -1), TOKEN + TOKEN])('%s gets nothing but /health', async (token) => {
    for (const path of guarded) {
      const { status, headers } = await send(`${path}?access_token=${TOKEN}&token=${TOKEN}`, { token });
      expect([path, status, headers.get('WWW-Authenticate')]).toEqual([path, 401, expect.stringMatching(/^Bearer/)]);
    }
    expect((await send('/health', { token })).json).toEqual({ status: 'ok' });
  });

  test.each([
    [{ EDGEPLANE_TOKEN: '', EDGEPLANE_TOKENS: '' }, /No token is set/],
    [{ EDGEPLANE_TOKEN: 'x'.repeat(31) }, /EDGEPLANE_TOKEN is too short/],
    [{ EDGEPLANE_TOKENS: `${SCOPED};short:app` }, /EDGEPLANE_TOKENS entry 2 is too short/],
    [{ EDGEPLANE_TOKENS: `${SCOPED}:` }, /entry 1 names no plane/],
    [{ EDGEPLANE_TOKENS: `${SCOPED},${SPARE}` }, /entry 1 is not TOKEN or TOKEN:plane,plane/],
    [{ EDGEPLANE_TOKENS: `${SCOPED}=app` }, /entry 1 is not TOKEN or TOKEN:plane,plane/],
    [{ EDGEPLANE_TOKENS: `${SCOPED}:app,${SPARE}:app` }, /separate entries with ;/],
    [{ EDGEPLANE_TOKENS: `${TOKEN}:app` }, /repeats the token of EDGEPLANE_TOKEN/],
    [{ EDGEPLANE_ORIGINS: '*' }, /EDGEPLANE_ORIGINS must list whole origins/],
    [{ EDGEPLANE_CONCURRENCY: 'many' }, /EDGEPLANE_CONCURRENCY must be a whole number/],
  ])('unfit settings refuse everything but /health, and say why (%#)', async (env, message) => {
    const unfit = service(env);
    const { status, json, text } = await unfit('/v1/planes', { token: env.EDGEPLANE_TOKEN ?? TOKEN });
    expect([status, json.error.message]).toEqual([503, expect.stringMatching(message)]);
    for (const token of [TOKEN, SCOPED, SPARE]) expect(text).not.toContain(token);
    expect((await unfit('/health')).status).toBe(200);
  });

  test('the list is read as people write it', () => {
    const grants = parseGrants(`${TOKEN}\n`, `\uFEFF ${SCOPED}== : app , my app,a%2Cb \r\n\r\n${SPARE};`);
    expect(grants.map(({ token, planes }) => [token, planes])).toEqual([
      [TOKEN, undefined],
      [`${SCOPED}==`, ['app', 'my app', 'a,b']],
      [SPARE, undefined],
    ]);
  });

  test("a plane outside a token's scope looks absent", async () => {
    const names = async (token) => (await send('/v1/planes', { token })).json.planes.map(({ name }) => name);
    expect([await names(SPARE), await names(SCOPED)]).toEqual([['Other/é', 'app'], ['app']]);
    const answerFor = async (plane) => {
      const { status, text } = await send(`/v1/planes/${encodeURIComponent(plane)}/status`, { token: SCOPED });
      const tool = await call('/mcp', 'status', { plane }, SCOPED);
      return `${status} ${text} ${JSON.stringify(tool)}`.replaceAll(plane, 'X');
    };
    expect(await answerFor('Other/é')).toMatch(/^404 /);
    expect(await answerFor('Other/é')).toBe(await answerFor('absent'));
    expect((await send('/v1/planes/app/status', { token: SCOPED })).text).not.toContain('Other');
  });
});

describe('browsers', () => {
  const local = service({ EDGEPLANE_HOSTS: LOCAL_HOSTS, EDGEPLANE_ORIGINS: 'https://board.example/' });
  test.each([
    [{ Host: 'localhost:1' }, 200],
    [{ Host: '[::1]:1', Origin: 'http://[::1]:1' }, 200],
    [{ Host: 'localhost:1', Origin: 'https://board.example' }, 200],
    [{ Host: 'localhost:1', Origin: 'http://localhost:2' }, 403],
    [{ Host: 'localhost:1', Origin: 'null' }, 403],
    [{ Host: 'localhost.example', Origin: 'http://localhost.example' }, 403],
  ])('%o gets %i', async (headers, status) => {
    expect((await local('/v1/planes', { headers })).status).toBe(status);
  });

  test('a listed origin passes its preflight with no token, and may read an MCP reply', async () => {
    const Origin = 'https://board.example';
    const preflight = await local('/mcp', { method: 'OPTIONS', token: null, headers: { Origin } });
    const body = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
    const reply = await local('/mcp', { method: 'POST', body, headers: { Origin, ...MCP_HEADERS } });
    const seen = [preflight, reply].map(({ status, headers }) => [status, headers.get('Access-Control-Allow-Origin')]);
    expect(seen).toEqual([
      [204, Origin],
      [200, Origin],
    ]);
  });
});

describe('REST', () => {
  test('GET and POST give one answer', async () => {
    const got = await send('/v1/planes/app/context?name=hello');
    expect(got.json).toMatchObject({ verb: 'context', plane: 'app', commit, status: 'ok' });
    expect((await send('/v1/planes/app/context', { method: 'POST', body: '{"name":"hello"}' })).text).toBe(got.text);
    expect((await send(`/v1/planes/${encodeURIComponent('Other/é')}/context?name=hidden`)).json.status).toBe('ok');
  });

  test('nothing found is a 404 with the answer', async () => {
    const { status, headers, text } = await send('/v1/planes/app/context?name=zzzzzz&format=text');
    expect([status, headers.get('Edgeplane-Status'), text]).toEqual([
      404,
      'not-found',
      expect.stringMatching(/^synced: commit/),
    ]);
  });

  test.each([
    ['/v1/planes/app/context', {}, 400, /name is required/],
    ['/v1/planes/app/context?name=a&format=xml', {}, 400, /format must be one of json, text/],
    ['/v1/planes/app/context?name=a&plane=absent', {}, 400, /for the plane app alone/],
    ['/v1/planes/app/context?name=a&ref=gone', {}, 404, /no snapshot of "gone"/],
    ['/v1/planes/app/constructor', {}, 404, /no verb "constructor"\. The verbs: .*context/],
    ['/v1/planes/..%2F..%2Fx/status', {}, 404, /no plane/],
    ['/v1/planes/%E0%A4%A/status', {}, 404, /no plane/],
    ['/v1/planes/app/context', { method: 'POST', body: '{' }, 400, /not valid JSON/],
    ['/v1/planes/app/context', { method: 'POST', body: '[]' }, 400, /must be a JSON object/],
    ['/v1/planes/app/context', { method: 'POST', body: ' '.repeat(2 ** 20 + 1) }, 413, /over the limit/],
    [`/v1/planes/app/status?ref=${'a'.repeat(2_001)}`, {}, 400, /ref must be text of at most 2000 .{0,90}$/],
    [
      '/v1/planes/app/context',
      { method: 'POST', body: `{"name":${'['.repeat(1e5)}${']'.repeat(1e5)}}` },
      400,
      /name must be/,
    ],
    ['/mcp', { method: 'POST', body: JSON.stringify(Array(21).fill({})) }, 400, /batch may hold 20/],
    ['/v1/planes/app/context', { method: 'PUT', body: '{}' }, 405, /read-only/],
    ['/v1/planes/app', { method: 'DELETE' }, 405, /read-only/],
    ['/mcp?tools=contxt', { method: 'POST', body: '{}' }, 400, /no verb "contxt"/],
  ])('%s is refused with its cause (%#)', async (path, init, status, message) => {
    const refused = await send(path, init);
    expect([refused.status, refused.json.error.message]).toEqual([status, expect.stringMatching(message)]);
  });

  test('/openapi.json describes every verb, and its references resolve', async () => {
    const { json, text } = await send('/openapi.json');
    for (const { name } of verbs)
      expect(Object.keys(json.paths[`/v1/planes/{plane}/${name}`])).toEqual(['parameters', 'get', 'post']);
    const referred = new Set(Array.from(text.matchAll(/#\/components\/schemas\/(\w+)/g), ([, name]) => name));
    expect([...referred].sort()).toEqual(Object.keys(json.components.schemas).sort());
  });
});

describe('MCP', () => {
  test('the tools are read-only, flat and small', async () => {
    const { result } = await rpc('/mcp', 'tools/list');
    expect(result.tools.map(({ name }) => name)).toEqual(verbs.map(({ name }) => name));
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(13_000);
    for (const { annotations, inputSchema } of result.tools) {
      expect(annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false, openWorldHint: false });
      for (const { type } of Object.values(inputSchema.properties))
        expect(type).toMatch(/^(string|integer|number|boolean|array)$/);
    }
    const hello = { protocolVersion: '2025-03-26', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
    expect((await rpc('/mcp', 'initialize', hello)).result.instructions).toMatch(/^.{100,2047}$/s);
  });

  test('?tools= narrows what is listed and what can be called', async () => {
    expect((await rpc('/mcp?tools=grep,context', 'tools/list')).result.tools.map(({ name }) => name).sort()).toEqual([
      'context',
      'grep',
    ]);
    expect((await rpc('/mcp?tools=grep', 'tools/call', { name: 'status' })).error.message).toMatch(/no tool status/);
  });

  test('the one-tool surface is small enough for a small model', async () => {
    const { result } = await rpc('/mcp?tools=explore', 'tools/list');
    expect(result.tools).toHaveLength(1);
    expect(JSON.stringify(result).length).toBeLessThanOrEqual(1_500);
  });

  test('a batch is answered whole, past a call that fails', async () => {
    const calls = [{}, { name: 'hello' }].map((input, id) => {
      return { jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'describe', arguments: input } };
    });
    const { text } = await send('/mcp/app', { method: 'POST', headers: MCP_HEADERS, body: JSON.stringify(calls) });
    expect(JSON.parse(text).map(({ result }) => result.content[0].text)).toEqual([
      expect.stringContaining('name is required'),
      expect.stringContaining('a.ts:1'),
    ]);
  });

  test('there is nothing to subscribe to', async () => {
    expect((await rpc('/mcp', 'subscriptions/listen', { notifications: {} })).error.code).toBe(-32601);
  });

  test('a wrong argument is a result that the model can read', async () => {
    expect(await call('/mcp', 'snippet', { name: 'hello' })).toEqual({
      isError: true,
      content: [{ type: 'text', text: expect.stringMatching(/plane is required/) }],
    });
  });

  test('a pinned endpoint shows its plane and its attachments, and no other', async () => {
    const { tools } = (await rpc('/mcp/app', 'tools/list')).result;
    expect(tools.filter(({ inputSchema }) => inputSchema.properties.plane)).toEqual([]);
    expect((await call('/mcp/app', 'context', { name: 'hello' })).content[0].text).toContain('a.ts:1');
    expect((await call('/mcp/app', 'context', { name: 'hidden', plane: 'Other/é' })).isError).toBe(true);
    const status = async () => JSON.stringify(await call('/mcp/app', 'status', {}));
    expect(await status()).not.toContain('Other');
    await updateCatalog(folder, 'app', (catalog) => ({ ...catalog, attachments: [{ name: 'Other/é' }] }));
    expect(await status()).toContain('Other');
    await updateCatalog(folder, 'app', (catalog) => ({ ...catalog, attachments: [] }));
  });

  test('there is no stream and no session, and a broken body is a parse error', async () => {
    for (const method of ['GET', 'DELETE']) expect((await send('/mcp', { method })).status).toBe(405);
    expect((await send('/mcp', { method: 'POST', headers: MCP_HEADERS, body: '{' })).json.error.code).toBe(-32700);
  });
});

test('each request logs one line, with no token and none of the question', async () => {
  const logged = service();
  await logged('/v1/planes/app/grep?pattern=hello', { token: SCOPED });
  await logged('/v1/planes/app/grep?hello=hello');
  await logged(`/mcp/${TOKEN}?token=${TOKEN}`, { token: 'hello' });
  expect(logged.logs.map((line) => JSON.parse(line))).toMatchObject([
    {
      route: '/v1/planes/:plane/:verb',
      status: 200,
      token: 'EDGEPLANE_TOKENS entry 1',
      verb: 'grep',
      plane: 'app',
      commit,
    },
    { status: 400, error: 'usage' },
    { route: '/mcp/:plane', status: 401 },
  ]);
  expect(logged.logs.join()).not.toMatch(new RegExp(`hello|${TOKEN}|${SCOPED}`));
});

test('past its limit the service queues, then says when to come back, and recovers', async () => {
  const store = openStore(folder);
  const gate = new EventTarget();
  const opened = once(gate, 'open');
  const busy = service({ EDGEPLANE_CONCURRENCY: '1' }, { ...store, planes: () => opened.then(store.planes) });
  const requests = Array.from({ length: 10 }, () => busy('/v1/planes'));
  const refused = await Promise.race(requests);
  expect([refused.status, refused.headers.get('Retry-After'), (await busy('/health')).status]).toEqual([429, '1', 200]);
  gate.dispatchEvent(new Event('open'));
  expect((await Promise.all(requests)).filter(({ status }) => status === 200)).toHaveLength(9);
});

test('serve answers both eras on Node, and names a port that is taken', async ({ onTestFinished }) => {
  const child = spawn(process.execPath, [bin, 'serve', '--store', folder, '--plane', 'app', '--port', '0'], {
    env: TOKENS,
  });
  onTestFinished(() => void child.kill());
  const [, url, port] = /(http:\/\/127\.0\.0\.1:(\d+))/.exec(String(await once(child.stdout, 'data')));
  for (const era of ['modern', 'legacy']) {
    const { content } = await (await mcpClient(era, `${url}/mcp`)).callTool({
      name: 'context',
      arguments: { name: 'hello' },
    });
    expect(content[0].text).toContain('a.ts:1');
  }
  const second = await edgeplane(['serve', '--store', folder, '--port', port]);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringMatching(/port \d+: it is in use/) });
});

test.each([null, 'wrong', TOKEN])('/.well-known has nothing, with the token %s', async (token) => {
  for (const path of ['', '/oauth-protected-resource', '/oauth-protected-resource/mcp/app', '/openid-configuration']) {
    const { status, headers } = await send(`/.well-known${path}`, { token });
    expect([path, status, headers.get('WWW-Authenticate')]).toEqual([path, 404, null]);
  }
});

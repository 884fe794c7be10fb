import { once } from 'node:events';
import { createServer } from 'node:http';
import * as modern from '@modelcontextprotocol/client';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { mcpClient, startWorker, TOKEN } from '../support/worker.ts';
import { expectWhole, signIn, texts, visit } from './browser.ts';

const { store } = await digestFiles({ 'a.py': 'def hello(): pass\n' }, { plane: 'shop' });
await digestFiles({ 'b.py': 'def hidden(): pass\n' }, { store, plane: 'bank' });

const app = createServer((_, response) => response.end('Connected')).listen(0, '127.0.0.1');
await once(app, 'listening');
afterAll(() => app.close());
const CALLBACK = `http://127.0.0.1:${(app.address() as any).port}/callback`;

// The Worker's own calls go nowhere: this stands in for the site where an app publishes what it is.
const DOCUMENT = 'https://agent.example/client.json';
const published = { client_id: DOCUMENT, client_name: 'Published Agent', redirect_uris: [CALLBACK] };
const wrapper = `export { default } from './worker.js';
globalThis.fetch = async (url) =>
  String(url) === '${DOCUMENT}' ? Response.json(${JSON.stringify(published)}) : new Response(null, { status: 404 });`;
const worker = await startWorker(store, { oauth: true, wrapper });

async function token(...args) {
  const { status, stdout, stderr } = await edgeplane(['token', ...args, '--store', store]);
  expect(status, stderr).toBe(0);
  await worker.sync();
  return stdout.trim();
}

const IDENTITY = { name: 'test', version: '0' };
const ERAS = {
  legacy: { client: () => new Client(IDENTITY), Transport: StreamableHTTPClientTransport, refusal: UnauthorizedError },
  modern: {
    client: () => new modern.Client(IDENTITY, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Transport: modern.StreamableHTTPClientTransport,
    refusal: modern.UnauthorizedError,
  },
};

/** An app that is given nothing but a URL. It is refused, and finds its way to the consent page, which opens in a browser. */
async function begin(path, { era = 'legacy', name = 'Helpful Agent', screen = 'light', document = undefined } = {}) {
  const kept: any = {};
  const keep = (more) => void Object.assign(kept, more);
  const authProvider = {
    clientMetadataUrl: document,
    redirectUrl: CALLBACK,
    clientMetadata: { client_name: name, redirect_uris: [CALLBACK], token_endpoint_auth_method: 'none' },
    state: () => 'the-state',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => keep({ client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => keep({ tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => keep({ verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => keep({ discovery }),
    redirectToAuthorization: (url) => keep({ consent: url }),
    invalidateCredentials: () => keep({ tokens: undefined }),
  };
  const { client, Transport, refusal } = ERAS[era];
  const transport = () => new Transport(new URL(worker.url + path), { authProvider });
  const first = transport();
  await expect(client().connect(first)).rejects.toThrow(refusal);
  const page = await visit(String(kept.consent), { token: '', violates: true, screen });
  async function answered() {
    await page.waitForURL(`${CALLBACK}?*`);
    return new URL(page.url()).searchParams;
  }
  async function allow(given) {
    await signIn(page, given);
    const answer = await answered();
    expect(answer.get('state')).toBe('the-state');
    await first.finishAuth(era === 'modern' ? answer : answer.get('code'));
    const connected = client();
    await connected.connect(transport());
    onTestFinished(() => connected.close());
    return connected;
  }
  return { page, kept, allow, answered, refusal };
}

const call = async (client, name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

async function refresh({ client, tokens }, more = {}) {
  const form = { grant_type: 'refresh_token', client_id: client.client_id, refresh_token: tokens.refresh_token };
  const body = new URLSearchParams({ ...form, ...more });
  return (await fetch(`${worker.url}/oauth/token`, { method: 'POST', body })).json() as any;
}

test.each([
  ['legacy', '/mcp'],
  ['modern', '/mcp/shop?tools=context,status'],
])('a %s client at %s connects, calls and refreshes, until its token is revoked', async (era, path) => {
  const given = await token('create', era, '--planes', 'sh*');
  const { page, kept, allow, refusal } = await begin(path, { era });
  await texts(page.getByRole('heading')).toEqual(['Connect Helpful Agent?']);
  await expectWhole(page, 'form', 'consent');
  const client = await allow(given);
  expect(await call(client, 'context', { name: 'hello' })).toContain('a.py:1');
  expect(await call(client, 'context', { name: 'hidden', plane: 'bank' })).not.toContain('b.py');
  const requests = () => worker.logs.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  await expect.poll(requests).toContainEqual(expect.objectContaining({ token: era, oauth: true, verb: 'context' }));

  const before = { ...kept.tokens };
  kept.tokens.access_token = 'run-out';
  expect(await call(client, 'context', { name: 'hello' })).toContain('a.py:1');
  expect(kept.tokens.refresh_token).not.toBe(before.refresh_token);
  expect(JSON.stringify(kept) + worker.logs.join()).not.toContain(given);

  const held = { ...kept };
  await token('revoke', era);
  expect((await worker.get('/mcp', held.tokens.access_token, { method: 'POST' })).status).toBe(401);
  expect(await refresh(held)).toMatchObject({
    error: 'invalid_grant',
    error_description: expect.stringContaining('revoked'),
  });
  kept.consent = undefined;
  await expect(call(client, 'status', {})).rejects.toThrow(refusal);
  expect(kept.consent.pathname).toBe('/oauth/authorize');
});

test("a grant has its token's level, and is good for MCP here and nothing else", async () => {
  const { kept, allow } = await begin('/mcp');
  const client = await allow(await token('create', 'board', '--level', 'deployments'));
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['services', 'deployed']);
  await expect(call(client, 'grep', { pattern: 'hello', plane: 'shop' })).rejects.toThrow(/no tool grep/);
  expect((await worker.get('/v1/planes', kept.tokens.access_token)).status).toBe(401);
  expect((await refresh(kept, { resource: `${CALLBACK}/mcp` })).error).toBe('invalid_target');
  const other = await begin('/mcp');
  await signIn(other.page, kept.tokens.access_token);
  await texts(other.page.getByRole('alert')).toEqual(['The token is not valid.']);
});

test('a wrong token may be typed again, and a static one works both there and as before', async () => {
  const { page, allow } = await begin('/mcp/bank');
  await signIn(page, 'wrong');
  await texts(page.getByRole('alert')).toEqual(['The token is not valid.']);
  expect(await call(await allow(` Bearer ${TOKEN} `), 'context', { name: 'hidden' })).toContain('b.py:1');
  expect(await call(await mcpClient('modern', `${worker.url}/mcp/bank`), 'context', { name: 'hidden' })).toContain(
    'b.py:1',
  );
});

test('an app that publishes a document needs no registration, and is shown with its site', async () => {
  const { page, kept, allow } = await begin('/mcp/shop', { era: 'modern', document: DOCUMENT });
  await texts(page.locator('h1, strong')).toEqual(['Connect Published Agent?', 'agent.example', '127.0.0.1']);
  expect(await call(await allow(TOKEN), 'context', { name: 'hello' })).toContain('a.py:1');
  expect(kept.client.client_id).toBe(DOCUMENT);
  kept.consent.searchParams.set('client_id', `${DOCUMENT}5`);
  expect(await (await fetch(kept.consent)).text()).toContain('could not be read');
});

test("an app's name stays text, and Deny tells the app so", async () => {
  const name = `<img src=x onerror=alert(1)>${'W'.repeat(40)}`;
  const { page, answered } = await begin('/mcp', { name, screen: 'narrow' });
  await texts(page.getByRole('heading')).toEqual([`Connect ${name}?`]);
  await expectWhole(page, 'form', 'consent-narrow');
  await page.getByRole('button', { name: 'Deny' }).click();
  expect(Object.fromEntries(await answered())).toEqual(expect.objectContaining({ error: 'access_denied' }));
});

test('a form from another browser, or a request that was changed, gets no grant', async () => {
  const { page, kept } = await begin('/mcp');
  const handle = await page.locator('[name=handle]').inputValue();
  const body = new URLSearchParams({ handle, token: TOKEN, decision: 'allow' });
  const posted = await fetch(kept.consent, { method: 'POST', body, redirect: 'manual' });
  expect([posted.status, await posted.text()]).toEqual([400, expect.stringContaining('not started in this browser')]);
  for (const [name, value] of [
    ['redirect_uri', `${CALLBACK}/other`],
    ['resource', CALLBACK],
    ['client_id', 'none'],
    ['code_challenge', ''],
  ]) {
    const url = new URL(kept.consent);
    url.searchParams.set(name, value);
    expect([name, (await fetch(url, { redirect: 'manual' })).status]).toEqual([name, 400]);
  }
});

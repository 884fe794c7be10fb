import { cpSync } from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { verbs } from '../../src/verbs/index.ts';
import { deployment } from '../ops/support.ts';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { mcpClient, startWorker, TOKEN } from '../support/worker.ts';
import { altered, send, startRelay } from './relay.ts';
import { attach, dependentsOf, storeOf } from './support.ts';

const tokenOf = (name) => name.padEnd(40, '-');
const [LINK, RELAYED, NARROW] = ['link', 'relayed', 'narrow'].map(tokenOf);
const VARIABLES_BY_HEADER = `import worker from './worker.js';
export default { fetch: (request, env, context) =>
  worker.fetch(request, { ...env, ...JSON.parse(request.headers.get('Test-Variables') ?? '{}') }, context) };`;

const api = {
  'package.json': JSON.stringify({ name: '@shop/api', main: 'price.ts' }),
  'price.ts': 'export function tax(n) { return n; }\nexport function price(n) { return tax(n); }\n',
  'server.ts': `import express from 'express';
    import { price } from './price';
    function quote(request, response) { response.json(price(1)); }
    express().get('/quotes/:id', quote);`,
};
const consumer = (name) => ({
  'package.json': JSON.stringify({ name, dependencies: { '@shop/api': '^1.0.0' } }),
  'page.ts': `import { price } from '@shop/api';
    export const ${name}Estimate = () => price(2);
    export const ${name}Load = (id) => fetch('/quotes/' + id);`,
});

// `whole` holds every plane. `split` holds only the back end, twice: `api` reads the rest from `whole`, and `relayed`
// does so through a relay that can misbehave.
const [wholeStore, splitStore, relay] = [scratch(), scratch(), await startRelay()];
const { commit } = await digestFiles(api, { store: wholeStore, plane: 'api', checker: false });
cpSync(wholeStore, splitStore, { recursive: true });
await storeOf({ relayed: api }, { store: splitStore });
const image = `r/api:${commit.slice(0, 9)}`;
await storeOf(
  {
    web: consumer('web'),
    gitops: { 'prod/api.yaml': deployment('api', image) },
    vault: { ...consumer('vault'), 'prod/vault.yaml': deployment('vault-job', image) },
  },
  { store: wholeStore },
);
const at = (url, name, plane = name) => ({ name, remote: { url, plane } });
await attach(wholeStore, 'api', 'gitops', 'web');
await attach(wholeStore, 'web', 'api', 'vault', at(relay.url, 'vault-far', 'web'));
const whole = await startWorker(wholeStore, {
  env: {
    EDGEPLANE_TOKENS: `${LINK}:web,gitops;${RELAYED}:web,gitops;${NARROW}:api,web,gitops`,
    EDGEPLANE_REMOTES: `${relay.url}=${RELAYED}`,
  },
});
relay.to = whole.url;
await attach(splitStore, 'api', at(whole.url, 'gitops'), at(whole.url, 'web'));
await attach(splitStore, 'relayed', at(relay.url, 'gitops'), at(relay.url, 'web'));
const REMOTES = `${whole.url}/mcp=${LINK};${relay.url}=${RELAYED}`;
const split = await startWorker(splitStore, {
  wrapper: VARIABLES_BY_HEADER,
  env: { EDGEPLANE_REMOTES: REMOTES, EDGEPLANE_REMOTE_TIMEOUT_MS: '60000', EDGEPLANE_TOKENS: `${NARROW}:api,gitops` },
});

const QUESTIONS = [
  ['wire', {}],
  ['deployed', {}],
  ['impact', { name: 'tax', across: true }],
];

async function askSplit(plane, verb, input, variables = {}) {
  const headers = { Authorization: `Bearer ${TOKEN}`, 'Test-Variables': JSON.stringify(variables) };
  const init = { method: 'POST', headers, body: JSON.stringify(input) };
  return (await fetch(`${split.url}/v1/planes/${plane}/${verb}`, init)).json();
}

/** Each verb still answers for its own plane, and names both far ones with the reason. */
async function expectUnread(plane, reason, variables = undefined) {
  for (const answer of await Promise.all(QUESTIONS.map((each) => askSplit(plane, ...each, variables)))) {
    const unread = ['gitops', 'web'].map((name) => ({ plane: name, reason: expect.stringMatching(reason) }));
    expect((answer.across ?? answer).unread).toEqual(unread);
    expect(answer.notes.join('\n')).toContain('The plane web could not be read and is left out');
    expect(JSON.stringify(answer)).not.toMatch(/webLoad|vault|link-|relayed-/);
    if (answer.verb !== 'deployed') expect(JSON.stringify(answer)).toContain('/quotes/{}');
  }
}

afterEach(() => Object.assign(relay, { calls: [], fault: undefined }));

describe('three snapshots in one Worker', () => {
  test('wire', async () => {
    const { rows } = await whole.ask('api', 'wire');
    expect(rows.map(({ plane, symbol, status, reaches }) => [plane, symbol, status, reaches])).toEqual([
      ['api', '@shop/api/server.quote', 'requested', undefined],
      ['web', 'web/page.webLoad', 'matched', ['api GET /quotes/{}']],
    ]);
  });

  test('deployed', async () => {
    const { rows } = await whole.ask('api', 'deployed');
    expect(rows).toMatchObject([
      { plane: 'gitops', workload: 'api', provenance: 'commit', commit, commitPlane: 'api' },
    ]);
  });

  test('impact goes on through keys and routes', async () => {
    const answer = await whole.ask('api', 'impact', { name: 'tax', across: true });
    expect(dependentsOf(answer)).toEqual(['web web/page.webEstimate [CALLS]']);
    expect(answer.across.planes[1].requests).toMatchObject([{ key: 'web/page.webLoad', route: 'GET /quotes/{}' }]);
    expect(answer.across.totals).toEqual({ read: 2, holding: 0, declaring: 1, reaching: 1 });
  });
});

describe('two Workers', () => {
  test.each([
    ...QUESTIONS,
    ['deployed', { target: 'main' }],
    ['affected', { files: ['price.ts'], across: true }],
    ['recall', { name: 'tax', at: 'deployed:prod/api' }],
  ])('%s %j answers as one does', async (verb, input) => {
    for (const format of ['text', 'json']) {
      const near = await whole.ask('api', verb, input, { format });
      expect(format === 'json' ? near.status : near).toMatch(/^ok|^synced/);
      expect(await split.ask('api', verb, input, { format })).toEqual(near);
    }
    expect(relay.calls, "the far plane's own attachments are not followed").toEqual([]);
  });

  test('a far plane that two planes attach under one name is read once, and a second of that name is named', async () => {
    const { rows, unread } = await (await split.get('/v1/deployed')).json();
    expect(rows).toMatchObject([{ plane: 'gitops', commit }]);
    expect(unread.map(({ reason }) => reason)).toEqual(
      Array(2).fill(expect.stringContaining(`the one at ${relay.url}`)),
    );
  });

  test("a call carries that address's token and nothing of the caller's, and later calls pin the commit", async () => {
    await split.ask('relayed', 'deployed');
    expect(new Set(relay.calls.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${RELAYED}`]));
    expect(JSON.stringify(relay.calls)).not.toContain(TOKEN);
    const refs = relay.calls.filter(({ path }) => path.includes('/web/')).map(({ body }) => JSON.parse(body).ref);
    expect(refs).toEqual([undefined, (await whole.ask('web', 'status')).commit]);
  });

  test.each([
    ['no address', ''],
    ['another path', `${relay.url}/other=${RELAYED}`],
  ])('where the operator lists %s, nothing is called', async (_, listed) => {
    await expectUnread('relayed', /^EDGEPLANE_REMOTES does not list http/, { EDGEPLANE_REMOTES: listed });
    expect(relay.calls).toEqual([]);
  });

  test('the far one refuses the token, or keeps the planes from it', async () => {
    await expectUnread('api', /refused the token/, { EDGEPLANE_REMOTES: `${whole.url}=${tokenOf('stale')}` });
    relay.fault = async (response) => send(response, await whole.get('/v1/planes/gone/status'));
    await expectUnread('relayed', /has no such plane or commit for that token$/);
  });

  test.each([
    ['never answers', () => {}],
    ['stops halfway', (response) => response.write('{"commit":')],
  ])('the far one %s', async (_, fault) => {
    relay.fault = fault;
    await expectUnread('relayed', /did not answer within 100 ms$/, { EDGEPLANE_REMOTE_TIMEOUT_MS: '100' });
  });

  test.each([
    ['hangs up', (response) => response.destroy(), /is unreachable$/],
    ['is busy', (response) => response.writeHead(429).end('vault'), /is busy \(HTTP 429\)$/],
    ['sends a page', (response) => response.end('<html>vault'), /did not answer in JSON$/],
    ['sends null', (response) => response.end('null'), /did not answer as Edgeplane does/],
    ['leaves out a part', altered(({ commit, history }) => ({ commit, history })), /Edgeplane does \(no \w+\)$/],
    ['sends a wrong type', altered((reply) => ({ ...reply, commit: 7 })), /a wrong or missing commit/],
    ['sends too much', (response) => response.end(' '.repeat(4 * 2 ** 20 + 1)), /sent more than 4 MB$/],
  ])('the far one %s', async (_, fault, reason) => {
    relay.fault = fault;
    await expectUnread('relayed', reason);
  });

  test('a redirect is not followed', async () => {
    relay.fault = (response) => response.writeHead(307, { Location: `${relay.url}/moved` }).end();
    await expectUnread('relayed', /answered with a redirect/);
    expect(relay.calls.map(({ path }) => path)).not.toContain('/moved');
  });

  test('a far plane that changes its commit within one answer is left out whole', async () => {
    relay.fault = altered((reply) => (reply.containers ? reply : { ...reply, commit: 'f'.repeat(40) }));
    const { rows, unread } = await split.ask('relayed', 'deployed');
    expect({ rows, reason: unread[0].reason }).toEqual({ rows: [], reason: expect.stringContaining('another commit') });
  });

  test("a far service's text cannot make a line of its own", async () => {
    const kept = new Set(['commit', 'sha', 'side', 'origin', 'method', 'path', 'key', 'coordinate']);
    const forge = (name, value) => (typeof value === 'string' && !kept.has(name) ? `${value}\nFORGED` : value);
    relay.fault = altered((reply) => JSON.parse(JSON.stringify(reply, forge)));
    for (const [verb, input] of QUESTIONS) {
      const text = await split.ask('relayed', verb, input, { format: 'text' });
      expect(text).toContain('\\nFORGED');
      expect(text).not.toMatch(/^\s*FORGED/m);
    }
  });

  test.each([
    [{ keys: Array(2001).fill('a') }, 'keys'],
    [{ prefixes: ['xyz'] }, 'prefixes.0'],
    [{ attachments: true }, 'attachments'],
  ])('lookup refuses what is out of its bounds (%#)', async (question, named) => {
    expect((await whole.ask('web', 'lookup', question)).error).toEqual({
      kind: 'usage',
      message: expect.stringContaining(named),
    });
  });
});

describe("a token's scope", () => {
  const SAMPLES = {
    name: 'webLoad',
    pattern: 'price',
    query: 'price',
    from: 'webLoad',
    to: 'price',
    files: ['page.ts'],
  };
  const questions = [
    ...verbs.map(({ name, positional, input }) => [
      name,
      {
        ...Object.fromEntries(positional.filter((each) => each in SAMPLES).map((each) => [each, SAMPLES[each]])),
        ...('across' in input && { across: 'all' }),
      },
    ]),
    ['wire', {}],
    ['impact', { name: 'tax', across: 'all' }, 'api'],
    ['affected', { files: ['price.ts'], across: 'all' }, 'api'],
    ['deployed', { environment: 'none' }],
    ['status', {}, 'none'],
  ];

  test('hides a plane from every verb, near or far, attached or not', async () => {
    const leaking = async (token) => {
      const texts = questions.flatMap(([verb, input, plane = 'web']) =>
        ['json', 'text'].map(async (format) => [verb, await whole.ask(plane, verb, input, { token, format })]),
      );
      const found = (await Promise.all(texts)).filter(([, answer]) => /vault/.test(JSON.stringify(answer)));
      return [...new Set(found.map(([verb]) => verb))];
    };
    expect(await leaking(NARROW)).toEqual([]);
    expect(relay.calls).toEqual([]);
    expect(await leaking(TOKEN)).toEqual(expect.arrayContaining(['wire', 'deployed', 'impact', 'affected', 'status']));
  });

  test.each(['/v1/planes', '/v1/deployed', '/metrics'])(
    'hides it from %s, after a wider token has asked',
    async (path) => {
      expect(await (await whole.get(path)).text()).toContain('vault');
      expect(await (await whole.get(path, NARROW)).text()).not.toContain('vault');
    },
  );

  test('counts what it hides, over MCP too, and lookup finds no such plane', async () => {
    const client = await mcpClient('legacy', `${whole.url}/mcp/web`, NARROW);
    const [{ text }] = (await client.callTool({ name: 'wire', arguments: {} })).content;
    expect(text).toContain('This token may not read 2 attached planes');
    expect(text).not.toContain('vault');
    expect((await whole.ask('vault', 'lookup', {}, { token: NARROW })).error.kind).toBe('not-found');
    const { planes } = await split.ask('api', 'wire', {}, { token: NARROW });
    expect(planes.map(({ plane }) => plane)).toEqual(['api', 'gitops']);
  });
});

test('attachments --probe names each commit, or why it could not be read', async () => {
  const run = (...args) =>
    edgeplane([...args, '--store', splitStore, '--plane', 'api'], { env: { EDGEPLANE_REMOTES: REMOTES } });
  expect((await run('attach', 'secrets', '--url', `${whole.url}/mcp/vault`, '--as', 'vault')).status).toBe(0);
  const { status, stdout } = await run('attachments', '--probe');
  expect({ status, lines: stdout.replaceAll(whole.url, 'URL').trim().split('\n') }).toEqual({
    status: 1,
    lines: [
      expect.stringMatching(/^gitops {2}gitops at URL {2}ok, commit [0-9a-f]{12}$/),
      'secrets  vault at URL  unreadable: URL has no such plane or commit for that token',
      expect.stringMatching(/^web {2}web at URL {2}ok, commit [0-9a-f]{12}$/),
    ],
  });
});

test('the far Worker is down', async () => {
  await whole.close();
  await expectUnread('api', /is unreachable$/);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { updateCatalog } from '../../builder/publish/store.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { createToken, listTokens, revokeToken } from '../../cli/tokens/records.ts';
import { expiryOf, levelOf, nameOf, patternsOf } from '../../cli/tokens/values.ts';
import { tokenKey } from '../../src/format/token.ts';
import { createApp } from '../../src/http/app.ts';
import { routes } from '../../src/http/routes/index.ts';
import { readSettings } from '../../src/http/settings.ts';
import { verbs } from '../../src/verbs/index.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { TOKEN } from '../support/worker.ts';

const { store } = await digestFiles({ 'a.txt': 'hello' }, { plane: 'shop-api' });
const objects = objectsAt(store);
for (const plane of ['shop-web', 'bank']) await updateCatalog(store, plane, (catalog) => catalog);

const create = (wanted = {}, where = objects) =>
  createToken(where, { name: 'ada', level: 'everything', planes: ['*'], expires: null, ...wanted });

function service(from = objects, env = {}) {
  const logs = [];
  const app = createApp(readSettings({ EDGEPLANE_TOKEN: TOKEN, ...env }), (line) => logs.push(JSON.parse(line)));
  async function send(path, token, body = undefined) {
    const accept = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    const headers = { Authorization: `Bearer ${token}`, ...accept };
    const init = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
    const response = await app.request(path, init, { scope: { store: openStore(store) }, objects: from });
    return { status: response.status, json: (await response.json()) as any, logged: logs.at(-1) };
  }
  return send;
}
const send = service();
const refusal = async (token) => {
  const { status, json } = await send('/v1/planes', token);
  return `${status} ${json.error?.message}`;
};

test('a token reads the planes that its patterns match, knows what it is, and is named in the log', async () => {
  const expires = new Date('2999-01-01T00:00:00Z');
  const { token, record } = await create({ planes: ['shop-*', 'ban'], expires });
  const { json, logged } = await send('/v1/planes', token);
  expect(json.planes.map(({ name }) => name)).toEqual(['shop-api', 'shop-web']);
  expect(logged).toMatchObject({ token: 'ada', tokenId: record.id });
  expect((await send('/v1/planes/shop-api_git/status', token)).status).toBe(200);
  expect((await send('/v1/planes/bank/status', token)).json.error.message).toMatch(/^There is no plane "bank"/);
  expect((await send('/v1/token', token)).json).toEqual({
    id: record.id,
    name: 'ada',
    level: 'everything',
    planes: ['shop-*', 'ban'],
    expiresAt: expires.toISOString(),
    verbs: verbs.map(({ name }) => name),
  });
  expect((await send('/v1/token', TOKEN)).json).toMatchObject({ id: null, name: 'EDGEPLANE_TOKEN', planes: ['*'] });
  expect(readFileSync(join(store, tokenKey(record.id)), 'utf8')).not.toMatch(/eyJ|"d"/);
});

test('an expired, foreign, altered or cut token is refused with the cause', async () => {
  expect(await refusal((await create({ expires: new Date(0) })).token)).toMatch(/^401 The token expired at 1970/);
  expect(await refusal((await create({}, objectsAt(scratch()))).token)).toMatch(/^401 .* for another store/);
  const [{ token }, other] = [await create({ planes: ['bank'], level: 'deployments' }), await create()];
  const [header, payload, signature] = token.split('.');
  const claims = JSON.parse(Buffer.from(payload, 'base64url').toString());
  const changes = [{ planes: ['*'] }, { level: 'everything' }, { jti: other.record.id }, { jti: '../catalogs/bank' }];
  const altered = changes.map((change) => Buffer.from(JSON.stringify({ ...claims, ...change })).toString('base64url'));
  for (const wrong of [
    ...altered.map((each) => `${header}.${each}.${signature}`),
    `${header}.${payload}.`,
    `${header}.`,
  ]) {
    const { status, json, logged } = await send('/v1/planes', wrong);
    expect([status, json.error.message, logged.token]).toEqual([401, 'The token is not valid.', undefined]);
  }
});

test('a token is revoked by its name, its id or its text, from the next request, and no other with it', async () => {
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => create({ name: 'ci' })));
  expect((await send('/v1/planes', first.token)).status).toBe(200);
  await expect(revokeToken(objects, 'ci')).rejects.toThrow(/3 active tokens are named ci/);
  await revokeToken(objects, first.record.id);
  await revokeToken(objects, second.token);
  expect((await send('/v1/planes', third.token)).status).toBe(200);
  expect(await revokeToken(objects, 'ci')).toBe(`Revoked ci (${third.record.id}).`);
  for (const { token } of [first, second, third]) expect(await refusal(token)).toMatch(/^401 The token was revoked/);
  expect(await revokeToken(objects, 'ci')).toMatch(/revoked already/);
  expect(await revokeToken(objects, 'nobody')).toBeUndefined();
});

test('a record that cannot be read lets nobody in, and hides no other from the list', async () => {
  const { token, record } = await create();
  const failing = service({ get: () => Promise.reject(new Error('reset')) } as any);
  expect([(await failing('/v1/planes', token)).status, (await failing('/v1/planes', TOKEN)).status]).toEqual([
    503, 200,
  ]);
  await create({ name: 'sound' });
  writeFileSync(join(store, tokenKey(record.id)), '{');
  expect(await refusal(token)).toMatch(/^500 .* is corrupt/);
  const { records, faults } = await listTokens(objects);
  expect([records.at(-1).name, faults]).toEqual(['sound', [expect.stringContaining(record.id)]]);
  await revokeToken(objects, record.id);
  expect((await listTokens(objects)).faults).toEqual([]);
});

test('a named token is not taken as a static one, which would widen it', async () => {
  const { token } = await create({ level: 'deployments' });
  const { status, json } = await service(objects, { EDGEPLANE_TOKENS: token })('/v1/planes', token);
  expect([status, json.error.message]).toEqual([
    503,
    expect.stringMatching(/entry 1 is from `edgeplane token create`/),
  ]);
});

test('a verb or a route that is added later is refused to a token with no source', async () => {
  const finding = { status: 'ok', data: {}, sections: [], notes: [] };
  const [allVerbs, allRoutes] = [verbs as any[], routes as any[]];
  allVerbs.push({
    name: 'later',
    description: '',
    input: { a: z.string().optional() },
    positional: [],
    run: () => finding,
  });
  allRoutes.push({ mount: (app) => app.all('/v1/later', (c) => c.json({})) });
  onTestFinished(() => void [allVerbs.pop(), allRoutes.pop()]);
  const later = service();
  const { token } = await create({ level: 'deployments' });
  for (const path of ['/v1/later', '/v1/planes/shop-api/later'])
    expect([(await later(path, TOKEN)).status, (await later(path, token)).status]).toEqual([200, 403]);
  const { json } = await later('/mcp', token, { jsonrpc: '2.0', id: 1, method: 'tools/list' });
  expect(json.result.tools.map(({ name }) => name)).toEqual(['services', 'deployed']);
  expect((await later('/v1/token', token)).json).toMatchObject({
    level: 'deployments',
    verbs: ['services', 'deployed'],
  });
});

test("create's values are read as people type them, or refused with the cause", async () => {
  expect(patternsOf(['\uFEFFshop-* , my app,\r\n', 'bank,bank'])).toEqual(['shop-*', 'my app', 'bank']);
  expect([levelOf('Deployments'), nameOf(' Ada L. '), expiryOf('Never')]).toEqual(['deployments', 'Ada L.', null]);
  expect(expiryOf('2999-01-31')).toEqual(new Date('2999-01-31T23:59:59Z'));
  expect(Math.round((expiryOf('30D').getTime() - Date.now()) / 86_400_000)).toBe(30);
  expect(() => patternsOf([' '])).toThrow(/names no plane/);
  expect(() => patternsOf(['shop_ops'])).toThrow(/can match no plane/);
  expect(() => levelOf('source')).toThrow(/one of everything, deployments/);
  for (const name of ['', 'a\nb', '0123456789abcdef']) expect(() => nameOf(name)).toThrow(/name/);
  for (const when of ['0', '2001-01-01', '30', 'soon', '9'.repeat(20).concat('d')])
    expect(() => expiryOf(when)).toThrow(/^--expires/);
  const planes = Array.from({ length: 400 }, (_, i) => `plane-${i}`);
  await expect(create({ planes })).rejects.toThrow(/the limit is 4096/);
});

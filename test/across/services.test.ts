// What the verbs say of services and their links: a monorepo, and a second repository that talks to it.
import { beforeAll, expect, test } from 'vitest';
import { deployment } from '../ops/support.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { askIn, attach, storeOf } from './support.ts';

const store = scratch();
const ask = (verb, input = {}, format = 'json') => askIn(store, 'shop', verb, input, format);
const dockerfile = (main) => `FROM python:3.13\nCOPY . .\nCMD ["python", "${main}"]\n`;
const app = 'from fastapi import FastAPI\napp = FastAPI()\n';
const health = '@app.get("/health")\ndef health(): ...\n';
const billing = (rate) => `${app}from kafka import KafkaProducer
events = KafkaProducer()
def tax(): return ${rate}
@app.post("/invoices")
def invoice():
    events.send("invoice.sent", tax())
    events.send("invoice.audited", b"")
`;
const consumer = (name) => `from kafka import KafkaConsumer
def keep(message): ...
def ${name}():
    for message in KafkaConsumer("invoice.sent"):
        keep(message)
`;
let base;

beforeAll(async () => {
  const shop = repository(undefined, 'shop');
  shop.commit({
    'services/billing/Dockerfile': dockerfile('billing.py'),
    'services/billing/billing.py': billing(1) + health,
    'services/cart/Dockerfile': dockerfile('cart.py'),
    'services/cart/cart.py': `${app}import requests
${health}@app.post("/checkout")
def checkout(): requests.post("http://billing/invoices")
def probe(): requests.get("http://billing/health")
`,
    'services/mail/Dockerfile': dockerfile('mail.py'),
    'services/mail/mail.py': consumer('notify'),
  });
  shop.git('tag', 'services/billing/v1.0.0');
  shop.git('tag', 'cart-v1.0.0');
  const first = shop.git('rev-parse', 'HEAD').trim();
  shop.commit({ 'services/cart/notes.txt': 'a', 'services/cart-docs/notes.txt': 'a' });
  shop.commit({ 'services/cart-docs/notes.txt': 'b' });
  base = shop.commit({
    'prod/billing.yaml': deployment('invoices', 'r/billing:1.0.0'),
    'prod/cart.yaml': deployment('cart', 'r/cart:1.0.0'),
    'prod/mail.yaml': deployment('mail', `r/mail:${first}`),
    'prod/other.yaml': deployment('other', 'r/other:1.0.0'),
  });
  await digestDir(shop.dir, { store, checker: false });
  shop.commit({ 'services/billing/billing.py': billing(2) });
  await digestDir(shop.dir, { store, checker: false });
  const portal = {
    'portal.py': `import os, requests\ndef pay(): requests.post(os.environ["API"] + "/checkout")\n`,
    'ledger.py': consumer('book'),
  };
  await storeOf({ portal }, { store });
  await attach(store, 'shop', 'portal');
});

test("deployed ties a service's own tag, and counts only the commits that change it", async () => {
  const { rows } = await ask('deployed');
  expect(rows.map((row) => [row.workload, row.service, row.release, row.behind, row.unshipped]).sort()).toEqual([
    ['cart', 'cart', 'cart-v1.0.0', 4, 1],
    ['invoices', 'billing', 'services/billing/v1.0.0', 4, 1],
    ['mail', 'mail', null, 4, 0],
    ['other', null, null, null, null],
  ]);
  expect(await ask('deployed', { target: 'invoices' }, 'text')).toContain('4 behind main (1 unshipped in billing)');
});

test("recall narrows what has not shipped to one service's commits and files", async () => {
  const input = { vs: 'cart-v1.0.0', service: 'cart' };
  const { ahead, changing, commits, files } = await ask('recall', input);
  expect([ahead, changing, commits.length]).toEqual([4, 1, 1]);
  expect(files.map(({ path }) => path)).toEqual(['services/cart/notes.txt']);
  expect(await ask('recall', input, 'text')).toContain('4 commits ahead (1 in cart)');
  await expect(ask('recall', { ...input, service: 'post' })).rejects.toThrow('one of billing, cart, mail');
  await expect(ask('recall', { service: 'cart' })).rejects.toThrow('needs vs');
});

test('wire selects by protocol, service and topic, and says what decided a match', async () => {
  const names = async (input) => (await ask('wire', input)).rows.map(({ symbol }) => symbol.split('.').at(-1)).sort();
  expect(await names({ protocol: 'queue' })).toEqual(['book', 'invoice', 'invoice', 'notify']);
  expect(await names({ name: 'invoice.sent' })).toEqual(['book', 'invoice', 'notify']);
  expect(await names({ service: 'Mail' })).toEqual(['invoice', 'notify']);
  expect(await names({ name: '/' })).not.toContain('notify');
  await expect(ask('wire', { service: 'post' })).rejects.toThrow('one of billing, cart, mail');
  const text = await ask('wire', {}, 'text');
  expect(text).toContain('2 consumers and 2 publishes, 1 matched');
  expect(text).toMatch(/publishes that reach nothing \(1\)\n {2}KAFKA invoice.audited {2}in shop\/billing/);
  expect(text).toMatch(/portal.py:2 .*\[by the path alone\]/);
  expect(text).toMatch(/cart.py:7 {2}\[to http:\/\/billing\]\n/);
});

test('impact goes back from a consumer to its publisher, and forward from a publisher to its consumers', async () => {
  const back = await ask('impact', { name: 'keep' });
  expect(back.reached).toContainEqual(expect.objectContaining({ protocol: 'queue', route: 'KAFKA invoice.sent' }));
  expect(back.receivers).toEqual([]);
  const receivers = async (across) => (await ask('impact', { name: 'tax', across })).receivers.map(({ file }) => file);
  expect(await receivers(undefined)).toEqual(['services/mail/mail.py']);
  expect(await receivers('attached')).toEqual(['services/mail/mail.py', 'ledger.py']);
  expect(await ask('impact', { name: 'tax' }, 'text')).toContain(
    'No consumer that was read receives KAFKA invoice.audited',
  );
  expect(await ask('impact', { name: 'checkout' }, 'text')).toContain('it is served, so its callers may lie elsewhere');
});

test('trace passes through services and planes, and names each link', async () => {
  const { path } = await ask('trace', { from: 'pay', to: 'portal:keep' });
  expect(path.map(({ plane, key, route }) => [plane, key.split('.').at(-1), route].join(' ').trim())).toEqual([
    'portal pay',
    'shop checkout POST /checkout',
    'shop invoice POST /invoices',
    'portal book KAFKA invoice.sent',
    'portal keep',
  ]);
  expect(await ask('trace', { from: 'checkout', to: 'keep' }, 'text')).toContain('by message KAFKA invoice.sent');
  expect(await ask('trace', { from: 'book', to: 'tax' })).toMatchObject({ status: 'not-found' });
});

test('affected names the services that a change is in, and those that call it', async () => {
  const answer = await ask('affected', { vs: base, across: 'attached' });
  expect(answer.services).toEqual([{ name: 'billing', folder: 'services/billing', files: 1 }]);
  expect(answer.callingServices).toEqual([
    { plane: 'shop', service: 'cart', calls: 'billing', routes: ['GET /health', 'POST /invoices'] },
    { plane: 'portal', service: 'portal', calls: 'cart', routes: ['POST /checkout'] },
  ]);
  expect(answer.receivers.map(({ plane }) => plane)).toEqual(['shop', 'portal']);
  // Another service still serves the same path.
  expect(answer.routeChanges).toMatchObject([{ change: 'removed', route: 'GET /health', callers: [{ line: 8 }] }]);
});

test('a route that is written inline is not affected by a handler that is registered beside it', async () => {
  const own = await storeOf({
    web: {
      'app.js': `import express from 'express';\nimport { list } from './list.js';\nconst app = express();
app.get('/list', list);\napp.get('/health', (_, response) => response.end());\napp.listen(80);\n`,
      'list.js': 'export function list() {}\n',
    },
  });
  const { routes } = await askIn(own, 'web', 'affected', { files: ['list.js'] });
  expect(routes.map(({ route }) => route)).toEqual(['GET /list']);
});

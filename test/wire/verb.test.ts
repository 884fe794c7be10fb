import { beforeAll, expect, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { askText, digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';

const store = scratch();
const ask = (plane, input) => askText({ store, plane }, 'wire', input);

beforeAll(async () => {
  const api = {
    'main.py': `from fastapi import FastAPI
app = FastAPI()
@app.get("/api/orders/{id}")
def order(id): ...
@app.post("/api/orders")
def place(): ...
@app.get("/api/tested")
def tested(): ...
@app.get("/api/files/{rest:path}")
def files(rest): ...
@app.get("/{page:path}")
def fallback(page): ...`,
    'test_main.py': `from fastapi.testclient import TestClient
from main import app
def test_it():
    TestClient(app).get("/api/tested")`,
  };
  const web = {
    'edgeplane.toml': '[wire]\nhosts = ["Shop.example"]\n[[wire.prefixes]]\nfrom = "/gate"\nto = "/api"\n',
    'web.ts': `export const one = (id) => fetch(\`https://shop.example/api/orders/\${id}\`);
export const place = () => fetch('/gate/orders', { method: 'POST' });
export const near = () => fetch('/orders/7');
export const pay = () => fetch('https://pay.example/api/orders/7');
export const any = (link) => fetch(link.href);
export const file = () => fetch(process.env.API + '/api/files/a/b.txt');`,
  };
  await digestFiles(api, { store, plane: 'api' });
  await digestFiles(web, { store, plane: 'web' });
  await edgeplane(['attach', 'api', '--both', '--plane', 'web', '--store', store]);
});

test('rows say how each side fared', async () => {
  const { stdout } = await edgeplane(['wire', '--json', '--plane', 'web', '--store', store]);
  const { rows } = JSON.parse(stdout);
  expect(
    rows.map(({ plane, method, path, status, reaches = [] }) => [plane, method, path, status, ...reaches].join(' ')),
  ).toEqual([
    'api GET /api/files/{} requested',
    'api POST /api/orders requested',
    'api GET /api/orders/{} requested',
    'api GET /api/tested tests-only',
    'api GET /{} unrequested',
    'web *  unknown-url',
    'web GET /api/files/a/b.txt matched api GET /api/files/{}',
    'web GET /api/orders/7 third-party',
    'web GET /api/orders/{} matched api GET /api/orders/{}',
    'web POST /gate/orders matched api POST /api/orders',
    'web GET /orders/7 unmatched',
    'api GET /api/tested matched api GET /api/tested',
  ]);
  expect(rows[2]).toMatchObject({ side: 'serves', symbol: 'main.order', file: 'main.py', line: 3, test: false });
  expect(rows[10].nearMisses).toEqual([{ route: 'api GET /api/orders/{}', from: '/', to: '/api' }]);
});

test('the text names what a match rests on, and the rule that a near miss needs', async () => {
  const text = await ask('api');
  expect(text).toContain('← POST /gate/orders  in web  web.place  web.ts:2  [by the rule /gate → /api]');
  expect(text).toContain('web.ts:6  [unknown base dropped]');
  expect(text).toContain('in web: from = "/", to = "/api" would match 1 request');
});

test.each([
  [{ name: '/api/orders' }, ['main.order', 'main.place', 'web.one', 'web.place', 'web.pay']],
  [{ name: '/api/orders', method: 'post' }, ['main.place', 'web.place']],
  [{ name: 'GET http://localhost/api/orders/9?x=1' }, ['main.order', 'web.one']],
  [{ name: 'main.place' }, ['main.place', 'web.place']],
  [{ name: 'web.file' }, ['main.files', 'web.file']],
])('%o selects its rows and their counterparts', async (input, symbols) => {
  const text = await ask('api', input);
  expect([...text.matchAll(/in (?:api|web) {2}(\S+)/g)].map(([, symbol]) => symbol).sort()).toEqual(symbols.sort());
});

test('a path that nothing has is not found, and a wrong method is an error', async () => {
  expect(await ask('api', { name: '/nowhere/at/all' })).toContain(
    'not found: no route or request fits /nowhere/at/all',
  );
  await expect(ask('api', { method: 'FETCH' })).rejects.toThrow(/method.*GET, POST/);
});

test('a route whose path could not be read is not called dead', async () => {
  const own = scratch();
  await digestFiles(
    { 'app.js': "const app = require('express')();\napp.get(somewhere(), () => {});\n" },
    { store: own },
  );
  const { rows } = JSON.parse((await edgeplane(['wire', '--store', own, '--json'])).stdout);
  expect(rows).toMatchObject([{ path: '/{}', status: 'unknown-path' }]);
});

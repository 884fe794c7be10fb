import { expect, test } from 'vitest';
import { updateCatalog } from '../../builder/publish/store.ts';
import { storeScope } from '../../cli/common/source.ts';
import { codeBlock, codeSpan, prose, renderMarkdown } from '../../src/answer/markdown.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { affected } from '../../src/verbs/affected.ts';
import { impact } from '../../src/verbs/impact.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const money = (body, more = '') => `def total(items):\n    return ${body}\n\n\ndef untouched():\n    return 0\n${more}`;
const api = (routes) => `from fastapi import FastAPI
from shop.money import total

app = FastAPI()

@app.get("/cart")
def cart():
    return total([])

${routes}`;
const express = (limit) => ({
  'web/checks.js': `export const signedIn = (req, res, next) => next();\nexport const limited = (req, res, next) => next(${limit});\n`,
});

const repo = repository({
  'pyproject.toml': '[project]\nname = "shop"\n',
  'shop/__init__.py': '',
  'shop/money.py': money('sum(items)', '\n\ndef legacy():\n    return 1\n'),
  'shop/api.py': api('@app.get("/old")\ndef old():\n    return 1\n'),
  'tests/conftest.py': `import pytest
from fastapi.testclient import TestClient
from shop.api import app
from shop.money import total

@pytest.fixture
def client():
    return TestClient(app)

@pytest.fixture
def test_sum():
    return total([1])
`,
  'tests/test_api.py':
    'def test_cart(client):\n    client.get("/cart")\n\ndef test_old(client):\n    client.get("/old")\n',
  'tests/test_money.py': `from shop import money

def helper():
    return money.total([])

def test_by_helper():
    helper()

def test_by_fixture(test_sum):
    pass

def test_legacy():
    money.legacy()

def test_untouched():
    money.untouched()
`,
  'tests/test_imports.py': 'import shop.api\n\ndef test_nothing():\n    pass\n',
  'web/package.json': '{ "name": "web" }',
  ...express(1),
  'web/handlers.js': 'export function list() {}\nexport function create() {}\n',
  'web/app.js': `import express from 'express';
import { limited, signedIn } from './checks.js';
import { create, list } from './handlers.js';
export const app = express();
app.get('/notes', signedIn, list);
app.post('/notes', limited, create);
`,
  'web/list.test.js':
    "import request from 'supertest';\nimport { app } from './app.js';\nrequest(app).get('/notes');\n",
  'web/create.test.js':
    "import request from 'supertest';\nimport { app } from './app.js';\nrequest(app).post('/notes');\n",
  'web/sums.js': 'exports.add = () => 1;\nexports.logged = (req, res, next) => next();\nexports.show = () => {};\n',
  'web/main.js': `const express = require('express');
const { add, logged, show } = require('./sums.js');
function mount(app) {
  app.get('/shown', show);
}
function main() {
  const app = express();
  app.use(logged);
  mount(app);
  app.get('/sum', (req, res) => {
    res.json(add());
  });
  app.get('/version', (req, res) => res.json(1));
  app.get('/metrics', require('metrics').handler());
}
`,
  'web/page.js': "export const sum = () => fetch('/sum');\nexport const version = () => fetch('/version');\n",
  'notes.txt': '',
});
const options = { store: scratch(), checker: false };
await digestDir(repo.dir, options);
repo.git('switch', '-qc', 'change');
repo.commit({
  'shop/money.py': `# A comment changes nothing.\n${money('sum(items, 0)')}`,
  'shop/api.py': api('@app.get("/new")\ndef new():\n    return 1\n'),
  ...express(2),
});
repo.git('switch', '-q', 'main');
repo.commit({ 'shop/later.py': 'def later():\n    pass\n' });
const head = await digestDir(repo.dir, { ...options, rev: 'change' });
const client = `import requests
from shop.money import legacy, total

def fetch():
    return requests.get("http://shop/old")

def report():
    return legacy() + total([])
`;
await digestFiles({ 'reports/main.py': client }, { ...options, plane: 'reports' });
await updateCatalog(options.store, 'app', (catalog) => ({ ...catalog, attachments: [{ name: 'reports' }] }));

const answer = async (input, format = 'json') =>
  ask(affected, { plane: 'app', ...input }, await storeScope(options.store), format);
const last = (key) => key.split('.').at(-1);
const whys = ({ tests }) =>
  Object.fromEntries(tests.map(({ key, why }) => [last(key), why.map((hop) => hop.route ?? last(hop.target))]));
const since = await answer({ vs: 'main', across: true });

test('vs counts from the merge base, and lists only the declarations that differ', () => {
  expect(since.data.changed.map(({ change, key }) => `${change} ${last(key)}`).sort()).toEqual([
    'added new',
    'changed limited',
    'changed total',
    'removed legacy',
    'removed old',
  ]);
});

test('tests are reached through calls, helpers, fixtures, routes and what was removed', async () => {
  expect(whys((await answer({ vs: 'main', files: ['shop'] })).data)).toEqual({
    test_by_helper: ['helper', 'total'],
    test_by_fixture: ['test_sum', 'total'],
    test_cart: ['GET /cart', 'total'],
    test_old: ['GET /old'],
    test_legacy: ['legacy'],
  });
  expect(since.data.importingTestFiles).toContain('tests/test_imports.py');
});

test("a middleware reaches the tests of its own route, and a route's file those of all that it declares", async () => {
  expect((await answer({ vs: 'main', files: ['web'] })).data.routes.map(({ route }) => route)).toEqual(['POST /notes']);
  expect(since.data.testFiles.filter((file) => file.startsWith('web'))).toEqual(['web/create.test.js']);
  expect((await answer({ files: ['web/app.js'] })).data.routes).toHaveLength(2);
});

test('of the routes that one function declares, a use affects those on its lines, or else all', async () => {
  const reachOf = async (name) => {
    const { data } = await ask(impact, { plane: 'app', name }, await storeScope(options.store), 'json');
    const callers = data.reached.filter(({ type }) => type === 'requests').map(({ key }) => last(key));
    return [...data.routes.map(({ route }) => route), ...callers].sort();
  };
  expect(await reachOf('sums.add')).toEqual(['GET /sum', 'sum']);
  expect(await reachOf('sums.show')).toEqual(['GET /shown']);
  expect(await reachOf('sums.logged')).toEqual(['GET /metrics', 'GET /sum', 'GET /version', 'sum', 'version']);
});

test('another plane is named for the route and the function that it loses, and for the function that changed', () => {
  const { routeChanges, removedInUse, across } = since.data;
  expect(
    routeChanges.map(({ change, route, callers }) => [change, route, callers.map(({ key }) => last(key))]),
  ).toEqual([
    ['removed', 'GET /old', ['fetch', 'test_old']],
    ['added', 'GET /new', []],
  ]);
  expect(removedInUse).toMatchObject([{ plane: 'reports', target: 'shop.money.legacy' }]);
  expect(across.planes[0].dependents).toMatchObject([{ target: 'shop.money.total' }]);
});

test('what it cannot know is said', async () => {
  expect((await answer({ files: ['gone.py', 'notes.txt', 'tests/test_api.py'] })).data).toMatchObject({
    unknown: ['gone.py'],
    codeless: ['notes.txt'],
    testFiles: ['tests/test_api.py'],
  });
  expect((await answer({ files: ['gone.py'] })).status).toBe('not-found');
  expect((await answer({ files: ['shop/money.py'], depth: 1 })).notes[0]).toMatch(/stopped at depth 1/);
  await expect(answer({})).rejects.toMatchObject({ kind: 'usage' });
  const alone = await digestDir(repo.dir, { checker: false, rev: head.commit });
  const { notes } = await ask(affected, { vs: 'main' }, await storeScope(alone.store));
  expect(notes[0]).toMatch(/has no snapshot, so routes added or removed/);
});

test("a repository's text stays text in Markdown", async () => {
  expect(codeSpan('`a``\n@b')).toBe('``` `a``\\n@b ```');
  expect(codeBlock('````\n<img>')).toBe('`````text\n````\n<img>\n`````');
  expect(prose('See @all, #1 and [a](b) at www.x.test.')).toBe('See `@all`, `#1` and `[a](b)` at `www.x.test`.');
  const found = await answer(
    { files: Array.from({ length: 40 }, (_, i) => `\`\`\`\n<b>${'x'.repeat(200)}${i}`) },
    'text',
  );
  const markdown = renderMarkdown({ ...found, budget: 16_000 });
  expect(markdown.replace(/^````text\n[\s\S]*?\n````$/gm, '')).not.toContain('<b>');
  expect(markdown).toContain('<b>');
});

test('a changed template leads to the code that renders it, and one that nothing renders is named', async () => {
  const templates = (word) => ({
    'templates/row.html': `<p id="row">${word}</p>\n`,
    'templates/mail.txt': `# ${word}\n`,
    'templates/404.html': `<p>${word}</p>\n`,
    'Views/Home/Index.cshtml': `@{ var title = "${word}"; }\n`,
  });
  const site = repository({
    ...templates('rye'),
    'templates/shelf.html': '{% include "row.html" %}\n',
    'views.py': `from flask import render_template
def shelf(): return render_template("shelf.html")
def mail(): return render_template("mail.txt")
def other(): pass
`,
    'test_views.py': `import views
def test_shelf(): views.shelf()
def test_mail(): views.mail()
def test_other(): views.other()
`,
    'HomeController.cs': 'class HomeController : Controller { public object Index() => View(); }\n',
  });
  site.commit(templates('spelt'));
  const store = scratch();
  await digestDir(site.dir, { store, checker: false });
  const { data, notes } = await ask(affected, { vs: 'HEAD~1' }, await storeScope(store), 'json');
  expect(data.tests.map(({ key }) => key).sort()).toEqual(['test_views.test_mail', 'test_views.test_shelf']);
  expect(data.reached.map(({ key }) => key)).toContain('HomeController.Index');
  expect(notes.join('\n')).toContain('No code is known to render templates/404.html. ');
});

test("a Minitest class stands for its blocks, and a test's helper class for nothing", async () => {
  const files = (word) => ({ 'lib/loaf.rb': `class Loaf\n  def self.bake = :${word}\nend\n` });
  const bakery = repository({
    ...files('rye'),
    'test/loaf_test.rb': `class Oven\n  Loaf.bake\nend\nclass LoafTest < ActiveSupport::TestCase\n  test("bakes") { Loaf.bake }\nend\n`,
  });
  bakery.commit(files('spelt'));
  const store = scratch();
  await digestDir(bakery.dir, { store, checker: false });
  const { data } = await ask(affected, { vs: 'HEAD~1' }, await storeScope(store), 'json');
  expect(data.tests.map(({ key }) => key)).toEqual(['LoafTest']);
});

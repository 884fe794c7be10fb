// One repository that builds several services: each view must speak of the service, and not of the whole repository.
import { describe, expect, test } from 'vitest';
import { deployment } from '../ops/support.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { count, link, texts, visit } from './browser.ts';

const times = (length, each) => Array.from({ length }, (_, i) => each(i));
const service = (name, body) => ({
  [`${name}/Dockerfile`]: 'FROM python:3.12\nCOPY . .\nCMD ["uvicorn", "app:app"]\n',
  [`${name}/app.py`]: `import requests\nfrom fastapi import FastAPI\napp = FastAPI()\n${body}`,
});
const route = (name, calls = '1') => `@app.get("/${name}")\ndef ${name}(): return ${calls}\n`;
const get = (url) => `requests.get("http://${url}")`;
const cart = (more = '') => service('cart', route('items', get('cart-web/ping')) + more);

const store = scratch();
const mall = repository(undefined, 'mall');
const built = mall.commit({
  ...cart(),
  ...service('cart-web', route('ping') + route('home', get('cart/items'))),
  ...service('admin', times(15, (i) => route(`page${i}`)).join('')),
  'cart-web/test_app.py': `import requests\ndef test_missing(): ${get('cart/nowhere')}\n`,
});
mall.commit({ ...cart('def total(): return 0\n'), 'cart/requirements.txt': 'fastapi\n' }, 'Total the cart');
mall.commit({ 'admin/audit.py': 'def audit(): pass\n' }, 'Audit');
const ENVIRONMENTS = ['dev', 'test', 'staging', 'canary', 'demo', 'production'];
const manifest = (name, image = name) => deployment(name, `r.example/${image}:${built}`);
mall.commit({
  ...Object.fromEntries(ENVIRONMENTS.map((name) => [`deploy/${name}/cart.yaml`, manifest('cart')])),
  'deploy/production/again.yaml': manifest('cart').replace('"cart"', 'cart, namespace: shop'),
  'deploy/production/web.yaml': manifest('cart-web'),
  'deploy/production/web-eu.yaml': manifest('web-eu', 'cart-web'),
  'deploy/dev/tool.yaml': deployment('tool', 'r.example/tool:latest'),
  'deploy/test/tool.yaml': deployment('tool', 'r.example/tool:latest'),
  'edgeplane.toml': `[environments]\n${ENVIRONMENTS.map((name) => `${name} = ["deploy/${name}/**"]\n`).join('')}`,
});
await digestDir(mall.dir, { store, plane: 'mall' });
await digestFiles(
  { ...service('blog', ''), 'production/blog.yaml': deployment('blog', 'r.example/blog:latest') },
  { store, plane: 'press' },
);
const { url } = await startWorker(store);

const headers = (page) => texts(page.getByRole('rowheader').locator('> :first-child'));

describe('Deployments', () => {
  test('a workload is one row, and its drawer lists once the commits that its cell counts', async () => {
    const page = await visit(`${url}/#/deployments?q=production`);
    await headers(page).toEqual(['cart', 'cart-web', 'web-eu', 'blog']);
    await link(page, '1 unshipped').click();
    const drawer = page.getByRole('dialog');
    await texts(drawer.getByRole('heading', { level: 3 })).toContain('1 commit not shipped');
    await texts(drawer.locator('.rows li')).toEqual([
      expect.stringMatching(/^Total the cart /),
      'total cart/app.py added',
      'cart/requirements.txt added',
    ]);
    await link(drawer, 'deploy/production/again.yaml').click();
    await texts(page.locator('.source')).toEqual([expect.stringContaining('namespace: shop')]);
  });

  test('a service that no commit has changed lists none', async () => {
    const page = await visit(`${url}/#/deployments?workload=cart-web&environment=production`);
    await page.getByText('Everything on main that changes cart-web has shipped here.').waitFor();
    await count(page.locator('.commits')).toBe(0);
  });

  test("where a commit is leaves out another repository's service, and gives one doubt once", async () => {
    const page = await visit(`${url}/#/deployments?commit=${built}`);
    await texts(page.locator('.verdict h2')).toEqual([
      'Shipped to staging, canary, demo and production. In dev and test, except perhaps for tool.',
    ]);
  });

  test.each(['light', 'narrow'])('a sha is whole and on one line, on the %s screen', async (screen) => {
    const page = await visit(`${url}/#/deployments?q=r.example/cart:`, { screen });
    await count(page.locator('.cell-commit')).toBe(6);
    const areWhole = await page
      .locator('.cell-commit')
      .evaluateAll((all) => all.map((each) => each.scrollWidth <= each.clientWidth && each.clientHeight < 30));
    expect(areWhole).not.toContain(false);
  });
});

test.each([
  ['deployments?workload=gone&environment=dev', 'No such workload'],
  ['planes?plane=gone', 'No such plane'],
])('the link %s says that it leads nowhere', async (place, words) => {
  await texts((await visit(`${url}/#/${place}`)).locator('.empty h3')).toEqual([words]);
});

describe('Routes', () => {
  test("the map has services, each box has a title and its column, and a test's miss is set apart", async () => {
    const page = await visit(`${url}/#/routes?plane=mall`);
    const picture = page.locator('.picture');
    await texts(page.getByLabel('Show').getByRole('link')).toEqual(
      expect.arrayContaining(['Unmatched 0', 'Unmatched in tests 1']),
    );
    const left = async (name) => (await link(picture, name).locator('rect').boundingBox())!.x;
    expect(await left('15 routes, HTTP · 15 dead')).toBe(await left(/^GET .items/));
    await link(picture, 'mall/cart-web, serves 2 routes').click();
    await texts(page.locator('.routes tbody th')).toEqual(['GET /home', 'GET /ping']);
  });
});

describe('Services', () => {
  test("a service's name as the filter hides no other that fits, and workloads are told apart", async () => {
    const page = await visit(`${url}/#/services?q=cart`);
    await headers(page).toEqual(['cart', 'cart-web']);
    await texts(page.getByRole('row').last().locator('[data-label="Runs in"] a')).toEqual(
      ['cart-web', 'web-eu'].map((name) => `production ${name} ${built.slice(0, 7)} Up to date`),
    );
  });

  test('of two arrows between the same boxes, the one that runs backwards says so', async () => {
    const page = await visit(`${url}/#/services`);
    await expect
      .poll(async () => (await page.locator('.edge-label text').allTextContents()).sort())
      .toEqual(['HTTP 1', '← HTTP 1']);
  });

  test('Back reopens no drawer that led to another', async () => {
    const page = await visit(`${url}/#/planes`);
    await link(page, 'Services').click();
    await link(page.getByRole('rowheader'), /^cart$/).click();
    await link(page.getByRole('dialog'), 'cart-web').first().click();
    await page.locator('.request').waitFor();
    await page.keyboard.press('Escape');
    await count(page.getByRole('dialog')).toBe(0);
    await page.goBack();
    await texts(page.getByRole('heading', { level: 1 })).toEqual(['Planes']);
  });

  test("on a phone, a table's links are 44 pixels high", async () => {
    const page = await visit(`${url}/#/services`, { screen: 'narrow' });
    await page.locator('.services .pill').first().waitFor();
    const heights = await page
      .locator('.site[href]')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
    expect(Math.min(...heights)).toBe(44);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { makeShop } from '../../scripts/demo/shop.ts';
import { scratch } from '../support/repository.ts';
import { mcpClient, startWorker, TOKEN } from '../support/worker.ts';
import { count, expectWhole, link, SCREENS, texts, visit } from './browser.ts';

const folder = scratch();
const shas = await makeShop(folder, join(folder, 'store'));
const { url } = await startWorker(join(folder, 'store'));
const sha = (plane, back) => shas.get(plane)![back]!.slice(0, 7);
const row = (page, name) => page.getByRole('row').filter({ has: page.getByTitle(name, { exact: true }) });

describe('Deployments', () => {
  test('a cell has its commit, age and distance, or the reason that it has none', async () => {
    const page = await visit(url);
    await texts(page.getByRole('row')).toEqual([
      'Service staging production',
      `api from api ${sha('api', 1)} 1 behind 27 hours ago ${sha('api', 3)} 3 behind 8 days ago`,
      `stock from stock ${sha('stock', 0)} Up to date 25 days ago · v1.0.0 ${sha('stock', 0)} Up to date 25 days ago · v1.0.0`,
      `storefront from storefront ${sha('storefront', 0)} Up to date 5 hours ago ${sha('storefront', 2)} 2 behind 12 days ago · v2.4.0`,
      `worker from api ${sha('api', 0)} Up to date 3 hours ago ${sha('api', 1)} Up to date 27 hours ago`,
      'mailcatcher Deployment latest Floating tag No commit —',
      'postgres StatefulSet 17.2 Floating tag No commit 17.2 Floating tag No commit',
    ]);
    await link(page, 'No commit 2').click();
    await page.getByLabel('Filter services').fill('POST');
    await texts(page.getByRole('rowheader')).toEqual(['postgres StatefulSet']);
    await page.getByLabel('Filter services').fill('nothing');
    await link(page, 'Clear the filters').click();
    await count(page.getByRole('rowheader')).toBe(6);
  });

  test('a cell opens what has not shipped, which leads to the code', async () => {
    const page = await visit(url);
    await link(row(page, 'api'), '3 behind').click();
    const drawer = page.getByRole('dialog');
    await texts(drawer.locator('.commits li')).toEqual([
      `Export the orders for accounting Shop · 3 hours ago ${sha('api', 0)}`,
      `Round tax to the nearest cent Shop · 27 hours ago ${sha('api', 1)}`,
      `Refund an order Shop · 4 days ago ${sha('api', 2)}`,
    ]);
    await texts(drawer.getByRole('listitem')).toContain('refund_order shop/orders.py added');
    await link(drawer, 'order_total shop/pricing.py changed').click();
    await texts(page.locator('.source')).toEqual([expect.stringContaining('return net + tax_on(net)')]);
  });

  test('the box says where a commit is', async () => {
    const page = await visit(url);
    const verdict = page.getByRole('region', { name: 'Where this commit is' });
    const ask = async (revision) => {
      await page.getByLabel('Where is this commit?').fill(revision);
      await page.keyboard.press('Enter');
    };
    // The shop's own registry holds mailcatcher, under a tag that names no commit.
    const QUALIFIED = 'In staging, except perhaps for mailcatcher.';
    await ask(sha('api', 1));
    await texts(verdict.getByRole('heading')).toEqual([`Partly in production. ${QUALIFIED}`]);
    await texts(row(page, 'api').locator('.pill')).toEqual(['Runs it', 'Not yet']);
    await texts(row(page, 'worker').locator('.pill')).toEqual(['Has it', 'Runs it']);
    await ask('v2.4.0');
    await texts(verdict.getByRole('heading')).toEqual([`Shipped to production. ${QUALIFIED}`]);
    await ask('main');
    await link(verdict, "Show prices in the shopper's currency").click();
    await texts(verdict.getByRole('heading')).toEqual([`Not yet in production. ${QUALIFIED}`]);
    await ask('what ~ ^ever');
    await texts(verdict.getByRole('heading')).toEqual(['No plane has the revision "what ~ ^ever".']);
  });

  test('the rows download as CSV', async () => {
    const page = await visit(url);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('CSV').click()]);
    const records = parse(readFileSync(await download.path()), { columns: true });
    expect(records).toContainEqual(
      expect.objectContaining({ environment: 'production', workload: 'api', behind: '3' }),
    );
  });
});

test('Routes joins callers to servers, and filters by what is unmatched or dead', async () => {
  const page = await visit(`${url}/#/routes`);
  const [rows, boxes] = [page.locator('.routes tbody tr'), page.locator('.node text:not(.detail)')];
  await texts(rows).toContain('POST /api/orders storefront placeOrder api place_order Called');
  await texts(rows).toContain('RPC shop.stock.Stock/Reserve api reserve stock Reserve Called');
  await texts(rows).toContain('KAFKA orders.placed api place_order api/worker send_receipts Called');
  await link(page, 'Unmatched 1').click();
  await texts(rows).toEqual(['GET /api/wishlist storefront getWishlist Nothing that was read Unmatched']);
  await texts(boxes).toEqual(['storefront', 'GET /api/wishlist']);
  await count(page.locator('.edge')).toBe(1);
  await link(page, 'Dead 2').click();
  await texts(boxes).toEqual(['POST /api/orders/{}/refund', 'GET /api/orders/export/csv', 'api']);
  await link(page.locator('.picture'), 'refund_order').click();
  await texts(page.locator('.symbol h2')).toEqual(['refund_order Function']);
});

test('Code finds a symbol, and shows its source, its neighbours and its radius across repositories', async () => {
  const page = await visit(`${url}/#/code`);
  await page.getByLabel('Plane').selectOption('money');
  await page.getByLabel('Search by name').fill('round');
  await page.keyboard.press('Enter');
  await texts(page.locator('.symbol > header')).toEqual([expect.stringContaining(`at ${sha('money', 0)}`)]);
  await texts(page.locator('.source')).toEqual([expect.stringContaining('const floor = Math.floor(cents);')]);
  await texts(page.locator('.columns section').first().locator('code')).toEqual(
    expect.arrayContaining(['times', 'format']),
  );
  const picture = page.locator('.picture');
  const left = async (name) => (await link(picture, name).boundingBox())!.x;
  expect(await left(/^lineTotal, in storefront/)).toBeLessThan(await left(/^times/));
  await link(picture, /^lineTotal/).click();
  await texts(page.locator('.symbol h2')).toEqual(['lineTotal Function']);
  expect(await page.getByLabel('Plane').inputValue()).toBe('storefront');
  await link(picture, /^Checkout,/).waitFor();
  await link(page.getByLabel('Depth'), '1').click();
  await texts(picture.locator('text:not(.detail)')).toEqual(['lineTotal', 'cartTotal']);
  await page.goto(`${url}/#/code?plane=api&symbol=gone`);
  await page.getByText('No such symbol').waitFor();
  await page.goto(`${url}/#/code?plane=api&q=zyzzyva+quux`);
  await page.getByText('No symbol matches').waitFor();
});

test('Services draws the system, says what runs where, and opens a link to both its ends', async () => {
  const page = await visit(`${url}/#/services`);
  await texts(page.locator('.services tbody tr')).toContain(
    `api api staging ${sha('api', 1)} 1 behind production ${sha('api', 3)} 3 behind worker queue 1 stock gRPC 1 storefront HTTP 4 6`,
  );
  await texts(page.locator('.node')).toContainEqual(expect.stringMatching(/^stock.*staging and production$/));
  await link(page.locator('.picture'), 'api to stock, gRPC 1').click();
  await texts(page.locator('.request')).toEqual([
    expect.stringMatching(/^RPC shop.stock.Stock.Reserve Called at reserve \S+\.py:\d+ Handled at \S+\.go:\d+$/),
  ]);
  await link(page.getByRole('dialog'), /\.go:/).click();
  await texts(page.locator('.source [aria-current]')).toEqual([expect.stringMatching(/^func .* Reserve\(/)]);
  await page.goto(`${url}/#/services?service=gone&of=api`);
  await page.getByText('No such service').waitFor();
});

test('Planes gives the state of each, and configuration that works and holds no token', async () => {
  const page = await visit(`${url}/#/planes`);
  await texts(page.getByRole('row')).toContainEqual(
    expect.stringMatching(`^api 11 files .* ${sha('api', 0)} main · 3 hours ago .* python 97.6% Nothing Connect$`),
  );
  await link(page, 'Connect an agent to api').click();
  const copied = async (file) => {
    const figure = page.getByRole('figure').filter({ has: page.getByText(file, { exact: true }) });
    await figure.getByRole('button', { name: 'Copy' }).click();
    await figure.getByText('Copied').waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const entry = JSON.parse(await copied('.mcp.json')).mcpServers.edgeplane;
  expect(entry.headers).toEqual({ Authorization: 'Bearer ${EDGEPLANE_TOKEN}' });
  const client = await mcpClient('modern', entry.url);
  expect(JSON.stringify(await client.callTool({ name: 'describe', arguments: { name: 'tax_on' } }))).toContain(
    'shop/pricing.py',
  );
  await link(page, 'Codex CLI').click();
  expect(parseToml(await copied('.codex/config.toml'))).toEqual({
    mcp_servers: { edgeplane: { url: entry.url, bearer_token_env_var: 'EDGEPLANE_TOKEN' } },
  });
  await link(page, 'Trae').click();
  expect(await copied('.trae/mcp.json')).toContain('Bearer YOUR_TOKEN');
  expect(await page.content()).not.toContain(TOKEN);
});

test('a link opens the same place for someone else, and Back undoes a step', async () => {
  const page = await visit(url);
  await link(page, /^Behind 2$/).click();
  await link(row(page, 'storefront'), '2 behind').click();
  expect(page.url()).not.toContain(TOKEN);
  const other = await visit(page.url());
  await texts(other.getByRole('dialog').getByRole('heading')).toContain('2 commits not shipped');
  await page.goBack();
  await count(page.getByRole('dialog')).toBe(0);
  await count(page.getByRole('rowheader')).toBe(2);
});

test('the keyboard alone moves through views, cells and the drawer', async () => {
  const page = await visit(url);
  const focused = page.locator(':focus');
  await page.getByRole('table').waitFor();
  await page.keyboard.press('/');
  expect(await focused.getAttribute('aria-label')).toMatch(/^Where is this commit/);
  // The four totals, the filter and the CSV button come before the first cell.
  for (const key of [...Array(7).fill('Tab'), 'ArrowRight', ...Array(4).fill('ArrowDown'), 'Enter']) {
    await page.keyboard.press(key);
  }
  await texts(page.getByRole('dialog').locator('header')).toEqual(['postgres StatefulSet in production']);
  await page.keyboard.press('Escape');
  await texts(focused).toEqual(['17.2 Floating tag No commit']);
  await page.keyboard.press('2');
  await page.locator('.picture').waitFor();
  await page.keyboard.type('/4');
  await texts(page.getByRole('heading')).toEqual(['Routes', 'No route fits']);
});

test('it follows the system to dark, and keeps a choice against it', async () => {
  const page = await visit(url, { screen: 'dark' });
  const background = expect.poll(() => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
  await background.toBe('rgb(14, 16, 21)');
  await page.getByLabel('Light or dark').click();
  await page.reload();
  await background.toBe('rgb(247, 248, 250)');
});

test.each(Object.keys(SCREENS))('every view fits the %s screen', async (screen) => {
  const page = await visit(url, { screen });
  for (const [name, place, ready] of [
    ['deployments', 'deployments', '.matrix'],
    ['cell', 'deployments?workload=api&environment=production', 'dialog .commits'],
    ['commit', `deployments?commit=${sha('api', 1)}`, '.verdict'],
    ['routes', 'routes', '.routes'],
    ['code', 'code?plane=api&q=order_total', '.source'],
    ['everywhere', 'code?q=round+money', '.source'],
    ['overview', 'code?plane=api', '.entries'],
    ['file', 'code?plane=api&file=shop/orders.py&line=20', '.source'],
    ['services', 'services', '.services .pill'],
    ['service', 'services?service=api&of=api', 'dialog .pill'],
    ['link', 'services?service=storefront&of=storefront&to=api&toOf=api', '.request'],
    ['planes', 'planes', '.share'],
    ['connect', 'planes?plane=api', '.copyable'],
  ]) {
    await page.goto(`${url}/#/${place}`);
    await expectWhole(page, ready, `shop-${name}-${screen}`);
  }
});

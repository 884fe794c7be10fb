// What a view draws and asks for must not grow with the number of planes.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publishService, templateIn } from '../../bench/organisation/estate.ts';
import { edgeplane } from '../support/cli.ts';
import { scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { count, link, texts, visit } from './browser.ts';

const store = scratch();
const template = await templateIn(join(scratch(), 'template'));
for (let number = 1; number <= 50; number++) publishService(store, template, number);
await edgeplane(['index', '--store', store]);
const { url } = await startWorker(store);

test('the grid of routes holds the busiest, says so, and a filter finds the others', async () => {
  const page = await visit(`${url}/#/routes?plane=*`);
  await texts(page.locator('figcaption')).toEqual([expect.stringContaining('without 10 callers and 10 servers')]);
  await count(page.locator('.grid td')).toBe(41 * 41 + 1);
  await page.getByLabel('Filter by path').fill('svc00049');
  await link(page.locator('.picture'), 'svc00049, serves 4 routes').waitFor();
});

test("a plane's row asks about that plane alone", async () => {
  const page = await visit(`${url}/#/code`);
  const answered = page.waitForResponse(/\/status\?/);
  await link(page, 'Planes').click();
  expect((await (await answered).json()).planes).toHaveLength(1);
});

test("a radius shows its own plane's part while the others are asked", async () => {
  const page = await visit(`${url}/#/code`);
  const held = new Promise<any>((resolve) => page.route(/impact.*across=all/, resolve));
  await page.goto(`${url}/#/code?plane=svc00001&symbol=app.load`);
  await link(page.locator('.picture'), /^get_items/).waitFor();
  await texts(page.locator('p[role=status]')).toEqual(['Other planes are still being asked.']);
  await (await held).continue();
  await link(page.locator('.picture'), /^load .*in svc00002$/).waitFor();
  await count(page.locator('p[role=status]')).toBe(0);
});

test('near names say in how many planes they were sought', async () => {
  const page = await visit(`${url}/#/code?q=get_itens`);
  await count(page.getByRole('region', { name: 'Near names' }).getByText('get_items')).toBe(10);
  await page.getByText('Near names were sought in 10 of 50 planes.').waitFor();
});

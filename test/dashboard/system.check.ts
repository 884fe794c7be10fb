// A system of 200 services: the map must stay readable, and lead to every service and every link.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { digestFiles } from '../support/digest.ts';
import { startWorker } from '../support/worker.ts';
import { count, expectWhole, link, SCREENS, texts, visit } from './browser.ts';

const TEAMS = 'ads billing cart catalog chat fraud loyalty media orders returns reviews search shipping stock'.split(
  ' ',
);
const ROLES = 'api worker cache admin export import rules events store report sync audit mailer queue'.split(' ');

/** Each team's services call its API, which calls the next team's. Two services are called from all over, and two by nobody. */
const calls = new Map<string, string[]>(['auth', 'flags', 'backup', 'docs'].map((name) => [name, []]));
for (const [t, team] of TEAMS.entries()) {
  for (const [r, role] of ROLES.entries()) {
    const near = r === 0 ? [`${TEAMS[(t + 1) % TEAMS.length]}-api`] : [`${team}-api`];
    if (r > 1 && r % 3 === 0) near.push(`${team}-${ROLES[r - 1]}`);
    calls.set(`${team}-${role}`, [...near, ...(r % 4 === 0 ? ['auth'] : []), ...(r % 7 === 1 ? ['flags'] : [])]);
  }
}
const source = (name, called) =>
  `import requests\nfrom flask import Flask\napp = Flask(__name__)\n\n@app.get("/${name}")\ndef serve():\n` +
  called.map((other) => `    requests.get("http://${other}/${other}")\n`).join('') +
  '    return ""\n';
const files = [...calls].flatMap(([name, called]) => [
  [`${name}/Dockerfile`, 'FROM python:3.12\nCOPY . .\nCMD ["flask", "run"]\n'],
  [`${name}/app.py`, source(name, called)],
]);
const { url } = await startWorker((await digestFiles(Object.fromEntries(files), { plane: 'shop' })).store);

const overview = (page: Page) => page.getByRole('figure', { name: 'Services in groups' });
const arrowsOf = (name) =>
  [...calls]
    .flatMap(([from, called]) => called.filter((to) => from === name || to === name).map((to) => `${from} to ${to}`))
    .sort();

/** The arrows of every sheet of the picture that is open. No sheet may have more boxes than can be read. */
async function drawnArrows(page: Page) {
  const sheets = page.getByRole('navigation', { name: 'Sheets' }).getByRole('link');
  const arrows = [];
  await page.locator('.picture').waitFor();
  for (let sheet = 0; sheet === 0 || sheet < (await sheets.count()); sheet++) {
    if (sheet) {
      await sheets.nth(sheet).click();
      await sheets.nth(sheet).and(page.locator('[aria-current=true]')).waitFor();
    }
    expect(await page.locator('.node').count()).toBeLessThanOrEqual(20);
    arrows.push(...(await page.locator('.edge-label title').allTextContents()));
  }
  return arrows.sort();
}

test('the map names every service once, and a group is a team', async () => {
  const page = await visit(`${url}/#/services`);
  await count(overview(page).getByRole('listitem')).toBe(200);
  expect((await overview(page).getByRole('listitem').allInnerTexts()).sort()).toEqual([...calls.keys()].sort());
  const members = (name) => texts(page.getByRole('region', { name }).getByRole('listitem'));
  await members('Linked to many').toEqual(['auth', 'flags']);
  await members('With no link').toEqual(['backup', 'docs']);
  await texts(page.getByRole('region', { name: 'Around ads-api' }).locator('p')).toEqual([
    'Also calls auth, flags and billing-api',
  ]);
  for (const team of TEAMS) await members(`Around ${team}-api`).toEqual(ROLES.map((role) => `${team}-${role}`).sort());
});

test('pointing at a service marks its callers and what it calls, and a filter narrows the groups', async () => {
  const page = await visit(`${url}/#/services`);
  await link(overview(page), /^cart-cache$/).focus();
  await texts(page.locator('.groups .caller')).toEqual(['cart-admin']);
  await texts(page.locator('.groups .called')).toEqual(['cart-api']);
  await page.getByLabel('Filter services').fill('-api');
  await texts(overview(page).getByRole('listitem')).toEqual(TEAMS.map((team) => `${team}-api`));
});

test('a group opens to its own links, and a box there leads on to all of its links', async () => {
  const page = await visit(`${url}/#/services`);
  await link(page, 'Around stock-api').click();
  const within = [...new Set(ROLES.flatMap((role) => arrowsOf(`stock-${role}`)))];
  expect(await drawnArrows(page)).toEqual(within.filter((arrow) => /^stock-.* to stock-/.test(arrow)).sort());
  await count(page.locator('.services tbody tr')).toBe(ROLES.length);
  await link(page.locator('.picture'), /^stock-api, /).click();
  await page.getByRole('heading', { name: 'stock-api and its neighbours' }).waitFor();
  expect(await drawnArrows(page)).toEqual(arrowsOf('stock-api'));
  await link(page.locator('.picture'), /^stock-api, /).click();
  await texts(page.getByRole('dialog').getByRole('heading', { level: 2 })).toEqual(['stock-api']);
});

test('every link of a hub is on one of its sheets, and opens; the address keeps the sheet', async () => {
  const page = await visit(`${url}/#/services`);
  await link(overview(page), /^auth$/).click();
  expect(await drawnArrows(page)).toEqual(arrowsOf('auth'));
  await page.reload();
  await link(page.locator('.picture'), 'stock-store to auth, HTTP 1').click();
  await texts(page.locator('.request')).toEqual([
    expect.stringMatching(/stock-store\/app.py:\d+ Handled at auth\/app.py/),
  ]);
});

test('each service draws all of its own links, so every link can be reached', async () => {
  const page = await visit(`${url}/#/services`);
  await count(overview(page).getByRole('listitem')).toBe(200);
  const drawn = await page.evaluate(async () => {
    const { document, location, addEventListener } = globalThis as any;
    const arrows = new Set();
    for (const hash of [...document.querySelectorAll('.groups li a[href*=around]')].map((each) => each.hash)) {
      location.hash = hash;
      await new Promise((done) => addEventListener('hashchange', () => setTimeout(done), { once: true }));
      for (const title of document.querySelectorAll('.edge-label title')) arrows.add(title.textContent);
    }
    return [...arrows];
  });
  expect(drawn.sort()).toEqual([...new Set([...calls.keys()].flatMap(arrowsOf))].sort());
});

test('Back returns to the place in the map, and a service that is gone is said to be', async () => {
  const page = await visit(`${url}/#/services`, { screen: 'narrow' });
  const scrolled = () => page.evaluate(() => (globalThis as any).scrollY);
  const chip = link(overview(page), /^stock-worker$/);
  await chip.scrollIntoViewIfNeeded();
  const before = await scrolled();
  expect(before).toBeGreaterThan(0);
  await chip.click();
  await expect.poll(scrolled).toBe(0);
  await page.goBack();
  await expect.poll(scrolled).toBe(before);
  await page.goto(`${url}/#/services?around=gone`);
  await page.getByText('No such service').waitFor();
});

test.each(Object.keys(SCREENS))('the map and its parts fit the %s screen', async (screen) => {
  const page = await visit(`${url}/#/services`, { screen });
  await expectWhole(page, '.groups', `system-${screen}`);
  for (const part of ['group=cart-api', 'around=cart-api', 'around=auth']) {
    await page.goto(`${url}/#/services?${part}`);
    await expectWhole(page, '.picture', `system-${part.replace('=', '-')}-${screen}`);
  }
});

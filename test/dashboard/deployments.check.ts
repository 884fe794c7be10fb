// The page must not mislead about what runs where: each test here is a state in which a plain reading would be wrong.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { objectsAt } from '../../builder/store/location.ts';
import { createToken } from '../../cli/tokens/records.ts';
import { catalogKey } from '../../src/format/layout.ts';
import { deployment } from '../ops/support.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { count, link, signIn, texts, visit } from './browser.ts';

const store = scratch();
const pay = repository(undefined, 'pay');
const [one, two, three] = [1, 2, 3].map((n) => pay.commit({ 'pay.py': `def pay(): return ${n}\n` }));
pay.git('tag', 'v2.4.0', two);
await digestDir(pay.dir, { store, plane: 'pay' });

const listing = join(scratch(), 'listing.yaml');
writeFileSync(listing, deployment('api', `r.example/api:${one}`));
await digestFiles(
  {
    'production/api.yaml': deployment('api', `r.example/api:${three}`),
    'production/db.yaml': deployment('db', 'postgres:17'),
    'staging/api.yaml': deployment('api', 'r.example/pay:latest'),
    'staging/worker.yaml': deployment('worker', `r.example/worker:${three}`),
    'test/jobs.yaml': `${deployment('jobs', `r.example/jobs:${three}`).replace('name: main', 'name: jobs')}        - {name: cron, image: "r.example/cron:${one}"}\n`,
  },
  { store, plane: 'gitops', ops: [`production=${listing}`] },
);
const tokenFor = async (wanted) =>
  (await createToken(objectsAt(store), { name: 'a', level: 'everything', planes: ['*'], expires: null, ...wanted }))
    .token;
const [ONLY_GITOPS, ONLY_PAY] = [await tokenFor({ planes: ['gitops'] }), await tokenFor({ planes: ['pay'] })];
const NO_SOURCE = await tokenFor({ level: 'deployments' });
const worker = await startWorker(store);
const { url } = worker;

const short = (sha) => sha.slice(0, 7);
const cell = (page, name, environment) =>
  page
    .getByRole('row')
    .filter({ has: page.getByTitle(name, { exact: true }) })
    .locator(`[data-environment=${environment}]`);
const verdict = (page) => page.getByRole('region', { name: 'Where this commit is' });

async function paste(page, text) {
  await page.getByLabel('Where is this commit?').fill(text);
  await page.keyboard.press('Enter');
}

describe('where a commit is', () => {
  test("a cluster's listing outranks the manifests, and has its date", async () => {
    const page = await visit(url);
    await paste(page, two);
    await texts(verdict(page).getByRole('heading')).toEqual([expect.stringContaining('Not yet in production.')]);
    await texts(cell(page, 'api', 'production')).toEqual([
      expect.stringMatching(`^${short(one)} Not yet [^+]* Listed (just now|.* ago); the manifest differs$`),
    ]);
  });

  test('an image of ours with no commit qualifies the answer, and what is left out is named', async () => {
    const page = await visit(url);
    await paste(page, three);
    await texts(verdict(page).getByRole('heading')).toEqual([
      'Partly in test. Not yet in production. In staging, except perhaps for api.',
    ]);
    await texts(verdict(page).locator('> small')).toEqual([expect.stringMatching(/^Not counted.*: db\.$/)]);
  });

  test('a commit is found as people paste it', async () => {
    const page = await visit(url);
    for (const [text, sha] of [
      [`sha-${short(one)}`, one],
      [`commit ${three}`, three],
      [`* ${short(one)} (origin/main) Undo ${short(three)}`, one],
      [`https://github.com/shop/pay/commit/${three}#diff-1`, three],
      ['2.4.0', two],
      [`r.example/api:main-${short(one)}`, one],
      ['https://gitlab.com/shop/pay/-/tags/v2.4.0', two],
    ]) {
      await paste(page, text);
      await texts(verdict(page).locator('.commits code')).toEqual([short(sha)]);
    }
  });
});

test("a workload's second container puts it under Behind", async () => {
  const page = await visit(`${url}/#/deployments?show=behind`);
  await texts(cell(page, 'jobs', 'test')).toEqual([expect.stringMatching(/ 2 behind .* cron, \+1 container$/)]);
});

test('the filter takes what is on the screen, and the CSV has the same rows', async () => {
  const page = await visit(url);
  for (const [filter, environments, rows] of [
    ['production', ['production'], ['api', 'api', 'db']],
    [`${short(three)} STAGING`, ['staging'], ['worker']],
  ] as const) {
    await page.getByLabel('Filter services').fill(filter);
    await texts(page.getByRole('columnheader')).toEqual(['Service', ...environments]);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('CSV').click()]);
    const records = parse<any>(readFileSync(await download.path()), { columns: true });
    expect(records.map(({ workload }) => workload)).toEqual(rows);
  }
});

describe('what is out of sight is given as the cause', () => {
  test('a plane that is out of scope', async () => {
    const page = await visit(url, { token: ONLY_GITOPS });
    await link(cell(page, 'worker', 'staging'), 'Unknown commit').click();
    await texts(page.getByRole('dialog').locator('.aside')).toEqual([
      'Its commit may be in a plane that is out of sight. This token may read only gitops.',
    ]);
    await texts((await visit(url, { token: ONLY_PAY })).locator('.empty')).toEqual([
      expect.stringContaining('This token may read only pay.'),
    ]);
  });

  test('a corrupt catalog', async () => {
    const damaged = (await digestFiles({ 'prod/a.yaml': deployment('a', 'a:1') }, { plane: 'gitops' })).store;
    writeFileSync(join(damaged, catalogKey('gitops')), '{"pla');
    const page = await visit((await startWorker(damaged)).url);
    await texts(page.getByRole('alert')).toEqual([
      expect.stringMatching(/^1 plane could not be read.* gitops: .* is corrupt: /),
    ]);
    await count(page.locator('.empty')).toBe(0);
  });

  test('a token with no source', async () => {
    const page = await visit(url, { token: NO_SOURCE });
    await link(cell(page, 'jobs', 'test'), '2 behind').click();
    await texts(page.getByRole('dialog')).toEqual([expect.stringContaining('This token may not read source')]);
    for (const view of ['routes', 'code', 'planes']) {
      await page.goto(`${url}/#/${view}`);
      await page
        .getByRole('heading', { name: view === 'planes' ? 'Planes' : 'This token may not read source' })
        .waitFor();
      await texts(page.locator('main')).toEqual([expect.stringContaining('This token may not read source')]);
      await count(page.getByRole('alert')).toBe(0);
    }
  });
});

describe('a service that fails', () => {
  test('one that hangs is given up, and can be tried again', async () => {
    const page = await visit(url, { token: '' });
    await page.clock.install();
    const held = new Promise((resolve) => page.route('**/v1/**', resolve, { times: 1 }));
    await signIn(page);
    await held;
    await page.clock.fastForward(21_000);
    await texts(page.getByRole('alert')).toEqual(['The service did not answer within 20 seconds.']);
    await page.getByRole('button', { name: 'Open' }).click();
    await page.locator('.matrix').waitFor();
  });

  test('an answer that is no JSON, and a refused link, are put in words', async () => {
    const page = await visit(`${url}/#/planes`);
    await page.route('**/v1/deployed*', (route) => route.fulfill({ body: '<html>Sign in' }), { times: 1 });
    await link(page, 'Deployments').click();
    await texts(page.getByRole('alert')).toEqual([expect.stringContaining('What answered is not Edgeplane.')]);
    await page.goto(`${url}/#/deployments?commit=${'x'.repeat(3_000)}`);
    await texts(page.getByRole('alert')).toEqual([expect.stringContaining('This link or search cannot be used: ')]);
  });
});

describe('moving about', () => {
  test('a view keeps its filter, plane, scroll position and focus', async () => {
    const page = await visit(`${url}/#/routes?plane=pay`, { screen: 'narrow' });
    await link(page, 'Code').click();
    await expect.poll(() => page.getByLabel('Plane').inputValue()).toBe('pay');
    await page.setViewportSize({ width: 360, height: 400 });
    await page.goto(`${url}/#/deployments?q=example`);
    await link(cell(page, 'worker', 'staging'), 'Up to date').focus();
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(100);
    await page.keyboard.press('Digit3');
    await page.getByLabel('Plane').waitFor();
    await page.keyboard.press('Digit1');
    await texts(page.locator(':focus')).toEqual([expect.stringContaining('Up to date')]);
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    expect(await page.getByLabel('Filter services').inputValue()).toBe('example');
  });

  test("Back reopens no closed drawer, and an agent's tab is no step", async () => {
    const page = await visit(url);
    await link(page, 'Planes').click();
    await link(page, 'Connect an agent to pay').click();
    for (const agent of ['Codex CLI', 'Trae']) await link(page, agent).click();
    await page.getByLabel('Close').click();
    await count(page.getByRole('dialog')).toBe(0);
    await page.goBack();
    await texts(page.getByRole('heading', { level: 1 })).toEqual(['Deployments']);
  });

  test('on a phone, whatever is pressed is 44 pixels high', async () => {
    const page = await visit(url, { screen: 'narrow' });
    await page.locator('.matrix').waitFor();
    const heights = await page
      .locator('button, input, .bar a, .choices a, .cell')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
  });
});

test('after a push, a drawer agrees with its cell, and Planes has the new commit with its own age', async () => {
  const page = await visit(url);
  await page.locator('.matrix').waitFor();
  const pushed = pay.commit({ 'pay.py': 'def pay(): return 4\n' });
  await digestDir(pay.dir, { store, plane: 'pay' });
  await worker.sync();
  await expect.poll(async () => JSON.stringify(await (await worker.get('/v1/planes')).json())).toContain(pushed);
  await link(cell(page, 'api', 'production'), '2 behind').click();
  await texts(page.getByRole('dialog').getByRole('heading')).toContain('2 commits not shipped');
  await page.keyboard.press('Escape');
  await link(page, 'Planes').click();
  const row = page.getByRole('row').filter({ has: link(page, 'Connect an agent to pay') });
  await texts(row.locator('code')).toEqual([short(pushed)]);
  const time = row.locator('[data-label=Commit] time');
  const committed = new Date(pay.git('log', '-1', '--format=%cI').trim()).getTime();
  await expect.poll(async () => Date.parse((await time.getAttribute('datetime'))!)).toBe(committed);
});

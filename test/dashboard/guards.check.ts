import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { bin } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { digestHostile, HOSTILE } from '../support/hostile.ts';
import { scratch } from '../support/repository.ts';
import { startWorker, TOKEN } from '../support/worker.ts';
import { count, expectWhole, link, signIn, texts, visit } from './browser.ts';

/** A second site, as an operator's own dashboard would be. */
const asked = [];
const site = createServer((request, response) => asked.push(request.url) && response.end('site')).listen(
  0,
  '127.0.0.1',
);
await once(site, 'listening');
afterAll(() => void site.close());
const siteUrl = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

const store = scratch();
const { head } = await digestHostile(store);
await digestFiles({ 'README.md': 'Nothing runs.\n' }, { store, plane: 'bare' });
for (const plane of ['blog', 'wiki']) {
  await digestFiles({ 'compose.yaml': `services: { web: { image: "${plane}:1.2.3" } }\n` }, { store, plane });
}
const [BARE, NONE, TWINS] = ['b', 'n', 't'].map((letter) => letter.repeat(32));
const { url } = await startWorker(store, {
  env: { EDGEPLANE_TOKENS: `${BARE}:bare;${NONE}:absent;${TWINS}:blog,wiki`, EDGEPLANE_ORIGINS: siteUrl },
});

describe('the token', () => {
  test('the page asks for no data until it has one, and says why one is refused', async () => {
    const page = await visit(url, { token: '' });
    const paths = [];
    page.on('request', (request) => paths.push(new URL(request.url()).pathname));
    await page.reload({ waitUntil: 'networkidle' });
    expect(paths.filter((path) => !path.startsWith('/assets/'))).toEqual(['/']);
    await signIn(page, 'wrong');
    await texts(page.getByRole('alert')).toEqual(['The token is not valid.']);
    await signIn(page, 'né');
    await texts(page.getByRole('alert')).toEqual(['A token has no spaces or special characters.']);
  });

  test('it outlives a reload, reaches no other tab, and can be forgotten', async () => {
    const page = await visit(url);
    await page.reload();
    await page.getByRole('table').waitFor();
    expect(JSON.stringify(await page.context().storageState({ indexedDB: true }))).not.toContain(TOKEN);
    const other = await page.context().newPage();
    await other.goto(url);
    await other.getByLabel('Token', { exact: true }).waitFor();
    await page.getByLabel('Forget the token').click();
    await count(page.getByRole('table')).toBe(0);
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test('one that the service no longer takes is dropped', async () => {
    const page = await visit(url);
    await page.evaluate(() => sessionStorage.setItem(sessionStorage.key(0)!, 'rotated'));
    await page.reload();
    await texts(page.getByRole('alert')).toEqual(['The service no longer takes that token.']);
  });
});

describe('states', () => {
  test('empty views say what to do', async () => {
    await (await visit(url, { token: NONE })).getByText('No planes yet').waitFor();
    const page = await visit(url, { token: BARE });
    await texts(page.locator('.empty')).toEqual([
      expect.stringMatching(/^No workloads .* only bare\. .* digest --ops/),
    ]);
    await link(page, 'Routes').click();
    await texts(page.locator('.empty')).toEqual([expect.stringMatching(/^No routes .* edgeplane attach/)]);
  });

  test('a view shows that it is loading, then why it failed, and tries again', async () => {
    const page = await visit(`${url}/#/planes`);
    const held = new Promise<any>((resolve) => page.route('**/v1/deployed*', resolve, { times: 1 }));
    await page.getByRole('table').waitFor();
    await link(page, 'Deployments').click();
    await page.getByRole('status', { name: 'Loading' }).waitFor();
    await (await held).abort();
    await texts(page.getByRole('alert')).toEqual([expect.stringContaining('The service could not be reached.')]);
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.locator('.matrix').waitFor();
    await page.goto(`${url}/#/routes?plane=gone`);
    await texts(page.getByRole('alert')).toEqual([expect.stringContaining('gone')]);
  });

  test('workloads of one name in two repositories stay apart', async () => {
    const page = await visit(url, { token: TWINS });
    await texts(page.getByRole('rowheader')).toEqual(
      [/^web in blog/, /^web in wiki/].map((each) => expect.stringMatching(each)),
    );
    await page.locator('.cell').last().click();
    await texts(page.getByRole('dialog').locator('code')).toEqual(['wiki:1.2.3', 'compose.yaml:1']);
  });
});

test.each(['light', 'narrow'])('hostile text stays text in every view, on the %s screen', async (screen) => {
  const page = await visit(url, { screen });
  const shows = async (name, selector, ...expected) => {
    await expectWhole(page, selector, `hostile-${name}-${screen}`);
    const text = (await page.locator(selector).allTextContents()).join();
    for (const each of expected) expect(text).toContain(each);
    expect(await page.locator('main').locator('script, img, u, s, [onerror], [onload]').count()).toBe(0);
  };
  const { plane, workload, environment, container, subject, file, line, doc, route } = HOSTILE;
  await shows('deployments', '.matrix', workload, environment, plane);
  await link(page, '1 behind').click();
  await shows('cell', 'dialog:has(.commits)', workload, container, subject, file);
  await link(page, /^render/).click();
  await shows('code', '.symbol:has(.source):has(.picture)', line, doc, file, route, plane);
  await page.goto(`${url}/#/deployments?commit=${head}`);
  await shows('commit', '.verdict', subject, environment);
  await link(page, 'Routes').click();
  await page.getByLabel('Seen from').selectOption(plane);
  await shows('routes', 'main:has(.routes)', route, plane);
  await page.goto(`${url}/#/code?${new URLSearchParams({ plane, folder: 'src' })}`);
  await shows('folder', '.symbol:has(.entries)', plane, file.slice('src/'.length));
  await link(page, 'Planes').click();
  await link(page, `Connect an agent to ${plane}`).click();
  await shows('plane', 'dialog:has(.rows li)', plane, '<s>.pem', `/mcp/${encodeURIComponent(plane)}`);
  await page.goto(`${url}/#/code?${new URLSearchParams({ plane, symbol: doc })}`);
  await shows('link', '.empty', doc);
});

describe('the policy', () => {
  test('the browser refuses markup from a string, inline script and style, and any other origin', async () => {
    const page = await visit(url, { violates: true });
    await page.evaluate(async (other) => {
      const directives = new Set<string>();
      addEventListener('securitypolicyviolation', ({ effectiveDirective }) => directives.add(effectiveDirective));
      const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
      const attempts = [
        () => add('div', { innerHTML: '<b>markup</b>' }),
        () => add('script', { text: 'alert(1)' }),
        () => (window as any).trustedTypes.createPolicy('default', {}),
        () => add('style', { textContent: 'body { display: none }' }),
        () => add('img', { src: `${other}/image` }),
        () => fetch(`${other}/fetch`),
      ];
      await Promise.allSettled(attempts.map(async (attempt) => attempt()));
      Object.assign(window, { directives });
    }, siteUrl);
    await expect
      .poll(() => page.evaluate(() => [...(window as any).directives].sort()))
      .toEqual(['connect-src', 'img-src', 'require-trusted-types-for', 'style-src-elem', 'trusted-types']);
    expect(asked.filter((path) => /image|fetch/.test(path))).toEqual([]);
    const policy = (await fetch(url)).headers.get('Content-Security-Policy')!.split('; ');
    expect(policy).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
  });

  test("a listed origin's page reads the feed and its ETag", async () => {
    const page = await visit(siteUrl, { token: '', violates: true });
    const read = async ([feed, token]) => {
      const headers = { Authorization: `Bearer ${token}` };
      const first = await fetch(feed, { headers });
      const again = await fetch(feed, { headers: { ...headers, 'If-None-Match': first.headers.get('ETag')! } });
      return [((await first.json()) as any).total, again.status];
    };
    expect(await page.evaluate(read, [`${url}/v1/deployed`, TWINS] as [string, string])).toEqual([2, 304]);
  });
});

test('`serve` has the same page', async () => {
  const env = { PATH: process.env.PATH, EDGEPLANE_TOKEN: TOKEN };
  const server = spawn(process.execPath, [bin, 'serve', '--store', store, '--port', '0'], { env, cwd: scratch() });
  onTestFinished(() => void server.kill());
  const [printed] = await once(server.stdout, 'data');
  const page = await visit(/Dashboard: (\S+)/.exec(printed)![1]);
  await count(page.getByRole('rowheader')).toBe(3);
});

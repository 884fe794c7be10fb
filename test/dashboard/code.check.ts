// The Routes and Code views must show the very symbol and line that was asked for, or say that there is none.
import { describe, expect, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { count, link, texts, visit } from './browser.ts';

const times = (length, each) => Array.from({ length }, (_, i) => each(i));
const filler = (length) => '// filler\n'.repeat(length);
const numbered = (name, length) => times(length, (i) => `app.get('/${name}/r${i}', () => 1);\n`).join('');

const store = scratch();
await digestFiles(
  {
    'README.md': '# Kiosk\n\nKiosk sells tickets at the gate.\n',
    CODEOWNERS: 'src/ @kiosk/gate\n',
    'package.json': '{"name":"kiosk","dependencies":{"express":"4"}}',
    'src/server.ts': `import express from 'express';\nimport { getCookie } from './cookie';\nconst app = express();\n${filler(495)}app.get('/late/:id', (request) => getCookie(request));\napp.all('/every', () => 1);\n${numbered('api/cart', 9)}${numbered('api/carts', 9)}${filler(900)}export const last = 'the end';\n`,
    'src/cookie.ts': `/**\n * Reads a **signed** cookie, as {@link Context} does with \`raw\`. <p>Takes a <code>List<T></code>.\n * @param request what came in\n */\nexport function getCookie(request) {\n  return request;\n}\nexport function setCookieJar() {}\nexport class Context {\n  size = 0;\n  grow(size) {\n    return this.size + size;\n  }\n}\n`,
    'src/(shop)/page.ts': 'export function Basket() {}\n',
    'gate/gate.go':
      'package gate\n\n// Open reads an [fs.FS] at 2*3*4 of handlers[0](event):\n//  1. first\n//  2. second\nfunc Open() {}\n',
    'v1.2/till.py':
      'def ring(total, *args, **kwargs):\n    """Rings up a :class:`~kiosk.Sale`.\n\n    Args:\n        total: What is owed, in the smallest unit of the currency that the till takes.\n        tip (int): More.\n\n    >>> ring(2)\n    4\n\n    .. versionadded:: 2.0\n    """\n',
    'Fare.java':
      '/** Is {@code new int[] {1}}, as {@link Fare#of(int, int) the factory} says to a&#64;b. {@inheritDoc}\n * @return <b>one</b> */\nclass Fare {}\n',
    'Seat.cs': '/// <summary>Holds a <see cref="Row"/> of <c>List&lt;int&gt;</c>.</summary>\nclass Seat {}\n',
    'src/stamp.ts':
      '/**\n * Stamps.\n * @returns {Promise<Date>} when\n * @example\n * stamp(a_b_, *c*)\n */\nexport function stamp() {}\n',
    'src/long.ts': `import { getCookie } from './cookie';\nexport function long() {\n${filler(478)}  return getCookie(1);\n}\n`,
    'src/classes.ts': times(34, (i) => `export class C${i} {\n  constructor() {}\n}\n`).join(''),
    ...Object.fromEntries(
      times(12, (i) => [
        `test/t${i}.test.ts`,
        `import { getCookie } from '../src/cookie';\ntest('reads', () => getCookie(${i}));\n`,
      ]),
    ),
  },
  { store, plane: 'kiosk', checker: false },
);
await digestFiles(
  {
    'page.ts': `export const load = (id) => fetch(\`https://api.kiosk-tickets.com/late/\${id}\`);\nexport const pay = () => fetch('https://api.stripe.com/v1/charges');\nexport class Context {}\n`,
  },
  { store, plane: 'web', checker: false },
);
await edgeplane(['attach', 'web', '--plane', 'kiosk', '--store', store]);
const { url } = await startWorker(store);

const marked = (page) => page.locator('.source [aria-current]');
const title = (page) => texts(page.locator('.symbol h2'));
const code = (query) => visit(`${url}/#/code?${new URLSearchParams({ plane: 'kiosk', ...query })}`);

async function search(page, text) {
  await page.getByLabel('Search by name').fill(text);
  await page.keyboard.press('Enter');
}

async function expectMarked(page, line, text) {
  await texts(marked(page)).toEqual([text]);
  expect(await marked(page).getAttribute('data-line')).toBe(String(line));
  const [inner, outer] = [await marked(page).boundingBox(), await page.locator('.source').boundingBox()];
  expect(inner.y > outer.y && inner.y < outer.y + outer.height, 'it is scrolled to').toBe(true);
}

describe('source', () => {
  test("an inline handler's line is marked, and the file scrolls to its end", async () => {
    const page = await visit(`${url}/#/routes?q=late`);
    await link(page.locator('.routes'), /^kiosk server/).click();
    await expectMarked(page, 499, "app.get('/late/:id', (request) => getCookie(request));");
    const toEnd = () =>
      page.locator('.source').evaluate((box) => {
        box.scrollTop = box.scrollHeight;
        return box.textContent;
      });
    await expect.poll(toEnd).toContain('the end');
    await count(page.locator('.source > span')).toBe(1419);
  });

  test("a caller opens at its call, and so does a use's line", async () => {
    const page = await code({ q: 'getCookie' });
    await link(page.locator('.columns'), /^long src\/long.ts:481/).click();
    await title(page).toEqual(['long Function']);
    await expectMarked(page, 481, 'return getCookie(1);');
    await page.goBack();
    await link(page.getByRole('figure', { name: 'Uses' }), /^481/).click();
    await title(page).toEqual(['kiosk / src / long.ts']);
    await expectMarked(page, 481, 'return getCookie(1);');
  });

  test('Back returns to where a file was scrolled, and a link to a line shows that line again', async () => {
    const page = await code({ file: 'src/server.ts', line: '2' });
    const top = () => page.locator('.source').evaluate((box) => box.scrollTop);
    await page.locator('.source').evaluate((box) => box.scrollTo(0, 3_000));
    await link(page.locator('.trail'), 'src').click();
    await title(page).toEqual(['kiosk / src']);
    await page.goBack();
    await expect.poll(top).toBe(3_000);
    await link(page.locator('.trail'), 'kiosk').click();
    await title(page).toEqual(['kiosk']);
    await page.goto(`${url}/#/code?plane=kiosk&file=src/server.ts&line=2`);
    await expectMarked(page, 2, "import { getCookie } from './cookie';");
    await page.goto(`${url}/#/code?plane=kiosk&file=src/long.ts&line=999`);
    await page.getByText('There is no line 999: the file ends at 482.').waitFor();
  });

  test('it is coloured, and a name is a link only where it is known to be that symbol', async () => {
    const page = await code({ file: 'src/cookie.ts' });
    await texts(page.locator('[data-line="5"] [data-token=keyword]')).toEqual(['export', 'function']);
    await texts(page.locator('.source a')).toEqual(['getCookie', 'setCookieJar', 'Context', 'size', 'grow']);
    await page.goto(`${url}/#/code?plane=kiosk&file=src/long.ts&line=481`);
    await link(marked(page), 'getCookie').click();
    await title(page).toEqual(['getCookie Function']);
    await page.goto(`${url}/#/code?plane=kiosk&file=src/gone.ts`);
    await page.getByText('kiosk has no file src/gone.ts').waitFor();
  });
});

describe('names', () => {
  test.each([
    [{ q: 'getCokie' }, 'getCookie'],
    [{ q: 'getCokie', plane: '*' }, 'getCookie'],
    [{ q: 'CookieJ' }, 'setCookieJar'],
    [{ q: 'Context.zzqqxx' }, undefined],
    [{ symbol: 'src/cookie.setCookie' }, 'setCookieJar'],
    [{ symbol: 'cookie.getCookie' }, 'getCookie'],
  ])('%j is no such symbol, and %s is near', async (query, near) => {
    const page = await code(query);
    await page.getByText('No such symbol').waitFor();
    await texts(page.getByRole('region', { name: 'Near names' }).locator('code')).toEqual(near ? [near] : []);
    await title(page).toEqual([]);
  });

  test.each([
    ['gate/gate.go', 'gate.go Module'],
    ['Basket', 'Basket Function'],
  ])('%s is titled %s', async (q, expected) => {
    await title(await code({ q })).toEqual([expected]);
  });

  test('a name that many have gives their count, and all of them', async () => {
    const page = await code({ q: 'constructor' });
    await count(page.getByRole('region', { name: '34 symbols are called constructor' }).getByRole('link')).toBe(34);
    await title(page).toEqual([]);
  });

  test('one search covers all planes, and its link names the plane and the symbol', async () => {
    const page = await visit(`${url}/#/code`);
    await search(page, 'Context');
    await texts(page.getByRole('region', { name: '2 symbols are called Context' }).getByRole('link')).toEqual([
      'Context kiosk · src/cookie.ts:9 Class',
      'Context web · page.ts:3 Class',
    ]);
    await search(page, 'pay');
    await title(page).toEqual([expect.stringMatching(/^pay /)]);
    expect(page.url()).toContain('plane=web&symbol=page.pay');
    await search(page, 'long');
    await link(page.getByRole('region', { name: /are called long/ }), /Function$/).click();
    await title(await visit(page.url())).toEqual(['long Function']);
  });

  test('the plane that Routes chose is written in its link', async () => {
    const page = await visit(`${url}/#/routes`);
    await expect.poll(() => page.url()).toContain('plane=kiosk');
  });
});

describe("a symbol's page", () => {
  test('the radius puts production first, tells tests apart, has a legend, and lists the rest', async () => {
    const page = await code({ q: 'getCookie' });
    const boxes = page.locator('.node text:not(.detail)');
    await count(boxes).toBe(6);
    const titles = await boxes.allTextContents();
    expect([titles.slice(0, 3).sort(), new Set(titles).size]).toEqual([['getCookie', 'long', 'server'], 6]);
    await texts(page.getByRole('list', { name: 'Legend' }).getByRole('listitem')).toContain('A test');
    await page.getByText('that the picture leaves out').click();
    await count(link(page.locator('details'), /\.test\.ts:2/)).toBe(9);
  });

  test('it has its owners, its history, and its doc comment as prose', async () => {
    const page = await code({ q: 'getCookie' });
    await texts(page.locator('.owners')).toEqual(['Owned by @kiosk/gate']);
    await count(page.getByRole('figure', { name: 'History' }).getByRole('link')).toBe(1);
    await texts(page.locator('.doc')).toEqual([
      'Reads a signed cookie, as Context does with raw. Takes a List<T>. param request what came in',
    ]);
  });
});

test.each([
  ['gate.Open', 'Open reads an fs.FS at 2*3*4 of handlers[0](event):\nfirst\nsecond'],
  [
    'ring',
    'Rings up a kiosk.Sale.\nArgs:\ntotal: What is owed, in the smallest unit of the currency that the till takes.\ntip (int): More.\n>>> ring(2)\n4\nversionadded 2.0',
  ],
  ['Fare.java:3', 'Is new int[] {1}, as the factory says to a@b.\nreturn one'],
  ['Seat.cs:2', 'Holds a Row of List<int>.'],
  ['stamp.stamp', 'Stamps.\nreturns Promise<Date> when\nexample\nstamp(a_b_, *c*)'],
])('the doc comment of %s keeps its lines and its code, without markup', async (q, expected) => {
  const shown = await (await code({ q })).locator('.doc').innerText();
  expect(shown.trim().replace(/\s*\n\s*/g, '\n')).toBe(expected);
});

test("an overview's part opens as what it is, whatever its name looks like", async () => {
  const page = await code({});
  await link(page.locator('.parts th'), 'v1.2').click();
  await texts(page.getByRole('region', { name: 'Files' }).getByRole('link')).toEqual(['till.py']);
  await page.goto(`${url}/#/code?plane=kiosk&folder=src`);
  await link(page.locator('.parts th'), 'src/cookie.ts').click();
  await texts(page.locator('.source')).toEqual([expect.stringContaining('function getCookie')]);
});

test('a plane opens on its overview, which leads to its files', async () => {
  const page = await visit(`${url}/#/planes`);
  await page.locator('.share').first().waitFor();
  await link(page, /^kiosk$/).click();
  await texts(page.locator('.summary > p')).toEqual(['Kiosk sells tickets at the gate.']);
  await link(page.getByRole('region', { name: 'Files' }), 'src/').click();
  await link(page.getByRole('region', { name: 'Files' }), 'long.ts').click();
  await title(page).toEqual(['kiosk / src / long.ts']);
});

describe('Routes', () => {
  const rows = (page) => page.locator('.routes tbody th');

  test('requests to a public host that fit dead routes get a hint of the setting', async () => {
    const page = await visit(`${url}/#/routes`);
    await texts(page.getByRole('region', { name: 'Hosts that may be yours' })).toEqual([
      expect.stringMatching(/^1 request to .* in web: \[wire\] hosts = \["api.kiosk-tickets.com"\]$/),
    ]);
  });

  test.each([
    ['GET /late/{id}', 'GET /late/{}'],
    ['get /late/:id', 'GET /late/{}'],
    ['ANY', 'ANY /every'],
  ])('the filter takes %s', async (q, row) => {
    await texts(rows(await visit(`${url}/#/routes?${new URLSearchParams({ q })}`))).toEqual([row]);
  });

  test('a box leads to as many routes as it counts, and one that would change nothing is no link', async () => {
    const page = await visit(`${url}/#/routes`);
    await link(page.locator('.picture'), '/api/cart/…, 9 routes').click();
    await count(rows(page)).toBe(9);
    await count(page.locator('.node a:not([href])')).toBe(1);
  });
});

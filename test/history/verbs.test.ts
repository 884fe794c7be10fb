import { beforeAll, describe, expect, test } from 'vitest';
import { history } from '../../src/verbs/history.ts';
import { recall } from '../../src/verbs/recall.ts';
import { digestDir } from '../support/digest.ts';
import { repository } from '../support/repository.ts';
import { askerOf } from './support.ts';

const fn = (name, body) => `export function ${name}(amount: number) {\n  return ${body};\n}\n`;
const cart = (body) => `export class Cart {\n  size() {\n    return ${body};\n  }\n}\n`;
const ENCODED = {
  'crlf.txt': Buffer.from('one\r\ntwo\r\nno end'),
  'bom.txt': Buffer.from('\uFEFFmarked\n'),
  'latin1.txt': Buffer.from('caf\xe9\n', 'latin1'),
  'utf16.txt': Buffer.from('\uFEFFwide text\r\n', 'utf16le'),
  'é and space.txt': Buffer.from('😀\n'),
};

const at = {};
let repo;
let json;
let text;

beforeAll(async () => {
  repo = repository();
  const money = [
    fn('round', 'Math.round(amount)'),
    fn('tax', 'amount * 0.2'),
    fn('legacy', '-1'),
    fn('fmt', '`${amount}`'),
  ];
  const files = {
    'package.json': '{"name":"shop"}',
    'logo.png': Buffer.from([137, 0, 1]),
    'docs/old.md': 'gone soon\n',
  };
  at.first = repo.commit({ ...files, ...ENCODED, 'src/money.ts': money.join(''), 'src/cart.ts': cart(0) }, 'Start');
  repo.git('tag', '-a', 'v1', '-m', 'v1');
  money[0] = fn('round', 'Math.floor(amount + 0.5)');
  at.round = repo.commit({ 'src/money.ts': money.join(''), 'docs/old.md': null }, 'Change round');
  const recoded = Object.fromEntries(Object.keys(ENCODED).map((path) => [path, `now ${path}\n`]));
  at.shift = repo.commit({ ...recoded, 'src/money.ts': `// Money.\n\n${money.join('')}` }, 'Shift lines');
  at.move = repo.commit({ 'src/money.ts': money[0] + money[2] + money[3], 'src/tax.ts': money[1] }, 'Move tax');
  at.delete = repo.commit({ 'src/money.ts': money[0] + money[3] }, 'Delete legacy');
  at.rename = repo.commit({ 'src/money.ts': money[0] + fn('format', '`${amount}`') }, 'Rename fmt');
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit({ 'src/cart.ts': cart(1) }, 'Count the cart');
  repo.git('checkout', '-q', 'main');
  at.file = repo.commit(
    { 'src/money.ts': null, 'lib/cash.ts': money[0] + fn('format', '`${amount}`') },
    'Rename the file',
  );
  repo.git('rebase', '-q', 'main', 'topic');
  at.cart = repo.git('rev-parse', 'HEAD');
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge topic', 'topic');
  repo.git('update-index', '--add', '--cacheinfo', `160000,${at.first},vendor`);
  repo.git('commit', '-q', '-m', 'Add a submodule');
  ({ json, text } = askerOf(await digestDir(repo.dir)));
});

const log = async (name) => (await json(history, { name })).commits.map(({ commit, change }) => [commit, change]);

describe('history', () => {
  test('with no name: HEAD, branches, tags, rebases and the newest commits, page by page', async () => {
    const page = await json(history, { limit: 4 });
    expect(page).toMatchObject({
      head: { subject: 'Add a submodule' },
      defaultBranch: 'main',
      branches: [{ name: 'main' }, { name: 'topic', commit: at.cart, behind: 2, ahead: 0 }],
      tags: [{ name: 'v1', commit: at.first }],
      rebases: [{ branch: 'topic', after: at.cart, onto: at.file }],
    });
    const next = await json(history, { limit: 6, cursor: page.cursor });
    expect([...page.commits, ...next.commits].map(({ commit }) => commit).join('\n')).toBe(
      repo.git('rev-list', '--date-order', 'HEAD'),
    );
    expect(next.cursor).toBeNull();
    expect(await text(history, { limit: 4 })).toContain(
      `4 of 10 shown; continue: history --plane app --limit 4 --cursor ${page.cursor}`,
    );
  });

  test('a file is followed through its rename, as git follows it', async () => {
    expect((await log('lib/cash.ts')).map(([commit]) => commit).join('\n')).toBe(
      repo.git('log', '--follow', '--format=%H', 'lib/cash.ts'),
    );
    expect(await log('docs/old.md')).toEqual([
      [at.round, 'deleted'],
      [at.first, 'added'],
    ]);
    expect((await log('docs/')).map(([commit]) => commit)).toEqual([at.round, at.first]);
  });

  test('a symbol lists only the commits that changed its declaration', async () => {
    expect(await log('round')).toEqual([
      [at.file, 'moved'],
      [at.round, 'changed'],
      [at.first, 'added'],
    ]);
    expect(await log('shop/src/tax.tax')).toEqual([
      [at.move, 'moved'],
      [at.first, 'added'],
    ]);
    expect(await log('Cart.size')).toEqual([
      [at.cart, 'changed'],
      [at.first, 'added'],
    ]);
    expect(await log('legacy')).toEqual([
      [at.delete, 'removed'],
      [at.first, 'added'],
    ]);
    expect(await json(history, { name: 'ronud' })).toMatchObject({
      status: 'not-found',
      near: [{ key: 'shop/lib/cash.round' }],
    });
  });
});

describe('recall', () => {
  test.each(Object.keys(ENCODED))('%s comes back byte for byte', async (name) => {
    const answer = await json(recall, { name, at: 'v1' });
    expect(answer.base64 ? Buffer.from(answer.base64, 'base64') : Buffer.from(answer.text)).toEqual(ENCODED[name]);
  });

  test('a range, a cut file, a folder, and a file under its earlier name', async () => {
    expect(await text(recall, { name: 'src/money.ts:2-3', at: 'v1' })).toMatch(
      /\n2\t {2}return Math.round\(amount\);\n3\t}$/,
    );
    expect(await text(recall, { name: 'src/money.ts', at: 'v1', lines: 5 })).toContain(
      `5 of 12 shown; continue: recall src/money.ts:6-12 --plane app --at ${at.first.slice(0, 12)}`,
    );
    expect((await json(recall, { name: 'src', at: 'v1' })).entries.map(({ name }) => name)).toEqual([
      'cart.ts',
      'money.ts',
    ]);
    expect(await json(recall, { name: 'lib/cash.ts', at: '2024-01-02' })).toMatchObject({
      at: { commit: at.round },
      path: 'src/money.ts',
    });
  });

  test('a symbol is found by its declaration in that version, wherever it was', async () => {
    const round = await json(recall, { name: 'shop/lib/cash.round', at: at.shift });
    expect(round).toMatchObject({
      path: 'src/money.ts',
      line: 3,
      endLine: 5,
      text: fn('round', 'Math.floor(amount + 0.5)'),
    });
    for (const name of ['tax', 'shop/src/tax.tax']) {
      expect(await json(recall, { name, at: 'v1' })).toMatchObject({
        path: 'src/money.ts',
        text: fn('tax', 'amount * 0.2'),
      });
    }
    for (const name of ['legacy', 'shop/src/money.legacy', 'src/money.ts#legacy']) {
      expect((await json(recall, { name, at: 'v1' })).text).toBe(fn('legacy', '-1'));
    }
    expect((await json(recall, { name: 'shop/src/cart.legacy', at: 'v1' })).status).toBe('not-found');
  });

  test('a symbol that the commit did not declare is absent, with what the file did declare', async () => {
    const renamed = await json(recall, { name: 'format', at: 'v1' });
    expect(renamed).toMatchObject({ status: 'not-found', reason: 'absent' });
    expect(renamed.declared.map(({ local }) => local)).toEqual(['round', 'tax', 'legacy', 'fmt']);
    expect(await text(recall, { name: 'legacy' })).toContain(
      `see it: recall 'src/money.ts#legacy' --plane app --at ${at.move.slice(0, 12)}`,
    );
  });

  test('a pattern searches that tree, and names the symbol of each hit', async () => {
    const { hits } = await json(recall, { pattern: 'Math\\.r\\w+', regex: true, at: 'v1' });
    expect(hits).toEqual([{ path: 'src/money.ts', line: 2, text: '  return Math.round(amount);', symbol: 'round' }]);
    expect((await json(recall, { pattern: 'Math.round' })).status).toBe('not-found');
    const found = [];
    for (let cursor; cursor !== null; ) {
      const page = await json(recall, { pattern: 'return', path: 'src', at: 'v1', lines: 2, cursor });
      found.push(...page.hits.map(({ path, line, text }) => `v1:${path}:${line}:${text}`));
      cursor = page.cursor;
    }
    expect(found.join('\n')).toBe(repo.git('grep', '-n', 'return', 'v1', '--', 'src'));
  });

  test('vs gives a diff of a file or symbol', async () => {
    const hunks = (diff) => diff.slice(diff.indexOf('@@')).trimEnd();
    const file = await json(recall, { name: 'src/money.ts', at: at.round, vs: 'v1' });
    expect(hunks(file.diff)).toBe(hunks(repo.git('diff', 'v1', at.round, '--', 'src/money.ts')));
    expect(await json(recall, { name: 'round', vs: 'v1' })).toMatchObject({
      change: 'changed',
      from: 'src/money.ts',
      added: 1,
      removed: 1,
    });
    expect(await json(recall, { name: 'round', at: at.shift, vs: at.round })).toMatchObject({
      change: 'unchanged',
      diff: '',
    });
    expect(await json(recall, { name: 'legacy', vs: 'v1' })).toMatchObject({ change: 'removed', removed: 3 });
    expect(await json(recall, { name: 'tax', vs: 'v1' })).toMatchObject({ change: 'moved' });
  });

  test('vs with no name lists the symbols added, removed, changed and moved', async () => {
    const answer = await json(recall, { vs: 'v1' });
    expect(['added', 'removed', 'changed', 'moved'].map((kind) => answer[kind].map(({ name }) => name))).toEqual([
      ['shop/lib/cash.format'],
      ['src/money.ts#legacy', 'src/money.ts#fmt'],
      ['shop/lib/cash.round', 'shop/src/cart.Cart.size'],
      ['shop/src/tax.tax'],
    ]);
    expect(answer.files).toContainEqual({ path: 'lib/cash.ts', change: 'renamed', from: 'src/money.ts' });
    expect((await json(recall, { at: at.shift, vs: at.round })).totals).toMatchObject({
      added: 0,
      removed: 0,
      changed: 0,
      moved: 0,
    });
  });

  test.each([
    [{ at: 'HEAD~99' }, 'before-history', 'before history begins'],
    [{ at: '2001-01-01' }, 'before-history', 'before history begins'],
    [{ vs: 'no-such-branch' }, 'unknown-revision', 'No branch, tag or commit'],
    [{ name: 'logo.png' }, 'binary', 'binary file'],
    [{ name: 'vendor/a.ts' }, 'submodule', 'submodule'],
    [{ name: 'docs/old.md' }, 'absent', 'did not exist'],
    [{ name: 'src/cart.ts:99' }, 'beyond-file', 'had 5 lines'],
  ])('%j has its own words', async (input, reason, words) => {
    expect(await json(recall, input)).toMatchObject({
      status: 'not-found',
      reason,
      message: expect.stringContaining(words),
    });
  });

  test.each([
    { name: '../x' },
    { name: 'a.ts:9-2' },
    { pattern: 'a', vs: 'v1' },
    { pattern: '(', regex: true },
    { cursor: 'x' },
  ])('%j is a usage error', (input) => expect(json(recall, input)).rejects.toMatchObject({ kind: 'usage' }));
});

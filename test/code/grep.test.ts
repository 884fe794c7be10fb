import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { repository } from '../support/repository.ts';
import { asking, storeOf } from './asking.ts';

const WORDS = [
  'alpha',
  'Alpha',
  'BETA',
  'ab',
  'a',
  'x.y',
  'f(x)',
  '"OR"',
  'NEAR*',
  'été',
  'ÉTÉ',
  '世界',
  '😀',
  '\t',
  '%_',
  '42',
];
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 2, numRuns });
const lines = (count) =>
  sample(fc.array(fc.constantFrom(...WORDS), { maxLength: 9 }), count).map(
    (words, i) => words.join(' ') + (i % 97 ? '' : ` rare${i}`),
  );

const FILES = {
  '.hidden/config': 'alpha\n\n\nab',
  'a b/é.txt': lines(40).join('\n'),
  'a/bom.txt': '\uFEFFalpha\nalpha\n',
  'a/crlf.txt': `${lines(60).join('\r\n')}\r\n`,
  'a/empty': '',
  'a/lone-cr.txt': 'alpha\rBETA\n\n',
  'big.log': `${lines(1_500)
    .map((line) => line.padEnd(line.length % 3 ? 0 : 200, '-'))
    .join('\n')}\n`,
  'z/min.js': `${'q'.repeat(40_000)}needle${'q'.repeat(500)}\nafter\n`,
};

let app;
let repo;
beforeAll(async () => {
  repo = repository(FILES);
  app = asking(await storeOf({ nodes: [], edges: [] }, FILES));
});

function gitGrep({ pattern, regex, ignore_case, path }) {
  const args = [
    'grep',
    '-nz',
    regex ? '-E' : '-F',
    ...(ignore_case ? ['-i'] : []),
    '-e',
    pattern,
    'HEAD',
    '--',
    path ?? '.',
  ];
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', GIT_CONFIG_GLOBAL: '/dev/null' };
  const { stdout, status } = spawnSync('git', args, { cwd: repo.dir, env, encoding: 'utf8' });
  expect(status).toBeLessThan(2);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => line.slice('HEAD:'.length).split('\0'));
}

const literals = sample(
  fc.record({
    pattern: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }).map((words) => words.join(' ')),
    ignore_case: fc.boolean(),
    path: fc.constantFrom(undefined, undefined, 'a', '*.txt', 'big.log'),
  }),
  25,
);
const regexes = [
  '^alpha',
  '42$',
  '^ab?$',
  'rare(97|1[0-9]+)',
  '(alpha|beta) +f\\(x\\)',
  'é.é 世',
  'rare9?7*|needle',
  '(ab ){2,}',
  'x\\.y.*"OR"',
  '[[:digit:]]{4}',
];
const cases = [
  ...literals,
  ...['rare1455', 'a', 'é', 'absent', 'after'].map((pattern) => ({ pattern })),
  ...regexes.flatMap((pattern) => [false, true].map((ignore_case) => ({ pattern, regex: true, ignore_case }))),
];

test('agrees with git grep, line for line', async () => {
  let compared = 0;
  for (const input of cases) {
    const pages = await app.pages('grep', { ...input, max_results: 200 });
    const wanted = gitGrep(input);
    const shown = (path, line, text) =>
      `${path}:${line}:${text.length > 1_000 ? 'long' : text.replace(/^\uFEFF|\r$/g, '')}`;
    const found = pages.flatMap(({ hits }) => hits.map(({ path, line, text }) => shown(path, line, text)));
    expect(found, JSON.stringify(input)).toEqual(wanted.map((hit) => shown(...hit)));
    expect(pages[0].total).toBe(wanted.length);
    compared += wanted.length;
  }
  expect(cases).toHaveLength(50);
  expect(compared).toBeGreaterThan(4_000);
});

test('context lines are those of the file, across chunks', async () => {
  const all = FILES['big.log'].split('\n').slice(0, -1);
  const hits = (await app.pages('grep', { pattern: 'ab a', path: 'big.log', context: 20 })).flatMap(
    (page) => page.hits,
  );
  expect(hits.length).toBeGreaterThan(30);
  for (const { line, before, after } of hits) {
    expect([before, after]).toEqual([all.slice(Math.max(0, line - 21), line - 1), all.slice(line, line + 20)]);
  }
});

test('a text answer that the budget cut continues with the next hit', async () => {
  const answers = [await app.text('grep', { pattern: 'rare', budget: 1_000 })];
  answers.push(await app.follow(answers[0]));
  const places = answers.flatMap((answer) => answer.match(/^[^:\n]+:\d+(?=:)/gm));
  expect(places).toEqual(gitGrep({ pattern: 'rare' }).map(([path, line]) => `${path}:${line}`));
});

test('a long line is shown around its match', async () => {
  expect(await app.text('grep', { pattern: 'ne+dle', regex: true })).toMatch(/z\/min.js:1: …q{100}needleq{194}…/);
});

test('a costly regex runs out, says so, and goes on from its cursor', async () => {
  const text = `${'a'.repeat(4_000)}!\n`.repeat(80);
  const costly = asking(await storeOf({ nodes: [], edges: [] }, { 'a.txt': `${text}a#\n` }));
  const pages = await costly.pages('grep', { pattern: '[#%]|[b-z]{900}', regex: true });
  expect(pages[0]).toMatchObject({
    status: 'ok',
    hits: [],
    atLeast: true,
    notes: [expect.stringContaining('ran out')],
  });
  expect(pages.flatMap(({ hits }) => hits.map(({ line }) => line))).toEqual([81]);
  await expect(costly.json('grep', { pattern: '(a{900}){900}', regex: true })).rejects.toThrow(/pattern is/);
  expect((await app.json('grep', { pattern: '(q+)+x$', regex: true })).status).toBe('not-found');
});

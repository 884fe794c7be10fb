import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/answer/markdown.ts';
import { Matcher } from '../../src/query/wire/match.ts';
import { serviceMap } from '../../src/verbs/services/map.ts';
import { diagramOf, namerFor } from '../../src/verbs/services/text.ts';
import { edgeplane } from '../support/cli.ts';
import { askText, digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { wireOf } from '../wire/support.ts';

test('services lists what runs where, links over attached planes, and what is in no link', async () => {
  const store = scratch();
  const billing = "from flask import Flask\napp = Flask(__name__)\n@app.get('/bills')\ndef bills(): ...";
  const web = {
    'compose.yaml': 'services: {web: {build: web, image: acme/web}, cron: {build: cron}}',
    'web/Dockerfile': 'FROM node\nCOPY . .',
    'web/a.js': `export const a = () => fetch('http://billing/bills');
export const b = () => fetch('http://billing/bills');
export const c = () => fetch('http://billing/gone');
export const d = () => fetch('https://api.stripe.com/v1/bills');`,
    'web/a.test.js': "test('a', () => fetch('http://billing/bills'));",
    'cron/Dockerfile': 'FROM alpine\nCOPY . .',
  };
  await digestFiles({ 'app.py': billing }, { store, plane: 'billing' });
  await digestFiles(web, { store, plane: 'shop' });
  const ask = (input) => askText({ store, plane: 'shop' }, 'services', input);
  expect(await ask({})).toContain('2 services and 0 links');
  const text = await ask({ across: 'all' });
  expect(text).toContain(
    '  web  web/  image acme/web  runs in default  requests not linked: 1 unmatched, 1 to third parties\n',
  );
  expect(text).toContain('  billing  ./  serves 1\n');
  expect(text).toContain('  web -> billing  http  2 requests  web/a.js:1\n');
  expect(await ask({ name: 'Cron/' })).toContain('1 service and 0 links');
  expect(await ask({ name: 'nope' })).toContain('not found: no service is named nope; there are cron, web');

  const run = async (...args) => (await edgeplane([...args, '--store', store, '--plane', 'shop'])).stdout;
  await run('attach', 'billing');
  const { rows, links } = JSON.parse(await run('services', '--json'));
  expect(rows.map(({ name, runs }) => [name, runs.length])).toEqual([
    ['billing', 0],
    ['cron', 1],
    ['web', 1],
  ]);
  expect(links).toEqual([
    {
      fromPlane: 'shop',
      from: 'web',
      toPlane: 'billing',
      to: 'billing',
      protocol: 'http',
      count: 2,
      file: 'web/a.js',
      line: 1,
    },
  ]);
  expect(await run('services', '--markdown')).toContain(
    '```mermaid\nflowchart LR\n  s0["web"] -->|"http 2"| s1["billing"]\n  s2["cron"]\n```',
  );
});

test("a chart keeps users' text as text, and 200 services fit the budget", () => {
  const names = ['a"] --> x\n```<b>#', ...Array.from({ length: 199 }, (_, i) => `service-${i}`)];
  const services = names.map((name, i) => ({
    name,
    folder: `f${i}`,
    sources: [],
    images: [],
    hosts: [`h${i}`],
    file: '',
  }));
  const site = (i, side, to) => ({
    side,
    method: 'GET',
    path: `/p${to}`,
    file: `f${i}/a.js`,
    line: 1,
    test: false,
    id: i,
    symbol: `s${i}`,
  });
  const sites = names.flatMap((_, i) => [
    site(i, 'serves', i),
    ...[1, 2, 3].map((step) => site(i, 'requests', (i + step) % 200)),
  ]);
  const { rows, links } = serviceMap(new Matcher([{ plane: 'p', services, sites, prefixes: [], hosts: [] }]));
  const diagram = diagramOf(rows, links, namerFor('p'));
  const markdown = renderMarkdown({
    verb: 'services',
    plane: 'p',
    ref: 'main',
    commit: 'c',
    sections: [],
    notes: [],
    diagram,
    budget: 8_000,
  });
  expect(markdown).toContain('s0["a#34;#93; --#62; x#92;n#96;#96;#96;#60;b#62;#35;"]');
  expect(markdown.length).toBeLessThan(8_000);
  expect(markdown).toMatch(/```\n\nThe chart shows \d+ of its 600 lines\.$/);
});

test('a client beside its server, or in shared code, counts for the services that call it', async () => {
  const docker = 'FROM node\nCOPY . .\nCMD node a.js';
  const wire = await wireOf({
    'bills/Dockerfile': docker,
    'bills/a.js': "import express from 'express';\nexpress().get('/bills', () => {});",
    'bills/client.js': "const get = () => fetch('http://bills/bills');\nexport const list = () => get();",
    'lib/client.js': "export const shared = () => fetch('http://bills/bills');",
    'web/Dockerfile': docker,
    'web/a.js': "import { list } from '../bills/client.js';\nlist();\nlist();",
    'cron/Dockerfile': docker,
    'cron/a.js': "import { shared } from '../lib/client.js';\nshared();",
    'cron/a.test.js': "import { list } from '../bills/client.js';\nlist();",
  });
  const { links } = serviceMap(new Matcher([wire]));
  expect(links.map(({ from, to, count, file, line }) => `${from} ${to} ${count} ${file}:${line}`)).toEqual([
    'cron bills 1 cron/a.js:2',
    'web bills 1 web/a.js:2',
  ]);
});

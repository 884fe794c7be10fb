import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refreshIndex } from '../../builder/publish/index/refresh.ts';
import { prune } from '../../builder/publish/prune/index.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { renderJson } from '../../src/answer/render.ts';
import { renderText } from '../../src/answer/text.ts';
import { decodePostings } from '../../src/format/index/postings.ts';
import { query } from '../../src/format/sql.ts';
import { textSieve } from '../../src/query/across/sieves.ts';
import { summariesOf } from '../../src/query/across/summaries.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { deployedEverywhere } from '../../src/query/deployed/rows.ts';
import { narrowStore } from '../../src/store/narrow.ts';
import { readHead } from '../../src/store/read-index.ts';
import { verbs } from '../../src/verbs/index.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { attach, storeOf } from './support.ts';

const npm = (name, ...needs) =>
  JSON.stringify({ name, main: 'i.ts', dependencies: Object.fromEntries(needs.map((need) => [need, '1'])) });

const bare = scratch();
const api = repository(
  {
    Dockerfile: 'FROM node\n',
    'package.json': npm('api', '@s/tax', 'express'),
    'i.ts': `import express from 'express';\nimport { gross } from '@s/tax';\nfunction quote() { return gross(1); }\nexpress().get('/quotes', quote);\n`,
  },
  'api',
);
const built = api.git('rev-parse', 'HEAD');
api.commit({ 'notes.md': 'Die Straße heißt KELVIN_WAY.\n' });
await digestDir(api.dir, { store: bare, plane: 'api', checker: false });
await storeOf(
  {
    money: { 'package.json': npm('@s/money'), 'i.ts': 'export function roundCents(x) { return x; }\n' },
    tax: {
      'package.json': npm('@s/tax', '@s/money'),
      'i.ts': `import { roundCents } from '@s/money';\nexport function gross(x) { return roundCents(x); }\n`,
    },
    web: {
      'page.ts': `export function showQuote() { return fetch('http://api/quotes'); }\n`,
      'k8s.yaml': `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api}\nspec: {template: {spec: {containers: [{name: api, image: "r.example/api:${built.slice(0, 9)}"}]}}}\n`,
    },
  },
  { store: bare },
);

function copyOf(store) {
  const copy = scratch();
  cpSync(store, copy, { recursive: true });
  return copy;
}
const indexed = copyOf(bare);
const first = await refreshIndex(indexed);

/** Asks with no plane named. `opened` is the planes whose snapshots were read. */
async function askAll(location, name, input, { allowed, format = 'json', spent } = {}) {
  const [whole, opened] = [openStore(location), new Set()];
  const open = (entry) => whole.open(entry).finally(() => opened.add(entry.key.split('/')[1]));
  const store = narrowStore({ ...whole, open, spent: spent && (() => spent(opened)) }, allowed);
  const verb = verbs.find((each) => each.name === name);
  const answer = await ask(verb, input, { store }, format);
  const body = format === 'json' ? JSON.parse(renderJson(answer)) : renderText(answer);
  return { body, opened: [...opened].sort() };
}

const QUESTIONS = [
  ['grep', { pattern: 'undCen' }, ['money', 'tax']],
  ['grep', { pattern: 'STRAẞE HEIẞT \u212Aelvin_w', ignore_case: true }, ['api']],
  ['grep', { pattern: 'showQu.te|KELVIN', regex: true }, ['api', 'web']],
  ['grep', { pattern: 'nowhere at all' }, []],
  ['uses', { name: 'roundCents' }, ['money', 'tax']],
  ['context', { name: 'gross' }, ['api', 'tax']],
  ['context', { name: 'page.ts:1' }, ['web']],
  ['search', { query: 'cents' }, ['money', 'tax']],
  // The index has web's request, so web is opened only when there is depth left to walk on from it.
  ['impact', { name: 'roundCents' }, ['api', 'money', 'tax']],
  ['wire', { name: '/quotes' }, []],
  ['services', {}, []],
  ['deployed', {}, []],
  ['deployed', { target: built.slice(0, 10) }, ['api']],
  ['impact', { name: 'roundCents', depth: 4 }, ['api', 'money', 'tax', 'web']],
];

describe('with an index', () => {
  test.each(QUESTIONS)('%s %j reads only %j, and says what reading every plane does', async (verb, input, planes) => {
    const [fast, slow] = [await askAll(indexed, verb, input), await askAll(bare, verb, input)];
    expect(fast.opened).toEqual(planes);
    expect(slow.opened).toHaveLength(4);
    expect(fast.body).toEqual(slow.body);
    expect(fast.body.status).toBe(input.pattern === 'nowhere at all' ? 'not-found' : 'ok');
  });

  test("each row is that plane's own, and names it", async () => {
    const { body } = await askAll(indexed, 'uses', { name: 'roundCents', plane: 'web', across: 'all' });
    const alone = (await askAll(bare, 'uses', { name: 'roundCents', plane: 'tax' })).body;
    expect(alone.rows).toHaveLength(2);
    expect(body.rows).toEqual(alone.rows.map((row) => ({ plane: 'tax', ...row })));
    const text = (await askAll(indexed, 'context', { name: 'gross' }, { format: 'text' })).body;
    expect(text).toMatch(/^synced: each plane.*\nfound in 2 planes of 4\nin tax at .*\n {2}\S+gross.*\nin api at /s);
  });

  test('impact goes on through dependents, by packages and by requests, within its depth', async () => {
    const reached = async (depth) =>
      (await askAll(indexed, 'impact', { name: 'roundCents', depth })).body.across.planes.flatMap((each) =>
        [...each.dependents, ...each.requests].map(({ via, distance }) => [each.plane, via, distance]),
      );
    const [quote, gross, showQuote] = [
      ['api', 'tax', 2],
      ['tax', undefined, undefined],
      ['web', 'api', 3],
    ];
    expect([await reached(1), await reached(2), await reached(3)]).toEqual([
      [gross],
      [quote, gross],
      [quote, gross, showQuote],
    ]);
  });

  test('the feeds and the list of planes are the same, and join an image to its commit', async () => {
    const [fast, slow] = [indexed, bare].map((location) => ({ store: narrowStore(openStore(location)) }));
    const feed = await deployedEverywhere(fast);
    expect(feed.rows).toMatchObject([{ plane: 'web', commit: built, commitPlane: 'api', behind: 1 }]);
    expect(feed).toEqual(await deployedEverywhere(slow));
    expect(await summariesOf(fast.store, { refs: true })).toEqual(await summariesOf(slow.store, { refs: true }));
  });

  test('a token gets what a store of its own planes would give', async () => {
    const own = copyOf(bare);
    for (const plane of ['api', 'tax']) rmSync(join(own, 'catalogs', `${plane}.json`));
    for (const [verb, input] of QUESTIONS) {
      const scoped = await askAll(indexed, verb, input, { allowed: ['money', 'web'] });
      expect(scoped.body).toEqual((await askAll(own, verb, input)).body);
    }
  });
});

test.each(['head', 'postings', 'routes|releases|containers'])('damage to its %s costs only reads', async (part) => {
  const store = copyOf(indexed);
  for (const name of readdirSync(join(store, 'index')).filter((each) => each.match(part))) {
    const bytes = readFileSync(join(store, 'index', name));
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(join(store, 'index', name), bytes);
  }
  for (const [verb, input] of QUESTIONS.filter((_, i) => [0, 8, 11].includes(i)))
    expect((await askAll(store, verb, input)).body).toEqual((await askAll(indexed, verb, input)).body);
  expect(await refreshIndex(store)).toMatchObject({ planes: 4, read: 4 });
});

test('an answer that is cut by its budget or by its reads goes on at its cursor', async () => {
  const input = { pattern: 'return' };
  const { body: text } = await askAll(indexed, 'grep', { ...input, budget: 1000 }, { format: 'text' });
  expect(text.length).toBeLessThan(1000);
  expect(text).toContain("continue: grep return --plane '*' --cursor plane.money");
  const limited = { format: 'text', spent: ({ size }) => size };
  const cut = await askAll(bare, 'grep', { pattern: 'showQuote', budget: 1000 }, limited);
  expect(cut.body).toMatch(/none of the planes that were read.*--cursor plane\.money.*3 planes not read yet/s);
  const rest = await askAll(indexed, 'grep', { ...input, plane: '*', cursor: 'plane.money' });
  expect(rest.body.hits.map(({ plane }) => plane)).toEqual(['money', 'tax', 'web']);
});

test('a push is seen at once, a refresh reads it alone, and a prune leaves nothing of what it drops', async () => {
  const store = copyOf(indexed);
  expect([first.read, await refreshIndex(store)]).toEqual([4, { planes: 4, read: 0, skipped: [], written: 0 }]);
  api.commit({ 'notes.md': 'Now roundCents is mentioned.\n' });
  await digestDir(api.dir, { store, plane: 'api', checker: false, historyText: 0 });
  const stale = await askAll(store, 'grep', { pattern: 'roundCents' });
  expect(stale.body.planes.map(({ plane }) => plane)).toEqual(['api', 'money', 'tax']);
  expect((await refreshIndex(store)).read).toBe(1);
  expect((await askAll(store, 'grep', { pattern: 'roundCents' })).body).toEqual(stale.body);
  expect((await askAll(store, 'grep', { pattern: 'KELVIN_WAY' })).opened).toEqual([]);

  const holdsOldText = async () => {
    const { segments } = await readHead(objectsAt(store));
    const files = await Promise.all(segments.map((each) => openStore(store).open(each)));
    const rows = await Promise.all(files.map(({ sql }) => query(sql, 'SELECT data FROM postings')));
    return [...decodePostings(rows.flat())].some(([key]) => textSieve('KELVIN_WAY', false).all.includes(key));
  };
  expect(await holdsOldText()).toBe(true);
  const catalog = await openStore(store).catalog('api');
  const { dropped } = await prune({ store, catalog, keep: 1, drop: [catalog.snapshots[0].commit] });
  expect([dropped.length, await holdsOldText()]).toEqual([1, false]);
  expect(readdirSync(join(store, 'index'))).toHaveLength(7);
});

test('impact reads and lists only a few of the planes that merely have the same key', async () => {
  const store = await storeOf({ own: { 'app.py': 'def load():\n    return 1\n' } });
  const catalog = JSON.parse(readFileSync(join(store, 'catalogs/own.json'), 'utf8'));
  for (const plane of Array.from('abcdefgh')) {
    cpSync(join(store, 'snapshots/own'), join(store, 'snapshots', plane), { recursive: true });
    const copy = JSON.stringify({ ...catalog, plane }).replaceAll('snapshots/own/', `snapshots/${plane}/`);
    writeFileSync(join(store, `catalogs/${plane}.json`), copy);
  }
  await attach(store, 'own', 'h');
  const input = { name: 'load', plane: 'own', across: 'all' };
  const slow = await askAll(store, 'impact', input);
  await refreshIndex(store);
  const fast = await askAll(store, 'impact', input);
  expect(fast).toEqual({ body: slow.body, opened: [...'abcdeh', 'own'] });
  expect(fast.body.across.planes.flatMap(({ plane, holds }) => (holds.length ? plane : []))).toEqual([...'habcde']);
  expect(fast.body.notes.join()).toContain('More planes may hold their own');
});

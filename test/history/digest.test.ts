import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize } from 'node:v8';
import { inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { history } from '../../src/verbs/history.ts';
import { recall } from '../../src/verbs/recall.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { askerOf, historyIn } from './support.ts';

const version = (n) => `export function step() {\n  return ${n};\n}\n`.padEnd(99, '/').concat('\n');

function stepping(count) {
  const repo = repository();
  const shas = Array.from({ length: count }, (_, n) => repo.commit({ 'a.ts': version(n) }));
  return { ...repo, shas };
}

function cloneOf(repo, ...options) {
  const dir = join(scratch(), 'app');
  repo.git('clone', '-q', ...options, pathToFileURL(repo.dir).href, dir);
  return dir;
}

test('a digest from cached runs, with no base, has the bytes of a fresh one', async () => {
  const repo = stepping(4);
  const { store } = await digestDir(repo.dir);
  repo.commit({ 'a.ts': version(9), 'b.txt': 'new\n' });
  rmSync(join(store, 'cache', 'bases'), { recursive: true });
  const [cached, fresh] = [await digestDir(repo.dir, { store }), await digestDir(repo.dir)];
  expect(cached.snapshot.sha256).toBe(fresh.snapshot.sha256);
  expect(fresh.history.storedVersions).toBe(4);
});

test('the budget goes to tagged commits and the newest, and answers say what lies beyond it', async () => {
  const repo = stepping(7);
  repo.git('tag', 'v0', repo.shas[0]);
  const { json } = askerOf(await digestDir(repo.dir, { historyText: 300 }));
  const answers = await Promise.all(repo.shas.map((at) => json(recall, { name: 'step', at })));
  expect(answers.map(({ status }) => status === 'ok')).toEqual([true, false, false, false, true, true, true]);
  expect(answers[1]).toMatchObject({
    reason: 'beyond-stored-text',
    message: expect.stringContaining('--history-text'),
  });
  for (const [verb, input] of [
    [history, { name: 'step' }],
    [recall, { vs: 'HEAD~4' }],
    [recall, { at: 'HEAD~4', pattern: 'return' }],
  ]) {
    expect((await json(verb, input)).notes.join()).toContain('--history-text');
  }
  expect((await json(history, { name: 'a.ts' })).total).toBe(7);
});

test('a shallow clone says so, with the cure', async () => {
  const repo = stepping(4);
  const { json } = askerOf(await digestDir(cloneOf(repo, '--depth=2')));
  for (const at of ['HEAD~2', 'HEAD^^', '2024-01-01', repo.shas[0]]) {
    expect(await json(recall, { name: 'a.ts', at })).toMatchObject({
      reason: 'beyond-shallow',
      notes: [expect.stringContaining('--unshallow')],
    });
  }
  expect((await json(history, { name: 'step' })).commits.map(({ change }) => change)).toEqual(['changed', 'present']);
});

test('a partial clone keeps its commits, and names the versions that it lacks', async () => {
  const repo = stepping(2);
  repo.commit({ 'a.ts': null, 'b.ts': version(5) });
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const { json } = askerOf(await digestDir(cloneOf(repo, '--filter=blob:none')));
  expect((await json(history)).totals.commits).toBe(3);
  expect((await json(recall, { name: 'a.ts', at: 'HEAD~1' })).reason).toBe('missing');
});

test('a folder that is no repository has no history', async () => {
  const dir = join(scratch(), 'plain');
  writeFiles(dir, { 'a.txt': 'a\n' });
  expect(await askerOf(await digestDir(dir)).json(history)).toMatchObject({
    status: 'not-found',
    reason: 'no-history',
  });
});

test('secrets stay out of past versions and of the cache', async () => {
  const secret = (value) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: ${value}\n`;
  const kustomization = 'secretGenerator:\n  - name: db\n    files:\n      - token.txt\n';
  const repo = repository({
    '.env': 'A=hunter2-a\n',
    'notes.txt': 'B=hunter2-b\n',
    'db.yaml': secret('hunter2-c'),
    'a.txt': 'harmless-past\n',
  });
  repo.commit({
    'k/token.txt': 'hunter2-d\n',
    'k/kustomization.yaml': kustomization,
    'notes.txt': null,
    '.env': 'B=hunter2-b\n',
  });
  repo.commit({
    'k/token.txt': null,
    'k/kustomization.yaml': null,
    '.env': null,
    'db.yaml': null,
    'a.txt': null,
    'b.txt': 'b\n',
  });
  const report = await digestDir(repo.dir);
  const { json } = askerOf(report);
  for (const [name, at] of [
    ['.env', 'HEAD~2'],
    ['notes.txt', 'HEAD~2'],
    ['k/token.txt', 'HEAD~1'],
  ]) {
    expect((await json(recall, { name, at })).reason).toBe('withheld');
  }
  expect(await json(recall, { name: 'db.yaml', at: 'HEAD~1' })).toMatchObject({
    redacted: true,
    text: expect.stringContaining('name: db'),
  });

  const [rows] = await (await historyIn(report)).snapshot.sql.batch([{ sql: 'SELECT data FROM git_texts' }]);
  const entries = readdirSync(join(report.store, 'cache'), { recursive: true })
    .map((name) => join(report.store, 'cache', name))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file).subarray(20));
  const inflated = (entry) =>
    entry[0] === 0xff ? [entry, ...(deserialize(entry).runs ?? []).map(({ texts }) => inflateRawSync(texts))] : [];
  for (const stored of [rows.map(({ data }) => inflateRawSync(data)), [...entries, ...entries.flatMap(inflated)]]) {
    expect(stored.join()).toContain('harmless-past');
    expect(stored.join()).not.toContain('hunter2');
  }
});

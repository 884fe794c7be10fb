// The store is the demo's, as format 1 wrote it. Neither it nor its answers may be made again: a later version adds its own.
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { storeScope, storeSource } from '../../cli/common/source.ts';
import { verbs } from '../../src/verbs/index.ts';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch, writeFiles } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const answers = JSON.parse(fixture('answers.json').toString());

function frozenStore() {
  const store = scratch();
  writeFiles(store, unzipSync(fixture('store.zip')));
  return store;
}
const store = frozenStore();
const worker = await startWorker(store);
const local = storeSource(await storeScope(store));

test.each(answers)('$verb of $plane answers as it did, from both drivers', async ({ plane, verb, input, answer }) => {
  const { body } = await local.ask(
    verbs.find(({ name }) => name === verb),
    plane,
    input,
    'json',
  );
  expect(JSON.parse(body)).toMatchObject(answer);
  expect(await worker.ask(plane, verb, input)).toMatchObject(answer);
});

test('the answers cover the fifteen verbs of format 1', () => {
  expect(new Set(answers.map(({ verb }) => verb)).size).toBe(15);
});

test('uses, which came later, answers with the edges and every line that grep finds', async () => {
  const { rows, notes } = await worker.ask('api', 'uses', { name: 'order_total' });
  const { hits } = await worker.ask('api', 'grep', { pattern: '\\border_total\\b', regex: true });
  expect(rows.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(
    hits.map(({ path, line }) => `${path}:${line}`).sort(),
  );
  expect(rows[0]).toMatchObject({ evidence: 'bound' });
  expect(notes.join()).toContain('older than uses');
});

test('it verifies, and keeps its snapshots and attachments through a new digest', async () => {
  const grown = frozenStore();
  const digestAnother = (force) =>
    digestFiles({ 'new.py': 'def fresh(): pass\n' }, { store: grown, plane: 'api', force });
  await expect(digestAnother(false)).rejects.toThrow('belongs to another repository');
  await digestAnother(true);
  const run = (...args) => edgeplane([...args, '--store', grown, '--plane', 'api']);
  expect(await run('verify')).toMatchObject({ status: 0 });
  expect((await run('attachments')).stdout).toContain('storefront');
  const { commit } = answers.find(({ plane }) => plane === 'api').answer;
  expect((await run('snippet', 'order_total', '--ref', commit)).stdout).toContain('def order_total');
});

test('services, which came later, says to digest again', async () => {
  const { rows, notes } = await worker.ask('api', 'services', {});
  expect(rows).toEqual([]);
  expect(notes[0]).toMatch(/^The snapshot of api.* is from before services were recorded.* Digest it again\.$/);
});

// The store is the demo's, as format 2 wrote it, and the head of `api` is a patch. Neither it nor its answers may be made again.
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { verify } from '../../builder/publish/verify.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { storeScope, storeSource } from '../../cli/common/source.ts';
import { entryOf } from '../../src/store/open.ts';
import { verbs } from '../../src/verbs/index.ts';
import { scratch, writeFiles } from '../support/repository.ts';
import { startWorker, TOKEN } from '../support/worker.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/format-2/${name}`, import.meta.url));
const answers = JSON.parse(fixture('answers.json').toString());

const store = scratch();
writeFiles(store, unzipSync(fixture('store.zip')));
const worker = await startWorker(store);
const scope = await storeScope(store);

test.each(answers)('$verb of $plane answers as it did, from both drivers', async ({ plane, verb, input, answer }) => {
  const asked = verbs.find(({ name }) => name === verb);
  expect(JSON.parse((await storeSource(scope).ask(asked, plane, input, 'json')).body)).toMatchObject(answer);
  // With this user agent, the calls in notes are spelled as the CLI's.
  const headers = { Authorization: `Bearer ${TOKEN}`, 'User-Agent': 'edgeplane' };
  const init = { method: 'POST', headers, body: JSON.stringify(input) };
  expect(await (await fetch(`${worker.url}/v1/planes/${plane}/${verb}`, init)).json()).toMatchObject(answer);
});

test('it has a patch, verifies, and its answers cover the nineteen verbs of format 2', async () => {
  expect(entryOf(await scope.store.catalog('api')).base).toBeDefined();
  expect((await verify(objectsAt(store), 'api')).faults).toEqual([]);
  expect(new Set(answers.map(({ verb }) => verb)).size).toBe(19);
});

test('its named token still reads its one plane', async () => {
  const { planes } = await (await worker.get('/v1/planes', readFileSync(`${store}/token.txt`, 'utf8'))).json();
  expect(planes.map(({ name }) => name)).toEqual(['api']);
});

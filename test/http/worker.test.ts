import { createHash } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../builder/store/location.ts';
import { renderText } from '../../src/answer/text.ts';
import { spellingFor, toolCalls } from '../../src/http/request/calls.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { inputSchemaOf } from '../../src/query/ask/input.ts';
import { verbs } from '../../src/verbs/index.ts';
import { edgeplane } from '../support/cli.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { mcpClient, startWorker, TOKEN } from '../support/worker.ts';

const [MODULES, FUNCTIONS] = [100, 30];
const noise = (seed) => createHash('sha512').update(seed).digest('base64url');

/** Each function calls the shared helper and its twin in the module before. Comments that do not compress add bulk. */
function moduleOf(m) {
  const functions = Array.from({ length: FUNCTIONS }, (_, f) => {
    const call = m > 0 ? `before.step${m - 1}x${f}(n)` : 'n';
    return `/** ${noise(`${m} ${f}`)} */\nexport function step${m}x${f}(n: number): number {\n  return helper(${call});\n}\n`;
  });
  return `import { helper } from './helper';\n${m > 0 ? `import * as before from './m${m - 1}';\n` : ''}${functions.join('')}`;
}

const files = Object.fromEntries(Array.from({ length: MODULES }, (_, m) => [`src/m${m}.ts`, moduleOf(m)]));
files['src/helper.ts'] = 'export function helper(n: number): number {\n  return n + 1;\n}\n';
const { store, snapshot } = await digestFiles(files, { checker: false });
const worker = await startWorker(store, { wrapper: readFileSync(new URL('round-trips.js', import.meta.url), 'utf8') });

/** A value for each parameter that a verb may take by position. */
const SAMPLES = {
  name: 'step50x7',
  pattern: 'step50x7',
  query: 'step50x7',
  from: 'step52x7',
  to: 'step50x7',
  files: ['src/m98.ts'],
};

const AS_URLS = spellingFor(new Headers(), 'text');
const local = openStore(store);
const expected = async (name, input, spelling) =>
  renderText(
    await ask(
      verbs.find((verb) => verb.name === name),
      input,
      { store: local, spelling },
    ),
  );

async function cold(path, variables, init = {}) {
  const headers = { Authorization: `Bearer ${TOKEN}`, 'Test-Variables': JSON.stringify(variables) };
  const response = await fetch(worker.url + path, { ...init, headers });
  return { status: response.status, text: await response.text(), ...JSON.parse(response.headers.get('Test-Reads')) };
}

describe('each verb', async () => {
  const clients = [await mcpClient('modern', `${worker.url}/mcp`), await mcpClient('legacy', `${worker.url}/mcp`)];

  test('is listed to the clients of both eras', async () => {
    expect(verbs.length).toBeGreaterThanOrEqual(7);
    expect(clients[0].getNegotiatedProtocolVersion()).toBe('2026-07-28');
    for (const client of clients) {
      expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(verbs.map(({ name }) => name));
      expect(client.getInstructions()).toMatch(/^Edgeplane answers/);
    }
  });

  test.each(verbs)('$name is the same over MCP, REST and the CLI', async (verb) => {
    const given = verb.positional.filter((name) => name in SAMPLES);
    expect(given, 'SAMPLES needs a value for each required parameter').toEqual(
      expect.arrayContaining(inputSchemaOf(verb).required ?? []),
    );
    const input = Object.fromEntries(given.map((name) => [name, SAMPLES[name]]));
    const cli = await edgeplane([verb.name, ...Object.values(input).flat(), '--store', store]);
    expect(cli).toMatchObject({ stderr: '', stdout: expect.stringMatching(/^synced: commit .*\n./) });
    // They differ only in how they spell the calls that they suggest.
    expect(cli.stdout).toBe(`${await expected(verb.name, input)}\n`);
    const text = await expected(verb.name, input, toolCalls(false));
    for (const client of clients) {
      const { content, isError, structuredContent } = await client.callTool({ name: verb.name, arguments: input });
      expect({ content, isError, structuredContent }).toEqual({ content: [{ type: 'text', text }] });
    }
    expect(await worker.ask('app', verb.name, input, { format: 'text' })).toBe(
      await expected(verb.name, input, AS_URLS),
    );
  });
});

test('--url prints what --store does', async () => {
  const args = ['context', 'step3x3', '--json'];
  const hosted = await edgeplane([...args, '--url', worker.url], { env: { EDGEPLANE_TOKEN: TOKEN } });
  expect(hosted).toEqual({ ...(await edgeplane([...args, '--store', store])), status: 0 });
});

test.each(['step50x7', 'helper'])('a cold context of %s takes at most 6 round trips to R2', async (name) => {
  const { text, depth, bytes } = await cold(`/v1/planes/app/context?name=${name}&format=text`, { RUN: name });
  expect(text).toBe(await expected('context', { name }, AS_URLS));
  expect(depth).toBeGreaterThanOrEqual(3);
  expect(depth).toBeLessThanOrEqual(6);
  expect(bytes, 'the snapshot is too large to be fetched whole').toBeLessThan(Math.min(snapshot.size / 2, 1.5e6));
});

test('50 concurrent cold requests over a cache of two blocks all answer correctly, while others hang up', async () => {
  const questions = Array.from({ length: 50 }, (_, i) => {
    const name = `step${i * 2}x${i % FUNCTIONS}`;
    return [
      ['context', { name }],
      ['snippet', { name }],
      ['grep', { pattern: name }],
      ['impact', { name }],
      ['describe', { name }],
    ][i % 5];
  });
  const tiny = { EDGEPLANE_CACHE_BYTES: '140000' };
  const post = ([verb, input], signal) =>
    cold(`/v1/planes/app/${verb}?format=text`, tiny, { method: 'POST', body: JSON.stringify(input), signal });
  const hungUp = questions
    .slice(0, 5)
    .map((question) => post(question, AbortSignal.timeout(60)).catch(() => undefined));
  const answers = await Promise.all(questions.map((question) => post(question)));
  await Promise.all(hungUp);
  expect(answers.map(({ text }) => text)).toEqual(
    await Promise.all(questions.map((question) => expected(...question))),
  );
});

test('the Cache API spares R2 once an isolate has started afresh', async () => {
  const path = '/v1/planes/app/context?name=step9x9&format=text';
  const first = await cold(path, { EDGEPLANE_CACHE_API: 'true', RUN: 1 });
  let run = 2;
  await expect
    .poll(() => cold(path, { EDGEPLANE_CACHE_API: 'true', RUN: run++ }), { timeout: 20_000 })
    .toMatchObject({ text: first.text, depth: 1 });
});

test('a changed secret revokes the old token at once', async () => {
  expect((await cold('/v1/planes', { EDGEPLANE_TOKEN: 'n'.repeat(32) })).status).toBe(401);
  expect((await cold('/v1/planes', { EDGEPLANE_TOKEN: 'short' })).status).toBe(503);
});

test('a new snapshot answers within 10 seconds, and an emptied one is refused by name', async () => {
  const commit = async () => (await worker.ask('small', 'status')).commit;
  const small = await digestFiles({ 'a.txt': '1' }, { store, plane: 'small' });
  await worker.sync();
  expect(await commit()).toBe(small.commit);
  const next = small.repo.commit({ 'a.txt': '2' });
  await digestDir(small.repo.dir, { store });
  const broken = await digestFiles({ 'a.txt': '3' }, { store, plane: 'broken' });
  truncateSync(join(store, broken.snapshot.key));
  await worker.sync();
  await expect.poll(commit, { timeout: 10_000, interval: 500 }).toBe(next);
  expect((await worker.ask('broken', 'status')).error).toEqual({
    kind: 'damaged',
    message: expect.stringContaining(`${broken.snapshot.key} is truncated`),
  });
  // workerd itself complains, with a native stack, when it writes to a client that has hung up.
  const expectedLine = /^\{"time"|^workerd\/.* disconnected: |^stack: \S*workerd@/;
  expect(worker.logs.filter((line) => !expectedLine.test(line) || line.includes(TOKEN))).toEqual([]);
});

test('a catalog that is garbled on the way into other valid JSON is read again', async () => {
  const wrapper = `import worker from './worker.js';
    let reads = 0;
    export default {
      fetch(request, env, context) {
        async function get(key, options) {
          const object = await env.BUCKET.get(key, options);
          if (!key.endsWith('.json') || reads++) return object;
          const bytes = new TextEncoder().encode((await object.text()).replaceAll('"main"', '"mail"'));
          return { checksums: object.checksums, arrayBuffer: async () => bytes.buffer };
        }
        const BUCKET = { get, head: (key) => env.BUCKET.head(key), list: (options) => env.BUCKET.list(options) };
        return worker.fetch(request, { ...env, BUCKET }, context);
      },
    };`;
  const garbling = await startWorker((await digestFiles({ 'a.txt': 'a' })).store, { wrapper });
  expect(await garbling.ask('app', 'status')).toMatchObject({ ref: 'main' });
});

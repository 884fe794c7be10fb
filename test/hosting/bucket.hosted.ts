import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@libsql/client/sqlite3';
import { afterEach, expect, test } from 'vitest';
import { addSnapshot } from '../../builder/publish/store.ts';
import { verify } from '../../builder/publish/verify.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { catalogAt, commitAt, pruneAt, publishTo } from '../publish/support.ts';
import { bin, edgeplane } from '../support/cli.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker, TOKEN } from '../support/worker.ts';
import { BUCKET, startMinio } from './minio.ts';

const { url, proxy } = await startMinio();
afterEach(() => {
  proxy.meddle = undefined;
});

const repo = repository();
const digests = [];
for (let n = 0; n < 8; n++) {
  repo.commit({ 'lib.ts': `export function version() { return ${n}; }\nexport const run = () => version();\n` });
  digests.push(await digestDir(repo.dir, { checker: false }));
}
const [old] = digests;
const newest = digests.at(-1);

/** The newest snapshot, padded so that it goes up in two parts. */
const large = { ...newest, store: scratch() };
const file = join(scratch(), 'large.db');
copyFileSync(join(newest.store, newest.snapshot.key), file);
const db = createClient({ url: `file:${file}` });
await db.execute('CREATE TABLE padding AS SELECT randomblob(9000000)');
db.close();
large.snapshot = await addSnapshot(large.store, {
  plane: 'app',
  file,
  commit: large.commit,
  ref: { name: 'main', kind: 'branch' },
});

const wrapper = readFileSync(new URL('binding.js', import.meta.url), 'utf8');
const worker = await startWorker(scratch(), { wrapper, env: { BUCKET_URL: `${url}/${BUCKET}` } });

let stores = 0;
async function bucketWith(...published) {
  const to = `s3://${BUCKET}/store-${++stores}`;
  for (const each of published) await publishTo(to, each);
  return to;
}

async function served(to) {
  const headers = { Authorization: `Bearer ${TOKEN}`, Prefix: to.split('/').at(-1) };
  return (
    await (await fetch(`${worker.url}/v1/planes/app/context?name=version&format=text`, { headers })).text()
  ).trim();
}
const answerOf = (digest) => askText(digest, 'context', { name: 'version' });
const faultsOf = async (to) => (await verify(objectsAt(to), 'app')).faults;
const isCatalogWrite = ({ method, url }) => method === 'PUT' && url.includes('/catalogs/');
const failure = (status, code) => ({ status, body: `<Error><Code>${code}</Code></Error>` });

test('the Worker and the CLI answer from what was published, and the Worker follows the next publish', async () => {
  const to = await bucketWith(old);
  expect(await served(to)).toBe(await answerOf(old));
  const published = await edgeplane(['publish', '--store', large.store, '--to', to], { cwd: repo.dir });
  expect(published).toMatchObject({ status: 0, stderr: expect.stringContaining('uploading') });
  await expect.poll(() => served(to), { timeout: 60_000, interval: 200 }).toBe(await answerOf(large));
  expect((await edgeplane(['context', 'version', '--store', to])).stdout.trim()).toBe(await answerOf(large));
  expect(await verify(objectsAt(to), 'app')).toMatchObject({ snapshots: 2, faults: [] });
});

test('a digest goes straight into a bucket, whatever its prefix and plane are called', async () => {
  const flags = ['--store', `s3://${BUCKET}/a b+c%20/é&`, '--plane', 'My App'];
  expect((await edgeplane(['digest', '--no-checker', ...flags], { cwd: repo.dir })).status).toBe(0);
  expect((await edgeplane(['verify', ...flags.slice(0, 2)])).stdout).toMatch(/^My App: ok \(1 snapshot/);
});

test.each([
  ['run numbers', (i) => ({ order: i + 1 })],
  ['nothing but their history', () => ({})],
])('8 racing publishers with %s end on the newest commit', async (_, options) => {
  const to = await bucketWith();
  // Each has read the catalog before any writes it.
  const waiting = [];
  proxy.meddle = async (request) => {
    if (isCatalogWrite(request) && waiting.length < digests.length) {
      await new Promise((resolve) => {
        if (waiting.push(resolve) === digests.length) for (const release of waiting) release();
      });
    }
    return request.forward();
  };
  await Promise.all(digests.map((each, i) => publishTo(to, each, options(i))));
  expect([await commitAt(to), (await catalogAt(to)).snapshots.length]).toEqual([newest.commit, 8]);
});

test('10 simultaneous publishers all succeed at one write a second to a key', async () => {
  const to = await bucketWith();
  const written = new Map();
  let refused = 0;
  proxy.meddle = (request) => {
    if (request.method !== 'PUT') return request.forward();
    // A write whose condition fails takes its turn too, which is the stricter reading of R2's limit.
    if (Date.now() - (written.get(request.url) ?? 0) < 1000) return ++refused && failure(429, 'TooManyRequests');
    written.set(request.url, Date.now());
    return request.forward();
  };
  await Promise.all(Array.from({ length: 10 }, (_, i) => publishTo(to, digests[i % 8], { as: `branch-${i}` })));
  expect([(await catalogAt(to)).refs.length, await faultsOf(to)]).toEqual([10, []]);
  expect(refused).toBeGreaterThan(9);
});

test('a deleted catalog is rebuilt from the bucket', async () => {
  const to = await bucketWith(old, large);
  for (const key of ['catalogs/app.json', 'backups/app.json']) await objectsAt(to).delete(key);
  expect((await edgeplane(['verify', '--repair', '--store', to])).stdout).toMatch(/^app: ok \(2 snapshots/);
  expect(await served(to)).toBe(await answerOf(large));
});

test('a publisher killed after any of its requests leaves a whole snapshot serving, and a rerun completes', async () => {
  let step = 1;
  for (let committed = false; !committed; step++) {
    const to = await bucketWith(old);
    const child = spawn(process.execPath, [bin, 'publish', '--store', large.store, '--to', to], {
      cwd: repo.dir,
      stdio: 'ignore',
    });
    let seen = 0;
    proxy.meddle = async (request) => {
      const number = ++seen;
      if (number > step) return undefined;
      const reply = await request.forward();
      if (number < step) return reply;
      committed = isCatalogWrite(request);
      child.kill('SIGKILL');
    };
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL');
    proxy.meddle = undefined;
    expect(await served(to)).toBe(await answerOf(committed ? large : old));
    await publishTo(to, large);
    expect([await commitAt(to), await faultsOf(to)]).toEqual([large.commit, []]);
  }
  expect(step).toBeGreaterThan(9);
});

function flipped({ method, body, forward }) {
  if (method === 'PUT') body[body.length >> 1] ^= 1;
  return forward();
}

test.each([
  ['a 429', async () => failure(429, 'SlowDown')],
  ['a 500', async () => failure(500, 'InternalError')],
  ['a lost reply', async ({ forward }) => void (await forward())],
  ['a flipped bit in an object', flipped],
])('%s on the first try of each request is overcome', async (_, fault) => {
  const to = await bucketWith(old);
  const tried = new Set();
  proxy.meddle = (request) => {
    const name = `${request.method} ${request.url}`;
    return tried.has(name) ? request.forward() : tried.add(name) && fault(request);
  };
  await publishTo(to, large);
  proxy.meddle = undefined;
  expect([await served(to), await faultsOf(to)]).toEqual([await answerOf(large), []]);
});

test('a bucket that keeps failing is named, the old snapshot serves, and a rerun completes', async () => {
  const to = await bucketWith(old);
  let refused = 0;
  proxy.meddle = (request) =>
    isCatalogWrite(request) ? failure(++refused % 2 ? 500 : 429, 'Busy') : request.forward();
  await expect(publishTo(to, newest)).rejects.toThrow(/failed 7 times to PUT .*catalogs\/app.json: HTTP 500/);
  proxy.meddle = undefined;
  expect(await served(to)).toBe(await answerOf(old));
  expect(await publishTo(to, newest)).toMatchObject({ moved: true });
});

test.each([
  ['its first part', ({ url }) => url.includes('partNumber=1')],
  ['the end of its upload', ({ method, url }) => method === 'POST' && url.includes('uploadId')],
  ['its write of the catalog', isCatalogWrite],
])('a prune with no grace period, just before %s, costs a publisher nothing', async (_, moment) => {
  const to = await bucketWith(old);
  let pruned;
  proxy.meddle = async (request) => {
    if (moment(request)) {
      proxy.meddle = undefined;
      pruned = await pruneAt(to, { keep: 0, graceMs: 0 });
    }
    return request.forward();
  };
  await publishTo(to, large);
  expect(pruned.deleted.length).toBeGreaterThan(0);
  expect([await served(to), await faultsOf(to)]).toEqual([await answerOf(large), []]);
});

test('prune aborts an abandoned upload, but not within the grace period', async () => {
  const to = await bucketWith(old);
  proxy.meddle = (request) =>
    /partNumber=2/.test(request.url) || request.method === 'DELETE' ? failure(403, 'AccessDenied') : request.forward();
  await expect(publishTo(to, large)).rejects.toThrow(/AccessDenied/);
  proxy.meddle = undefined;
  expect((await pruneAt(to)).abortedUploads).toBe(0);
  expect((await pruneAt(to, { graceMs: 0 })).abortedUploads).toBe(1);
  expect(await objectsAt(to).uploads(large.snapshot.key)).toEqual([]);
});

test.each([
  [`s3://${BUCKET}`, { AWS_SECRET_ACCESS_KEY: 'wrong-secret' }, /SignatureDoesNotMatch.*Check AWS_SECRET_ACCESS_KEY/],
  ['s3://absent', {}, /NoSuchBucket/],
])('%s with %o is refused by name', async (to, env, message) => {
  const { status, stderr } = await edgeplane(['publish', '--store', old.store, '--to', to], { env, cwd: repo.dir });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

// The parts of an organisation together, in the order of docs/hosting.md: sync, the index, jobs, tokens and prune.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { sha256Of } from '../../builder/common/checksums.ts';
import { openStore } from '../../builder/store/location.ts';
import { guideKey, snapshotKey } from '../../src/format/layout.ts';
import { READ_LIMITS } from '../../src/store/bucket/reader.ts';
import { findEntry } from '../../src/store/open.ts';
import { catalogAt } from '../publish/support.ts';
import { edgeplane } from '../support/cli.ts';
import { scratch } from '../support/repository.ts';
import { TOKEN } from '../support/worker.ts';
import { FORGE_TOKEN, startForge } from './forge.ts';
import { root, runAction } from './runner.ts';
import { STORE, startWorkers } from './workers.ts';

const forge = await startForge();
const { url, publisher } = await startWorkers({ EDGEPLANE_OWNERS: JSON.stringify(forge.owners) });

const filler = Array.from({ length: 300 }, (_, i) => `def f${i}():\n    return ${i}\n`).join('\n');
const rounding = (name) => ({ 'money.py': `def ${name}(x):\n    return x\n`, 'other.py': filler });
const money = forge.create('acme/money', rounding('rounded'));
const shop = forge.create('acme/shop', {
  'shop.py': 'from money import rounded\n\ndef total():\n    return rounded(1)\n',
});
forge.create('acme/payroll', { 'pay.txt': 'rounded salaries' });

const cache = scratch();
async function operator(...args) {
  const env = {
    EDGEPLANE_STORE: STORE,
    EDGEPLANE_TOKEN: TOKEN,
    GITHUB_SERVER_URL: forge.url,
    GITHUB_TOKEN: FORGE_TOKEN,
  };
  const { status, stdout, stderr } = await edgeplane(args, { env, cwd: scratch() });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}
const sync = () => operator('sync', '--github', 'acme', '--cache', cache, '--no-index');
const fresh = async () => [...(await openStore(STORE).index()).fresh.keys()];

async function grep(pattern, token = TOKEN) {
  await sleep(READ_LIMITS.catalogMs);
  const headers = { Authorization: `Bearer ${token}` };
  return (await fetch(`${url}/v1/planes/*/grep?format=text&pattern=${pattern}`, { headers })).text();
}

/** Stands in for `npm ci`, which would need the network. */
function onMiss(key, path) {
  if (!key.startsWith('edgeplane-build')) return;
  mkdirSync(path);
  for (const name of ['bin', 'dist']) symlinkSync(join(root, name), join(path, name));
  writeFileSync(join(path, 'built'), '');
}

const runner = { temp: join(scratch(), 'temp'), caches: new Map(), onMiss };
let runs = 0;

async function action(claims, event = {}) {
  const workspace = scratch();
  money.git('clone', '-q', `file://${money.dir}`, workspace);
  const { status, log, summary } = await runAction({
    ...runner,
    workspace,
    inputs: { store: publisher, attach: 'shop', comment: 'false' },
    event: { repository: { full_name: money.path, default_branch: 'main', private: true }, ...event },
    env: forge.gitHubJob(money, { run_id: String(++runs), ...claims }),
  });
  expect([status, log]).toEqual([0, expect.not.stringMatching(/^::(warning|error)/m)]);
  return summary;
}

/** Runs the scheduled workflow as the page gives it. A link to this checkout stands in for the steps that install it. */
async function runScheduled() {
  const page = readFileSync(join(root, 'docs/hosting.md'), 'utf8');
  const { on, jobs } = parse(/```yaml\n(.*?) *```/s.exec(page)[1]);
  const cwd = scratch();
  symlinkSync(root, join(cwd, 'tool'));
  const { shard: shards } = jobs.sync.strategy.matrix;
  let printed = '';
  for (const [job, shard] of [...shards.map((each) => [jobs.sync, each]), [jobs.index]]) {
    const context = {
      'matrix.shard': shard,
      'strategy.job-total': shards.length,
      'github.event.schedule': on.schedule.at(-1).cron,
      'secrets.EDGEPLANE_GITHUB_TOKEN': FORGE_TOKEN,
      'secrets.EDGEPLANE_ACCESS_KEY_ID': 'key',
      'secrets.EDGEPLANE_SECRET_ACCESS_KEY': 'secret',
    };
    const { run, env: given } = job.steps.at(-1);
    const { PATH, AWS_ENDPOINT_URL } = process.env;
    const env = { PATH, AWS_ENDPOINT_URL, EDGEPLANE_STORE: STORE, GITHUB_SERVER_URL: forge.url };
    for (const [name, value] of Object.entries(given))
      env[name] = value.replace(/\$\{\{ (.*?) \}\}/g, (_, path) => context[path]);
    printed += (await promisify(execFile)('bash', ['-e', '-c', run], { cwd, env })).stdout;
  }
  return printed;
}

test('the scheduled workflow makes the organisation answer, and doctor passes', async () => {
  const printed = await runScheduled();
  expect(printed.match(/^published /gm)).toHaveLength(3);
  expect(printed).toMatch(/indexed 3 planes.*payroll/s);
  expect(await operator('grep', 'rounded', '--across', 'all', '--url', url)).toContain('found in 3 planes of 3');
  expect(await operator('doctor', '--url', url)).not.toMatch(/^(FAIL|warn)/m);
});

test("a job's push lands in the plane that the sync made, is seen before the next index, and is not digested again", async () => {
  money.commit({ 'news.txt': 'pushed by a job' });
  await action({ ref_protected: 'true' });
  expect(await fresh()).toEqual(['payroll', 'shop']);
  expect(await grep('pushed')).toMatch(/found in 1 plane of 3\nin money /);
  expect(await sync()).toContain('3 unchanged');
});

test("a pull request's report names its users in an attached plane, and its ref goes when it closes", async () => {
  const base = { sha: money.git('rev-parse', 'main'), ref: 'main' };
  money.git('switch', '-qc', 'topic');
  const head = { sha: money.commit(rounding('renamed')), repo: { full_name: money.path } };
  const [claims, event] = [
    { ref: 'refs/pull/7/merge', event_name: 'pull_request' },
    { number: 7, pull_request: { head, base } },
  ];
  expect(await action(claims, event)).toMatch(/money\.rounded.*shop\.total/s);
  expect(findEntry(await catalogAt(STORE, 'money'), 'pull/7').base).toBeDefined();
  await action(claims, { ...event, action: 'closed' });
  money.git('switch', '-q', 'main');
  expect((await catalogAt(STORE, 'money')).refs).toMatchObject([{ name: 'main' }]);
});

test('a prune keeps the base of a patch that a sync published, and leaves the index fresh', async () => {
  const before = findEntry(await catalogAt(STORE, 'money'));
  money.commit({ 'news.txt': 'the base, which the cache keeps' });
  await sync();
  money.commit({ 'news.txt': 'found by a sync' });
  shop.commit({ 'news.txt': 'found by a sync' });
  expect(await sync()).toContain('2 published, 1 unchanged');
  expect(findEntry(await catalogAt(STORE, 'money')).base).toBeDefined();
  await operator('prune', '--keep', '1', '--grace', '0');
  expect(findEntry(await catalogAt(STORE, 'money'), before.commit)).toBeUndefined();
  expect(await fresh()).toEqual(['money', 'payroll', 'shop']);
  expect((await operator('verify')).match(/: ok /g)).toHaveLength(3);
  expect(await grep('found by')).toContain('found in 2 planes of 3');
});

test('a named token is answered from its own planes alone, and may not publish', async () => {
  const { token } = JSON.parse(await operator('token', 'create', 'team', '--planes', 'money,shop', '--json'));
  const text = await grep('rounded', token);
  expect([text, text.includes('payroll')]).toEqual([expect.stringContaining('found in 2 planes of 2'), false]);
  const headers = { Authorization: `Bearer ${token}` };
  expect((await fetch(`${publisher}/v1/planes/money/catalog`, { headers })).status).toBe(401);
});

test('a job that has a plane and no snapshot stops no prune, no index and no answer', async () => {
  const repo = forge.create('acme/empty');
  const headers = { Authorization: `Bearer ${await forge.sign({ aud: publisher, ...forge.gitHubClaims(repo) })}` };
  await fetch(`${publisher}/v1/job`, { method: 'POST', headers, body: '{}' });
  expect(await operator('prune')).toContain('empty');
  expect(await operator('index')).toContain('left out empty');
  expect(await grep('rounded')).toContain('found in 3 planes of 4');
});

test('a job that publishes bytes which are no snapshot spoils no other plane, and is named', async () => {
  const token = await forge.sign({ aud: publisher, ...forge.gitHubClaims(forge.create('acme/junk')) });
  const send = (method, path, body) =>
    fetch(publisher + path, { method, headers: { Authorization: `Bearer ${token}` }, body });
  const [commit, sha256] = ['a'.repeat(40), sha256Of('junk')];
  const key = snapshotKey('junk', commit, sha256);
  const entry = { key, commit, size: 4, sha256, guideSha256: sha256, format: 2, storedAt: '' };
  await send('POST', '/v1/job', '{}');
  for (const each of [key, guideKey(entry)])
    await send('PUT', `/v1/planes/junk/files/${each.split('/').at(-1)}?sha256=${sha256}`, 'junk');
  const ref = { name: 'main', kind: 'branch' };
  const body = JSON.stringify({ entry, ref, move: true, tags: [], attachments: [], environments: [] });
  expect(await (await send('POST', '/v1/planes/junk/enter', body)).json()).toMatchObject({ entered: true });
  expect(await operator('index')).toMatch(/indexed 3 planes.*left out junk/s);
  expect(await grep('rounded')).toMatch(/found in 3 planes of 5.*The plane junk could not be read/s);
  expect(await edgeplane(['prune', '--store', STORE])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('junk'),
  });
});

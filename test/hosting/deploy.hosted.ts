import { expect, test } from 'vitest';
import { openStore } from '../../builder/store/location.ts';
import { serve } from '../../cli/serve/server.ts';
import { publishTo } from '../publish/support.ts';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { TOKEN } from '../support/worker.ts';
import { bindingsIn, cloudflareApi } from './cloudflare.ts';
import { FORGE_TOKEN, startForge } from './forge.ts';
import { BUCKET, startMinio } from './minio.ts';

const cloudflare = await cloudflareApi();
const forge = await startForge();
const { proxy } = await startMinio();

const deploy = (flags, more = {}) =>
  edgeplane(['deploy', '--name', 'graph', '--store', 's3://code/team', ...flags], {
    env: { ...cloudflare.env, CI: '', XDG_CONFIG_HOME: scratch(), ...more },
  });

test('a dry run passes wrangler, and changes nothing', async () => {
  const { status, stderr } = await deploy(['--dry-run']);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/wa-sqlite.wasm.*env.BUCKET \(code\)/s)]);
  expect(cloudflare.state).toMatchObject({ buckets: [], upload: undefined });
});

test("a new token is not printed into a CI job's log", async () => {
  expect(await deploy([], { CI: 'true' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('set EDGEPLANE_TOKEN'),
  });
});

test('deploy sets up the bucket, the Worker and the token, and a second deploy keeps the token', async () => {
  const first = await deploy(['--json']);
  expect(first.status, first.stderr).toBe(0);
  const { url, token } = JSON.parse(first.stdout);
  expect([url, token]).toEqual(['https://graph.acme.workers.dev', expect.stringMatching(/^\w{64}$/)]);
  expect(cloudflare.state.upload).toMatch(/"EDGEPLANE_PREFIX"[^}]*"team"/);
  const second = await deploy([]);
  expect(second.stdout, second.stderr).toMatch(/was there already.*token +unchanged/s);
  expect(cloudflare.state).toMatchObject({ buckets: ['code'], secrets: { EDGEPLANE_TOKEN: token } });
});

test('an upgrade keeps the bucket, its jurisdiction, the prefix and the domain', async () => {
  const first = ['--store', 's3://private/team', '--jurisdiction', 'EU', '--domain', 'graph.example.com'];
  for (const flags of [first, ['--store', '']]) {
    const { stdout, stderr } = await deploy(['--json', ...flags]);
    expect(JSON.parse(stdout || '{}'), stderr).toMatchObject({
      url: 'https://graph.example.com',
      store: 's3://private/team',
      endpoint: 'https://abc123.eu.r2.cloudflarestorage.com',
    });
    expect(cloudflare.state.upload).toMatch(/"bucket_name":"private","jurisdiction":"eu"/);
    expect(cloudflare.state).toMatchObject({ buckets: ['code', 'eu/private'], workersDev: false });
  }
});

test('a bucket that was made by hand is found in its jurisdiction, unless two have its name', async () => {
  cloudflare.state.buckets = ['us/made', 'twice', 'eu/twice'];
  const { stdout, stderr } = await deploy(['--store', 's3://made', '--domain', 'workers.dev']);
  expect(stdout, stderr).toMatch(/acme.workers.dev.*was there already.*abc123.us.r2/s);
  expect((await deploy(['--store', 's3://twice'])).stderr).toContain('default, eu. Choose with --jurisdiction');
  expect((await deploy(['--jurisdiction', 'mars'])).stderr).toContain('must be one of default, eu');
});

test('the publisher is deployed for the ids of the owners that are named, and an upgrade keeps them', async () => {
  const bound = () => Object.fromEntries(bindingsIn(cloudflare.state.publisher).map((each) => [each.name, each]));
  const refused = await deploy(['--github', `${forge.url}/nobody`]);
  expect([refused.stderr, cloudflare.state.publisher]).toEqual([expect.stringContaining('Check the name'), undefined]);
  const named = ['--github', `${forge.url}/acme`, '--github', `${forge.url}/labs`, '--gitlab', `${forge.url}/shop`];
  for (const [prefix, flags] of [
    ['team', named],
    ['moved', []],
  ]) {
    const { stdout, stderr } = await deploy(['--store', `s3://code/${prefix}`, ...flags], {
      GITLAB_TOKEN: FORGE_TOKEN,
    });
    expect(stdout, stderr).toContain(
      `publish  https://graph-publish.acme.workers.dev (for the jobs of ${forge.url}/acme,`,
    );
    expect(bound()).toMatchObject({
      BUCKET: { bucket_name: 'code' },
      EDGEPLANE_PREFIX: { text: prefix },
      EDGEPLANE_AUDIENCE: { text: 'https://graph-publish.acme.workers.dev' },
    });
    expect(JSON.parse(bound().EDGEPLANE_OWNERS.text)).toEqual(forge.owners);
  }
});

test('doctor passes a sound set-up, and names each fault', async ({ onTestFinished }) => {
  const [store, other] = ['sound', 'other'].map((prefix) => `s3://${BUCKET}/${prefix}`);
  await publishTo(store, await digestFiles({ 'a.txt': 'one' }));
  await publishTo(other, await digestFiles({ 'a.txt': 'two' }));
  const [service, tokenless] = await Promise.all(
    [{ EDGEPLANE_TOKEN: TOKEN }, {}].map((env) => serve(openStore(store), 0, env, () => {})),
  );
  onTestFinished(() => [service, tokenless].forEach(({ close }) => void close()));
  const doctor = async (url, at, EDGEPLANE_TOKEN = TOKEN) => {
    const { status, stdout } = await edgeplane(['doctor', '--url', url, ...(at ? ['--store', at] : [])], {
      env: { EDGEPLANE_TOKEN },
    });
    return status === 0 ? stdout : stdout.match(/^FAIL.*/gm).join('\n');
  };
  expect(await doctor(`${service.url}/mcp`, store)).toMatch(/^(ok .*\n){10}$/);
  expect(await doctor(service.url, undefined, 'x'.repeat(32))).toMatch(/^FAIL +token .*refused the token/);
  expect(await doctor(tokenless.url)).toMatch(/^FAIL +guard .*No token is set/);
  expect(await doctor(`${service.url}/elsewhere`)).toMatch(/^FAIL +url .*not as an Edgeplane service/);
  expect(await doctor(service.url, other)).toMatch(/^FAIL +in step .*EDGEPLANE_PREFIX/);
  proxy.meddle = (request) =>
    request.method === 'PUT'
      ? request.forward().then((reply) => ({ status: 200, body: reply.body }))
      : request.forward();
  expect(await doctor(service.url, store)).toMatch(/^FAIL +write .*does not honour conditional writes/);
});

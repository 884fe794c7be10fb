import { expect, test } from 'vitest';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { serve } from '../../cli/serve/server.ts';
import { createToken } from '../../cli/tokens/records.ts';
import { publishTo } from '../publish/support.ts';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { TOKEN } from '../support/worker.ts';
import { cloudflareApi } from './cloudflare.ts';
import { BUCKET, startMinio } from './minio.ts';

const cloudflare = await cloudflareApi();
await startMinio();

test('OAuth is off until it is asked for, outlives an upgrade, and keeps its one namespace', {
  timeout: 600_000,
}, async () => {
  async function deploy(...flags) {
    const env = { ...cloudflare.env, CI: '', XDG_CONFIG_HOME: scratch() };
    const args = ['deploy', '--name', 'graph', '--jurisdiction', 'default', '--json', ...flags];
    const { status, stdout, stderr } = await edgeplane(args, { env });
    expect(status, stderr).toBe(0);
    const bound = /"name":"OAUTH_KV","type":"kv_namespace","namespace_id":"(\w+)"/.exec(cloudflare.state.upload)?.[1];
    return [JSON.parse(stdout).oauth, bound];
  }
  expect([await deploy(), cloudflare.state.namespaces]).toEqual([[false, undefined], []]);
  expect(await deploy('--oauth')).toEqual([true, 'kv0']);
  expect(await deploy()).toEqual([true, 'kv0']);
  expect(await deploy('--no-oauth')).toEqual([false, undefined]);
  expect(await deploy('--oauth')).toEqual([true, 'kv0']);
  expect(cloudflare.state.namespaces).toEqual([{ id: 'kv0', title: 'graph-oauth' }]);
});

test('a bucket holds more tokens than one listing gives, and one is revoked among them', async ({ onTestFinished }) => {
  const store = `s3://${BUCKET}/team`;
  const objects = objectsAt(store);
  await publishTo(store, await digestFiles({ 'a.txt': 'one' }));
  const made = [];
  for (let i = 0; i < 1_010; i++)
    made.push(await createToken(objects, { name: `person ${i}`, level: 'everything', planes: ['*'], expires: null }));
  const service = await serve(openStore(store), 0, { EDGEPLANE_TOKEN: TOKEN }, () => {}, { objects });
  onTestFinished(service.close);
  expect((await edgeplane(['token', 'revoke', 'person 7', '--store', store])).stdout).toMatch(/^Revoked person 7/);
  expect((await edgeplane(['prune', '--store', store])).status).toBe(0);
  const { tokens } = JSON.parse((await edgeplane(['token', 'list', '--json', '--store', store])).stdout);
  expect([tokens.length, tokens.filter(({ state }) => state !== 'active').length]).toEqual([1_010, 1]);
  const statusOf = async ({ token }) =>
    (await fetch(`${service.url}/v1/planes`, { headers: { Authorization: `Bearer ${token}` } })).status;
  expect(await Promise.all(made.slice(6, 9).map(statusOf))).toEqual([200, 401, 200]);
});

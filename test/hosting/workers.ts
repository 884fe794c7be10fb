import { readFileSync } from 'node:fs';
import { Miniflare } from 'miniflare';
import { parse } from 'smol-toml';
import { afterAll } from 'vitest';
import { assetPath } from '../../builder/common/assets.ts';
import { freeAddress } from '../support/port.ts';
import { TOKEN } from '../support/worker.ts';

export const STORE = 's3://edgeplane/team';

/**
 * Starts both Workers in workerd over one local R2 bucket, and points this process's AWS variables at that bucket.
 * `vars` are the publisher's, but for its audience, which is the address that it gets here.
 */
export async function startWorkers(vars) {
  const config = parse(readFileSync(assetPath('wrangler.toml'), 'utf8'));
  const shared = {
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    r2Buckets: { BUCKET: 'edgeplane' },
    unsafeDirectSockets: [{ host: '127.0.0.1' }],
  };
  const built = (name, bindings) => ({
    ...shared,
    name,
    modulesRoot: assetPath(name),
    modules: [
      { type: 'ESModule', path: assetPath(`${name}/worker.js`) },
      { type: 'CompiledWasm', path: assetPath(`${name}/wa-sqlite.wasm`) },
    ],
    bindings: { EDGEPLANE_PREFIX: 'team', ...bindings },
  });
  const publisher = `http://${await freeAddress()}`;
  const logs = [];
  const miniflare = new Miniflare({
    host: '127.0.0.1',
    port: Number(new URL(publisher).port),
    cf: false,
    handleRuntimeStdio(...streams) {
      for (const stream of streams) stream.on('data', (text) => logs.push(String(text)));
    },
    workers: [
      built('publisher', { ...vars, EDGEPLANE_AUDIENCE: publisher }),
      built('worker', { EDGEPLANE_TOKEN: TOKEN }),
      { ...shared, name: 's3', modules: true, script: readFileSync(new URL('s3-front.js', import.meta.url), 'utf8') },
    ],
  });
  afterAll(() => miniflare.dispose());
  const [url, s3] = await Promise.all(
    ['worker', 's3'].map(async (name) => (await miniflare.unsafeGetDirectURL(name)).origin),
  );
  for (const name of Object.keys(process.env)) if (/^(AWS|GITHUB|ACTIONS|CI)_/.test(name)) delete process.env[name];
  Object.assign(process.env, { AWS_ENDPOINT_URL: s3, AWS_ACCESS_KEY_ID: 'key', AWS_SECRET_ACCESS_KEY: 'secret' });
  return { url, publisher, logs };
}

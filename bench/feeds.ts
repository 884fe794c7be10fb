// Times the feeds in the Worker, over 30 planes. `--keep DIR` builds them there once, to serve or to measure again.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ensureBuilt } from '../scripts/edge/run.ts';
import { startEdge } from '../scripts/edge/workerd.ts';
import { READ_LIMITS } from '../src/store/bucket/reader.ts';
import { makeEstate } from './feeds/estate.ts';

const { keep } = parseArgs({ options: { keep: { type: 'string' } } }).values;
const folder = keep ?? mkdtempSync(join(tmpdir(), 'edgeplane-feeds-'));
const store = join(folder, 'store');
const token = randomBytes(32).toString('hex');

await ensureBuilt();
if (!existsSync(store)) await makeEstate(folder, store);
const edge = await startEdge({ store, env: { EDGEPLANE_TOKEN: token }, log: () => {} });

async function measure(label: string, path: string, runs: number, pauseMs = 0): Promise<void> {
  const times: number[] = [];
  let bytes = 0;
  for (let run = 0; run < runs; run++) {
    await sleep(pauseMs);
    const started = performance.now();
    const response = await fetch(edge.url + path, { headers: { Authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    bytes = (await response.arrayBuffer()).byteLength;
    times.push(performance.now() - started);
  }
  const at = (share: number): string | undefined => times.sort((a, b) => a - b)[Math.floor(runs * share)]?.toFixed(0);
  console.log(`| \`${path}\` | ${label} | ${runs} | ${at(0.5)} | ${at(0.95)} | ${Math.round(bytes / 1000)} |`);
}

try {
  console.log('| Request | State | Runs | Median ms | 95th percentile | KB |\n| --- | --- | --- | --- | --- | --- |');
  await measure('cold', '/v1/deployed', 1);
  for (const path of ['/v1/deployed', '/v1/deployed?format=csv', '/metrics']) await measure('warm', path, 100);
  await measure('warm, with the catalogs read again', '/v1/deployed', 7, READ_LIMITS.catalogMs + 100);
} finally {
  await edge.close();
  if (!keep) rmSync(folder, { recursive: true, force: true });
}

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { makeShop } from '../../scripts/demo/shop.ts';
import { digestHostile, HOSTILE } from '../support/hostile.ts';
import { freeAddress } from '../support/port.ts';
import { scratch } from '../support/repository.ts';
import { startWorker, TOKEN } from '../support/worker.ts';

const folder = scratch();
const store = join(folder, 'store');
await makeShop(folder, store);
await digestHostile(store);
const worker = await startWorker(store);

const address = await freeAddress();
const job = {
  job_name: 'edgeplane',
  scrape_interval: '1s',
  authorization: { credentials: TOKEN },
  static_configs: [{ targets: [new URL(worker.url).host] }],
};
writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify({ scrape_configs: [job] }));
const prometheus = spawn(
  'prometheus',
  ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`],
  { cwd: folder, stdio: 'ignore' },
);
await once(prometheus, 'spawn');
afterAll(async () => {
  prometheus.kill('SIGKILL');
  await once(prometheus, 'close');
});

/** The series that a query gives, asked again until the expectation holds. */
const series = (query) =>
  expect.poll(async () => {
    const response = await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`);
    return (await response.json()).data.result;
  });

test('promtool accepts /metrics', async () => {
  const input = await (await worker.get('/metrics')).text();
  expect(input).toContain('edgeplane_workload_info{');
  expect(spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('Prometheus reads hostile names back as they were written', async () => {
  const { plane, workload, container, environment } = HOSTILE;
  await series(`edgeplane_workload_commits_behind{plane=${JSON.stringify(plane)}}`).toMatchObject([
    { metric: { workload, container, environment }, value: [expect.any(Number), '1'] },
  ]);
  await series('edgeplane_up').toEqual([]);
});

test('each panel of the Grafana dashboard has data', async () => {
  const { panels } = JSON.parse(readFileSync('docs/grafana.json', 'utf8'));
  const queries = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr.replaceAll('$environment', '.*')));
  expect(queries).toHaveLength(7);
  for (const query of queries)
    await series(query).toContainEqual(expect.objectContaining({ value: expect.any(Array) }));
});

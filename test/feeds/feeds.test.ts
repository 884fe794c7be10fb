import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { updateCatalog } from '../../builder/publish/store.ts';
import { openStore } from '../../builder/store/location.ts';
import { renderCsv } from '../../src/feeds/csv.ts';
import { createApp } from '../../src/http/app.ts';
import { readSettings } from '../../src/http/settings.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { digestHostile, HOSTILE } from '../support/hostile.ts';
import { repository, scratch } from '../support/repository.ts';

const [TOKEN, OPS_TOKEN] = ['t', 'o'].map((letter) => letter.repeat(32));
const ORIGIN = 'https://grafana.example.com';

const store = scratch();
const api = repository();
const [first, second, third] = [1, 2, 3].map((n) => api.commit({ 'a.txt': `${n}` }, `Step ${n}`));
await digestDir(api.dir, { store, plane: 'api' });

const deployment = (name, image) =>
  `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}}, spec: {template: {spec: {containers: [{name: ${name}, image: "${image}"}]}}}}\n`;
const overlay = (environment, ...documents) => ({
  [`overlays/${environment}/all.yaml`]: documents.join('---\n'),
  [`overlays/${environment}/kustomization.yaml`]: 'resources: [all.yaml]\n',
});
const ops = await digestFiles(
  {
    ...overlay('staging', deployment('api', `example.com/shop/api:${third}`)),
    ...overlay('production', deployment('api', `example.com/shop/api:${first}`), deployment('cache', 'redis:latest')),
  },
  { store, plane: 'ops' },
);
const odd = await digestHostile(store);

function service(folder = store) {
  const env = { EDGEPLANE_TOKEN: TOKEN, EDGEPLANE_TOKENS: `${OPS_TOKEN}:ops`, EDGEPLANE_ORIGINS: ORIGIN };
  const app = createApp(readSettings(env), () => {});
  return (path, headers = {}, method = 'GET') =>
    app.request(
      path,
      { method, headers: { Authorization: `Bearer ${TOKEN}`, ...headers } },
      { scope: { store: openStore(folder) } },
    );
}
const get = service();
const feed = async (query, send = get, headers = {}): Promise<any> =>
  (await send(`/v1/deployed?${query}`, headers)).json();
const places = ({ rows }) => rows.map(({ environment, workload }) => `${environment}/${workload}`);

function copyOfStore() {
  const copy = scratch();
  cpSync(store, copy, { recursive: true });
  return copy;
}

describe('/v1/deployed', () => {
  test("joins every plane's manifests to every plane's history, in flat rows", async () => {
    const { rows, total } = await feed('');
    expect(total).toBe(4);
    expect(rows.filter(({ plane }) => plane === 'ops')).toMatchObject([
      { environment: 'production', workload: 'api', commit: first, commitPlane: 'api', behind: 2 },
      { environment: 'production', workload: 'cache', provenance: 'floating', commit: null, behind: null },
      { environment: 'staging', workload: 'api', commit: third, committedAt: '2024-01-03T00:00:00Z', behind: 0 },
    ]);
    expect(rows.flatMap(Object.values).filter((value) => value && typeof value === 'object')).toEqual([]);
  });

  test.each([
    ['environment=staging', ['staging/api']],
    ['environment=staging&environment=production&workload=api', ['production/api', 'staging/api']],
    ['plane=ops&min_behind=1', ['production/api']],
    ['plane=ops&min_behind=0', ['production/api', 'staging/api']],
    ['image=shop/api&environment=production', ['production/api']],
    ['provenance=floating', ['production/cache']],
    ['commit_plane=api&environment=&revision=', ['production/api', 'staging/api']],
    ['workload=nothing', []],
  ])('?%s', async (query, expected) => {
    expect(places(await feed(query))).toEqual(expected);
  });

  test.each([
    ['env=staging', 400, /unknown parameter "env"; it takes plane, environment/],
    ['min_behind=-1', 400, /min_behind: expected a whole number/],
    ['format=xml', 400, /format: .*csv/],
    ['revision=a&revision=b', 400, /revision: give it once/],
    ['revision=0badc0de', 404, /No plane has the revision "0badc0de"/],
    ['revision=main&format=csv', 400, /several commits/],
  ])('?%s is refused', async (query, status, message) => {
    const response = await get(`/v1/deployed?${query}`);
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { error: { message: expect.stringMatching(message) } },
    ]);
  });

  test("says where a commit is, and leaves out other repositories' workloads", async () => {
    const states = async (sha) => (await feed(`revision=${sha.slice(0, 9)}`)).rows.map(({ state }) => state);
    expect(await states(first)).toEqual(['runs', 'unknown', 'contains']);
    expect(await states(second)).toEqual(['lacks', 'unknown', 'contains']);
    const { status, rows, revisions } = await feed('revision=main');
    expect([status, rows, revisions.length]).toEqual(['candidates', [], 3]);
  });

  test('a scoped token learns nothing of other planes, even when their rows are cached', async () => {
    await feed('');
    const headers = { Authorization: `Bearer ${OPS_TOKEN}` };
    expect((await feed('workload=api', get, headers)).rows).toMatchObject(
      Array(2).fill({ provenance: 'unknown-revision', commit: null, commitPlane: null }),
    );
    const metrics = await (await get('/metrics', headers)).text();
    expect([...new Set(metrics.match(/plane="[^"]*"/g))]).toEqual(['plane="ops"']);
    expect((await get(`/v1/deployed?revision=${second}`, headers)).status).toBe(404);
    for (const path of ['/v1/deployed', '/metrics']) expect((await get(path, { Authorization: '' })).status).toBe(401);
  });

  test('an ETag holds until a digest changes the rows', async () => {
    const copy = copyOfStore();
    const send = service(copy);
    const etag = (await send('/v1/deployed')).headers.get('ETag');
    const unchanged = await send('/v1/deployed', { 'If-None-Match': `"other", W/${etag}` });
    expect([unchanged.status, await unchanged.text()]).toEqual([304, '']);
    expect((await send('/v1/deployed?format=csv', { 'If-None-Match': etag })).status).toBe(200);
    ops.repo.commit(overlay('staging', deployment('api', `example.com/shop/api:${second}`)));
    await digestDir(ops.repo.dir, { store: copy, plane: 'ops' });
    expect((await send('/v1/deployed', { 'If-None-Match': etag })).status).toBe(200);
    expect((await feed('environment=staging', send)).rows).toMatchObject([{ commit: second, behind: 1 }]);
  });

  test('a listed origin may read it, a 304 included, and no other', async () => {
    const asking = { Origin: ORIGIN, Authorization: '', 'Access-Control-Request-Headers': 'authorization' };
    const preflight = await get('/v1/deployed', asking, 'OPTIONS');
    expect([preflight.status, preflight.headers.get('Access-Control-Allow-Headers')]).toEqual([204, 'authorization']);
    const { status, headers } = await get('/v1/deployed', { Origin: ORIGIN, 'If-None-Match': '*' });
    expect([status, headers.get('Access-Control-Allow-Origin')]).toEqual([304, ORIGIN]);
    expect((await get('/v1/deployed', { Origin: 'https://other.example.com' })).status).toBe(403);
  });

  test('a damaged plane is named, and hides no other', async () => {
    const copy = copyOfStore();
    await updateCatalog(copy, 'api', (catalog) => {
      for (const { key } of catalog.snapshots) writeFileSync(join(copy, key), 'cut short');
      return { ...catalog, tags: [{ name: 'v1', commit: first }] };
    });
    const send = service(copy);
    expect(await feed('', send)).toMatchObject({ total: 4, unread: [{ plane: 'api' }] });
    expect((await send('/v1/deployed?format=csv')).headers.get('Edgeplane-Unread')).toBe('1');
    expect(await (await send('/metrics')).text()).toContain('edgeplane_plane_up{plane="api"} 0\n');
  });
});

describe('CSV', () => {
  test('has the rows and the fields of the JSON, and no formula', async () => {
    const response = await get('/v1/deployed?format=csv');
    const records: any[] = parse(await response.text(), { columns: true });
    const { rows } = await feed('');
    expect(response.headers.get('Content-Type')).toBe('text/csv; charset=utf-8');
    expect(Object.keys(records[0]).sort()).toEqual(Object.keys(rows[0]).sort());
    expect(records.map(({ image }) => image)).toEqual(rows.map(({ image }) => image));
    const { plane, environment, workload, container } = HOSTILE;
    expect(records.find(({ commit }) => commit === odd.running)).toMatchObject({
      plane: `'${plane}`,
      environment: `'${environment}`,
      workload: `'${workload}`,
      container: `'${container}`,
      behind: '1',
    });
  });

  test('any text reads back as itself, after an apostrophe if it would run', () => {
    const text = fc.string({ unit: fc.constantFrom(...'=+-@",;\'\r\n\t a\\é') });
    const roundTrip = fc.property(fc.array(fc.record({ a: text, b: text }), { minLength: 1 }), (rows) => {
      const read: string[][] = parse(renderCsv(['a', 'b'], rows), { from: 2 });
      expect(read).toEqual(rows.map(({ a, b }) => [a, b].map((cell) => expect.toBeOneOf([cell, `'${cell}`]))));
      expect(read.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    });
    fc.assert(roundTrip, { seed: 8 });
  });
});

describe('/metrics', () => {
  /** Each line must be a comment or one whole sample. A label's escapes are a subset of JSON's. */
  async function samples(name) {
    const lines = (await (await get('/metrics')).text()).trimEnd().split('\n');
    return lines.flatMap((line) => {
      if (/^# (HELP|TYPE) edgeplane_/.test(line)) return [];
      const [, metric, pairs, value] = /^edgeplane_(\w+)\{((?:\w+="(?:[^"\\]|\\["\\n])*",?)+)\} (\d+)$/.exec(line)!;
      const labels = [...pairs!.matchAll(/(\w+)=("(?:[^"\\]|\\.)*")/g)].map(([, key, text]) => [
        key,
        JSON.parse(text!),
      ]);
      return metric === name ? [{ ...Object.fromEntries(labels), value: Number(value) }] : [];
    });
  }

  test('has an info gauge for each container, with hostile names intact', async () => {
    expect((await get('/metrics')).headers.get('Content-Type')).toBe('text/plain; version=0.0.4; charset=utf-8');
    const info = await samples('workload_info');
    const { plane, environment, workload, container, namespace } = HOSTILE;
    expect(info).toHaveLength(4);
    expect(info).toContainEqual(
      expect.objectContaining({ plane, environment, workload, container, namespace, commit: odd.running, value: 1 }),
    );
  });

  test('gives distances and ages, and no sample where there is no commit', async () => {
    const ofOps = async (name) => (await samples(name)).filter(({ plane }) => plane === 'ops');
    expect(await ofOps('workload_commits_behind')).toMatchObject([
      { environment: 'production', workload: 'api', value: 2 },
      { environment: 'staging', workload: 'api', value: 0 },
    ]);
    const since = (time) => expect.closeTo((Date.now() - Date.parse(time)) / 1000, -2);
    expect(await ofOps('workload_commit_age_seconds')).toMatchObject([
      { value: since('2024-01-01') },
      { value: since('2024-01-03') },
    ]);
    const { snapshots } = (await openStore(store).catalog('ops'))!;
    expect(await ofOps('snapshot_age_seconds')).toMatchObject([{ value: since(snapshots[0]!.storedAt) }]);
    expect(await ofOps('snapshot_info')).toEqual([{ plane: 'ops', ref: 'main', commit: ops.commit, value: 1 }]);
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { storeScope } from '../../cli/common/source.ts';
import { joinImage, splitImage } from '../../src/format/ops/image.ts';
import { deployedEverywhere } from '../../src/query/deployed/rows.ts';
import { readTag } from '../../src/query/releases/tags.ts';
import { askIn, attach } from '../across/support.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { deployment, render } from './support.ts';

describe('an application, and a repository of its manifests', () => {
  const store = scratch();
  const [app, gitops] = [repository(undefined, 'app'), repository(undefined, 'gitops')];
  const ask = (verb, input = {}, format = 'json') => askIn(store, 'app', verb, input, format);
  const places = ({ rows }) =>
    rows.map((row) => `${row.environment}/${row.workload}${row.state ? ` ${row.state}` : ''}`);
  let first;
  let fix;
  let last;

  beforeAll(async () => {
    first = app.commit({
      'src/a.ts': 'export function old() { return 1; }\n',
      'edgeplane.toml': '[images]\nbuilds = ["r/*"]\n',
    });
    app.git('tag', 'worker/v1.0.0');
    await digestDir(app.dir, { store });
    fix = app.commit({ 'src/a.ts': 'export function old() { return 2; }\n' }, 'Fix it');
    last = app.commit({ 'src/b.ts': 'export function fresh() {}\n' });
    app.git('tag', 'v2.0.0');
    app.git('tag', '2.0.0', fix);
    await digestDir(app.dir, { store });
    gitops.commit({
      'prod/api.yaml': deployment('api', `r/api:sha-${first.slice(0, 7)}`),
      'prod/worker.yaml': deployment('worker', 'r/worker:1.0.0-alpine'),
      'prod/cache.yaml': deployment('cache', 'redis:7'),
      'staging/api.yaml': deployment('api', `r/api:${fix}-dirty`),
      'dev/api.yaml': deployment('api', `r/api:main-${last.slice(0, 8)}-1735689600`),
      'dev/cron.yaml': deployment('cron', 'r/cron:2.0.0'),
      'dev/broken.yaml': 'apiVersion: v1\nkind: Pod\nspec:\n\tcontainers: [',
    });
    await digestDir(gitops.dir, { store });
    await attach(store, 'app', 'gitops');
  });

  test('by workload: the commit, and how far behind it is', async () => {
    const answer = await ask('deployed', { target: 'api' });
    expect(answer.rows.map(({ commit, behind, dirty }) => [commit, behind, dirty])).toEqual([
      [last, 0, false],
      [first, 2, false],
      [fix, 1, true],
    ]);
    expect(answer.problems).toMatchObject([{ plane: 'gitops', path: 'dev/broken.yaml' }]);
    const text = await ask('deployed', { target: 'prod/api' }, 'text');
    expect(text).toContain(`commit ${first.slice(0, 12)}  2024-01-01  2 behind main  prod/api.yaml:9 in gitops`);
    expect(text).toContain('state intent');
  });

  test('by image, and within an environment', async () => {
    expect(places(await ask('deployed', { target: 'redis' }))).toEqual(['prod/cache']);
    expect(places(await ask('deployed', { target: 'r/api', environment: 'dev' }))).toEqual(['dev/api']);
    await expect(ask('deployed', { environment: 'prd' })).rejects.toThrow('one of dev, prod, staging');
    expect(await ask('deployed', { target: 'redis:8' })).toMatchObject({ status: 'not-found', rows: [] });
  });

  test("a monorepo's tag is a release, and two tags that fit are ambiguous", async () => {
    const [worker] = (await ask('deployed', { target: 'worker' })).rows;
    expect(worker).toMatchObject({ provenance: 'release', release: 'worker/v1.0.0', commit: first });
    const [cron] = (await ask('deployed', { target: 'cron' })).rows;
    expect(cron).toMatchObject({ provenance: 'ambiguous', commit: null });
    expect(cron.candidates.map(({ commit }) => commit).sort()).toEqual([fix, last].sort());
  });

  test('by revision: where it has shipped and where not, asked of either plane', async () => {
    const expected = [
      'staging/api runs',
      'dev/api contains',
      'prod/api lacks',
      'prod/worker lacks',
      'dev/cron unknown',
      'prod/cache unknown',
    ];
    expect(places(await ask('deployed', { target: 'main~1' }))).toEqual(expected);
    expect(places(await ask('deployed', { target: 'deployed:staging/api' }))).toEqual(expected);
    await attach(store, 'gitops', 'app');
    expect(places(await askIn(store, 'gitops', 'deployed', { target: fix.slice(0, 7) }))).toEqual(expected);
    expect((await askIn(store, 'gitops', 'deployed', { target: 'main' })).notes.join()).toContain(
      `main also names ${last.slice(0, 12)} of app`,
    );
  });

  test('deployed: is a revision, and never a guess among environments', async () => {
    const text = await ask('recall', { at: 'HEAD', vs: 'deployed:prod/api' }, 'text');
    expect(text).toMatch(/added[\s\S]*fresh/);
    expect(text).toMatch(/changed[\s\S]*old/);
    expect((await ask('recall', { at: 'deployed:api' })).message).toMatch(/names no one commit.*deployed:prod\/api/);
    expect((await ask('recall', { at: 'deployed:cache' })).message).toContain('redis:7, floating');
    expect((await ask('recall', { at: 'deployed:nope' })).message).toContain('names no workload');
    expect((await askIn(store, 'gitops', 'recall', { at: 'deployed:worker' })).message).toContain('another repository');
  });

  test('deployed: is a ref where that commit has a snapshot', async () => {
    expect(await ask('context', { name: 'old', ref: 'deployed:worker' })).toMatchObject({
      status: 'ok',
      commit: first,
    });
    await expect(ask('context', { name: 'old', ref: 'deployed:staging/api' })).rejects.toThrow(
      `runs commit ${fix.slice(0, 12)}, which has no snapshot`,
    );
  });

  test('context and describe answer for ops nodes', async () => {
    const { edges } = await askIn(store, 'gitops', 'context', { name: 'prod/worker' });
    expect(edges).toMatchObject([{ type: 'CONTAINS', label: 'Container' }]);
    expect((await askIn(store, 'gitops_ops', 'describe', { name: 'cache' })).properties.kind).toBe('Deployment');
    expect((await askIn(store, 'gitops', 'context', { name: 'api' })).status).toBe('candidates');
  });

  test('all planes at once give each container once', async () => {
    expect((await deployedEverywhere(await storeScope(store))).rows).toEqual((await ask('deployed')).rows);
  });

  test("a cluster's listing outranks the manifest, and outlives the next push", async () => {
    const file = join(scratch(), 'live.yaml');
    writeFileSync(
      file,
      `${deployment('api', `r/api:${last}`)}status: {replicas: 1}\n`.replace(
        '{name: "api"}',
        '{name: api, uid: u1, resourceVersion: "1"}',
      ),
    );
    await digestDir(gitops.dir, { store, ops: [`prod=${file}`] });
    gitops.commit({ 'README.md': 'later' });
    await digestDir(gitops.dir, { store });
    const { rows } = await ask('deployed', { target: 'prod/api' });
    expect(rows.map(({ origin, commit }) => [origin, commit])).toEqual([
      ['manifest', first],
      ['cluster', last],
    ]);
    expect((await ask('recall', { at: 'deployed:prod/api' })).at.commit).toBe(last);
  });

  test('a shallow clone says so, with the cure', async () => {
    const dir = join(scratch(), 'app');
    app.git('clone', '-q', '--depth', '1', `file://${app.dir}`, dir);
    await digestDir(dir, { store });
    const { rows, notes } = await ask('deployed', { target: 'staging/api' });
    expect(rows[0].provenance).toBe('unknown-revision');
    expect(notes.join()).toMatch(/app is a shallow clone.*--unshallow/);
  });
});

test.each([
  ['v2.3.0-14-g3fa9c1e', ['3fa9c1e'], 'sha'],
  ['v0.0.0-20250102030405-3fa9c1e07b2d', ['20250102030405', '3fa9c1e07b2d'], 'sha'],
  ['2.3.1.dev14-g3fa9c1e.d20250102', ['3fa9c1e'], 'sha dirty'],
  ['3fa9c1e_uncommitted_0a1b2c3d4e5f6a7b', ['3fa9c1e'], 'sha dirty'],
  ['2.3.0-SNAPSHOT-3fa9c1e', ['3fa9c1e'], 'sha'],
  ['sha-1234567', ['1234567'], 'sha'],
  ['20250102', ['20250102'], ''],
  ['tilt-0a1b2c3d4e5f6a7b', [], ''],
  ['0a1b2c3d-4e5f-6a7b-8c9d-0a1b2c3d4e5f', [], ''],
  ['2.3.0-rc.1', [], ''],
  ...['latest', 'pr-412', '2', '2.3', '16-alpine', '2.3.0-SNAPSHOT', undefined].map((tag) => [tag, [], 'floating']),
])('the tag %s', (tag, runs, traits) => {
  const { looksLikeSha: sha, dirty, floating, ...read } = readTag(tag);
  const found = Object.entries({ sha, dirty, floating }).flatMap(([name, is]) => (is ? name : []));
  expect([read.runs, found.join(' ')]).toEqual([runs, traits]);
});

test('any image reference splits into its parts, and a sha in its tag is found whatever stands around it', () => {
  const word = fc.constantFrom('main', 'v2.3.0', 'pr-41', 'sha', 'arm64', 'b812', '20250102', 'feature_x');
  const around = fc.array(fc.tuple(word, fc.constantFrom('-', '_', '.')), { maxLength: 3 });
  const name = fc.constantFrom('api', 'shop/api', 'reg:5000/api', 'r.example.com:443/a/b');
  const digest = fc.option(fc.stringMatching(/^sha256:[0-9a-f]{64}$/), { nil: undefined });
  fc.assert(
    fc.property(
      name,
      around,
      fc.stringMatching(/^[0-9a-f]{7,40}$/),
      around,
      digest,
      (name, before, sha, after, digest) => {
        const tag = [...before.flat(), sha, ...after.flat().reverse()].join('');
        expect(splitImage(joinImage({ name, tag, digest }))).toEqual({ name, tag, digest });
        expect(splitImage(joinImage({ name, tag: undefined, digest })).tag).toBeUndefined();
        expect(readTag(tag).runs).toContain(sha);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [(text) => `\`\`\`yaml\n${text}\`\`\`\n`, 'a Markdown code fence'],
  [(text) => text.replace('apiVersion: ', 'apiVersion:\u00a0'), 'a no-break space'],
])('what pasting left in a manifest is named', async (spoil, cause) => {
  const { problems } = await render({ 'api.yaml': spoil(deployment('api', 'r/api:1')) });
  expect(problems).toEqual([expect.stringContaining(cause)]);
});

// What runs, where the default ref's snapshot alone would give a wrong answer.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { prune } from '../../builder/publish/prune/index.ts';
import { publish } from '../../builder/publish/publish.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { openStore } from '../../builder/store/location.ts';
import { storeScope, storeSource } from '../../cli/common/source.ts';
import { badgeOf, servicesOf } from '../../src/dashboard/deployments/cells.ts';
import { deployedFeed } from '../../src/feeds/deployed.ts';
import { renderMetrics } from '../../src/feeds/metrics.ts';
import { MAX_SEARCHED } from '../../src/query/history/plane-histories.ts';
import { verbs } from '../../src/verbs/index.ts';
import { askIn, attach } from '../across/support.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { deployment } from './support.ts';

const cache = scratch();
const digest = (dir, store, more = {}) => digestDir(dir, { store, cache, checker: false, ...more });
/** A digest alone would make its own ref the default. */
async function publishFrom(dir, to) {
  const { store: from, plane } = await digest(dir, scratch());
  const catalog: any = await openStore(from).catalog(plane);
  await publish({ from, to, catalog, dir, env: {}, defaultBranch: 'main' });
}
const runs = (name, sha) => deployment(name, `r/${name}:sha-${sha.slice(0, 7)}`);
const names = (symbols) => symbols.map(({ local }) => local);
const feed = async (store, filters = {}): Promise<any> => deployedFeed(await storeScope(store), filters);
const metrics = async (store) => renderMetrics(await storeScope(store));

function clone(repo, ...flags) {
  const dir = join(scratch(), 'app');
  repo.git('clone', '-q', ...flags, `file://${repo.dir}`, dir);
  return dir;
}

describe('production runs a hotfix that was published after the default branch', () => {
  const store = scratch();
  const [app, gitops] = [repository(undefined, 'app'), repository(undefined, 'gitops')];
  const ask = (verb, input = {}, format = 'json') => askIn(store, 'app', verb, input, format);
  const states = async (target) =>
    Object.fromEntries((await ask('deployed', { target })).rows.map((row) => [row.environment, row.state]));
  let base;
  let tip;
  let fix;
  let later;

  beforeAll(async () => {
    base = app.commit({ 'a.py': 'def pay(): return 1\n', 'edgeplane.toml': '[images]\nbuilds = ["r/*"]\n' });
    app.commit({ 'b.py': 'def fresh(): pass\n' });
    tip = app.commit({ 'c.py': 'def fresher(): pass\n' });
    // The default branch's snapshot records where the hotfix began.
    app.git('branch', 'hotfix', base);
    await publishFrom(app.dir, store);
    app.git('checkout', '-q', 'hotfix');
    fix = app.commit({ 'a.py': 'def pay(): return 2\ndef guard(): pass\n' });
    app.git('tag', 'v1.0.1');
    later = app.commit({ 'd.py': 'def more(): pass\n' });
    await publishFrom(app.dir, store);
    gitops.commit({
      'prod/api.yaml': runs('api', fix),
      'staging/api.yaml': runs('api', later),
      'qa/api.yaml': deployment('api', 'r/api:1.0.1'),
      'dev/api.yaml': runs('api', tip),
    });
    await digest(gitops.dir, store);
    await attach(store, 'app', 'gitops');
  });

  test('its tip, its middle and its tag are known, and measured against the default branch', async () => {
    const expected = [
      { environment: 'dev', commit: tip, behind: 0, ahead: 0 },
      { environment: 'prod', commit: fix, behind: 2, ahead: 1 },
      { environment: 'qa', commit: fix, behind: 2, ahead: 1, provenance: 'release' },
      { environment: 'staging', commit: later, behind: 2, ahead: 2 },
    ];
    expect((await ask('deployed')).rows).toMatchObject(expected);
    expect((await feed(store)).rows).toMatchObject(expected);
  });

  test('what has shipped where', async () => {
    expect(await states(fix.slice(0, 7))).toEqual({ dev: 'lacks', prod: 'runs', qa: 'runs', staging: 'contains' });
    expect(await states('hotfix')).toEqual({ dev: 'lacks', prod: 'lacks', qa: 'lacks', staging: 'runs' });
    expect(await states('main~1')).toEqual({ dev: 'contains', prod: 'lacks', qa: 'lacks', staging: 'lacks' });
    expect(new Set(Object.values(await states(base)))).toEqual(new Set(['contains']));
  });

  test.each([undefined, 'hotfix'])('what has not shipped starts at the merge base, asked at ref %s', async (ref) => {
    const answer = await ask('recall', { ref, at: 'main', vs: 'deployed:prod/api' });
    expect(answer).toMatchObject({ ahead: 2, behind: 1, vs: { commit: fix }, base: { commit: base }, removed: [] });
    expect([names(answer.added), names(answer.changed)]).toEqual([['fresh', 'fresher'], []]);
    expect([names(answer.own.added), names(answer.own.changed)]).toEqual([['guard'], ['pay']]);
    expect(answer.own.commits).toMatchObject([{ commit: fix }]);
  });

  test('a plain sha still compares the two trees, and three dots start at the merge base', async () => {
    expect(names((await ask('recall', { vs: fix })).removed)).toEqual(['guard']);
    expect((await ask('recall', { name: 'pay', vs: 'deployed:prod/api' })).diff).toContain('-def pay(): return 2');
    expect(await ask('recall', { vs: `${fix}...` }, 'text')).toMatch(/fresher[\s\S]*set apart[\s\S]*guard/);
  });

  test('it is a revision and a ref', async () => {
    expect((await ask('recall', { name: 'guard', at: 'deployed:prod/api' })).status).toBe('ok');
    expect((await ask('recall', { at: 'hotfix~1' })).at.commit).toBe(fix);
    expect((await ask('context', { name: 'more', ref: 'deployed:staging/api' })).commit).toBe(later);
    expect((await ask('affected', { vs: 'deployed:prod/api' })).since.commit).toBe(base);
  });

  test('with very many refs only so many are opened, and the answer says so', async () => {
    const { store: real } = await storeScope(store);
    const catalog: any = await real.catalog('app');
    const [first] = catalog.snapshots;
    const many = Array.from({ length: 500 }, (_, i) => ({ ...first, key: `fix-${i}`, commit: `${i}`.padEnd(40, 'f') }));
    const crowded = {
      ...catalog,
      snapshots: [...catalog.snapshots, ...many],
      refs: [...catalog.refs, ...many.map(({ key }) => ({ name: key, kind: 'branch', snapshot: key }))],
    };
    let opened = 0;
    const counting = {
      planes: () => real.planes(),
      catalog: async (plane) => (plane === 'app' ? crowded : real.catalog(plane)),
      open(entry) {
        if (!many.includes(entry)) return real.open(entry);
        opened++;
        return real.open(first);
      },
    };
    const verb: any = verbs.find(({ name }) => name === 'deployed');
    const askCrowded = async (input) =>
      JSON.parse((await storeSource({ store: counting }).ask(verb, 'app', input, 'json')).body);
    const { notes } = await askCrowded({ target: 'abcdef12', environment: 'dev' });
    expect(opened).toBeGreaterThanOrEqual(MAX_SEARCHED);
    expect(opened).toBeLessThanOrEqual(2 * MAX_SEARCHED);
    expect(notes.join()).toMatch(/\d+ of the snapshots of app could not be searched/);
    expect((await askCrowded({})).rows.map(({ commit }) => commit)).toEqual([tip, fix, fix, later]);
  });

  test('once the default branch moves on, no snapshot holds both, and prune keeps the one that records it', async () => {
    app.git('checkout', '-q', 'main');
    app.git('branch', '-qD', 'hotfix');
    app.git('tag', '-d', 'v1.0.1');
    app.commit({ 'e.py': 'def newest(): pass\n' });
    await publishFrom(app.dir, store);
    gitops.commit({ 'staging/api.yaml': null, 'qa/api.yaml': null });
    await digest(gitops.dir, store);
    const catalog: any = await (await storeScope(store)).store.catalog('app');
    const { kept } = await prune({ store, catalog, keep: 0, drop: ['hotfix'] });
    expect(kept).toContainEqual(expect.objectContaining({ commit: later, reason: 'records a deployed commit' }));
    const answer = await ask('recall', { vs: 'deployed:prod/api' });
    expect(answer).toMatchObject({ ahead: 3, behind: 1, own: { totals: { added: 1, changed: 1 } } });
    expect((await ask('recall', { name: 'e.py', vs: fix })).notes.join()).toContain('starts at the merge base');
  });
});

describe('a shallow clone', () => {
  const app = repository(undefined, 'app');
  const shas = [1, 2, 3, 4, 5].map((n) => app.commit({ 'a.txt': `${n}` }));
  app.git('tag', 'v1', shas[0]);
  app.git('tag', 'v2', shas[2]);
  app.commit({ 'prod/web.yaml': runs('web', shas[2]) });

  test('gives unknown and null for what its gaps hide, in every form', async () => {
    const [dir, store] = [clone(app, '--depth', '1'), scratch()];
    app.git('-C', dir, 'fetch', '-q', '--depth', '1', '--tags');
    await digest(dir, store);
    const unknown = { commit: shas[2], state: 'unknown', behind: null, ahead: null };
    expect((await askIn(store, 'app', 'deployed', { target: 'v1' })).rows).toMatchObject([unknown]);
    expect(await askIn(store, 'app', 'deployed', {}, 'text')).toContain('distance from main unknown');
    expect((await askIn(store, 'app', 'history')).tags).toMatchObject([{ behind: null }, { behind: null }]);
    expect(await askIn(store, 'app', 'recall', { vs: 'v2' })).toMatchObject({ ahead: null, behind: null });
    const { rows } = await feed(store, { revision: ['v1'] });
    expect(rows).toMatchObject([unknown]);
    expect(badgeOf({ ...rows[0], state: undefined })[0]).toBe('Distance unknown');
    expect(await metrics(store)).not.toContain('commits_behind{');
  });

  test('still gives what it can prove', async () => {
    const store = scratch();
    await digest(clone(app, '--depth', '5'), store);
    const { rows } = await askIn(store, 'app', 'deployed', { target: 'main~1' });
    expect(rows).toMatchObject([{ state: 'lacks', behind: 3, ahead: 0 }]);
  });

  test('of a hotfix is tied to its commit, at no known distance', async () => {
    const store = scratch();
    await publishFrom(clone(app), store);
    app.git('checkout', '-qb', 'hotfix', shas[1]);
    const fix = app.commit({ 'a.txt': 'fixed' });
    app.git('checkout', '-q', 'main');
    await publishFrom(clone(app, '--depth', '1', '--branch', 'hotfix'), store);
    await digest(repository({ 'prod/api.yaml': runs('api', fix) }, 'gitops').dir, store);
    await attach(store, 'app', 'gitops');
    const { rows } = await askIn(store, 'app', 'deployed', { target: 'v1' });
    expect(rows.at(-1)).toMatchObject({ commit: fix, state: 'unknown', behind: null, ahead: null });
    expect(await askIn(store, 'app', 'deployed', { ref: 'hotfix', target: 'api' }, 'text')).toContain(
      'from main unknown',
    );
    expect((await askIn(store, 'app', 'recall', { vs: 'deployed:api' })).reason).toBe('beyond-shallow');
  });
});

describe('a listing', () => {
  function listing(text) {
    const file = join(scratch(), 'listing.yaml');
    writeFileSync(file, text);
    return { ops: [`prod=${file}`] };
  }

  test('outranks the manifests only until one changes that image, and then both are given with their dates', async () => {
    const [app, store] = [repository(undefined, 'app'), scratch()];
    const at = (name) => askIn(store, 'app', 'recall', { at: `deployed:${name}` });
    const [one, two, three] = [1, 2, 3].map((n) => app.commit({ 'a.txt': `${n}` }));
    app.commit({ 'prod/all.yaml': `${runs('api', one)}---\n${runs('web', one)}` });
    await digest(app.dir, store, listing(`${runs('api', two)}---\n${runs('web', two)}`));
    app.commit({ 'prod/all.yaml': `${runs('api', three)}---\n${runs('web', one)}` });
    app.commit({ 'README.md': 'later' });
    await digest(app.dir, store);
    expect((await at('web')).at.commit).toBe(two);
    expect((await at('api')).message).toMatch(/@rendering \(.*listed \d{4}-.*@manifest \(.*changed 2024-01-05/);
    expect((await at('prod/api@manifest')).at.commit).toBe(three);
    expect((await at('prod/api@rendering')).at.commit).toBe(two);
    const { rows } = await feed(store, { workload: ['api'] });
    expect(rows).toMatchObject([
      { commit: three, outdated: false, changedAt: '2024-01-05T00:00:00Z' },
      { commit: two, outdated: true, listedAt: expect.any(String) },
    ]);
    const clustered = rows.map((row) => (row.outdated ? { ...row, origin: 'cluster' } : row));
    expect(servicesOf(clustered)[0]?.cells.get('prod')?.[0]?.lead.commit).toBe(three);
    expect(await askIn(store, 'app', 'deployed', {}, 'text')).toMatch(/changed 2024-01-05[\s\S]*\[outdated/);
    expect(await metrics(store)).toMatch(/listing_outdated\{.*"api".*\} 1\n.*listing_outdated\{.*"web".*\} 0/);
    await digest(app.dir, store, listing(runs('api', two)));
    expect((await at('api')).at.commit).toBe(two);
  });

  test("is dated against another repository's manifests, by when their change was merged", async () => {
    const [app, gitops, store] = [repository(undefined, 'app'), repository({ a: '' }, 'gitops'), scratch()];
    const [one, two] = [1, 2].map((n) => app.commit({ 'a.txt': `${n}` }));
    gitops.commit({ 'prod/web.yaml': runs('web', two) });
    gitops.git('checkout', '-qb', 'bump');
    gitops.commit({ 'prod/api.yaml': runs('api', two) });
    gitops.git('checkout', '-q', 'main');
    gitops.commit({ a: 'between' });
    gitops.git('merge', '-q', '--no-edit', 'bump');
    await digest(gitops.dir, store);
    await digest(app.dir, store, listing(`${runs('api', one)}---\n${runs('web', one)}`));
    await attach(store, 'app', 'gitops');
    await updateCatalog(store, 'app', (catalog) => ({
      ...catalog,
      snapshots: catalog.snapshots.map((entry) => ({ ...entry, storedAt: '2024-01-04T12:00:00.000Z' })),
    }));
    expect((await askIn(store, 'app', 'recall', { at: 'deployed:web' })).at.commit).toBe(one);
    expect((await askIn(store, 'app', 'recall', { at: 'deployed:api' })).message).toContain('changed 2024-01-05');
  });
});

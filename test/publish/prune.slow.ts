import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repository } from '../../builder/git/repository.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { remotesOf } from '../../src/http/settings.ts';
import { findEntry } from '../../src/store/open.ts';
import { flipBit } from '../store/fixture.ts';
import { edgeplane } from '../support/cli.ts';
import { askText, digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker, TOKEN } from '../support/worker.ts';
import { catalogAt, cloneOf, commitAt, pruneAt, publishTo, pushedRepository, ship } from './support.ts';

const commits = (snapshots) => snapshots.map(({ commit }) => commit);
const compose = (image) => `services:\n  app:\n    image: ${image}\n`;

function copy(store) {
  const to = scratch();
  cpSync(store, to, { recursive: true });
  return to;
}

describe('a commit that was force-pushed away', async () => {
  const repo = pushedRepository();
  const store = scratch();
  const push = async (order) => {
    repo.git('push', '-qf', 'origin', 'main');
    return (await ship(store, repo, { order })).commit;
  };
  const first = await push(1);
  repo.git('checkout', '-qb', 'early');
  const early = repo.commit({ 'early.txt': 'one' });
  await ship(store, repo);
  repo.commit({ 'early.txt': 'two' });
  await ship(store, repo);
  repo.git('checkout', '-q', 'main');
  const between = repo.commit({ 'conf.ini': 'taken back' });
  const bad = repo.commit({ 'note.txt': 'two' });
  await push(2);
  repo.git('checkout', '-qb', 'side', first);
  const side = repo.commit({ 'side.txt': 'one' });
  await ship(store, repo);
  repo.commit({ 'side.txt': 'two' });
  await ship(store, repo);
  repo.git('checkout', '-qB', 'main', first);
  repo.commit({ 'note.txt': 'three' });
  const head = await push(3);

  test('goes with the snapshots that recorded it, while the earlier commits of live branches stay', async () => {
    const to = copy(store);
    const { dropped, notes } = await pruneAt(to);
    expect(dropped).toMatchObject([
      { commit: bad, reason: 'no ref contains it' },
      { commit: side, reason: `its history holds ${bad.slice(0, 12)}` },
    ]);
    expect(notes.join('\n')).toMatch(/stays \(head of side\), though its history holds/);
    expect([await commitAt(to, bad), await commitAt(to, first), await commitAt(to, early)]).toEqual([
      undefined,
      first,
      early,
    ]);
  });

  test('stays while it is deployed, until --drop names it', async () => {
    const to = copy(store);
    await publishTo(to, await digestFiles({ 'compose.yaml': compose(`r/app:${bad.slice(0, 8)}`) }, { plane: 'infra' }));
    expect(await pruneAt(to)).toMatchObject({
      dropped: [{ commit: side }],
      notes: expect.arrayContaining([expect.stringMatching(/stays \(deployed\).*--drop/)]),
    });
    expect(commits((await pruneAt(to, { drop: [bad.slice(0, 7).toUpperCase()] })).dropped)).toContain(bad);
  });

  test('--drop takes the snapshots whose history holds it, and names the head that still does', async () => {
    const { dropped, notes } = await pruneAt(copy(store), { drop: [between] });
    expect(commits(dropped)).toEqual([bad, side]);
    expect(notes.join('\n')).toMatch(/stays \(head of side\), though its history holds/);
  });

  test('--drop of a live commit takes that snapshot alone, and never the default head', async () => {
    const { dropped, notes } = await pruneAt(copy(store), { drop: [first, head, 'abcdef0'] });
    expect(commits(dropped)).toEqual([first, bad, side]);
    expect(notes.join('\n')).toMatch(/no ref or commit abcdef0.*is the head of the default ref/s);
  });

  test('a shallow head says nothing of older commits, and a whole clone then decides', async () => {
    const to = copy(store);
    await ship(to, cloneOf(repo, repo.url, '--depth=1'));
    expect(commits((await pruneAt(to, { drop: ['side'] })).dropped)).toEqual([]);
    const { dropped } = await pruneAt(to, { repository: await Repository.open(repo.dir) });
    expect([commits(dropped).includes(bad), commits(dropped).includes(first)]).toEqual([true, false]);
  });

  test('is not brought back by a rebuild with a higher number, nor is an older commit', async () => {
    for (const commit of [bad, first]) {
      repo.git('checkout', '-q', '--detach', commit);
      const { stayed } = await ship(copy(store), repo, { as: 'main', order: 9 });
      expect(stayed).toEqual({ commit: head, reason: 'origin has it there' });
    }
    repo.git('push', '-qf', 'origin', 'side:main');
    expect((await ship(copy(store), repo, { as: 'main', order: 9 })).moved, 'origin has moved on').toBe(false);
    rmSync(repo.url, { recursive: true });
    expect((await ship(copy(store), repo, { as: 'main', order: 9 })).moved, 'origin cannot be asked').toBe(false);
  });
});

describe('what may be deployed', async () => {
  const repo = repository();
  const store = scratch();
  const made = [];
  for (const tag of ['app/v2.3.0', 'v2.4.0', 'v2.5.0', 'v2.6.0']) {
    made.push(repo.commit({ 'note.txt': tag }));
    repo.git('tag', tag);
    await digestDir(repo.dir, { store });
  }
  const [prefixed, flavoured, third, head] = made;
  const kept = async (to) => commits((await pruneAt(to, { keep: 0 })).kept);

  async function withInfra(...changes) {
    const [to, infra] = [copy(store), repository(undefined, 'infra')];
    for (const files of changes) {
      infra.commit(files);
      await digestDir(infra.dir, { store: to });
    }
    return to;
  }

  test('a release is joined as deployed joins it, also from a plane whose catalog was lost', async () => {
    const to = await withInfra({
      'a/compose.yaml': compose('r/app:2.3.0'),
      'b/compose.yaml': compose('r/app:2.4.0-alpine'),
    });
    rmSync(join(to, 'catalogs/infra.json'));
    expect(await kept(to)).toEqual([prefixed, flavoured, head]);
  });

  test('a release stays through later prunes although its git tag was deleted', async () => {
    const to = await withInfra({ 'compose.yaml': compose('r/app:2.5.0') });
    repo.git('tag', '-d', 'v2.5.0', 'v2.6.0');
    await pruneAt(to, { keep: 0, repository: await Repository.open(repo.dir) });
    repo.git('tag', 'v2.5.0', third);
    repo.git('tag', 'v2.6.0', head);
    expect(await kept(to)).toEqual([third, head]);
    expect(await commitAt(to, 'v2.6.0')).toBeUndefined();
  });

  test('a broken manifest keeps what it names and what it last named, through later prunes', async () => {
    const broken = { 'compose.yaml': `${compose('r/app:2.3.0')}\tbroken: [` };
    const to = await withInfra({ 'compose.yaml': compose(`r/app:sha-${third.slice(0, 7)}`) }, broken, { other: '' });
    await pruneAt(to, { catalog: await catalogAt(to, 'infra'), keep: 0, graceMs: 0 });
    expect(await kept(to)).toEqual([prefixed, third, head]);
  });

  test('with a damaged branch, prune says so, keeps what that may deploy, and does the rest', async () => {
    const [to, infra] = [copy(store), repository({ 'compose.yaml': compose('r/app:2.6.0') }, 'infra')];
    await digestDir(infra.dir, { store: to });
    infra.git('checkout', '-qb', 'canary');
    infra.commit({ 'compose.yaml': compose('r/app:2.3.0') });
    await publishTo(to, await digestDir(infra.dir));
    await updateCatalog(to, 'infra', (catalog) => ({ ...catalog, defaultRef: 'main' }));
    flipBit(join(to, findEntry(await catalogAt(to, 'infra'), 'canary').key), 100);
    const abandoned = join(to, 'snapshots/app', `${'0'.repeat(40)}-${'0'.repeat(16)}.db`);
    writeFileSync(abandoned, 'half an upload');
    const run = (...flags) => edgeplane(['prune', '--store', to, '--keep=0', '--grace=0', ...flags], { cwd: to });
    const held = async () => commits((await catalogAt(to)).snapshots);

    expect(await run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/canary of infra .* is corrupt/) });
    expect([await held(), existsSync(abandoned)]).toEqual([made, false]);
    await run('--plane=app', '--drop', third);
    expect(await held()).toEqual([prefixed, flavoured, head]);
    await run('--plane=infra', '--drop', 'canary');
    expect(await run()).toMatchObject({ status: 0, stderr: '' });
    expect(await held()).toEqual([head]);
  });

  test('a damaged catalog holds back no other plane, whose commits and deleted tags stay', async () => {
    const to = await withInfra({ 'compose.yaml': compose('r/app:2.5.0') });
    writeFileSync(join(to, 'catalogs/infra.json'), '{');
    repo.git('tag', '-d', 'v2.5.0');
    const { status, stdout, stderr } = await edgeplane(['prune', '--store', to, '--keep=0'], { cwd: repo.dir });
    repo.git('tag', 'v2.5.0', third);
    expect([status, stdout.split('\n')[0]]).toEqual([1, 'pruned app']);
    expect(stderr).toMatch(/infra was not pruned.*verify --repair/);
    expect([commits((await catalogAt(to)).snapshots), await commitAt(to, 'v2.5.0')]).toEqual([made, third]);
  });

  test('the manifests of another service count, and if it cannot be asked every commit stays', async () => {
    const to = copy(store);
    const far = await startWorker(
      (await digestFiles({ 'compose.yaml': compose('r/app:2.5.0') }, { plane: 'far' })).store,
    );
    const attachments = [{ name: 'far', remote: { url: far.url, plane: 'far' } }];
    await updateCatalog(to, 'app', (catalog) => ({ ...catalog, attachments }));
    expect(await pruneAt(to, { keep: 0 })).toMatchObject({
      dropped: [],
      notes: [expect.stringMatching(/far could not be read/)],
    });
    const remote = remotesOf({ EDGEPLANE_REMOTES: `${far.url}=${TOKEN}` })();
    expect(commits((await pruneAt(to, { keep: 0, remote })).kept)).toEqual([third, head]);
  });

  test('a clone that lacks a tag does not erase it from a shared folder', async () => {
    const to = copy(store);
    await digestDir(cloneOf(repo, repo.dir, '--depth=1').dir, { store: to });
    expect(await commitAt(to, 'v2.4.0')).toBe(flavoured);
  });
});

test("only the plane's own repository tells which branches were deleted", async () => {
  const repo = pushedRepository();
  const store = scratch();
  repo.git('push', '-q', 'origin', 'main:live');
  for (const as of ['main', 'live', 'merged']) await ship(store, repo, { as });
  const deleted = async ({ dir }) =>
    (await pruneAt(store, { repository: await Repository.open(dir), dryRun: true })).droppedRefs.map(
      ({ name }) => name,
    );
  expect(await deleted(cloneOf(repo, repo.url, '--origin=github', '--single-branch'))).toEqual(['merged']);
  expect(await deleted(cloneOf(repo, repo.dir)), 'a clone of a fork').toEqual([]);
  const pulled = repository();
  pulled.git('pull', '-q', repo.url, 'main');
  await ship(store, pulled);
  expect(await deleted(pulled), 'a copy with no remote').toEqual([]);
});

test.each([[['main', 'refs/tags/main']], [['refs/tags/main', 'main']]])(
  'a tag and a branch of one name both stay in a folder, digested in the order %o',
  async (order) => {
    const [repo, store, to] = [repository({ 'note.txt': 'tagged' }), scratch(), scratch()];
    repo.git('tag', 'main');
    repo.commit({ 'note.txt': 'branched' });
    for (const ref of order) {
      await publishTo(to, await digestDir(repo.dir, { store, rev: ref === 'main' ? 'HEAD' : ref }));
    }
    for (const each of [store, to]) {
      const read = (ref) => askText({ store: each, plane: 'app' }, 'snippet', { name: 'note.txt', ref });
      for (const ref of ['main', 'refs/heads/main']) expect(await read(ref)).toContain('branched');
      expect(await read('refs/tags/main')).toContain('tagged');
    }
  },
);

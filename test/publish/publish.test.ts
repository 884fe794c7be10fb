import { cpSync, existsSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repository } from '../../builder/git/repository.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { verify } from '../../builder/publish/verify.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { addressOf } from '../../builder/store/s3/address.ts';
import { guideKey } from '../../src/format/layout.ts';
import { flipBit } from '../store/fixture.ts';
import { edgeplane } from '../support/cli.ts';
import { askText, digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { catalogAt, commitAt, pruneAt, publishTo } from './support.ts';

const repo = repository();
const digests = [];
for (const text of ['one', 'two', 'three']) {
  repo.commit({ 'note.txt': text });
  digests.push(await digestDir(repo.dir));
}
const [a, b, c] = digests;

/** A clone of a copy of the repository, and that copy as its origin. */
function cloned() {
  const [origin, dir] = [join(scratch(), 'origin.git'), join(scratch(), 'app')];
  repo.git('clone', '-q', '--bare', repo.dir, origin);
  repo.git('clone', '-q', origin, dir);
  return { dir, origin: (...args) => repo.git('-C', origin, ...args), git: (...args) => repo.git('-C', dir, ...args) };
}

async function storeOf(...published) {
  const to = scratch();
  for (const each of published) await publishTo(to, ...[each].flat());
  return to;
}

function github(event, variables) {
  const GITHUB_EVENT_PATH = join(scratch(), 'event.json');
  writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ repository: { default_branch: 'trunk' }, ...event }));
  return { env: { GITHUB_EVENT_PATH, ...variables } };
}

describe('publish', () => {
  test('the copy answers as the original does, and a second publish changes nothing', async () => {
    const to = await storeOf(a);
    const before = await catalogAt(to);
    expect(await askText({ ...a, store: to }, 'snippet', { name: 'note.txt' })).toBe(
      await askText(a, 'snippet', { name: 'note.txt' }),
    );
    expect(await publishTo(to, a)).toMatchObject({ uploaded: false, moved: true });
    expect(await catalogAt(to)).toEqual(before);
    expect(existsSync(join(to, 'cache'))).toBe(false);
  });

  test('a damaged snapshot is not copied', async () => {
    const [to, store] = [await storeOf(a), scratch()];
    cpSync(b.store, store, { recursive: true });
    flipBit(join(store, b.snapshot.key), 20_000);
    await expect(publishTo(to, { store })).rejects.toThrow(/fails its checksum/);
    expect([await commitAt(to), existsSync(join(to, b.snapshot.key))]).toEqual([a.commit, false]);
  });

  test('a slow job leaves the ref alone, and its commit can still be asked about', async () => {
    const to = await storeOf(c);
    expect((await publishTo(to, a)).stayed).toEqual({ commit: c.commit, reason: 'that commit comes after this one' });
    expect([await commitAt(to), await commitAt(to, a.commit.slice(0, 8))]).toEqual([c.commit, a.commit]);
    await publishTo(to, a, { force: true });
    expect(await commitAt(to)).toBe(a.commit);
  });

  test("a later run's force-push moves the ref back, and the run that it undid cannot restore it", async () => {
    const to = await storeOf([b, { order: 2 }], [a, { order: 4 }], [a, { order: 1 }], [c, { order: 3 }]);
    expect(await commitAt(to)).toBe(a.commit);
  });

  test("with no run numbers, origin's tip tells a force-push from a slow job", async () => {
    const { dir, origin } = cloned();
    const to = await storeOf([b, { dir }]);
    origin('update-ref', 'refs/heads/main', a.commit);
    expect((await publishTo(to, a, { dir })).moved).toBe(true);
    expect((await publishTo(to, c, { dir })).stayed.reason).toBe('origin has it there');
  });

  test('a commit that has not been pushed yet moves the ref forward', async () => {
    const { dir, origin, git } = cloned();
    origin('update-ref', 'refs/heads/main', a.commit);
    git('fetch', '-q');
    expect(await commitAt(await storeOf([a, { dir }], [b, { dir }]))).toBe(b.commit);
  });

  test('a head that cannot be read is replaced', async () => {
    const to = await storeOf(c);
    rmSync(join(to, c.snapshot.key));
    expect((await publishTo(to, a)).moved).toBe(true);
  });

  test('a pull request is never the default, and a branch stands in only until the default branch comes', async () => {
    const pull = github({ pull_request: { number: 7, head: { sha: c.commit } } }, { GITHUB_REF: 'refs/heads/trunk' });
    const to = await storeOf([c, pull]);
    await expect(askText({ ...c, store: to }, 'status')).rejects.toThrow(
      /no snapshot of a branch yet. Its refs: pull\/7/,
    );
    await publishTo(to, b, github({}, { GITHUB_REF: 'refs/heads/main', GITHUB_SHA: b.commit }));
    expect(await commitAt(to)).toBe(b.commit);
    await publishTo(to, a, github({}, { GITHUB_REF: 'refs/heads/trunk', GITHUB_SHA: a.commit }));
    await publishTo(to, c);
    const refs = [undefined, 'main', 'pull/7', 'refs/pull/7/merge'];
    expect(await Promise.all(refs.map((ref) => commitAt(to, ref)))).toEqual([a, c, c, c].map(({ commit }) => commit));
  });

  test.each([
    [{ CI_COMMIT_BRANCH: 'fix/x', CI_COMMIT_SHA: a.commit }, 'fix/x', 'branch'],
    [{ CI_COMMIT_TAG: 'v1', CI_COMMIT_SHA: a.commit }, 'v1', 'tag'],
    [{ CI_MERGE_REQUEST_IID: '3', CI_COMMIT_SHA: a.commit }, 'pull/3', 'pull'],
    [{ GITHUB_REF: 'refs/tags/v2', GITHUB_SHA: a.commit }, 'v2', 'tag'],
    [{ GITHUB_REF: 'refs/heads/of-another-commit', GITHUB_SHA: b.commit }, 'main', 'branch'],
  ])('in the job %o it is published as %s', async (env, ref, kind) => {
    expect(await publishTo(scratch(), a, { env })).toMatchObject({ ref, kind });
  });

  test("a bare commit takes the name of origin's branch that is at it", async () => {
    expect((await publishTo(scratch(), c, { dir: cloned().dir, ref: c.commit })).ref).toBe('main');
    expect((await publishTo(scratch(), a, { dir: cloned().dir, ref: a.commit })).kind).toBe('detached');
  });

  test('a tag does not move the branch of its name', async () => {
    const to = await storeOf(a, [c, { as: 'refs/tags/main' }]);
    expect([await commitAt(to, 'main'), await commitAt(to, 'refs/tags/main')]).toEqual([a.commit, c.commit]);
  });

  test("a tag pushed after its branch reaches the branch's history, and a clone without it does not erase it", async () => {
    const to = await storeOf(b, [a, { as: 'refs/tags/v1.0.0' }], c);
    expect(await askText({ ...c, store: to }, 'recall', { name: 'note.txt', at: 'v1.0.0' })).toMatch(/\bone\b/);
  });

  test("a slow job or a pull request does not replace an environment's listing", async () => {
    const store = scratch();
    cpSync(a.store, store, { recursive: true });
    const listings = [{ environment: 'prod', snapshot: a.snapshot.key }];
    await updateCatalog(store, 'app', (catalog) => ({ ...catalog, listings }));
    const to = await storeOf(c, { store }, [{ store }, { as: 'pull/1' }]);
    expect((await catalogAt(to)).listings).toEqual([]);
    await publishTo(to, { store }, { force: true });
    expect((await catalogAt(to)).listings).toEqual(listings);
  });
});

describe('prune', () => {
  const commits = (snapshots) => snapshots.map(({ commit }) => commit);

  test('a dry run changes nothing, and objects outlast their entry by the grace period', async () => {
    const to = await storeOf(a, b, c);
    const before = await catalogAt(to);
    expect(commits((await pruneAt(to, { keep: 2, graceMs: 0, dryRun: true })).dropped)).toEqual([a.commit]);
    expect(await catalogAt(to)).toEqual(before);
    expect((await pruneAt(to, { keep: 2 })).deleted).toEqual([]);
    expect([await commitAt(to, a.commit), existsSync(join(to, a.snapshot.key))]).toEqual([undefined, true]);
    expect((await pruneAt(to, { keep: 2, graceMs: 0 })).deleted).toHaveLength(2);
    expect(existsSync(join(to, a.snapshot.key))).toBe(false);
  });

  test("it keeps what another plane's manifests run, by sha or by release tag", async () => {
    const to = await storeOf([a, { as: 'refs/tags/v1.0.0' }], b, c, [c, { as: 'pull/1' }]);
    const compose = `services:\n  old: { image: "r/app:1.0.0" }\n  new: { image: "r/app:sha-${b.commit.slice(0, 7)}" }`;
    await publishTo(to, await digestFiles({ 'compose.yaml': compose }, { plane: 'infra' }));
    const { kept, droppedRefs } = await pruneAt(to, { keep: 0, drop: ['v1.0.0', 'pull/1', 'main'] });
    expect(kept.map(({ reason }) => reason)).toEqual(['deployed', 'deployed', 'head of main']);
    expect(droppedRefs.map(({ name }) => name)).toEqual(['pull/1', 'v1.0.0']);
  });

  test('it drops the branches that origin has deleted and idle pull requests, but only where it can know', async () => {
    const { dir, origin } = cloned();
    origin('branch', 'open', b.commit);
    const to = await storeOf(c, [b, { as: 'open' }], [a, { as: 'merged' }], [a, { as: 'pull/2' }]);
    const stranger = await Repository.open(repository({ other: '' }).dir);
    expect(await pruneAt(to, { repository: stranger })).toMatchObject({ droppedRefs: [], notes: [/no clone/] });
    expect((await pruneAt(to, { repository: await Repository.open(dir), idleMs: 0 })).droppedRefs).toEqual([
      { name: 'merged', reason: 'deleted' },
      { name: 'pull/2', reason: 'idle' },
    ]);
  });

  test('an upload that no catalog lists goes after the grace period, and a foreign file never', async () => {
    const to = await storeOf(c);
    cpSync(join(a.store, 'snapshots'), join(to, 'snapshots'), { recursive: true });
    writeFileSync(join(to, 'snapshots/app/backup.db'), 'mine');
    expect((await pruneAt(to)).deleted).toEqual([]);
    expect((await pruneAt(to, { graceMs: 0 })).deleted).toHaveLength(2);
    expect(existsSync(join(to, 'snapshots/app/backup.db'))).toBe(true);
  });

  test('a snapshot that comes back after it was dropped is not deleted with its old copy', async () => {
    const to = await storeOf(a, c);
    await pruneAt(to, { keep: 0 });
    expect((await publishTo(to, a, { as: 'again' })).key).not.toBe(a.snapshot.key);
    await pruneAt(to, { keep: 0, graceMs: 0 });
    expect(await verify(objectsAt(to), 'app')).toMatchObject({ snapshots: 2, faults: [], unlisted: 0 });
  });
});

test('verify names each damaged object, and publish --force mends it', async () => {
  const to = await storeOf(a, b, c);
  flipBit(join(to, a.snapshot.key), 20_000);
  truncateSync(join(to, b.snapshot.key), 100);
  rmSync(join(to, guideKey(c.snapshot)));
  const { status, stdout } = await edgeplane(['verify', '--store', to]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/3 faults.*checksum.*truncated.*missing its guide/s)]);
  for (const each of digests) await publishTo(to, each, { force: true });
  expect((await verify(objectsAt(to), 'app')).faults).toEqual([]);
});

describe('the address of a bucket', () => {
  const key = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret\n' };

  test.each([
    [{ CLOUDFLARE_ACCOUNT_ID: 'abc', AWS_REGION: 'eu-west-1' }, 'https://abc.r2.cloudflarestorage.com/code', 'auto'],
    [
      { AWS_ENDPOINT_URL: 'https://abc.r2.cloudflarestorage.com/code' },
      'https://abc.r2.cloudflarestorage.com/code',
      'auto',
    ],
    [{ AWS_REGION: 'eu-west-1' }, 'https://code.s3.eu-west-1.amazonaws.com', 'eu-west-1'],
    [{ AWS_ENDPOINT_URL: 'http://127.0.0.1:9000/' }, 'http://127.0.0.1:9000/code', 'us-east-1'],
  ])('with %o', (env, url, region) => {
    expect(addressOf('s3://code//team/a/', { ...key, ...env })).toMatchObject({ url, region, prefix: 'team/a/' });
  });

  test.each([
    ['s3://', key, /names no bucket/],
    ['s3://code/../other', key, /may not hold/],
    ['s3://code', { ...key, AWS_SECRET_ACCESS_KEY: '' }, /AWS_SECRET_ACCESS_KEY is not set/],
    ['s3://code', key, /No endpoint/],
    ['s3://code', { ...key, AWS_ENDPOINT_URL: 'localhost:9000' }, /AWS_ENDPOINT_URL must be/],
  ])('%s is refused by name', (location, env, message) => {
    expect(() => addressOf(location, env)).toThrow(message);
  });
});

import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { remoteAddress } from '../../builder/publish/identity.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { edgeplane } from '../support/cli.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { catalogAt, cloneOf, commitAt, publishTo, pushedRepository, ship } from './support.ts';

const REFUSED = /The plane app belongs to another repository.*--plane.*--force/;

const ours = pushedRepository({ 'billing.txt': 'one', 'kept.txt': 'kept', 'also.txt': 'also' });
const root = ours.git('rev-parse', 'HEAD');
const published = ours.commit({ 'billing.txt': 'two' });
ours.git('push', '-q', 'origin', 'main');
const original = scratch();
await ship(original, ours, { as: 'release' });
await ship(original, ours);
const theirs = pushedRepository({ 'search.txt': 'one' });

function copy(store = original) {
  const to = scratch();
  cpSync(store, to, { recursive: true });
  return to;
}

function rewritten() {
  const clone = cloneOf(ours, ours.url);
  clone.git('checkout', '-q', '--orphan', 'fresh');
  clone.git('commit', '-qm', 'start again');
  return clone;
}

const job = (id, { git }) => ({
  GITHUB_REF: 'refs/heads/main',
  GITHUB_SHA: git('rev-parse', 'HEAD'),
  GITHUB_REPOSITORY_ID: id,
});

test('another repository is refused however it writes, and leaves nothing behind', async () => {
  const to = copy();
  const digested = await digestDir(theirs.dir);
  const folder = scratch();
  writeFiles(folder, { 'search.txt': 'one' });
  const attempts = [
    () => publishTo(to, digested, { dir: theirs.dir }),
    () => publishTo(to, digested, { as: 'pull/1' }),
    () => ship(to, cloneOf(theirs, theirs.url, '--depth=1')),
    () => digestDir(theirs.dir, { store: to }),
    () => digestDir(folder, { store: to, plane: 'app' }),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toThrow(REFUSED);
  const dropping = await edgeplane(['prune', '--store', to, '--drop', 'release'], { cwd: theirs.dir });
  expect(dropping.stderr).toContain('belongs to another repository');
  expect(await catalogAt(to)).toEqual(await catalogAt(original));
  expect(readdirSync(join(to, 'snapshots/app'))).toHaveLength(2);
});

test('of two repositories that race for a new plane, one is refused', async () => {
  const to = scratch();
  const ended = await Promise.allSettled([ship(to, ours), ship(to, theirs)]);
  expect(ended.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('--force takes the plane over, without the refs of its former owner', async () => {
  const to = copy();
  const { commit } = await ship(to, theirs, { force: true });
  expect([await commitAt(to), await commitAt(to, 'release')]).toEqual([commit, undefined]);
  expect((await ship(to, theirs)).moved).toBe(true);
});

test('a project that grew from the same template is another repository', async () => {
  const sibling = cloneOf(ours, ours.url);
  sibling.git('fetch', '-q');
  const url = join(scratch(), 'app.git');
  sibling.git('init', '-q', '--bare', '-b', 'main', url);
  sibling.git('reset', '-q', '--hard', root);
  sibling.git('commit', '-q', '--allow-empty', '-m', 'its own');
  sibling.git('push', '-q', url, 'main');
  await expect(ship(copy(), cloneOf(ours, url))).rejects.toThrow(REFUSED);
});

test('a rewritten history, a rename and a shallow clone publish', async () => {
  expect((await ship(copy(), rewritten())).ref).toBe('fresh');
  const renamed = join(scratch(), 'renamed.git');
  ours.git('clone', '-q', '--bare', ours.url, renamed);
  const clone = cloneOf(ours, renamed);
  const push = () => {
    clone.git('commit', '-q', '--allow-empty', '-m', 'more');
    clone.git('push', '-q');
    return cloneOf(ours, renamed, '--depth=1');
  };
  const to = copy();
  expect((await ship(to, push())).moved).toBe(true);
  expect((await ship(copy(), clone)).moved).toBe(true);
  push();
  expect((await ship(to, push())).moved).toBe(true);
});

test("a host's id outlasts a rename with a rewrite, and tells a fork from its parent", async () => {
  const to = copy();
  await ship(to, ours, { env: job('7', ours) });
  const fork = cloneOf(ours, ours.dir);
  await expect(ship(to, fork, { env: job('8', fork) })).rejects.toThrow(REFUSED);
  expect((await ship(to, theirs, { env: job('7', theirs) })).moved).toBe(true);
});

test('a repository with no remote may rewrite its history, and be cloned shallowly', async () => {
  const [repo, to] = [repository({ a: '1' }), scratch()];
  await ship(to, repo);
  repo.git('commit', '-q', '--amend', '-m', 'rewritten');
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
  repo.commit({ a: '2' });
  expect((await ship(copy(to), cloneOf(repo, repo.dir, '--depth=1'))).moved).toBe(true);
  expect((await ship(to, repo)).moved).toBe(true);
});

test('a catalog with no owner refuses a stranger by its commits and files, and learns its owner', async () => {
  const to = copy();
  await updateCatalog(to, 'app', (catalog) => ({ ...catalog, owner: undefined }));
  await expect(ship(to, theirs)).rejects.toThrow(REFUSED);
  await expect(ship(to, cloneOf(theirs, theirs.url, '--depth=1'))).rejects.toThrow(REFUSED);
  await expect(digestDir(theirs.dir, { store: to })).rejects.toThrow(REFUSED);
  const clone = rewritten();
  clone.git('push', '-q', theirs.url, 'fresh');
  await ship(to, cloneOf(ours, theirs.url, '--single-branch', '--branch=fresh'));
  expect([await commitAt(to), (await catalogAt(to)).owner.remotes.length]).toEqual([published, 1]);
});

test('a plain folder may be unpacked elsewhere and changed, and one with other files is refused', async () => {
  const store = scratch();
  const unpack = (files) => {
    const dir = scratch();
    writeFiles(dir, files);
    return digestDir(dir, { store, plane: 'app' });
  };
  await unpack({ README: 'billing', 'billing.txt': 'one' });
  const { commit } = await unpack({ README: 'billing, 2', 'billing.txt': 'two', 'more.txt': 'new' });
  await expect(unpack({ README: 'search', 'search.txt': 'one' })).rejects.toThrow(REFUSED);
  expect(await commitAt(store)).toBe(commit);
});

test.each([
  'https://github.com/acme/api',
  'https://x-access-token:made-up@GitHub.com/Acme/api.git/',
  'git@github.com:acme/api.git',
  'ssh://git@github.com:22/acme/api.git',
])('%s is github.com/acme/api', (url) => {
  expect(remoteAddress({ root: '/' }, { name: 'origin', url })).toBe('github.com/acme/api');
});

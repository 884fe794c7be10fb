import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Repository } from '../../builder/git/repository.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { catalogAt, cloneOf, commitAt, pruneAt, pushedRepository, ship } from './support.ts';

const parent = pushedRepository();
const url = join(scratch(), 'app.git');
parent.git('clone', '-q', '--bare', parent.url, url);
const tip = parent.commit({ 'note.txt': 'two' });
parent.git('tag', 'v1');
parent.git('push', '-q', 'origin', 'main', 'main:live', 'v1');
const job = (dir) => ({
  GITHUB_REF: 'refs/heads/main',
  GITHUB_SHA: parent.git('-C', dir, 'rev-parse', 'HEAD'),
  GITHUB_REPOSITORY_ID: '7',
});
const original = scratch();
for (const as of ['main', 'live', 'merged']) await ship(original, parent, { as, env: job(parent.dir) });

function copy() {
  const to = scratch();
  cpSync(original, to, { recursive: true });
  return to;
}

function caughtUp() {
  const fork = cloneOf(parent, url);
  fork.git('pull', '-q', '--no-tags', parent.url, 'main');
  return fork;
}

const dropped = async (store, { dir }) =>
  (await pruneAt(store, { repository: await Repository.open(dir) })).droppedRefs.map(({ name }) => name);

test('a fork that has fallen behind does not move main back', async () => {
  const to = copy();
  expect((await ship(to, cloneOf(parent, url))).stayed).toEqual({
    commit: tip,
    reason: 'that commit comes after this one',
  });
});

test.each([
  ['published', (to, fork) => ship(to, fork)],
  ['digested', (store, fork) => digestDir(fork.dir, { store })],
])("a fork that has %s main does not prune its parent's branches and tags", async (_how, write) => {
  const [to, fork] = [copy(), caughtUp()];
  await write(to, fork);
  expect(await dropped(to, fork)).toEqual([]);
  expect((await catalogAt(to)).tags).toEqual([{ name: 'v1', commit: tip }]);
  expect(await dropped(to, parent)).toEqual(['merged']);
});

test("a fork's branch is not pruned by its parent", async () => {
  const [to, fork] = [copy(), caughtUp()];
  fork.git('push', '-q', 'origin', 'main:idea');
  await ship(to, fork, { as: 'idea' });
  expect(await dropped(to, parent)).toEqual(['merged']);
});

test("a rename that the host's id proves keeps the pruning of older branches", async () => {
  const [to, renamed] = [copy(), caughtUp()];
  await ship(to, renamed, { env: job(renamed.dir) });
  expect(await dropped(to, renamed)).toEqual(['live', 'merged']);
});

test('a repository with no remote takes a commit back, which a copy of it cannot', async () => {
  const [repo, to] = [repository({ a: '1' }), scratch()];
  const good = repo.git('rev-parse', 'HEAD');
  const stale = cloneOf(repo, repo.dir);
  stale.git('remote', 'remove', 'origin');
  repo.commit({ a: 'a mistake' });
  await ship(to, repo);
  for (const _ of [1, 2]) expect((await ship(to, stale)).moved).toBe(false);
  repo.git('reset', '-q', '--hard', good);
  await ship(to, repo);
  expect(await commitAt(to)).toBe(good);
});

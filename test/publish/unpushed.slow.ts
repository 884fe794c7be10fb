import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { catalogAt, cloneOf, publishTo, pushedRepository, ship } from './support.ts';

const recall = (store, at) => askText({ store, plane: 'app' }, 'recall', { name: 'note.txt', at });

function branch(repo, name, text) {
  repo.git('checkout', '-qb', name, 'main');
  const commit = repo.commit({ 'note.txt': text });
  repo.git('checkout', '-q', 'main');
  return commit;
}

test.each(['origin', 'github'])('only what was pushed to %s is published', async (remote) => {
  const repo = pushedRepository(undefined, remote);
  const hidden = [branch(repo, 'scratch', 'private'), branch(repo, 'tagged', 'private too')];
  repo.git('tag', 'mine', 'tagged');
  repo.git('branch', '-D', 'tagged');
  repo.git('branch', 'named-only');
  const shared = [branch(repo, 'feature', 'shared'), branch(repo, 'hotfix', 'shared hotfix')];
  repo.git('tag', 'v1.0.1', 'hotfix');
  repo.git('push', '-q', remote, 'feature', 'v1.0.1');
  repo.git('checkout', '-q', 'feature');
  hidden.push(repo.commit({ 'note.txt': 'private and ahead' }));
  repo.git('checkout', '-q', 'main');
  repo.git('remote', 'add', 'fork', scratch());
  repo.git('update-ref', 'refs/remotes/fork/idea', hidden[0]);
  repo.commit({ other: 'not pushed, but digested' });
  repo.git('rebase', '-q', 'main', 'scratch');
  repo.git('checkout', '-q', 'main');

  const store = scratch();
  await ship(store, repo);
  for (const at of [...hidden, 'scratch', 'mine', 'feature', 'fork/idea'])
    expect(await recall(store, at)).not.toContain('private');
  for (const at of [...shared, 'v1.0.1', `${remote}/feature`]) expect(await recall(store, at)).toContain('shared');
  expect(await askText({ store, plane: 'app' }, 'history')).not.toMatch(/scratch|named-only|mine|idea/);
  expect((await catalogAt(store)).tags.map(({ name }) => name)).toEqual(['v1.0.1']);
});

test('a fresh clone keeps a tag off its branches without asking, and a mirror keeps every branch', async () => {
  const repo = pushedRepository();
  branch(repo, 'hotfix', 'fixed');
  branch(repo, 'feature', 'shared');
  repo.git('tag', 'v1.0.1', 'hotfix');
  repo.git('push', '-q', 'origin', 'v1.0.1', 'feature');
  const [clone, mirror] = [cloneOf(repo, repo.url), cloneOf(repo, repo.url, '--mirror')];
  clone.git('fetch', '-q', '--tags');
  rmSync(repo.url, { recursive: true });
  expect(await recall((await digestDir(clone.dir)).store, 'v1.0.1')).toContain('fixed');
  expect(await recall((await digestDir(mirror.dir)).store, 'feature')).toContain('shared');
  expect((await digestDir(repo.dir)).warnings).toEqual(['history leaves out what is not pushed: hotfix, v1.0.1']);
});

test('a snapshot from before the repository had a remote is not published with its private branches', async () => {
  const repo = repository({ 'note.txt': 'one' });
  branch(repo, 'scratch', 'private');
  const digested = await digestDir(repo.dir);
  repo.git('remote', 'add', 'origin', scratch());
  await expect(publishTo(scratch(), digested, { dir: repo.dir })).rejects.toThrow(/holds scratch, which is not pushed/);
});

test('a snapshot is not published with a branch that was deleted or force-pushed since its digest', async () => {
  const repo = pushedRepository();
  branch(repo, 'feature', 'a mistake');
  repo.git('push', '-q', 'origin', 'feature');
  repo.git('branch', '-D', 'feature');
  const digested = await digestDir(repo.dir);
  repo.git('push', '-qf', 'origin', 'main:feature');
  await expect(publishTo(scratch(), digested, { dir: repo.dir })).rejects.toThrow(/holds origin\/feature/);
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digest } from '../../builder/digest/index.ts';
import { repositoryPlane, storeLocation } from '../../cli/common/options.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

const { dir, git, commit } = repository();
const first = commit({ 'sub/a.txt': 'first\n' });
git('tag', '-am', 'release', 'v1');
const second = commit({ 'sub/a.txt': 'second\n', 'b.txt': 'b\n' });
git('config', 'uploadpack.allowFilter', 'true');

function clone(...flags) {
  const to = join(scratch(), 'copy');
  git('clone', '-q', ...flags, `file://${dir}`, to);
  return to;
}

test('the commit is read, not the work tree, into a store that git ignores', async () => {
  writeFiles(dir, { 'b.txt': 'edited\n' });
  const report = await digest({ dir: join(dir, 'sub') });
  expect(report).toMatchObject({ plane: 'app', commit: second, ref: 'main', files: { total: 2 } });
  expect(report.warnings).toEqual([expect.stringContaining('which was digested whole')]);
  expect(await askText(report, 'snippet', { name: 'b.txt' })).not.toContain('edited');
  expect(git('status', '--porcelain')).toBe('M b.txt');
  expect(existsSync(join(storeLocation({}, join(dir, 'sub')), report.snapshot.key))).toBe(true);
});

test('--rev takes any revision, and names one that is not there', async () => {
  expect(await digestDir(dir, { rev: 'v1' })).toMatchObject({ commit: first, ref: 'v1', files: { total: 1 } });
  expect(await digestDir(dir, { rev: 'main~1' })).toMatchObject({ commit: first, ref: first.slice(0, 12) });
  for (const rev of ['nope', '--all', 'HEAD:b.txt', 'v1..main', '^main']) {
    await expect(digestDir(dir, { rev })).rejects.toThrow(`--rev ${rev} names no commit`);
  }
});

test('a linked worktree with a detached HEAD takes the name of its repository', async () => {
  const linked = join(scratch(), 'elsewhere');
  git('worktree', 'add', '-q', '--detach', linked, first);
  expect(await digestDir(linked)).toMatchObject({ plane: 'app', commit: first, ref: first.slice(0, 12) });
  expect(repositoryPlane(join(linked, 'sub'))).toBe('app');
});

test('a shallow, bare clone digests', async () => {
  const report = await digestDir(clone('--depth=1', '--bare'));
  expect(report).toMatchObject({ plane: 'copy', files: { stored: 2 }, history: { shallow: true, commits: 1 } });
});

test('a partial clone is never fetched into', async () => {
  const partial = clone('--filter=blob:none');
  const count = () => git('-C', partial, 'count-objects', '-v');
  const before = count();
  const { skipped } = await digestDir(partial, { rev: 'v1' });
  expect(skipped).toEqual([{ path: 'sub/a.txt', reason: expect.stringContaining('missing') }]);
  expect(count()).toBe(before);
});

test('a SHA-256 repository digests', async () => {
  const wide = join(scratch(), 'wide');
  git('init', '-q', '--object-format=sha256', wide);
  for (const text of ['one\n', 'two\n']) {
    writeFiles(wide, { 'a.txt': text });
    git('-C', wide, 'add', '.');
    git('-C', wide, 'commit', '-qm', text);
  }
  const report = await digestDir(wide);
  expect(report).toMatchObject({
    commit: git('-C', wide, 'rev-parse', 'HEAD'),
    history: { commits: 2, storedVersions: 1 },
  });
  expect(await askText(report, 'grep', { pattern: 'tw' })).toContain('a.txt:1: two');
});

test('a plain folder honours .gitignore, skips its store, and says that it has no history', async () => {
  const plain = scratch();
  writeFiles(plain, {
    '.gitignore': '*.log\nout/\n',
    'a.log': 'x',
    'out/b': 'x',
    'src/.gitignore': '!keep.log\n',
    'src/keep.log': 'x',
  });
  const store = join(plain, 'my store');
  const report = await digestDir(plain, { store });
  expect(report).toMatchObject({
    files: { total: 3 },
    history: null,
    notes: [expect.stringContaining('no history plane')],
  });
  expect((await digestDir(plain, { store })).snapshot.sha256).toBe(report.snapshot.sha256);
  await expect(digestDir(plain, { rev: 'HEAD' })).rejects.toThrow('--rev needs a git repository');
});

test('a folder that the repository around it has not committed is a plain folder', async () => {
  writeFiles(dir, { 'download/c.txt': 'c' });
  expect(await digestDir(join(dir, 'download'))).toMatchObject({
    plane: 'download',
    files: { total: 1 },
    history: null,
  });
});

test('what cannot be digested is refused with the cause', async () => {
  const empty = repository().dir;
  await expect(digest({ dir: empty })).rejects.toThrow('has no commits yet');
  expect(existsSync(join(empty, '.edgeplane'))).toBe(false);
  await expect(digestDir(scratch())).rejects.toThrow('holds no files');
  await expect(digestDir(join(dir, 'nope'))).rejects.toThrow('does not exist');
  await expect(digestDir(join(dir, 'b.txt'))).rejects.toThrow('is not a folder');
  await expect(digestDir(dir, { plane: 'app_git' })).rejects.toThrow('cannot name a plane');
});

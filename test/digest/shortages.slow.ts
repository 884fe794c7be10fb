import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Repository } from '../../builder/git/repository.ts';
import { formatReport } from '../../cli/digest/report.ts';
import { bin } from '../support/cli.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const { dir, git, commit } = repository({ 'a.txt': 'one\n' });
commit({ 'a.txt': 'two\n' });
git('config', 'uploadpack.allowFilter', 'true');

function clone(...flags) {
  const to = join(scratch(), 'copy');
  git('clone', '-q', ...flags, `file://${dir}`, to);
  return to;
}

test.each(['tree:0', 'blob:none'])('a clone with --filter=%s is named, with a cure that works', async (filter) => {
  const partial = clone(`--filter=${filter}`);
  const report = await digestDir(partial);
  for (const text of [formatReport(report), await askText(report, 'recall', { name: 'a.txt', at: 'HEAD~1' })]) {
    expect(text).toMatch(new RegExp(`partial clone.*--filter=${filter}.*git fetch --refetch --no-filter`));
    expect(text).not.toContain('Only the newest');
  }
  git('-C', partial, 'fetch', '--refetch', '--no-filter');
  const cured = await digestDir(partial, { store: report.store });
  expect(formatReport(cured)).not.toContain('partial');
  expect(await askText(cured, 'recall', { name: 'a.txt', at: 'HEAD~1' })).toContain('one');
});

test('a commit that a partial clone lacks names the cause', async () => {
  await expect(digestDir(clone('--filter=tree:0'), { rev: 'HEAD~1' })).rejects.toThrow(
    /partial clone .* lacks the trees/,
  );
  const { notes } = await digestDir(clone('--filter=blob:none', '--no-checkout'));
  expect(notes.join()).toContain("A partial clone (--filter) lacked 1 of the commit's 1 files");
});

test('a git that a failed digest stops is not taken for one that lacks objects', async () => {
  const stopped = await Repository.open(dir);
  const oid = git('rev-parse', 'HEAD:a.txt');
  expect((await stopped.sizes([oid])).get(oid)).toBe(4);
  const running = stopped.tryText(['rev-list', 'HEAD']);
  stopped.stop();
  await expect(running).rejects.toThrow('aborted');
  await expect(stopped.sizes([oid])).rejects.toThrow('aborted');
});

test('a damaged past is called neither a partial clone nor a long history', async () => {
  const repo = repository({ 'a.txt': 'one\n' });
  const tree = repo.git('rev-parse', 'HEAD^{tree}');
  repo.commit({ 'a.txt': 'two\n' });
  rmSync(join(repo.dir, '.git/objects', tree.slice(0, 2), tree.slice(2)));
  expect(formatReport(await digestDir(repo.dir)).match(/^note.*/gm)).toEqual([expect.stringContaining('git fsck')]);
});

test.runIf(process.platform === 'linux')('a digest parses under `ulimit -v`, or names it if it is too low', () => {
  const repo = repository({ 'a.py': 'def a(): pass\n', 'b.ts': 'export function b() {}\n' });
  const command = [process.execPath, bin, 'digest', repo.dir, '--json', '--quiet', '--store', scratch()];
  const under = (kilobytes) =>
    spawnSync('sh', ['-c', `ulimit -v ${kilobytes} && exec "$@"`, 'sh', ...command], { encoding: 'utf8' });
  expect(JSON.parse(under(4_000_000).stdout)).toMatchObject({ files: { parsed: 2 }, skipped: [] });
  const { status, stdout, stderr } = under(1_500_000);
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('`ulimit -v` limits')]);
});

test("a partial clone that lacks main's rules about secrets is refused, with a cure that works", async () => {
  const repo = repository({ 'vault/a': 'hush' });
  repo.git('branch', 'old');
  repo.commit({ 'edgeplane.toml': '[secrets]\nwithhold = ["vault/"]\n' });
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const partial = join(scratch(), 'copy');
  repo.git('clone', '-q', '--filter=blob:none', '-b', 'old', `file://${repo.dir}`, partial);
  const { message } = await digestDir(partial).catch((error) => error);
  expect(message).toContain('lacks the edgeplane.toml');
  repo.git('-C', partial, ...message.match(/`git (.*)`/)[1].split(' '));
  expect((await digestDir(partial)).skipped).toEqual([
    { path: 'vault/a', reason: expect.stringContaining('withheld') },
  ]);
});

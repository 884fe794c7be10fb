import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../builder/store/location.ts';
import { showProgress } from '../../cli/digest/progress.ts';
import { bin, edgeplane } from '../support/cli.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

test('progress goes to stderr, and the report to stdout with its paths made printable', async () => {
  const { dir, commit } = repository({ 'a.txt': 'one\n' });
  const sha = commit({ 'a.txt': 'two\n', 'new\nline\x1b.bin': '\0' });
  const store = scratch();
  // As in a hook that another repository's git called.
  const env = { EDGEPLANE_STORE: store, GIT_DIR: join(repository().dir, '.git') };
  const { status, stdout, stderr } = await edgeplane(['digest', dir, '--history-text', '0'], { env });
  expect(stderr).toMatch(/^parsing 0\/2\n(\w+.*\n)+$/);
  expect(stdout).toContain(`digested commit ${sha.slice(0, 12)} of app (main) in `);
  expect(stdout).toContain('1 more beyond --history-text\nsnapshot');
  expect(stdout).toContain(` in ${store}\nbase     none, so the digest ran cold`);
  expect(stdout).toContain(`\nskipped  new\\x0aline\\x1b.bin  (binary)\n`);
  expect(status).toBe(0);
});

test('--ops records each environment in the catalog, and names a file that it cannot read', async () => {
  const { dir } = repository({ 'a.txt': 'one\n' });
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'api' },
    spec: { containers: [{ name: 'api', image: 'api:1' }] },
  };
  writeFiles(dir, { 'a=b.json': Buffer.from(`\uFEFF${JSON.stringify(pod)}`, 'utf16le') });
  const file = join(dir, 'a=b.json');
  const { store } = await digestDir(dir, { ops: [file, `prod=${file}`] });
  const { listings } = await openStore(store).catalog('app');
  expect(listings.map(({ environment }) => environment)).toEqual(['default', 'prod']);
  await expect(digestDir(dir, { ops: ['prod=nowhere.json'] })).rejects.toThrow('cannot read --ops nowhere.json');
});

test('a wrong flag is wrong usage', async () => {
  const { status, stderr } = await edgeplane(['digest', '--history-text', 'lots']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('It must be a size such as 64MB')]);
});

test('a killed digest leaves the previous snapshot answering, and the next one sweeps up', async () => {
  const { dir, commit } = repository({ 'a.txt': 'one\n' });
  const before = await digestDir(dir);
  commit({ 'a.ts': 'export {};\n' });
  const child = spawn(process.execPath, [bin, 'digest', dir, '--store', before.store]);
  await once(child.stderr, 'data');
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(readdirSync(join(before.store, 'staging'))).not.toEqual([]);
  expect(await askText(before, 'status')).toContain(`synced: commit ${before.commit.slice(0, 12)}`);
  await digestDir(dir, { store: before.store, rev: 'HEAD~' });
  expect(readdirSync(join(before.store, 'staging'))).toEqual([]);
});

test('a terminal gets one line, redrawn and then cleared', () => {
  const written = [];
  const { progress, clear } = showProgress({ isTTY: true, columns: 80, write: (text) => written.push(text) }, {});
  progress('parsing', { done: 1, total: 4 });
  progress('linking');
  clear();
  expect(written.join('').split('\r\x1b[K')).toEqual([
    '',
    `parsing ${'█'.repeat(6)}${'░'.repeat(18)} 1/4`,
    'linking',
    '',
  ]);
});

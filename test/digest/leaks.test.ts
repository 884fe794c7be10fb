// Each `hush` is a secret, and must be nowhere in a snapshot or its cache.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { everythingStored, madeUp, TOKENS, url } from '../support/secrets.ts';

const withhold = (...patterns) => `[secrets]\nwithhold = ${JSON.stringify(patterns)}\n`;
const digested = (dir, options = {}) => digestDir(dir, { checker: false, ...options });
const lines = (word) => Array.from({ length: 8 }, (_, i) => `line ${i} of ${word}\n`).join('');

async function expectStored(report, ...kept) {
  const stored = await everythingStored(report);
  expect(stored.match(/.{0,60}hush.{0,20}/gi)).toBeNull();
  expect(kept.filter((word) => !stored.includes(word))).toEqual([]);
}

test('a token or a password reaches no table, and lines keep their numbers', async () => {
  const token = `ghp_${madeUp(36, 'hush7Q')}`;
  const code = (n) => `import express from 'express';
/** Signs in with ${token}. */
export function signIn(key = '${token}') {
  return fetch('${url('https', 'bob', `hush${n}`, `api.example.com/v${n}/${token}`)}');
}
express().get('/hook/${token}', signIn);
`;
  const pod = `kind: Pod\napiVersion: v1\nmetadata: {name: listed}\nspec:\n  containers:\n  - {name: a, image: "${url('https', 'a', 'hush3', 'r/a')}"}\n`;
  const repo = repository({ 'a.ts': code(1) });
  const files = {
    'a.ts': code(2),
    '.env': `TAG=${token}\n`,
    'compose.yml': `services:\n  web:\n    image: web:\${TAG}\n`,
  };
  repo.commit(
    { ...files, 'wide.txt': Buffer.from(`\uFEFF${token}\n`, 'utf16le') },
    `Rotate ${'.'.repeat(280)} ${token}`,
  );
  const listed = scratch();
  writeFiles(listed, { 'pod.yaml': pod });
  const report = await digested(repo.dir, { ops: [join(listed, 'pod.yaml')] });
  await expectStored(report, 'Signs in with REDACTED', '/hook/REDACTED', 'Rotate', 'web:REDACTED', 'listed');
  expect(await askText(report, 'grep', { pattern: 'express()' })).toContain('a.ts:6');
  expect(await askText(report, 'recall', { name: 'a.ts', vs: 'HEAD~1' })).toContain('bob:REDACTED@api.example.com/v1');
});

test('secrets.allow keeps a file as it is', async () => {
  const { dir } = repository({ 'edgeplane.toml': '[secrets]\nallow = ["./t/"]', 't/a.txt': TOKENS.github });
  expect(await everythingStored(await digested(dir))).toContain(TOKENS.github);
});

test("main's rules hold for an older branch and tag, in their files and their history", async () => {
  const repo = repository({ 'vault/old.json': 'hush1', 'env.txt': lines('hush2'), 'a.txt': 'kept' });
  repo.git('tag', 'v1');
  repo.git('checkout', '-qb', 'release');
  repo.commit({
    'edgeplane.toml': `${withhold('!vault/')}allow = [".env.ci"]\n`,
    'env.txt': `${lines('hush2')}hush5\n`,
  });
  repo.git('checkout', '-q', 'main');
  repo.commit({ 'edgeplane.toml': withhold('vault/'), 'vault/new.json': 'hush3', '.env.ci': 'A=hush4' });
  repo.commit({ 'env.txt': null, '.env': lines('hush2') });
  repo.git('checkout', '-q', 'release');
  for (const rev of ['HEAD', 'v1', 'main']) await expectStored(await digested(repo.dir, { rev }), 'kept');

  // As in CI, the default branch has another name and is only the remote's. Its file is broken, too.
  repo.git('checkout', '-q', 'main');
  repo.commit({ 'edgeplane.toml': `${withhold('vault/')}broken` });
  repo.git('update-ref', 'refs/remotes/origin/develop', 'main');
  repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/develop');
  repo.git('checkout', '-q', '--detach', 'v1');
  repo.git('branch', '-D', 'main');
  await expectStored(await digested(repo.dir), 'kept');
});

test('a name that withholds only some content holds before the rename too, and once the file is gone', async () => {
  const secret = 'kind: Secret\nmetadata: {name: kept-name}\n';
  const repo = repository({ 'one.txt': lines('hush1'), 'db.yaml': secret });
  repo.git('tag', 'v1');
  repo.commit({ 'one.txt': null, 'two.txt': lines('hush1'), 'db.yaml': null, 'secret.yaml': secret });
  repo.commit({ 'two.txt': null, 'secrets.txt': `${lines('hush1')}hush2\n` });
  repo.commit({ 'secrets.txt': null, 'secret.yaml': null, 'a.txt': 'a' });
  for (const rev of ['v1', 'main']) await expectStored(await digested(repo.dir, { rev }), 'kept-name');
});

test('what a withheld link leads to is withheld, unless it is an example', async () => {
  const files = { 'old.txt': 'hush1', 'live.txt': 'hush2', 'real/a.txt': 'hush3', 'env.example': 'kept' };
  const repo = repository({ 'edgeplane.toml': withhold('vault/'), ...files });
  const link = (target, path) => symlinkSync(target, join(repo.dir, path));
  link('old.txt', '.env.old');
  repo.git('add', '-A');
  repo.commit({}, 'Set DB_PASSWORD=hush4 in production');
  link('live.txt', 'a');
  link('a', 'prod.env');
  link('./real/', 'vault');
  link('env.example', '.env');
  repo.git('add', '-A');
  repo.commit({ '.env.old': null, 'old.txt': null });
  await expectStored(await digested(repo.dir), 'kept', 'DB_PASSWORD=REDACTED in production');
});

test('a listed manifest is not rendered, and the image that it would change is not given as fact', async () => {
  const { dir } = repository({
    'edgeplane.toml': withhold('private/', 'compose.override.yml'),
    'private/pod.yaml':
      'apiVersion: v1\nkind: Pod\nmetadata: {name: hush1}\nspec: {containers: [{name: a, image: hush2}]}\n',
    'compose.yml': 'services:\n  web:\n    image: web:1\n',
    'compose.override.yml': 'services:\n  web:\n    image: web:hush3\n',
  });
  const report = await digested(dir);
  await expectStored(report);
  expect(await askText(report, 'deployed', {})).toMatch(/web.*unrendered/);
});

test('a rule that was dropped with its files, or that a branch added, still holds in history', async () => {
  const repo = repository({ 'edgeplane.toml': withhold('one/'), 'one/a': 'hush1', 'a.txt': 'kept' });
  repo.commit({ 'edgeplane.toml': null, 'one/a': null });
  repo.git('checkout', '-qb', 'feature');
  repo.commit({ 'edgeplane.toml': withhold('two/', 'a.txt'), 'two/a': 'hush2' });
  repo.git('checkout', '-q', 'main');
  await expectStored(await digested(repo.dir), 'kept');
});

test('a file that comes to be withheld leaves history and the cache, under every name that it had', async () => {
  const code = (n) => `export const a = () => fetch('/hush${n}');\n${lines('code').replace(/^(?=.)/gm, '// ')}`;
  const repo = repository({ 'first.ts': code(1), 'notes.txt': 'A=hush3 at first\n', 'b.txt': 'kept-past' });
  const { store } = await digested(repo.dir);
  expect(await everythingStored(await digested(repo.dir, { store }))).toContain('hush1');
  repo.commit({ 'first.ts': null, 'second.ts': code(2), 'notes.txt': 'A=hush4 at last\n', 'b.txt': 'b' });
  repo.commit({ 'second.ts': null, 'vault/third.ts': code(5), '.env': 'A=hush4 at last\n' });
  repo.commit({ 'edgeplane.toml': withhold('vault/', 'nothing/'), 'first.ts': 'export const keptNew = 1;\n' });
  repo.commit({ 'first.ts': null });
  const report = await digested(repo.dir, { store });
  await expectStored(report, 'kept-past', 'keptNew');
  expect(await askText(report, 'recall', { name: 'vault/third.ts', at: 'HEAD~4' })).toContain('withheld');
  expect(report.warnings).toEqual(['secrets.withhold has "nothing/", which fits no file of this commit']);
});

test('an uncommitted subfolder obeys the repository around it', async () => {
  const { dir } = repository({
    '.gitignore': '*.local\n/work/new/out/\nwork/\n',
    'edgeplane.toml': withhold('work/new/vault/'),
  });
  const files = ['a.local', 'keep.local', 'out/a', 'b.mine', 'c.near', 'vault/a', 'a.txt'];
  writeFiles(join(dir, 'work/new'), {
    ...Object.fromEntries(files.map((path) => [path, `text ${path}`])),
    '.gitignore': '!keep.local',
  });
  writeFiles(dir, { '.git/info/exclude': '*.mine\n', 'work/.gitignore': '*\n/new/c.near\r\n' });
  const found = await askText(await digested(join(dir, 'work/new')), 'grep', { pattern: 'text ' });
  expect(found.match(/(?<=: text ).*/g)).toEqual(['a.txt', 'keep.local']);
});

test('a settings file in another letter case is refused, and not passed over', async () => {
  await expect(digested(repository({ 'Edgeplane.toml': withhold('a') }).dir)).rejects.toThrow(/edgeplane\.toml/);
});

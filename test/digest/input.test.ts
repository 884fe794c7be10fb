import { readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { askText, digestDir, exportedCalls } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

const program = (eol = '\n') => ['// café', 'function target() {}', 'target();', 'export {};', ''].join(eol);
const READ = {
  'bom.ts': `\uFEFF${program()}`,
  'crlf.ts': program('\r\n'),
  'latin1.ts': Buffer.from(program(), 'latin1'),
  'mixed.ts': Buffer.concat([Buffer.from(`\uFEFF${program()}// `), Buffer.from([0xff])]),
  'utf16be.ts': Buffer.from(`\uFEFF${program()}`, 'utf16le').swap16(),
  'utf16le.ts': Buffer.from(`\uFEFF${program('\r\n')}`, 'utf16le'),
  'with space/日本語 "q".ts': program(),
  'syntax.ts': `${program()}const = ;\n`,
};
const RAW_NAME = 'né.ts';
let report: any;

beforeAll(async () => {
  const { dir, git, commit } = repository();
  symlinkSync('/nowhere/outside.ts', join(dir, 'link.ts'));
  // Some file systems refuse a name that is no UTF-8, and take this one as it is.
  writeFileSync(Buffer.from(join(dir, RAW_NAME), process.platform === 'linux' ? 'latin1' : 'utf8'), program());
  commit({
    ...READ,
    'edgeplane.toml': '[digest]\nexclude = ["vendor/"]\nmax_file_size = "100kB"\nmax_parse_size = "50kB"\n',
    'vendor/left-out.ts': program(),
    'empty.ts': '',
    'utf16unmarked.ts': Buffer.from(program(), 'utf16le'),
    'image.ts': Buffer.from([0xff, 0xfe, 1, 0, 2, 0, 0, 0]),
    'bundle.js': 'function a(b){return b}a(1);'.repeat(200),
    'huge.ts': 'a'.repeat(110_000),
    'long.ts': '// long\n'.repeat(7_000),
    'model.ts': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`,
    'gone.ts': '// gone\n',
    'damaged.ts': '// damaged\n',
  });
  git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
  git('commit', '-qm', 'submodule');
  const objectOf = (path) => join(dir, '.git/objects', git('rev-parse', `HEAD:${path}`).replace(/^../, '$&/'));
  for (const path of ['gone.ts', 'damaged.ts']) rmSync(objectOf(path));
  writeFileSync(objectOf('damaged.ts'), 'not zlib');
  report = await digestDir(dir, { checker: false });
});

test('text in any encoding, under any path, is parsed and searched', async () => {
  const paths = [...Object.keys(READ), RAW_NAME].sort();
  const calls = paths.map((file) => ({ file, line: 3, name: 'target', targetFile: file, targetLine: 2 }));
  expect(await exportedCalls(report)).toEqual(calls);
  const found = await askText(report, 'grep', { pattern: 'café' });
  expect(found.match(/:1: \uFEFF?\/\/ café/g)).toHaveLength(paths.length);
});

test('every other file is named with its reason', () => {
  expect(Object.fromEntries(report.skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'bundle.js': 'stored, but not parsed whole: minified',
    'damaged.ts': 'missing from the object store, or unreadable',
    'gone.ts': 'missing from the object store, or unreadable',
    'huge.ts': 'larger than max_file_size (100 KB)',
    'image.ts': 'binary, or in UTF-32, or in UTF-16 with no BOM',
    'link.ts': 'a symbolic link, which is not followed',
    'long.ts': 'stored, but not parsed whole: larger than max_parse_size (50 KB)',
    'model.ts': 'a Git LFS pointer',
    module: 'a submodule: digest it as a plane of its own',
    'syntax.ts': expect.stringContaining('syntax error at line 5'),
    'utf16unmarked.ts': 'binary, or in UTF-32, or in UTF-16 with no BOM',
  });
  expect(report.notes).toEqual(['digest.exclude in edgeplane.toml left out 1 of the files']);
});

test.each([
  [
    'max_total_size',
    /come to 3\d.* KB, more than digest.max_total_size \(20 KB\).* The largest: data\/ \(29.3 KB\), a.txt/,
  ],
  ['max_snapshot_size', /has grown past digest.max_snapshot_size \(20 KB\)/],
])('past %s the digest is refused, and stores nothing', async (name, message) => {
  const [dir, store] = [scratch(), scratch()];
  const settings = `[digest]\n${name} = "20KB"\nexclude = ["vendor/"]\n`;
  writeFiles(dir, {
    'edgeplane.toml': settings,
    'a.txt': 'a'.repeat(1_000),
    'data/b.txt': 'b'.repeat(30_000),
    'vendor/c.txt': 'c'.repeat(90_000),
  });
  await expect(digestDir(dir, { store })).rejects.toThrow(message);
  expect(
    readdirSync(store, { recursive: true }).filter((path) => /^(catalogs|snapshots|staging\/)/.test(path)),
  ).toEqual([]);
});

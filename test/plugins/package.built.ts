import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { repository, scratch } from '../support/repository.ts';
import { installed, watGuest } from './support.ts';

const { files } = JSON.parse(readFileSync('package.json', 'utf8'));

const sizeOf = (dir) =>
  readdirSync(dir, { recursive: true }).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);

test('the package and its dependencies take under 150 MB', () => {
  const tree = execFileSync('npm', ['ls', '--omit=dev', '--all', '--parseable'], { encoding: 'utf8' });
  const dependencies = tree.trim().split('\n').slice(1).filter(existsSync);
  expect(dependencies.join()).toContain('oxc-parser');
  expect([...files, ...dependencies].reduce((sum, dir) => sum + sizeOf(dir), 0)).toBeLessThan(150_000_000);
});

test('a digest without plugins needs neither jco nor the sandbox', async () => {
  const copy = scratch();
  for (const name of [...files, 'package.json']) cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  const scripts = readdirSync(join(copy, 'dist')).filter((name) => name.endsWith('.js'));
  const hosts = scripts.filter((name) =>
    /drsg:preprocess|jco-transpile"\]|sandbox\.js/.test(readFileSync(join(copy, 'dist', name), 'utf8')),
  );
  expect(hosts).not.toEqual([]);
  for (const name of new Set(['jco', 'sandbox.js', ...hosts])) rmSync(join(copy, 'dist', name), { recursive: true });

  const digest = ({ dir }) => spawnSync(process.execPath, [join(copy, 'bin/edgeplane.js'), 'digest', dir]).status;
  const repo = repository({ 'a.ts': 'export function a() {}', 'a.x': '{}' });
  expect(digest(repo)).toBe(0);
  repo.commit(installed('wat', await watGuest()));
  expect(digest(repo)).toBe(1);
});

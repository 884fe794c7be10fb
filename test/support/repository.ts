import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';

/** A fresh folder that is removed when the run ends. */
export const scratch = () => mkdtempSync(join(inject('scratchRoot'), 't'));

/** Writes files under `dir`; null removes one. */
export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(dir, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file);
    else writeFileSync(file, content);
  }
}

/** A real git repository whose commits are reproducible: the nth is dated n days after 2024-01-01. */
export function repository(files = undefined, name = 'app') {
  const dir = join(scratch(), name);
  mkdirSync(dir);
  let count = 0;
  const git = (...args) => {
    const date = new Date(Date.UTC(2024, 0, 1 + count)).toISOString().replace('.000', '');
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    for (const who of ['AUTHOR', 'COMMITTER']) {
      env[`GIT_${who}_NAME`] = 'case';
      env[`GIT_${who}_EMAIL`] = 'case@example.invalid';
      env[`GIT_${who}_DATE`] = date;
    }
    return execFileSync('git', args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  };
  const commit = (changes, message = `commit ${count}`) => {
    writeFiles(dir, changes);
    git('add', '-Af');
    git('-c', 'maintenance.auto=false', 'commit', '-q', '--allow-empty', '-m', message);
    count++;
    return git('rev-parse', 'HEAD');
  };
  git('init', '-q', '-b', 'main');
  if (files) commit(files);
  return { dir, git, commit };
}

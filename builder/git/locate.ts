// Every CLI verb imports this, so it finds a repository without starting git.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export const STORE_FOLDER = '.edgeplane';

/** The nearest folder, from `dir` upwards, that holds one of these names. */
export function findUp(dir: string, ...names: string[]): string | undefined {
  for (let at = resolve(dir); ; at = dirname(at)) {
    if (names.some((name) => existsSync(join(at, name)))) return at;
    if (at === dirname(at)) return undefined;
  }
}

/** The git directory that a linked worktree shares with its main one. */
function commonDirectory(root: string): string | undefined {
  const link = join(root, '.git');
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return undefined;
  const own = resolve(root, /^gitdir: (.*)/.exec(readFileSync(link, 'utf8'))?.[1] ?? '.');
  const pointer = join(own, 'commondir');
  return existsSync(pointer) ? resolve(own, readFileSync(pointer, 'utf8').trim()) : undefined;
}

/** The name of the folder at `root`; for a linked worktree, that of its main one. */
export function repositoryName(root: string): string {
  const home = commonDirectory(root) ?? root;
  const folder = ['.git', '.bare'].includes(basename(home)) ? dirname(home) : home;
  return basename(folder).replace(/\.git$/, '') || 'root';
}

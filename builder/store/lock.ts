import { mkdir, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { absent, codeOf, isAbandoned } from './files.ts';

/** A lock is held for one read and one rename. Breaking a live one is safe: its holder's write then fails. */
const STALE_MS = 5_000;

async function clearIfStale(lock: string): Promise<void> {
  for (const name of (await readdir(lock).catch(absent)) ?? []) {
    const stats = await stat(lock).catch(absent);
    if (stats && isAbandoned(name, stats.ctimeMs, STALE_MS)) await rm(join(lock, name), { force: true });
  }
  // Only an empty lock can be removed, so this never takes one from its holder.
  await rmdir(lock).catch(() => undefined);
}

async function acquire(holder: string, lock: string): Promise<void> {
  for (let waited = 0; ; waited++) {
    try {
      return await rename(holder, lock);
    } catch (error) {
      // Windows says EPERM for a folder that exists, but so does any system for a real refusal.
      const held = ['ENOTEMPTY', 'EEXIST'].includes(codeOf(error)) || (codeOf(error) === 'EPERM' && waited < 1000);
      if (!held) throw error;
    }
    await clearIfStale(lock);
    await sleep(1 + Math.random() * 20);
  }
}

/**
 * Renames `staged` over `target` if `unchanged()` holds, under a lock. The lock is a folder that holds the staged file
 * itself, so a writer whose lock was broken has nothing left to rename.
 */
export async function replaceIf(staged: string, target: string, unchanged: () => Promise<boolean>): Promise<boolean> {
  const [holder, lock, name] = [`${staged}.lock`, `${target}.lock`, basename(staged)];
  try {
    await mkdir(dirname(target), { recursive: true });
    await mkdir(holder);
    await rename(staged, join(holder, name));
    await acquire(holder, lock);
    if (!(await unchanged())) return false;
    return (await rename(join(lock, name), target).then(() => true, absent)) ?? false;
  } finally {
    await rm(holder, { recursive: true, force: true });
    await rm(join(lock, name), { force: true });
    await rmdir(lock).catch(() => undefined);
  }
}

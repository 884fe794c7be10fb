import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { rootOf } from '../common/options.ts';
import { isRunning } from '../setup/ask.ts';

const POLL_MS = 100;

export const hashOf = (...parts: unknown[]): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

function take(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  try {
    const holder = Number(readFileSync(lock, 'utf8'));
    // An empty lock is one that is being written, unless it stays so.
    if (holder ? !isRunning(holder) : Date.now() - statSync(lock).mtimeMs > 10 * POLL_MS) rmSync(lock);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  return false;
}

/** Runs `work` on the repository around `dir`, one process at a time: two at once would start two servers and record one. */
export async function inRepository(dir: string | undefined, work: (root: string) => Promise<void>): Promise<void> {
  if (!statSync(dir ?? '.', { throwIfNoEntry: false })?.isDirectory()) {
    throw new EdgeplaneError('failure', `${dir} is not a folder`);
  }
  const root = rootOf(realpathSync(dir ?? '.'));
  const lock = join(tmpdir(), `edgeplane-init-${hashOf(root, process.getuid?.()).slice(0, 16)}.lock`);
  for (let tries = 1; !take(lock); tries++) {
    if (tries === 30) process.stderr.write(`edgeplane: waiting for another init, which holds ${lock}\n`);
    await sleep(POLL_MS);
  }
  await work(root).finally(() => rmSync(lock, { force: true }));
}

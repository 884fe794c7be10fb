// File system helpers for a store in a folder, which several processes may write to at once.
import { randomUUID } from 'node:crypto';
import { open } from 'node:fs/promises';
import { hostname } from 'node:os';

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** For `.catch`: no such file is `undefined`, and any other fault stays one. */
export function absent(error: unknown): undefined {
  if (codeOf(error) === 'ENOENT') return undefined;
  throw error;
}

export async function flush(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

const host = (): string => hostname().replace(/\W/g, '').slice(0, 40);

/** A name for a temporary file that tells which process made it. */
export const ownedName = (): string => `${host()}-${process.pid}-${randomUUID()}`;

/** Whether a file with an `ownedName` has outlived its process or, where that cannot be known, its time. */
export function isAbandoned(name: string, changedMs: number, staleMs: number): boolean {
  if (Math.abs(Date.now() - changedMs) > staleMs) return true;
  const [ownerHost, pid] = name.split('-');
  if (ownerHost !== host()) return false;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

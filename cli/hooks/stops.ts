import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Setup, stateFolder } from '../setup/state.ts';

const KEPT_MS = 24 * 3_600_000;

/**
 * Notes that a command is stopped, and tells whether that is new to this session: an agent that insists has its reason.
 * Each stop is an empty file, since the hooks of one turn's commands run at the same time.
 */
export function isFirstStop({ root }: Setup, session: string | undefined, command: string): boolean {
  if (session === undefined) return true;
  const folder = join(stateFolder(root), 'stops');
  mkdirSync(folder, { recursive: true });
  const name = createHash('sha256').update(`${session}\0${command.trim()}`).digest('hex');
  const names = readdirSync(folder);
  if (names.includes(name)) return false;
  writeFileSync(join(folder, name), '');
  for (const file of names.map((each) => join(folder, each))) {
    if (Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_MS) rmSync(file, { force: true });
  }
  return true;
}

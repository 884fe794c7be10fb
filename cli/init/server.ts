import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { assetPath } from '../../builder/common/assets.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { isFree } from '../serve/listen.ts';
import { isOwnServer, isRunning } from '../setup/ask.ts';
import { type Setup, stateFolder } from '../setup/state.ts';
import { hashOf } from './lock.ts';

/** A server that is busy answering may be slow to prove itself. */
export const PROOF_TIMEOUT_MS = 10_000;
const STOP_TIMEOUT_MS = 5_000;

export interface ServerPlan {
  root: string;
  plane: string;
  store: string;
  token: string;
  /** Whether there are commits to follow. */
  watch: boolean;
}

export const logFile = (root: string): string => join(stateFolder(root), 'server.log');

/** Each repository prefers a port of its own, below those that systems hand out at random, so that it is still free after a restart. */
export async function freePort(root: string, last: number | undefined): Promise<number> {
  const own = (attempt: number): number => 20_000 + (Number.parseInt(hashOf(root, attempt).slice(0, 8), 16) % 10_000);
  for (const port of [...(last ? [last] : []), own(0), own(1), own(2)]) if (await isFree(port)) return port;
  return 0;
}

/** Starts `serve`, to outlive this process, and resolves once it listens. */
export async function startServer(
  { root, plane, store, token, watch }: ServerPlan,
  port: number,
): Promise<{ pid: number; url: string }> {
  const log = openSync(logFile(root), 'w', 0o600);
  const args = ['serve', `--store=${store}`, `--port=${port}`];
  if (watch) args.push(`--watch=${root}`, `--watch-plane=${plane}`);
  const child = spawn(process.execPath, [assetPath('cli.js'), ...args], {
    cwd: root,
    env: { ...process.env, EDGEPLANE_TOKEN: token },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  const url = await new Promise((resolve, reject) => {
    child.once('message', resolve).once('error', reject);
    child.once('exit', () => {
      const said = readFileSync(logFile(root), 'utf8')
        .trim()
        .replace(/^edgeplane: /, '');
      reject(new EdgeplaneError('failure', `The server did not start: ${said}`));
    });
  });
  child.removeAllListeners('exit').disconnect();
  child.unref();
  return { pid: child.pid as number, url: String(url) };
}

/** Stops the recorded server if it proves to be that one, and tells whether it did. Its id may be another process's by now. */
export async function stopServer(setup: Setup): Promise<boolean> {
  if (!setup.server || !(await isOwnServer(setup, PROOF_TIMEOUT_MS))) return false;
  const { pid } = setup.server;
  process.kill(pid);
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  // Where nothing reaps orphans, its id lingers; its port does not.
  while (isRunning(pid) && !(await isFree(Number(new URL(setup.url).port)))) {
    if (Date.now() > deadline) process.kill(pid, 'SIGKILL');
    if (Date.now() > deadline + STOP_TIMEOUT_MS) break;
    await sleep(20);
  }
  return true;
}

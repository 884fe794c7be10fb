import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/edgeplane.js', import.meta.url));

/** Runs the built command, and gives its output. A verb that finds nothing exits with 1, and has still answered. */
export function edgeplane(...args: string[]): string {
  const { status, stdout } = spawnSync(process.execPath, [BIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status === 0 || (status === 1 && stdout)) return stdout;
  throw new Error(`edgeplane ${args.join(' ')} failed`);
}

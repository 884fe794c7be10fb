import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { assetPath } from '../../builder/common/assets.ts';
import { checkPort, DEFAULT_PORT, isFree, parsePort } from '../../cli/serve/listen.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { type Edge, startEdge } from './workerd.ts';

const FOLLOW_MS = 1_000;

export const warn = (line: string): void => void process.stderr.write(`${line}\n`);

/** npm runs a script in the checkout, and says here where it was typed. */
export const typedIn = process.env.INIT_CWD ?? process.cwd();

/** Builds if any source is newer than the last thing that a build writes. */
export async function ensureBuilt(): Promise<void> {
  const changed = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const built = changed(assetPath('worker/worker.js'));
  const sources = ['src', 'builder', 'cli'].flatMap((dir) =>
    readdirSync(dir, { recursive: true, encoding: 'utf8' }).map((name) => join(dir, name)),
  );
  if (['package.json', ...sources].some((path) => changed(path) > built)) await import('../build.ts');
}

/** The port that was asked for, which must be free; else the usual one if it is, or any. */
export async function choosePort(asked: string | undefined): Promise<number> {
  if (asked === undefined) return (await isFree(DEFAULT_PORT)) ? DEFAULT_PORT : 0;
  const port = parsePort(asked);
  await checkPort(port);
  return port;
}

/** Starts the Worker with this process's EDGEPLANE_ variables. The bucket holds the store at its root. */
export function startWithEnvironment(store: string, port: number, oauth = false): Promise<Edge> {
  const ours = Object.entries(process.env).filter(([name]) => /^EDGEPLANE_(?!PREFIX$)/.test(name));
  const env = Object.fromEntries(ours.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return startEdge({ store, port, env, oauth, log: warn });
}

/** Keeps the bucket in step with the folder until the process is stopped. */
export async function follow(edge: Edge): Promise<never> {
  for (;;) {
    await sleep(FOLLOW_MS);
    await edge.sync().catch((error: unknown) => warn(`edgeplane: ${messageOf(error)}`));
  }
}

export function fail(error: unknown): never {
  warn(`edgeplane: ${messageOf(error)}`);
  const wrongFlag = String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS');
  process.exit(wrongFlag || (error instanceof EdgeplaneError && error.kind === 'usage') ? 2 : 1);
}

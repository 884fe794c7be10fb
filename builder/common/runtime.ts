import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { formatSize } from './size.ts';

/** How much bytecode a function runs between the optimiser's looks at it: twelve times V8's default. */
const OPTIMISER_PATIENCE = 800_000;

/**
 * Inlining is half of what V8's optimiser costs, and only a long run earns that back. Call this once modules are
 * loaded: V8 drops Node's own compiled code when a flag changes.
 */
export function optimiseWithoutInlining(): void {
  setFlagsFromString('--no-turbo-inlining');
}

/** Left alone, the optimiser takes a third of a small digest's CPU time. This also keeps it to the hottest functions. */
export function optimiseCheaply(): void {
  optimiseWithoutInlining();
  setFlagsFromString(`--interrupt-budget=${OPTIMISER_PATIENCE}`);
}

/** A grammar is hot from its first file, and waiting to see that costs more than optimising all of it. */
export function optimiseWasmAtOnce(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
}

/** The environment of a child process that uses no network. Reading extra certificates can double Node's start-up time. */
export const offlineEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined });

/** The bytes of address space that `ulimit -v` allows a process, if it is set. Only Linux enforces it. */
export function addressLimit(): number | undefined {
  try {
    return Number(/^Max address space +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** V8 reserves 10 GB of addresses around each wasm memory to spare it bounds checks. Under a limit, it must check instead. */
export const wasmFlags = (): string[] => (addressLimit() ? ['--disable-wasm-trap-handler'] : []);

/** With less address space than this, Node aborts as it starts the thread that writes the snapshot. */
const MIN_ADDRESSES = 1.8 * 2 ** 30;

export function checkAddressLimit(): void {
  const limit = addressLimit() ?? Infinity;
  if (limit >= MIN_ADDRESSES) return;
  const cause = `\`ulimit -v\` limits a process's memory to ${formatSize(limit)}`;
  throw new EdgeplaneError('failure', `${cause}, and a digest reserves about 2 GB of addresses: raise that limit`);
}

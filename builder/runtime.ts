import { setFlagsFromString } from 'node:v8';

/**
 * Inlining is half of what V8's optimiser costs, and only a long run earns that back. Call this once modules are
 * loaded: V8 drops Node's own compiled code when a flag changes.
 */
export function optimiseCheaply(): void {
  setFlagsFromString('--no-turbo-inlining');
}

/** A grammar is hot from its first file, and waiting to see that costs more than optimising all of it. */
export function optimiseWasmAtOnce(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
}

/** For a helper process, which uses no network. Node reads extra certificates as it starts, which can double that time. */
export const offlineEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined });

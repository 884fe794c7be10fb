import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Engine } from '../../src/snapshot/wasm/engine.ts';
import { assetPath } from '../common/assets.ts';
import { lifetime } from './lifetime.ts';

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const bytes = await readFile(assetPath('worker/wa-sqlite.wasm'));
  // Optimising SQLite takes longer than one answer does, and Node waits for it before it exits.
  if (lifetime.isShort) for (const flag of ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up']) setFlagsFromString(flag);
  return WebAssembly.compile(bytes);
}

/** The Worker's SQLite, for what libSQL cannot open as one file: a snapshot in a bucket, or a patched one. */
export async function startEngine(): Promise<Engine> {
  compiled ??= compile();
  return Engine.start(await compiled);
}

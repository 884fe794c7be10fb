import { readFile } from 'node:fs/promises';
import { Engine } from '../../src/snapshot/wasm/engine.ts';
import { assetPath } from '../common/assets.ts';

let compiled: Promise<WebAssembly.Module> | undefined;

/** The Worker's SQLite, for what libSQL cannot open as one file: a snapshot in a bucket, or a patched one. */
export async function startEngine(): Promise<Engine> {
  compiled ??= readFile(assetPath('worker/wa-sqlite.wasm')).then((bytes) => WebAssembly.compile(bytes));
  return Engine.start(await compiled);
}

import { build } from 'esbuild';

/** Bundles the Worker as worker.js, with SQLite's wasm beside it: workerd takes wasm only as a module of its own. */
export async function buildWorker(outdir: string): Promise<void> {
  await build({
    entryPoints: ['src/worker.ts'],
    outdir,
    bundle: true,
    format: 'esm',
    target: 'es2023',
    conditions: ['workerd', 'worker'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
}

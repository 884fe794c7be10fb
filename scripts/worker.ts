import { build, type Metafile } from 'esbuild';
import { SLIM } from './slim.ts';

/** Bundles the Worker as worker.js, with SQLite's wasm beside it: workerd takes wasm only as a module of its own. */
export async function buildWorker(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    ...SLIM,
    entryPoints: ['src/worker.ts'],
    outdir,
    bundle: true,
    metafile: true,
    format: 'esm',
    target: 'es2023',
    conditions: ['workerd', 'worker'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
  return metafile;
}

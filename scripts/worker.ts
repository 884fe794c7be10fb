import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { SLIM } from './slim.ts';

/** Bundles the Worker as worker.js, with SQLite's wasm beside it: workerd takes wasm only as a module of its own. */
export async function buildWorker(outdir: string, pageFolder: string): Promise<Metafile> {
  const page = readdirSync(pageFolder).map((name) => [name, readFileSync(join(pageFolder, name), 'utf8')]);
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
    define: { PAGE_FILES: JSON.stringify(Object.fromEntries(page)) },
    assetNames: '[name]',
  });
  return metafile;
}

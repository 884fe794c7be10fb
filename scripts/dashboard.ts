import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile } from 'esbuild';

const SOURCE = 'src/dashboard';

/** Bundles the page. `serve` reads these files, and the Worker's bundle holds them. */
export async function buildDashboard(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: ['main.tsx', 'styles/page.css'].map((name) => ({ in: join(SOURCE, name), out: 'page' })),
    outdir,
    bundle: true,
    metafile: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
  });
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join(SOURCE, name), join(outdir, name));
  return metafile;
}

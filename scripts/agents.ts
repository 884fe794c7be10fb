import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync, type Metafile } from 'esbuild';
import { stringify } from 'yaml';
import { license, version } from '../package.json';

const NAME = 'dsh-edgeplane';
const PATCH = 'cordis.patch.yml';

/** One CommonJS file, which Node starts sooner than any module: the hook runs before every shell command. */
export function buildHook(outfile: string): Metafile {
  const options = { bundle: true, metafile: true, minify: true, format: 'cjs', platform: 'node' } as const;
  return buildSync({ entryPoints: ['cli/hooks/main.ts'], outfile, supported: { 'dynamic-import': false }, ...options })
    .metafile;
}

/** Writes the DeepSeek Harness bundle: a package of plain files, since the harness runs no build when it installs one. */
export function buildDshBundle(outdir: string): void {
  const outfile = join(outdir, 'index.js');
  buildSync({
    entryPoints: ['cli/dsh/plugin.ts'],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  const manifest = {
    name: NAME,
    version,
    description: "Connects each agent of DeepSeek Harness to its repository's Edgeplane graph",
    license,
    type: 'module',
    main: 'index.js',
    files: ['index.js', PATCH],
    dsh: { bundle: { patch: `./${PATCH}` } },
    peerDependencies: { '@deepseek-ai/dsh-llm': '^0.1.0-rc.8', '@deepseek-ai/dsh-mcp-client': '^0.1.0-rc.8' },
  };
  writeFileSync(join(outdir, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const row = { id: 'edgeplane', name: NAME, config: { tools: 'core', frontLoad: true } };
  writeFileSync(join(outdir, PATCH), stringify([{ insert: [row] }]));
}

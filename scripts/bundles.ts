import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, buildSync, type Metafile, type Plugin } from 'esbuild';
import { stringify } from 'yaml';
import { license, version } from '../package.json';

const NAME = 'dsh-edgeplane';
const PATCH = 'cordis.patch.yml';

/** zod's namespace object holds its messages in every language, which is more than all the rest of it. */
const englishOnly: Plugin = {
  name: 'zod in English',
  setup(build) {
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, ({ path }) => ({
      contents: "export { default as en } from './en.js';",
      resolveDir: dirname(path),
    }));
  },
};

const BUNDLE = { bundle: true, metafile: true, format: 'esm' } as const;

/** Start-up is mostly the scanning of source. Names are kept, and lines are short, so that a stack trace still reads. */
export const SLIM = {
  ...BUNDLE,
  plugins: [englishOnly],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
} satisfies BuildOptions;

/** One CommonJS file, which Node starts sooner than any module: the hook runs before every shell command. */
export function buildHook(outfile: string): Metafile {
  const options = { ...BUNDLE, minify: true, format: 'cjs', platform: 'node' } as const;
  return buildSync({ entryPoints: ['cli/hooks/main.ts'], outfile, supported: { 'dynamic-import': false }, ...options })
    .metafile;
}

/** Writes the DeepSeek Harness bundle: a package of plain files, since the harness runs no build when it installs one. */
export function buildDshBundle(outdir: string): void {
  const outfile = join(outdir, 'index.js');
  buildSync({ ...BUNDLE, entryPoints: ['cli/dsh/plugin.ts'], outfile, platform: 'node', packages: 'external' });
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

const PAGE_SOURCE = 'src/dashboard';

/** Bundles the page. `serve` reads these files, and the Worker's bundle holds them. */
export async function buildDashboard(outdir: string): Promise<Metafile> {
  const entryPoints = ['main.tsx', 'styles/page.css'].map((name) => ({ in: join(PAGE_SOURCE, name), out: 'page' }));
  const { metafile } = await build({ ...BUNDLE, entryPoints, outdir, minify: true, target: 'es2023' });
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join(PAGE_SOURCE, name), join(outdir, name));
  return metafile;
}

const WORKER = {
  ...SLIM,
  target: 'es2023',
  conditions: ['workerd', 'worker'],
  external: ['cloudflare:workers', 'node:zlib'],
  loader: { '.wasm': 'copy' },
  assetNames: '[name]',
} satisfies BuildOptions;

/** Bundles the Worker as worker.js, with SQLite's wasm beside it: workerd takes wasm only as a module of its own. */
export async function buildWorker(outdir: string, pageFolder: string): Promise<Metafile> {
  const page = readdirSync(pageFolder).map((name) => [name, readFileSync(join(pageFolder, name), 'utf8')]);
  const { metafile } = await build({
    ...WORKER,
    entryPoints: ['src/worker.ts'],
    outdir,
    define: { PAGE_FILES: JSON.stringify(Object.fromEntries(page)) },
  });
  return metafile;
}

/** Bundles the Worker that takes CI jobs' snapshots. It is laid out as the other is, and shares no route with it. */
export async function buildPublisher(outdir: string): Promise<Metafile> {
  return (await build({ ...WORKER, entryPoints: ['src/publisher/worker.ts'], outdir })).metafile;
}

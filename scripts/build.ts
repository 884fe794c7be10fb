import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { dependencies } from '../package.json';
import { buildDashboard, buildDshBundle, buildHook, buildPublisher, buildWorker, SLIM } from './bundles.ts';
import { copyGrammars } from './grammars.ts';
import { bundledPackages, writeNotices } from './notices.ts';
import { writeSourceExtensions } from './source-extensions.ts';
import { copyTranspiler } from './transpiler.ts';

const entries = {
  cli: 'cli/main.ts',
  action: 'cli/action/main.ts',
  sync: 'builder/sync/process.ts',
  parse: 'builder/parse/process.ts',
  sandbox: 'builder/plugins/sandbox/process.ts',
  write: 'builder/write/database/thread.ts',
  check: 'builder/languages/typescript/rules/check/process.ts',
};

rmSync('dist', { recursive: true, force: true });
const grammars = copyGrammars('dist/grammars');
cpSync('builder/libraries', 'dist/libraries', { recursive: true });
const { metafile } = await build({
  ...SLIM,
  entryPoints: entries,
  outdir: 'dist',
  splitting: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: Object.keys(dependencies),
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
});
// A digest starts only from a base that the same build made. All that decides a snapshot's rows is in dist/ by now.
const fingerprint = createHash('sha256').update(JSON.stringify(dependencies));
for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' }).sort())
  if (statSync(`dist/${name}`).isFile()) fingerprint.update(name).update(readFileSync(`dist/${name}`));
writeFileSync('dist/build.txt', fingerprint.digest('hex'));
buildDshBundle('dist/dsh');
const hook = buildHook('dist/edgeplane-hook.cjs');
copyFileSync('wrangler.toml', 'dist/wrangler.toml');
const page = await buildDashboard('dist/dashboard');
const worker = await buildWorker('dist/worker', 'dist/dashboard');
const publisher = await buildPublisher('dist/publisher');
writeNotices('dist/THIRD-PARTY-NOTICES.txt', [
  ...grammars,
  copyTranspiler('dist/jco'),
  writeSourceExtensions('dist/source-extensions.json'),
  ...[metafile, hook, page, worker, publisher].flatMap(bundledPackages),
]);

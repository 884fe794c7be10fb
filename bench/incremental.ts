// Steps through a repository's commits, and compares each digest from the cache with one from nothing.
//   npm run bench:incremental -- DIR [COMMITS] [PATHSPEC]...
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DigestReport } from '../builder/digest/index.ts';

const [dir, count = '50', ...paths] = process.argv.slice(2);
if (!dir) throw new Error('Name a repository.');
const bin = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const work = mkdtempSync(join(tmpdir(), 'edgeplane-bench-'));

const run = (program: string, ...args: string[]): Buffer =>
  execFileSync(program, args, { maxBuffer: 2 ** 30, stdio: ['ignore', 'pipe', 'pipe'] });

function digest(commit: string, cache: string): DigestReport & { graph: string } {
  const store = mkdtempSync(join(work, 'store-'));
  const flags = ['--rev', commit, '--history-text', '1MB', '--store', store, '--cache', cache || join(store, 'cache')];
  const report: DigestReport = JSON.parse(String(run(process.execPath, bin, 'digest', dir ?? '', '--json', ...flags)));
  const graph = createHash('sha256')
    .update(run(process.execPath, bin, 'export', 'graph', '--store', store))
    .digest('hex');
  rmSync(store, { recursive: true });
  return { ...report, graph };
}

const listed = run('git', '-C', dir, 'rev-list', '--first-parent', '--reverse', '-n', count, 'HEAD', '--', ...paths);
const commits = String(listed).trim().split('\n');
const totals = { commits: commits.length, sameGraph: 0, sameBytes: 0, graphs: 0, parsed: 0, fromCache: 0 };
const graphs = new Set<string>();
let last = '';
for (const commit of commits) {
  const [stepped, fresh] = [digest(commit, join(work, 'cache')), digest(commit, '')];
  totals.sameGraph += Number(stepped.graph === fresh.graph);
  totals.sameBytes += Number(stepped.snapshot.sha256 === fresh.snapshot.sha256);
  totals.graphs = graphs.add(fresh.graph).size;
  totals.parsed += stepped.files.parsed;
  totals.fromCache += stepped.files.fromCache;
  last = fresh.snapshot.sha256;
  console.error(commit.slice(0, 12), JSON.stringify(totals));
}
const freshTwiceSame = digest(commits.at(-1) ?? '', '').snapshot.sha256 === last;
rmSync(work, { recursive: true });
console.log(JSON.stringify({ ...totals, freshTwiceSame }));
process.exitCode = totals.sameGraph === commits.length && freshTwiceSame ? 0 : 1;

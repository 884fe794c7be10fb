// Steps through a repository's commits, and compares each digest over a base with one from nothing.
//   npm run bench:incremental -- DIR [COMMITS]
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DigestReport } from '../builder/digest/index.ts';
import { sum } from '../src/common/collections.ts';

const [dir = '', count = '50'] = process.argv.slice(2);
if (!dir) throw new Error('Name a repository.');
const bin = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const work = mkdtempSync(join(tmpdir(), 'edgeplane-bench-'));
const clone = join(work, 'app');
const COMPARED = [
  ['export', 'graph'],
  ['wire', '--json'],
  ['deployed', '--json'],
];

const run = (program: string, ...args: string[]): Buffer =>
  execFileSync(program, args, { maxBuffer: 2 ** 30, stdio: ['ignore', 'pipe', 'pipe'] });
const edgeplane = (store: string, ...args: string[]): Buffer => run(process.execPath, bin, ...args, '--store', store);
const digest = (store: string): DigestReport => JSON.parse(String(edgeplane(store, 'digest', clone, '--json')));

/** That nothing is deployed is an answer too, although it exits with 1. */
function answerTo(store: string, args: string[]): Buffer {
  const { stdout, stderr } = spawnSync(process.execPath, [bin, ...args, '--store', store], { maxBuffer: 2 ** 30 });
  if (stdout.length === 0) throw new Error(`${args.join(' ')} gave no answer: ${stderr}`);
  return stdout;
}

const answersIn = (store: string): string =>
  COMPARED.reduce((hash, args) => hash.update(answerTo(store, args)), createHash('sha256')).digest('hex');

function bytesIn(store: string): number {
  const folder = join(store, 'snapshots', 'app');
  return sum(readdirSync(folder).map((name) => statSync(join(folder, name)).size));
}

const listed = run(
  'git',
  '-C',
  dir,
  'rev-list',
  '--first-parent',
  '--reverse',
  '-n',
  String(Number(count) + 1),
  'HEAD',
);
const [first = '', ...commits] = String(listed).trim().split('\n');
// The clone has one branch and no remote, so that each digest sees the history as it was at that commit.
run('git', 'clone', '--quiet', '--shared', '--bare', '--single-branch', '--no-tags', dir, clone);
run('git', '-C', clone, 'remote', 'remove', 'origin');
const moveTo = (commit: string): Buffer => run('git', '-C', clone, 'update-ref', 'HEAD', commit);
const [kept, fresh] = [join(work, 'kept'), join(work, 'fresh')];
moveTo(first);
digest(kept);
const bytesAtFirst = bytesIn(kept);

const totals = { commits: commits.length, same: 0, patches: 0, seconds: 0, coldSeconds: 0, coldBytes: 0 };
for (const commit of commits) {
  moveTo(commit);
  const [stepped, cold] = [digest(kept), digest(fresh)];
  totals.same += Number(answersIn(kept) === answersIn(fresh));
  totals.patches += Number(!!stepped.snapshot.base);
  totals.seconds += stepped.seconds;
  totals.coldSeconds += cold.seconds;
  totals.coldBytes += bytesIn(fresh);
  rmSync(fresh, { recursive: true });
  console.error(commit.slice(0, 12), stepped.snapshot.size, 'of', cold.snapshot.size, stepped.reuse.whole ?? '');
}
const { seconds, coldSeconds, coldBytes, ...counts } = totals;
const shares = { time: seconds / coldSeconds, bytes: (bytesIn(kept) - bytesAtFirst) / coldBytes };
rmSync(work, { recursive: true });
console.log(JSON.stringify({ ...counts, ...shares }));
process.exitCode = totals.same === commits.length ? 0 : 1;

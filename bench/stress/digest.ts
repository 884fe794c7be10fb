// The digest at its limits, and on a disk that fills up.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corpusDir, git } from '../corpora.ts';
import { measure } from '../speed/processes.ts';
import { check, checkNone, type Stress } from './checks.ts';
import { MB } from './memory.ts';
import { commitFiles, range } from './stores.ts';

const BIN = fileURLToPath(new URL('../../bin/edgeplane.js', import.meta.url));
const FULL_DISK = fileURLToPath(new URL('full-disk.ts', import.meta.url));
const [MAX_HEAP_MB, MAX_RESIDENT_MB, MAX_CPU_S] = [128, 600, 10];

type Case = [what: string, files: Record<string, string | Uint8Array>, status: number, says: RegExp];

const same = (count: number, content: Uint8Array): Record<string, Uint8Array> =>
  Object.fromEntries(range(count).map((i) => [`data/${i}.txt`, content]));

const cases = (): Case[] => [
  ['A file of 300 MB', { 'a.ts': Buffer.alloc(300 * MB, 'f();\n') }, 0, /larger than max_file_size/],
  ['Source of 15 MB', { 'a.ts': Buffer.alloc(15 * MB, 'f();\n') }, 0, /larger than max_parse_size/],
  ['Brackets nested 100,000 deep', { 'a.ts': `${'['.repeat(1e5)}${']'.repeat(1e5)}` }, 0, /a\.ts/],
  ['A repository of 4.4 GB', same(300, Buffer.alloc(15 * MB, 'text\n')), 1, /more than digest\.max_total_size.*data\//],
  [
    'A snapshot of 3 MB where 1 MB is allowed',
    {
      'edgeplane.toml': '[digest]\nmax_snapshot_size = "1MB"',
      ...same(1, Buffer.from(randomBytes(3 * MB).toString('base64'))),
    },
    1,
    /grown past digest\.max_snapshot_size/,
  ],
];

/** Through the index, so that equal files are written once. */
function repositoryOf(dir: string, files: Case[1]): void {
  rmSync(dir, { recursive: true, force: true });
  commitFiles(dir, { README: '' });
  const blobs = new Map<unknown, string>();
  for (const [path, input] of Object.entries(files)) {
    const write = (): string =>
      spawnSync('git', ['hash-object', '-w', '--stdin'], { cwd: dir, input }).stdout.toString().trim();
    blobs.set(input, blobs.get(input) ?? write());
    git(dir, 'update-index', '--add', '--cacheinfo', `100644,${blobs.get(input)},${path}`);
  }
  git(dir, 'commit', '-qm', 'Too much');
}

export async function digestLimits({ scratch }: Stress): Promise<void> {
  const [dir, output] = [join(scratch, 'large'), join(scratch, 'output')];
  const env = { PATH: process.env.PATH ?? '', NODE_OPTIONS: `--max-old-space-size=${MAX_HEAP_MB}` };
  for (const [what, files, status, says] of cases()) {
    repositoryOf(dir, files);
    const script = '"$1" "$2" digest >"$0" 2>&1; echo "exit $?" >>"$0"';
    const args = ['-c', script, output, process.execPath, BIN];
    const { cpuSeconds, megabytes } = await measure({ command: 'sh', args, cwd: dir, env });
    const said = readFileSync(output, 'utf8');
    const clear = says.test(said) && said.endsWith(`exit ${status}\n`);
    const found = `${said.slice(-7).trim()}, ${cpuSeconds.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB resident`;
    check(what, found, clear && cpuSeconds < MAX_CPU_S && megabytes < MAX_RESIDENT_MB);
    if (!clear) console.error(said.slice(0, 1_000));
  }
  rmSync(dir, { recursive: true });
}

/** The small disk is a tmpfs that only the child and its own children see. */
export async function fullDisk({ scratch }: Stress): Promise<void> {
  const dir = join(scratch, 'full');
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(join(dir, 'disk'), { recursive: true });
  cpSync(corpusDir('goldmark'), join(dir, 'goldmark'), { recursive: true });
  const script = 'mount -t tmpfs -o size=32m tmpfs "$0/disk" && exec "$@" "$0"';
  const args = [
    '--map-root-user',
    '--mount',
    'sh',
    '-c',
    script,
    dir,
    process.execPath,
    ...process.execArgv,
    FULL_DISK,
  ];
  const { status, stdout, stderr, error } = spawnSync('unshare', args, { encoding: 'utf8' });
  if (status !== 0) return check('A full disk', `could not be tried: ${error?.message ?? stderr.slice(-500)}`, false);
  const { refused, passed, faults } = JSON.parse(stdout) as { refused: number; passed: number; faults: string[] };
  check(
    '`digest` and `publish` with ever more room on the disk: refused; done',
    `${refused}; ${passed}`,
    refused > 0 && passed > 0,
  );
  checkNone('… unclear errors, damaged stores, changed answers and files left behind', faults);
}

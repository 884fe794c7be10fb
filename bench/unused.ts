import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { openStore } from '../builder/store/location.ts';
import { groupBy } from '../src/common/collections.ts';
import type { UnusedRow } from '../src/format/code/unused.ts';
import { ask } from '../src/query/ask/ask.ts';
import { unused } from '../src/verbs/unused.ts';
import { cloneOf } from './clones.ts';
import { printHeader, printRow } from './report.ts';
import { type Bed, PROJECTS, type Project } from './unused/projects.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));

function editLines(path: string, edit: (lines: string[]) => string[]): void {
  writeFileSync(path, edit(readFileSync(path, 'utf8').split('\n')).join('\n'));
}

function plant(dir: string, { file, after, plants }: Bed): void {
  editLines(join(dir, file), (lines) => {
    const at = after ? lines.findIndex((line) => line.startsWith(after)) + 1 : lines.length;
    if (at === 0) throw new Error(`No line of ${file} starts with ${after}.`);
    return [...lines.slice(0, at), ...Object.values(plants).map((source) => `${source}\n`), ...lines.slice(at)];
  });
}

function remove(dir: string, rows: readonly UnusedRow[]): void {
  for (const [file, own] of groupBy(rows, (row) => row.file))
    editLines(join(dir, file), (lines) =>
      lines.filter((_, i) => !own.some(({ line, endLine }) => line <= i + 1 && i + 1 <= endLine)),
    );
}

function passes(dir: string, command: string): boolean {
  const env = { ...process.env, GOTELEMETRY: 'off', GOTOOLCHAIN: 'local' };
  const { status, stdout, stderr } = spawnSync(command, { cwd: dir, env, shell: true, maxBuffer: 2 ** 28 });
  if (status !== 0) console.error(`${command}\n${`${stdout}${stderr}`.slice(-3_000)}`);
  return status === 0;
}

async function measure({ pin, install, check, beds }: Project, scratch: string): Promise<void> {
  const [dir, store] = [join(scratch, 'tree'), join(scratch, 'store')];
  const git = (...args: string[]): unknown => execFileSync('git', ['-C', dir, ...args], { stdio: 'pipe' });
  execFileSync('git', ['clone', '-q', '--shared', '--no-checkout', cloneOf(pin), dir]);
  git('checkout', '-qb', 'planted', pin[1]);
  for (const bed of beds) plant(dir, bed);
  git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '-qam', 'Plant dead code');
  const digest = [BIN, 'digest', dir, '--store', store, '--plane', 'app', '--history-text', '0', '--quiet'];
  execFileSync(process.execPath, digest, { stdio: 'inherit' });
  const { data } = await ask(unused, {}, { store: openStore(store) }, 'json');
  const rows = data.rows as UnusedRow[];
  const planted = beds.flatMap(({ plants }) => Object.keys(plants));
  const missed = planted.filter((name) => !rows.some((row) => row.name === name));
  if ((install && !passes(dir, install)) || !passes(dir, check))
    throw new Error(`${pin[0]} fails here before anything is deleted.`);
  remove(dir, rows);
  const isSound = passes(dir, check);
  const listed = planted.length - missed.length;
  const counts = [`${listed} of ${planted.length}`, String(rows.length - listed)];
  printRow([pin[0], ...counts, isSound ? 'pass' : 'FAIL', missed.join(', ')]);
  if (!isSound) process.exitCode = 1;
}

await new Command('npm run bench:unused --')
  .description('Plants dead code in real projects, deletes all that unused lists, and then builds and tests them.')
  .argument('[name...]', 'owner/name; default: all')
  .action(async (names: string[]) => {
    const chosen = PROJECTS.filter(({ pin }) => names.length === 0 || names.includes(pin[0]));
    if (chosen.length === 0) throw new Error(`Name some of ${PROJECTS.map(({ pin }) => pin[0]).join(', ')}.`);
    printHeader(['Project', 'Plants listed', 'Other rows', 'Build and tests after deleting', 'Missed']);
    for (const project of chosen) {
      const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-unused-'));
      await measure(project, scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
    }
  })
  .parseAsync();

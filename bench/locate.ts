import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { openStore } from '../builder/store/location.ts';
import { renderText } from '../src/answer/text.ts';
import { groupBy } from '../src/common/collections.ts';
import { ask } from '../src/query/ask/ask.ts';
import { explore } from '../src/verbs/explore.ts';
import { cloneOf } from './clones.ts';
import { copyAncestry, type Task, tasksBetween } from './locate/tasks.ts';
import { printHeader, printRow, wholeNumber } from './report.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const TOP = 5;

type Repository = { repo: string; base: string; tip: string; set: string };
type Options = { tasks: number; keep?: string; markup?: boolean; misses?: boolean };
type Outcome = Task & { files: string[]; characters: number };

type Placed = { file: string | null };
type Explored = {
  files: { path: string }[];
  leftOut?: Placed[];
  paths?: Placed[][];
  radius?: Record<'callers' | 'tests', Placed[]>[];
};

/** The files whose source is shown come first, then the runners-up, then callers and tests. */
function filesOf({ files, leftOut = [], paths = [], radius = [] }: Explored): string[] {
  const named = [...leftOut, ...paths.flat(), ...radius.flatMap(({ callers, tests }) => [...callers, ...tests])];
  return [...new Set([...files.map(({ path }) => path), ...named.flatMap(({ file }) => file ?? [])])];
}

async function outcomesOf(
  { repo, base, tip }: Repository,
  { tasks, markup }: Options,
  dir: string,
): Promise<Outcome[]> {
  const clone = cloneOf([repo, tip]);
  const [past, folder] = [join(dir, 'past.git'), join(dir, 'store')];
  if (!existsSync(past)) copyAncestry(clone, base, past);
  const digest = [BIN, 'digest', past, '--store', folder, '--plane', 'app', '--history-text', '0', '--quiet'];
  if (!existsSync(folder)) execFileSync(process.execPath, digest, { stdio: 'inherit' });
  const store = openStore(folder);
  const outcomes: Outcome[] = [];
  for (const task of tasksBetween(clone, base, tip, markup).slice(0, tasks)) {
    const answer = await ask(explore, { query: task.query }, { store });
    const files = filesOf(answer.data as Explored).slice(0, TOP);
    outcomes.push({ ...task, files, characters: renderText(answer).length + 1 });
  }
  return outcomes;
}

const hasAll = ({ changed, files }: Outcome): boolean => changed.every((path) => files.includes(path));

function printFigures(name: string, outcomes: readonly Outcome[]): void {
  if (outcomes.length === 0) return;
  const share = (test: (outcome: Outcome) => boolean): string =>
    `${((100 * outcomes.filter(test).length) / outcomes.length).toFixed(1)}%`;
  const sizes = outcomes.map(({ characters }) => characters).sort((a, b) => a - b);
  const first = share(({ changed, files }) => changed.includes(files[0] ?? ''));
  printRow([name, String(outcomes.length), first, share(hasAll), String(sizes[sizes.length >> 1])]);
}

async function measure(names: string[], options: Options): Promise<void> {
  const { keep, misses } = options;
  const all = JSON.parse(readFileSync(new URL('locate/repositories.json', import.meta.url), 'utf8')) as Repository[];
  const chosen = all.filter(({ repo, set }) => names.length === 0 || names.includes(repo) || names.includes(set));
  if (chosen.length === 0) throw new Error(`Name a set, or some of ${all.map(({ repo }) => repo).join(', ')}.`);
  const dir = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), 'edgeplane-locate-'));
  const missed: Outcome[] = [];
  printHeader(['Repository', 'Tasks', 'A changed file is first', 'All are in the first five', 'Median characters']);
  try {
    for (const [set, repositories] of groupBy(chosen, (each) => each.set)) {
      const ofSet: Outcome[] = [];
      for (const repository of repositories) {
        const outcomes = await outcomesOf(repository, options, join(dir, repository.repo.replace(/.*\//, '')));
        printFigures(repository.repo, outcomes);
        ofSet.push(...outcomes);
      }
      printFigures(`All ${set}`, ofSet);
      missed.push(...ofSet.filter((outcome) => !hasAll(outcome)));
    }
  } finally {
    if (!keep) rmSync(dir, { recursive: true, force: true });
  }
  for (const { sha, query, changed, files } of misses ? missed : [])
    console.log(`\n${sha.slice(0, 10)} ${query}\n  changed: ${changed.join(' ')}\n  given:   ${files.join(' ')}`);
}

await new Command('npm run bench:locate --')
  .description("Asks explore real commits' messages at an earlier commit, and looks for the files that they changed.")
  .argument('[name...]', 'owner/name, tuned or held-out; default: all')
  .option('--tasks <count>', 'the most tasks of each repository', wholeNumber, 40)
  .option('--markup', 'take the commits that change only templates, XML, styles or SQL')
  .option('--keep <dir>', 'keep the stores there, and use those that it has')
  .option('--misses', 'list the tasks that lack a file')
  .action(measure)
  .parseAsync();

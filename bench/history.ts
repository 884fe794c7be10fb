// Holds a snapshot's history against git itself, on any repository: tsx bench/history.ts DIR

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import fc from 'fast-check';
import { openStore } from '../builder/store/location.ts';
import type { Answer } from '../src/answer/answer.ts';
import { ask } from '../src/query/ask/ask.ts';
import { isUnresolved, resolveRevision } from '../src/query/history/revisions.ts';
import type { Commit } from '../src/snapshot/git/commits.ts';
import { type History, historyOf } from '../src/snapshot/git/history.ts';
import { openSnapshot } from '../src/store/open.ts';
import { history as historyVerb } from '../src/verbs/history.ts';
import { recall } from '../src/verbs/recall.ts';

interface Flags {
  store?: string;
  historyText: string;
  only?: string;
  pairs: number;
  seed: number;
}

/** How often each outcome came. Any outcome that starts with `WRONG` fails the run. */
type Tally = Map<string, number>;

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const PLANE = 'checked';

const program = new Command('history')
  .description('Compare recalled files with `git show`, revisions with `git rev-parse`, and lines with `git blame`.')
  .argument('<dir>', 'a git repository')
  .option('--store <dir>', 'keep the snapshot and its cache here')
  .option('--history-text <size>', 'as for digest; with less than all, only the lines can be checked', 'all')
  .option('--only <check>', 'files, revisions, commits or lines')
  .option('--pairs <n>', 'how many (commit, file) pairs, revisions and lines', Number, 200)
  .option('--seed <n>', 'chooses them', Number, 1)
  .parse();
const [dir = '.'] = program.args;
const flags = program.opts<Flags>();

const gitBytes = (...args: string[]): Buffer => execFileSync('git', ['-C', dir, ...args], { maxBuffer: 2 ** 30 });
const git = (...args: string[]): string => String(gitBytes(...args)).trim();
const sample = <T>(arbitrary: fc.Arbitrary<T>): T[] =>
  fc.sample(fc.noBias(arbitrary), { seed: flags.seed, numRuns: flags.pairs });
const count = (tally: Tally, outcome: string): void => void tally.set(outcome, (tally.get(outcome) ?? 0) + 1);

/** The whole file, following `next` through a long one; or why it has no bytes. */
async function recalled(store: string, name: string, at: string): Promise<Buffer | string> {
  const { status, data }: Answer = await ask(recall, { name, at, plane: PLANE }, { store: openStore(store) }, 'json');
  if (status !== 'ok') return String(data.reason);
  if (data.redacted) return 'redacted';
  if (typeof data.base64 === 'string') return Buffer.from(data.base64, 'base64');
  const rest = typeof data.next === 'string' ? await recalled(store, data.next, at) : '';
  return Buffer.concat([Buffer.from(String(data.text)), Buffer.from(rest)]);
}

/** Half the pairs are a file that the commit changed, since most files of a tree are old and alike. */
async function checkFiles(store: string, shas: readonly string[]): Promise<Tally> {
  const tally: Tally = new Map();
  for (const [sha, changedOnly, pick] of sample(fc.tuple(fc.constantFrom(...shas), fc.boolean(), fc.nat()))) {
    const changed =
      changedOnly && git('diff-tree', '-r', '-z', '-m', '--no-commit-id', '--name-only', '--diff-filter=d', sha);
    const paths = (changed || git('ls-tree', '-r', '-z', '--name-only', sha)).split('\0').filter(Boolean);
    const path = paths[pick % paths.length];
    if (path === undefined) continue;
    const ours = await recalled(store, path, sha);
    const mode = git('--literal-pathspecs', 'ls-tree', sha, '--', path).slice(0, 6);
    const theirs = mode === '160000' ? Buffer.of() : gitBytes('show', `${sha}:${path}`);
    const honest = new Map([
      ['binary', theirs.subarray(0, 8_000).includes(0)],
      ['symlink', mode === '120000'],
      ['submodule', mode === '160000'],
      ['lfs', theirs.includes('git-lfs')],
      ...['withheld', 'redacted', 'huge'].map((reason) => [reason, true] as const),
    ]);
    const right = typeof ours === 'string' ? honest.get(ours) : ours.equals(theirs);
    count(tally, right ? (typeof ours === 'string' ? `declined as ${ours}` : 'equal') : `WRONG ${sha}:${path}`);
  }
  return tally;
}

async function checkRevisions(history: History, shas: readonly string[]): Promise<Tally> {
  const tally: Tally = new Map();
  const refs = git('for-each-ref', '--format=%(refname:short)', 'refs/heads', 'refs/tags', 'refs/remotes').split('\n');
  const prefix = fc.tuple(fc.constantFrom(...shas), fc.integer({ min: 4, max: 40 })).map(([sha, n]) => sha.slice(0, n));
  const step = fc.oneof(
    fc.constantFrom('~', '^', '^0', '^2', '^{}'),
    fc.nat(600).map((n) => `~${n}`),
  );
  for (const [base, steps] of sample(
    fc.tuple(fc.oneof(fc.constant('HEAD'), fc.constantFrom(...refs), prefix), fc.array(step, { maxLength: 3 })),
  )) {
    const revision = base + steps.join('');
    const theirs = String(
      spawnSync('git', ['-C', dir, 'rev-parse', '--verify', '-q', `${revision}^{commit}`]).stdout,
    ).trim();
    const ours = await resolveRevision(history, revision);
    const right = theirs === (isUnresolved(ours) ? '' : ours.sha);
    count(tally, right ? (theirs ? 'same commit' : 'neither names one') : `WRONG ${revision}`);
  }
  return tally;
}

async function checkDatesAndDistances(history: History, shas: readonly string[]): Promise<Tally> {
  const tally: Tally = new Map();
  const { defaultBranch } = history.meta;
  const tip = ((await resolveRevision(history, defaultBranch ?? 'HEAD')) as Commit).sha;
  for (const sha of sample(fc.constantFrom(...shas))) {
    const { committedAt, behind, ahead } = (await resolveRevision(history, sha)) as Commit;
    const distance = git('rev-list', '--count', '--left-right', `${sha}...${tip}`);
    count(tally, distance === `${ahead}\t${behind}` ? 'same distance' : `WRONG distance of ${sha}`);
    const dated = await resolveRevision(history, committedAt);
    const before = git('rev-list', '-1', '--first-parent', `--before=${committedAt}`, 'HEAD');
    count(tally, before === (isUnresolved(dated) ? '' : dated.sha) ? 'same commit for a date' : `WRONG ${committedAt}`);
  }
  return tally;
}

type Blamed = {
  commits: { commit: string; file: string; line: number }[];
  endedBy: string;
  lastSeen: { commit: string };
};

/** Every line of text is as likely as any other. Where the answer names no commit, git's must lie beyond where it stopped. */
async function checkLines(store: string): Promise<Tally> {
  const tally: Tally = new Map();
  const counts = git('grep', '-z', '-I', '-c', '', 'HEAD').matchAll(/^HEAD:([^\0]+)\0(\d+)$/gm);
  const lines = [...counts].flatMap(([, path = '', size]) =>
    Array.from({ length: Number(size) }, (_, i) => ({ path, line: i + 1 })),
  );
  const scope = { store: openStore(store) };
  for (const { path, line } of sample(fc.nat(lines.length - 1).map((i) => lines[i] as (typeof lines)[number]))) {
    const name = `${path}:${line}`;
    const [sha = '', from] = git(
      'blame',
      '--porcelain',
      '--ignore-revs-file=',
      `-L${line},${line}`,
      'HEAD',
      '--',
      path,
    ).split(' ');
    const { data } = await ask(historyVerb, { name, plane: PLANE, limit: 1 }, scope, 'json');
    const { commits: [ours] = [], endedBy, lastSeen } = (data.line ?? {}) as Partial<Blamed>;
    if (ours)
      count(tally, ours.commit === sha && ours.line === Number(from) ? 'same commit and line' : `WRONG ${name}`);
    else if (lastSeen)
      count(tally, git('merge-base', sha, lastSeen.commit) === sha ? `said to be ${endedBy}` : `WRONG end of ${name}`);
    else
      count(
        tally,
        ['withheld', 'huge', 'lfs', 'binary'].includes(String(data.reason))
          ? `declined as ${data.reason}`
          : `WRONG refusal of ${name}`,
      );
  }
  return tally;
}

const store = flags.store ?? mkdtempSync(join(tmpdir(), 'edgeplane-history-'));
try {
  execFileSync(
    process.execPath,
    [BIN, 'digest', dir, '--store', store, '--plane', PLANE, '--history-text', flags.historyText],
    {
      stdio: 'inherit',
    },
  );
  const opened = openStore(store);
  const catalog = await opened.catalog(PLANE);
  const history = catalog && historyOf(await openSnapshot(opened, catalog));
  if (!history) throw new Error(`${dir} is no git repository`);
  const shas = git('rev-list', 'HEAD', '--branches', '--tags', '--remotes').split('\n');
  const checks = {
    files: () => checkFiles(store, shas),
    revisions: () => checkRevisions(history, shas),
    commits: () => checkDatesAndDistances(history, shas),
    lines: () => checkLines(store),
  };
  if (flags.only && !(flags.only in checks)) throw new Error(`there is no check named ${flags.only}`);
  for (const [what, check] of Object.entries(checks)) {
    if (what !== (flags.only ?? what)) continue;
    const tally = await check();
    for (const [outcome, times] of tally) console.log(`${what}: ${times} ${outcome}`);
    if ([...tally.keys()].some((outcome) => outcome.startsWith('WRONG'))) process.exitCode = 1;
  }
} finally {
  if (!flags.store) rmSync(store, { recursive: true, force: true });
}

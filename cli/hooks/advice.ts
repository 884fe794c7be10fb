// Works out which verb answers a shell command that reads files, so that the guard can name it.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { type Ask, connect } from '../setup/ask.ts';
import { offers, type Setup } from '../setup/state.ts';
import type { Search } from './programs.ts';
import type { CommandLine } from './shell.ts';
import { toolName } from './wording.ts';

type Read = CommandLine['reads'][number];

const TIMEOUT_MS = 3_000;
const MAX_PATHS = 8;
const MAX_CHANGED = 100;

/** A path of the command, from the repository's root. */
interface ReadPath {
  path: string;
  /** The tracked files that it means. */
  files: string[];
}

/** The paths that git lists. Exit status 1 is that of a search with no match. */
function gitPaths(root: string, args: string[]): string[] {
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
  const options = { env, encoding: 'utf8', timeout: TIMEOUT_MS, maxBuffer: 2 ** 27, windowsHide: true } as const;
  const { status, stdout, stderr } = spawnSync('git', ['-C', root, ...args], options);
  if (status !== 0 && status !== 1) throw new Error(`git ${args[0]} failed: ${stderr}`);
  return stdout.split('\0').filter(Boolean);
}

const isGlob = (root: string, path: string): boolean => /[*?[]/.test(path) && !existsSync(resolve(root, path));
const pathspec = (root: string, path: string): string => `:(${isGlob(root, path) ? 'glob' : 'literal'})${path}`;

/** The files that a command reads. Undefined unless every path is in the repository and tracked. */
function targetsOf(root: string, { paths, cwd, search }: Read): ReadPath[] | undefined {
  if (paths.length > MAX_PATHS || !existsSync(cwd)) return undefined;
  const targets: ReadPath[] = [];
  for (const written of paths) {
    const whole = resolve(realpathSync(cwd), written);
    const path = relative(root, existsSync(whole) ? realpathSync(whole) : whole).replaceAll(sep, '/') || '.';
    if (/^\.\.(\/|$)/.test(path) || isAbsolute(path)) return undefined;
    const listed = gitPaths(root, ['ls-files', '-zt', '--cached', '--modified', '--', pathspec(root, path)]);
    // The commonest pass, that of a file being edited, needs no question to the server.
    if (listed.includes(`C ${path}`)) return undefined;
    const files = [...new Set(listed.map((line) => line.slice(2)))];
    if (files.length === 0 || (!search && files[0] !== path && !isGlob(root, path))) return undefined;
    targets.push({ path, files });
  }
  return targets;
}

/** The commit that answers, if it holds these paths as text. A withheld or binary file is not found. */
async function commitHolding(ask: Ask, root: string, targets: ReadPath[]): Promise<string | undefined> {
  const names = targets.map(({ path, files }) => (isGlob(root, path) ? files[0] : path));
  const answers = await Promise.all(names.map((name) => ask('snippet', { name, lines: 1 })));
  const commit: unknown = answers.every(Boolean) && JSON.parse(answers[0] ?? '{}').commit;
  return typeof commit === 'string' && /^[0-9a-f]+$/.test(commit) ? commit : undefined;
}

/** Whether files that the snapshot has otherwise, or not at all, bear on a search: they match now, or did then. */
function changesMatter(
  root: string,
  commit: string,
  changed: string[],
  { pattern, regex, ignore_case }: Search,
): boolean {
  if (changed.length > MAX_CHANGED) return true;
  const grep = ['grep', '-lzI', regex ? '-P' : '-F', ...(ignore_case ? ['-i'] : []), '-e', pattern];
  const files = changed.map((path) => `:(literal)${path}`);
  return ['--untracked', commit].some((where) => gitPaths(root, [...grep, where, '--', ...files]).length > 0);
}

const call = (verb: string, input: object): string => `${toolName(verb)} ${JSON.stringify(input)}`;

const FOR_A_NAME = { uses: 'only the lines that use a symbol', context: 'a symbol with its callers' };

function callsFor(setup: Setup, { search, glob, lines }: Read, targets: ReadPath[]): string[] {
  if (!search) {
    const files = targets.flatMap((target) => target.files).slice(0, MAX_PATHS);
    return files.map((file) => call('snippet', { name: lines ? `${file}:${lines}` : file }));
  }
  const calls = targets.map(({ path, files }) => {
    const narrowed =
      glob && files[0] !== path && !isGlob(setup.root, path) ? `${path}/**/${glob}`.replace(/^\.\//, '') : path;
    return call('grep', { ...search, ...(narrowed !== '.' && { path: narrowed }) });
  });
  const name = /^[A-Za-z_$][\w$]{2,}$/.exec(search.pattern.replace(/^\\b\(?(\w+)\)?\\b$/, '$1'))?.[0];
  const others = Object.entries(FOR_A_NAME).filter(([verb]) => name && offers(setup, verb));
  return [...calls, ...others.map(([verb, purpose]) => `or, for ${purpose}: ${call(verb, { name })}`)];
}

/** The calls that stand in for these reads: none if the snapshot would answer any of them otherwise than the work tree. */
export async function adviceFor(setup: Setup, reads: readonly Read[]): Promise<string[]> {
  const { root } = setup;
  const calls: string[] = [];
  let ask: Ask | undefined;
  for (const read of reads) {
    const targets = targetsOf(root, read);
    if (!targets) return [];
    ask ??= await connect(setup, TIMEOUT_MS);
    const commit = await commitHolding(ask, root, targets);
    if (!commit) return [];
    const specs = targets.map(({ path }) => pathspec(root, path));
    const changed = gitPaths(root, ['diff', '--name-only', '--no-renames', '-z', commit, '--', ...specs]);
    if (targets.some(({ path }) => changed.includes(path))) return [];
    changed.push(...gitPaths(root, ['ls-files', '-z', '--others', '--exclude-standard', '--', ...specs]));
    if (changed.length && (!read.search || changesMatter(root, commit, changed, read.search))) return [];
    // The verb refuses what RE2 lacks, such as a backreference.
    if (read.search?.regex) await ask('grep', { ...read.search, path: targets[0]?.files[0], max_results: 1 });
    calls.push(...callsFor(setup, read, targets));
  }
  return calls;
}

// Turns the commits that follow a base into tasks: a commit's message is the question, and its files are the answer.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|java|kt|cs|rs|rb|php|swift|c|h|cc|cpp)$/;
const MARKUP = /\.(html?|xml|erb|tmpl|twig|hbs|jinja2?|j2|cshtml|s?css|sql)$/;
const TEST =
  /(^|\/)(tests?|__tests__|testdata|e2e|specs?|\w+Test|[\w.]+\.\w*Tests)\/|(^|\/)(test_|conftest\.)|[._](test|spec|stories)\.|Tests?\.\w+$/;
/** A subject's opening, such as `fix(api):`, often names the folder, and would make the task too easy. */
const PREFIX = /^(\s*(\w+(\([^)]*\))?!?:\s|\[[^\]]*\]|(feature|bugfix|task)\/))+/i;
const NOISE = /\(?#\d+\)?|https?:\/\/\S+|^([\w-]+-by|cc|fixes|closes):.*$/gim;
const CHORE =
  /^(release|style|format|build\(deps)\b|\b(bump|upgrad|dependenc|deps\b|translat|weblate|i18n|l10n|locali[sz]ation|reformat|formatting|gofmt|prettier|ktlint|checkstyle|ruff|lint|whitespace|typo)|\bupdate\b.*\bv?\d+\.\d+/i;
const [MIN_WORDS, MAX_CHANGED] = [5, 4];

export interface Task {
  sha: string;
  query: string;
  /** The source files that the commit changed, without its tests and its new files. */
  changed: string[];
}

const git = (dir: string, args: readonly string[], input?: string): string =>
  execFileSync('git', ['-C', dir, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30, input });

const isSource = (path: string): boolean => SOURCE.test(path) && !TEST.test(path);

const isMarkup = (path: string): boolean => MARKUP.test(path) && !TEST.test(path);

/**
 * The commits between `base` and `tip`, oldest first, that say enough and change a few of the base's source files. With
 * `markup`, they are those that change no source, but templates, XML, styles or SQL.
 */
export function tasksBetween(clone: string, base: string, tip: string, markup = false): Task[] {
  const atBase = new Set(git(clone, ['ls-tree', '-rz', '--name-only', base]).split('\0'));
  const order = ['--no-merges', '--ancestry-path', '--date-order', '--reverse', `${base}..${tip}`];
  const log = git(clone, ['log', '-z', '--no-renames', '--name-status', '--format=%x01%H%x02%s%x02%b%x02', ...order]);
  const tasks = new Map<string, Task>();
  for (const entry of log.split('\x01').slice(1)) {
    const [sha = '', title = '', body = '', changes = ''] = entry.split('\x02');
    const subject = title.replace(PREFIX, '').replace(NOISE, '').trim();
    const paths = [...changes.matchAll(/([A-Z])\0([^\0]+)\0/g)].flatMap(([, how, path = '']) =>
      how === 'A' ? [] : path,
    );
    if (markup && paths.some(isSource)) continue;
    const changed = paths.filter(markup ? isMarkup : isSource);
    if (subject.split(/\s+/).length < MIN_WORDS || CHORE.test(title) || tasks.has(subject)) continue;
    if (changed.length < 1 || changed.length > MAX_CHANGED || !changed.every((path) => atBase.has(path))) continue;
    const [paragraph = ''] = body.trim().split(/\n\s*\n/);
    const query = `${subject} ${paragraph.replace(NOISE, '')}`.replace(/\s+/g, ' ').trim().slice(0, 4_000);
    tasks.set(subject, { sha, query, changed });
  }
  return [...tasks.values()];
}

/** Makes a bare repository that has the base's ancestry and nothing later, so that no task's own commit is in its history. */
export function copyAncestry(clone: string, base: string, dir: string): void {
  git('.', ['init', '-q', '--bare', '-b', 'main', dir]);
  const objects = git(clone, ['rev-list', '--objects', '--missing=allow-any', base]);
  git(clone, ['pack-objects', '-q', join(dir, 'objects/pack/pack')], objects);
  git(dir, ['update-ref', 'refs/heads/main', base]);
}

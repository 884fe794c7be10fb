import { createHash } from 'node:crypto';
import { createReadStream, type Dirent, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { pathOf, readText } from '../common/encoding.ts';
import { STORE_FOLDER } from '../git/locate.ts';
import { byPath, type Entry, type Source } from './source.ts';

/** The rules of one .gitignore, and the folder that they are relative to, from the top of any repository around. */
type Rules = [prefix: string, rules: Ignore];

const rulesOf = (lines: string | string[]): Ignore =>
  ignore({ ignoreCase: false, allowRelativePaths: true }).add(lines);

const NEVER_READ = new Set(['.git', '.hg', '.svn', STORE_FOLDER]);
const READ_WHOLE = 1 << 22;

function tryRead(file: Buffer): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** The innermost .gitignore that speaks of a path decides. */
function ignored(stack: readonly Rules[], path: string): boolean {
  for (const [prefix, rules] of stack) {
    const verdict = rules.test(path.slice(prefix.length));
    if (verdict.ignored || verdict.unignored) return verdict.ignored;
  }
  return false;
}

/** What the repository around a folder ignores, innermost first. A rule that ignores the folder itself gives way, since the user named it. */
async function outerRules({ repository, prefix }: NonNullable<Source['outer']>): Promise<Rules[]> {
  const folders = Array.from(prefix.matchAll(/[^/]+\//g), ({ index }) => prefix.slice(0, index)).reverse();
  const personal =
    (await repository.tryText(['config', '--path', 'core.excludesFile'])) ??
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  const files = [
    ...folders.map((folder) => [folder, join(repository.root, folder, '.gitignore')]),
    ['', join(repository.commonDir, 'info/exclude')],
    ['', personal],
  ];
  return files.map(([folder = '', file = '']) => {
    const lines = readText(tryRead(Buffer.from(file)) ?? Buffer.alloc(0))?.split(/\r?\n/) ?? [];
    return [folder, rulesOf(lines.filter((line) => !rulesOf(line).ignores(prefix.slice(folder.length))))];
  });
}

async function identify(path: string, file: Buffer, item: Dirent<Buffer>): Promise<Entry> {
  const link = item.isSymbolicLink() ? readlinkSync(file, 'buffer') : undefined;
  const size = link?.length ?? statSync(file).size;
  const hash = createHash('sha1').update(`blob ${size}\0`);
  if (size < READ_WHOLE) hash.update(link ?? readFileSync(file));
  else for await (const chunk of createReadStream(file)) hash.update(chunk);
  return { path, oid: hash.digest('hex'), size, type: link ? 'symlink' : 'file' };
}

/** Names on disk stay bytes, since they need not be UTF-8. */
async function walk(root: string, skipped: readonly string[], around: Source['outer']): Promise<Map<Entry, Buffer>> {
  const top = around?.prefix ?? '';
  const found = new Map<Entry, Buffer>();
  const visit = async (dir: Buffer, prefix: string, outer: readonly Rules[]): Promise<void> => {
    const inside = (name: Buffer): Buffer => Buffer.concat([dir, Buffer.from('/'), name]);
    const own = tryRead(inside(Buffer.from('.gitignore')));
    const rules = own && rulesOf(readText(own) ?? '');
    const stack: readonly Rules[] = rules ? [[top + prefix, rules], ...outer] : outer;
    for (const item of readdirSync(dir, { withFileTypes: true, encoding: 'buffer' })) {
      const [name, file] = [pathOf(item.name), inside(item.name)];
      const path = prefix + name;
      if (NEVER_READ.has(name) || skipped.includes(join(root, path))) continue;
      if (ignored(stack, top + (item.isDirectory() ? `${path}/` : path))) continue;
      try {
        if (item.isDirectory()) await visit(file, `${path}/`, stack);
        else if (item.isFile() || item.isSymbolicLink()) found.set(await identify(path, file, item), file);
      } catch {
        found.set({ path, oid: '0'.repeat(40), size: 0, type: 'missing' }, file);
      }
    }
  };
  await visit(Buffer.from(root), '', around ? await outerRules(around) : []);
  return found;
}

/** `skipped` are the absolute paths of the store and the cache, which may lie inside the folder. */
export async function folderSource(root: string, skipped: readonly string[], outer?: Source['outer']): Promise<Source> {
  const files = await walk(root, skipped, outer);
  const entries = [...files.keys()].sort(byPath);
  if (!entries.length)
    throw new EdgeplaneError('failure', `${root} is no git repository, and holds no files that are not ignored`);
  const hash = createHash('sha1');
  for (const { path, oid, type } of entries) hash.update(`${type} ${oid} ${path}\0`);
  return {
    commit: hash.digest('hex'),
    committedAt: null,
    ref: { name: 'folder', kind: 'detached' },
    root,
    repository: undefined,
    outer,
    entries,
    async *read(wanted) {
      for (const entry of wanted) {
        const file = files.get(entry) as Buffer;
        yield [entry, entry.type === 'symlink' ? readlinkSync(file, 'buffer') : tryRead(file)];
      }
    },
    notes: [
      'this is a plain folder, not a git repository: it has no history plane, and its commit is a hash of its files',
    ],
  };
}

// Which files use which, and which of a file's declarations the most other files use.
import { append, compareText, groupBy, remembered } from '../../../src/common/collections.ts';
import type { FolderSummary, Part } from '../../../src/format/code/overview.ts';
import { EdgeFlag } from '../../../src/format/code/schema.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import { few, ranked } from './lists.ts';

const SYMBOLS = 4;
/** Only these edges say that their source is written against their target. A hop, or an interface that a type of Go happens to fit, may point either way. */
const DEPENDS = new Set(['CALLS', 'REFERENCES', 'IMPORTS', 'EXTENDS', 'USES_TYPE', 'ANNOTATED_BY']);
/** One service's copy of a standard contract is what every service's stubs are bound to. */
const STANDARD_PROTO = /(?:^|\/)(?:grpc|google)\/.*\.proto$/;
/** A project's settings for a tool extend those at the root, which its code does not use. */
const SETTINGS = /(?:^|\/)(?:jest|vitest|eslint|babel|tailwind|postcss)\.config\.\w+$/;
const HOLDERS = ['Module', 'Namespace', 'Package'];

const newSet = (): Set<CodeFile> => new Set();

const mostUsed = (symbols: Part['symbols']): Part['symbols'] =>
  symbols
    .sort((a, b) => b.files - a.files || compareText(a.key, b.key))
    .filter(({ name }, i, all) => i < 4 * SYMBOLS && all.findIndex((other) => other.name === name) === i)
    .slice(0, SYMBOLS);

/** What a use counts for: a member's for its type, unless that is only a module of Ruby around classes. */
function countedFor(codebase: Codebase, declared: Declared): Declared {
  const owner = codebase.ownerOf(declared);
  const isOwn = declared.label === 'Class' && declared.name !== 'Companion';
  if (!owner || HOLDERS.includes(owner.label) || isOwn) return declared;
  return owner.name === 'Companion' ? countedFor(codebase, owner) : owner;
}

/** A stub is bound to every copy of its contract, and rests on none but the original: the one nearest to the root, if one is. */
function copiedContracts(codebase: Codebase): Set<Declared> {
  const stated = codebase.declared.filter(({ file }) => file.path.endsWith('.proto'));
  const depthOf = ({ file }: Declared): number => file.path.split('/').length;
  const alike = groupBy(stated, ({ key }) => key.split('::').at(-1));
  return new Set(
    [...alike.values()].flatMap((same) => {
      const [first, second] = same.sort((a, b) => depthOf(a) - depthOf(b)) as [Declared, Declared?];
      return second && depthOf(second) === depthOf(first) ? same : same.slice(1);
    }),
  );
}

export class Dependencies {
  private readonly targets = new Map<CodeFile, Set<CodeFile>>();
  private readonly sources = new Map<CodeFile, CodeFile[]>();
  private readonly symbols = new Map<CodeFile, Part['symbols']>();

  constructor(codebase: Codebase) {
    const users = new Map<Declared, Set<CodeFile>>();
    const copies = copiedContracts(codebase);
    const { pairs } = codebase.written;
    const along = (isGo: boolean): boolean[] =>
      pairs.edgeTypes.map((type) => DEPENDS.has(type) || (type === 'IMPLEMENTS' && !isGo));
    const [inGo, elsewhere] = [along(true), along(false)];
    const settings = new Set([...codebase.files.values()].filter(({ path }) => SETTINGS.test(path)));
    /** The file that each node's uses count for. */
    const homes = new Array<CodeFile | null>(pairs.firstIn.length).fill(null);
    for (const { id, file, test } of codebase.declared)
      if (!settings.has(file) && !(test && file.role !== 'test')) homes[id] = file;
    for (const declared of codebase.declared) {
      const { file, id } = declared;
      if (declared.label === 'Package' || copies.has(declared)) continue;
      if (file.path.endsWith('.proto') && STANDARD_PROTO.test(file.path)) continue;
      const depends = file.language === 'go' ? inGo : elsewhere;
      let counted: Declared | undefined;
      for (let at = pairs.firstIn[id] as number, last = file; at < (pairs.firstIn[id + 1] as number); at++) {
        const pair = pairs.incoming[at] as number;
        const user = homes[pairs.src[pair] as number];
        if (!user || user === file || user === last || !depends[pairs.type[pair] as number]) continue;
        if ((pairs.flags[pair] as number) & EdgeFlag.inferred) continue;
        last = user;
        remembered(this.targets, user, newSet).add(file);
        if (user.role !== 'production') continue;
        counted ??= countedFor(codebase, declared);
        if (!HOLDERS.includes(counted.label) && counted.name !== 'default')
          remembered(users, counted, newSet).add(user);
      }
    }
    for (const [from, targets] of this.targets) for (const to of targets) append(this.sources, to, from);
    for (const [{ key, name, file }, { size }] of users) append(this.symbols, file, { key, name, files: size });
    for (const [file, symbols] of this.symbols) this.symbols.set(file, mostUsed(symbols));
  }

  usedBy(file: CodeFile): Iterable<CodeFile> {
    return this.targets.get(file) ?? [];
  }

  symbolsOf(files: readonly CodeFile[]): Part['symbols'] {
    return mostUsed(files.flatMap((file) => this.symbols.get(file) ?? []));
  }

  /** What lies outside a folder and is joined to its files, each named where its path leaves the folder's. */
  around(folder: string, files: readonly CodeFile[]): Pick<FolderSummary, 'uses' | 'usedBy'> {
    const prefix = `${folder}/`;
    const branchOf = ({ path, role }: CodeFile): string | null => {
      if (role !== 'production' || path.startsWith(prefix)) return null;
      let shared = 0;
      while (shared < path.length && path.charCodeAt(shared) === prefix.charCodeAt(shared)) shared++;
      const end = path.indexOf('/', shared);
      return end < 0 ? path : path.slice(0, end);
    };
    const along = (links: ReadonlyMap<CodeFile, Iterable<CodeFile>>): FolderSummary['uses'] => {
      const joined = new Map<CodeFile, number>();
      for (const file of folder ? files : [])
        for (const other of links.get(file) ?? []) joined.set(other, (joined.get(other) ?? 0) + 1);
      const counts = new Map<string, number>();
      joined.forEach((count, other) => {
        const branch = branchOf(other);
        if (branch !== null) counts.set(branch, (counts.get(branch) ?? 0) + count);
      });
      return few(
        ranked(counts).map(([path]) => path),
        10,
      );
    };
    return { uses: along(this.targets), usedBy: along(this.sources) };
  }
}

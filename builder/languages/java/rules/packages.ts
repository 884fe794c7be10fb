import { posix } from 'node:path';
import { append, remembered } from '../../../../src/common/collections.ts';
import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { capitalized } from '../../../common/capitalized.ts';
import { Space } from '../../../facts/facts.ts';
import { importsOf } from '../../../facts/packed.ts';
import {
  AMBIGUOUS,
  external,
  type Linker,
  type ModuleValue,
  NO_MEMBER,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { foldersAbove } from '../../../manifests/each.ts';
import type { Manifest } from '../../../manifests/manifest.ts';

const TEST_SOURCES = /(?:^|\/)src\/(?:test\w*|\w+Test|it)\//;

export const looksLikeType = (name: string): boolean => /^\p{Lu}.*\p{Ll}/u.test(name);

/** A front end for the JVM states its file's package in the `extra` of its module. */
export const packageOf = (unit: Unit): string => unit.module.decl.extra?.package ?? '';

export function isJvmTest(path: string): boolean {
  const main = /(?:^|\/)src\/main\//.exec(path);
  if (main) return inTestFolder(path.slice(0, main.index + 1));
  return TEST_SOURCES.test(path) || inTestFolder(path) || /[a-z\d](?:Tests?|IT)\.\w+$/.test(path);
}

/** The start of a source set's name, such as `js` for `src/jsTest`. Plain `main` and `test` are the JVM's. */
const platformOf = ({ path }: Unit): string =>
  /(?:^|\/)src\/(\w+?)(?:Main|(?:Unit|Host)?Test)\//.exec(path)?.[1] ?? 'jvm';

const qualified = (holder: string, name: string): string => (holder ? `${holder}.${name}` : name);

/** The top-level types of every JVM language in the tree and the stubs, and which of them a file can see. */
export class JvmPackages {
  private readonly types = new Map<string, Sym[]>();
  /** The first segment of every package that a file declares or imports, and the two commonest in any case. */
  private readonly topPackages = new Set(['com', 'org']);
  /** Outside types that some file imports by name, which proves that a wildcard import of their package has them. */
  private readonly imported = new Set<string>();
  private readonly declaredHere = new Set<string>();
  private readonly builds = new Map<string, Manifest>();
  private readonly published = new Map<string | null, Manifest[]>();
  private readonly classpaths = new Map<Manifest, Set<Manifest>>();
  private readonly buildsByUnit = new Map<Unit, Manifest | undefined>();

  constructor(
    private readonly linker: Linker,
    manifests: readonly Manifest[],
    /** The packages outside the tree whose every type is listed, with those types. */
    private readonly listed: ReadonlyMap<string, ReadonlySet<string>>,
  ) {
    for (const manifest of manifests) {
      const folder = posix.dirname(manifest.file);
      if (!this.builds.has(folder)) this.builds.set(folder, manifest);
      append(this.published, manifest.name, manifest);
    }
    for (const unit of linker.units) if (unit.module.decl.extra?.package !== undefined) this.add(unit);
  }

  /** What the files' packages and imports say of all others. An import counts where `member` can come to ask about it. */
  layout(): string[][] {
    const counts = (name: string): boolean =>
      this.imported.has(name.replace(/[^.]+$/, '*')) ||
      /^java\.lang\.[^.]+$/.test(name) ||
      !/\.\p{Lu}[^.]*$/u.test(name);
    return [[...this.topPackages], [...this.declaredHere], [...this.imported].filter(counts)].map((names) =>
      names.sort(),
    );
  }

  /** The Maven or Gradle module that a file lies in. */
  buildOf(unit: Unit): Manifest | undefined {
    if (!this.buildsByUnit.has(unit)) {
      this.buildsByUnit.set(
        unit,
        this.builds.get(foldersAbove(unit.path).find((folder) => this.builds.has(folder)) ?? ''),
      );
    }
    return this.buildsByUnit.get(unit);
  }

  /** The folder that a file's package starts in. */
  sourceRoot(unit: Unit): string {
    const folder = `/${posix.dirname(unit.path)}`;
    const tail = `/${packageOf(unit).replaceAll('.', '/')}`;
    return (folder.endsWith(tail) ? folder.slice(0, -tail.length) : folder).slice(1);
  }

  package(key: string): ModuleValue {
    return { kind: 'module', key, parts: [] };
  }

  /** `a.b.C.D` names a type, `a.b.*` a package's types, and `a.b.` only those that the tree or a stub declares. */
  resolve(specifier: string, from: Unit): Value {
    if (specifier.endsWith('.') || specifier.endsWith('.*')) return this.package(specifier);
    const segments = specifier.split('.');
    for (let length = segments.length; length > 0; length--) {
      const top = this.type(segments.slice(0, length).join('.'), from);
      const nested = (of: Value, name: string): Value =>
        this.linker.members.find(of, name, Space.type, from) ?? NO_MEMBER;
      if (top) return segments.slice(length).reduce(nested, top);
    }
    return external(specifier);
  }

  /** A type or a package within a package. */
  member({ key }: ModuleValue, name: string, space: number, from: Unit): Value | undefined {
    if (!(space & Space.type)) return undefined;
    const holder = key.replace(/\.\*?$/, '');
    const full = qualified(holder, name);
    const type = this.type(full, from);
    if (type || key.endsWith('.')) return type;
    if (this.imported.has(full) || this.listed.get(holder)?.has(name)) return external(full);
    if (holder === key) return /^\p{Lu}/u.test(name) ? external(full) : this.package(full);
    const mayHold =
      !this.listed.has(holder) && !this.declaredHere.has(holder) && (space === Space.type || looksLikeType(name));
    return mayHold && /^\p{Lu}/u.test(name) ? { ...external(full), guessed: true } : undefined;
  }

  /** The package that the first segment of a qualified name means, if any. */
  root(name: string): Value | undefined {
    return this.topPackages.has(name) ? this.package(name) : undefined;
  }

  /**
   * Of several declarations of one name, those that come first on a file's class path. Kotlin's `expect` is chosen in
   * place of the `actual` declarations of other platforms.
   */
  nearest(declared: readonly Sym[], from: Unit): Sym[] {
    const distances = declared.map(({ unit }) => this.distance(from, unit));
    const least = Math.min(...distances);
    const tied = least === Infinity ? [] : declared.filter((_, i) => distances[i] === least);
    const expected = tied.length > 1 ? tied.filter(({ decl }) => /^[a-z ]*\bexpect /.test(decl.signature ?? '')) : [];
    const actual = expected.length ? tied.filter(({ unit }) => platformOf(unit) === platformOf(from)) : [];
    return actual.length === 1 ? actual : expected.length ? expected : tied;
  }

  private add(unit: Unit): void {
    const name = packageOf(unit);
    this.topPackages.add(name.split('.')[0] ?? '');
    if (!unit.library) this.declaredHere.add(name);
    for (const symbol of unit.module.members)
      if (symbol.decl.kind === 'type' || symbol.decl.kind === 'alias')
        append(this.types, qualified(name, symbol.decl.name), symbol);
    // Java finds the functions of a Kotlin file in a class that is named after it.
    const { facade, facadeName } = unit.module.decl.extra ?? {};
    if (typeof facade === 'number' && !unit.library) {
      const derived = capitalized(posix.basename(unit.path, '.kt'));
      append(this.types, qualified(name, String(facadeName || `${derived}Kt`)), unit.symbol(facade));
    }
    for (const specifier of importsOf(unit.facts)) {
      this.imported.add(specifier);
      this.topPackages.add(specifier.split('.')[0] ?? '');
    }
  }

  private type(key: string, from: Unit): Value | undefined {
    this.linker.reads.indexed(key.slice(key.lastIndexOf('.') + 1));
    const declared = this.types.get(key);
    const [symbol, rival] = declared ? this.nearest(declared, from) : [];
    if (!symbol) return undefined;
    return rival ? AMBIGUOUS : { kind: 'type', symbol, args: [] };
  }

  /** Ranks a file on the class path of `from`: lower is nearer, and Infinity is not on it. */
  private distance(from: Unit, to: Unit): number {
    if (from === to) return 0;
    if (to.library) return 6;
    if (from.library) return 7;
    if (this.sourceRoot(from) === this.sourceRoot(to)) return 1;
    const isTest = TEST_SOURCES.test(to.path);
    if (isTest && /(?:^|\/)src\/main\//.test(from.path) && !TEST_SOURCES.test(from.path)) return Infinity;
    const [ours, theirs] = [this.buildOf(from), this.buildOf(to)];
    if (ours === theirs) return 2;
    if (ours && theirs && this.classpath(ours).has(theirs)) return isTest ? 4 : 3;
    // A pom lists all that it depends on, where a Gradle script may compute it.
    const listsAll = (build: Manifest | undefined): boolean =>
      build?.file.endsWith('pom.xml') === true && !build.dependencies.some(({ name }) => name.includes('${'));
    return listsAll(ours) && listsAll(theirs) ? Infinity : 5;
  }

  private classpath(build: Manifest): Set<Manifest> {
    return remembered(this.classpaths, build, () => {
      const reached = new Set([build]);
      for (const { dependencies } of reached) {
        for (const { name } of dependencies) for (const other of this.published.get(name) ?? []) reached.add(other);
      }
      return reached;
    });
  }
}

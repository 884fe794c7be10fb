// Reads .NET projects: their packages, their references to each other, and the C# files that each compiles.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { append } from '../../src/common/collections.ts';
import type { Problem, Tree } from '../source/tree.ts';
import { foldersAbove } from './each.ts';
import type { Dependency, Manifest } from './manifest.ts';
import { type Evaluated, type Item, MsBuild, treePath } from './msbuild.ts';

/** A `<Using>` item, which stands for a `global using` directive. */
export interface Using {
  name: string;
  alias: string | undefined;
  isStatic: boolean;
}

export interface DotnetProject {
  manifest: Manifest;
  /** The paths of the project files that it refers to. */
  references: string[];
  usings: Using[];
  /**
   * The source files that the project compiles: `own` lie in its folder, and `linked` are added by `<Compile>` items.
   */
  own: string[];
  linked: string[];
  /** Whether `InternalsVisibleTo` lets other projects use what is `internal`. */
  sharesInternals: boolean;
}

const listIn = (item: Item, name: string): string[] =>
  (item.metadata(name) ?? '').split(';').flatMap((each) => each.trim() || []);

/** The tree's C# and Razor files, by the folders that they lie in. */
class Sources {
  private readonly below = new Map<string, string[]>();
  private readonly nearest = new Map<string, string[]>();
  private readonly byLowerCase = new Map<string, string>();

  constructor(tree: Tree, projects: readonly string[]) {
    const homes = new Set(projects.map((file) => posix.dirname(file)));
    for (const path of tree.paths.filter((each) => /\.(?:cs|cshtml|razor)$/i.test(each))) {
      const folders = foldersAbove(path);
      for (const folder of folders) append(this.below, folder.toLowerCase(), path);
      const home = folders.find((folder) => homes.has(folder));
      if (home) append(this.nearest, home, path);
      this.byLowerCase.set(path.toLowerCase(), path);
    }
  }

  /** Projects are mostly written on Windows, so the case of a path does not count. */
  private matching(folder: string, written: string): string[] {
    const pattern = treePath(folder, written);
    const wild = pattern.search(/[*?]/);
    if (wild < 0) return [this.byLowerCase.get(pattern.toLowerCase()) ?? []].flat();
    const fits = picomatch(pattern.replace(/[()[\]{}!+@|]/g, '\\$&'), { nocase: true, dot: true });
    const candidates = this.below.get(posix.dirname(`${pattern.slice(0, wild)}x`).toLowerCase()) ?? [];
    return candidates.filter((path) => fits(path));
  }

  compiledBy(project: string, { items }: Evaluated): Pick<DotnetProject, 'own' | 'linked'> {
    const folder = posix.dirname(project);
    const inFolder = new Set(this.nearest.get(folder));
    const compiled = new Set(inFolder);
    for (const item of items.filter(({ type }) => type === 'compile')) {
      const named = (name: string): string[] => listIn(item, name).flatMap((each) => this.matching(folder, each));
      // A file that only some builds leave out is still the project's.
      if (!item.conditional) for (const path of named('Remove')) compiled.delete(path);
      const excluded = new Set(named('Exclude'));
      for (const path of named('Include')) if (!excluded.has(path)) compiled.add(path);
    }
    const all = [...compiled];
    return { own: all.filter((path) => inFolder.has(path)), linked: all.filter((path) => !inFolder.has(path)) };
  }
}

function usingsOf({ items }: Evaluated): Using[] {
  let usings: Using[] = [];
  for (const item of items.filter(({ type }) => type === 'using')) {
    const removed = item.conditional ? [] : listIn(item, 'Remove');
    const [alias, isStatic] = [item.metadata('Alias') || undefined, item.metadata('Static')?.toLowerCase() === 'true'];
    usings = usings.filter(({ name }) => !removed.includes(name));
    usings.push(...listIn(item, 'Include').map((name) => ({ name, alias, isStatic })));
  }
  return usings;
}

const nameOf = (file: string, { property }: Evaluated): string =>
  property('PackageId') ?? property('AssemblyName') ?? posix.basename(file, '.csproj');

/** Reads every .csproj, with the files that it imports. Conditions are not evaluated. */
export function readDotnetProjects(tree: Tree, report: (problem: Problem) => void): DotnetProject[] {
  const build = new MsBuild(tree, report);
  const projects = new Map(build.projects.map((file) => [file, build.evaluate(file)]));
  const byLowerCase = new Map(build.projects.map((file) => [file.toLowerCase(), file]));
  const sources = new Sources(tree, build.projects);

  return [...projects].map(([file, project]) => {
    const included = (type: string): (Item & { include: string })[] =>
      project.items
        .filter((item) => item.type === type)
        .flatMap((item) =>
          listIn(item, 'Include').map((include) => ({ ...item, include, line: item.file === file ? item.line : 1 })),
        );
    const central = new Map(included('packageversion').map((item) => [item.include, item.metadata('Version')]));
    const packages = included('packagereference').map(
      ({ include, metadata, line }): Dependency => ({
        name: include,
        version: metadata('Version') ?? metadata('VersionOverride') ?? central.get(include) ?? null,
        scope: metadata('PrivateAssets')?.toLowerCase() === 'all' ? 'build' : 'runtime',
        line,
      }),
    );
    const references = included('projectreference').flatMap(({ include, line }) => {
      const path = byLowerCase.get(treePath(posix.dirname(file), include).toLowerCase()) ?? '';
      const other = projects.get(path);
      return other ? { path, line, name: nameOf(path, other) } : [];
    });
    const siblings = references.map(({ name, line }): Dependency => ({ name, version: null, scope: 'runtime', line }));
    const dependencies = [...packages, ...siblings];
    const version = project.property('Version') ?? project.property('VersionPrefix') ?? null;
    return {
      manifest: { file, ecosystem: 'nuget', name: nameOf(file, project), version, dependencies },
      references: references.map(({ path }) => path),
      usings: usingsOf(project),
      ...sources.compiledBy(file, project),
      sharesInternals: project.items.some((item) =>
        /InternalsVisibleTo/i.test(`${item.type} ${item.metadata('Include')}`),
      ),
    };
  });
}

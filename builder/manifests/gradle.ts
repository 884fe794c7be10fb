// Reads the names and dependencies of Gradle projects from their build scripts, without running them.
import { posix } from 'node:path';
import type { Problem, Tree } from '../source/tree.ts';
import { foldersAbove, readEach } from './each.ts';
import { type Library, libraryOf, parseCatalog } from './gradle-catalog.ts';
import { assignmentOf, parseProperties, type Statement, statementsOf } from './gradle-script.ts';
import type { Dependency, Manifest } from './manifest.ts';

const SCRIPT = /(?:^|\/)(?:build|settings)\.gradle(?:\.kts)?$|(?:^|\/)([^/]+)\/\1\.gradle(?:\.kts)?$/;
/** The dependency scope for each Gradle configuration name. The first pattern that matches decides. */
const SCOPES: readonly [RegExp, Dependency['scope']][] = [
  [/^test|Test[A-Z]/, 'test'],
  [/^(?:classpath|kapt|ksp)|[aA]nnotationProcessor$/, 'build'],
  [/^provided|[cC]ompileOnly/, 'provided'],
  [/^(?:developmentOnly|debug)/, 'dev'],
  [/^optional$/, 'optional'],
  [/(?:implementation|api|compile|runtime|runtimeOnly)$/i, 'runtime'],
];
/** The blocks in which a setting is the project's own, and not some task's or plugin's. */
const OWN_SETTINGS = /^(?:allprojects|subprojects|ext|buildscript|base|configure\(.*)$/;

interface Project {
  file: string;
  /** The folder of the settings file that includes this project. */
  root: string;
  /** Gradle's path for the project, as in `project(':a:b')`. */
  path: string;
  name: string | null;
  variables: Map<string, string>;
}

const expand = (text: string, variables: ReadonlyMap<string, string>): string =>
  text.replace(/\$\{([^}]*)\}|\$(\w+(?:\.\w+)*)/g, (whole, braced?: string, bare?: string) => {
    const name = (braced ?? bare ?? '')
      .replace(/^.*["']([\w.]+)["'].*$/, '$1')
      .replace(/^(?:rootProject\.|project\.)?(?:ext\.)?/, '');
    const value = variables.get(name);
    return value !== undefined && value.length < 200 ? value : whole;
  });

class Gradle {
  private readonly scripts: Map<string, Statement[]>;
  private readonly catalogs: Map<string, Map<string, Library[]>>;
  private readonly projects: Project[];

  constructor(
    private readonly tree: Tree,
    report: (problem: Problem) => void,
  ) {
    this.scripts = readEach(tree, SCRIPT, statementsOf, report);
    this.catalogs = readEach(tree, /(?:^|\/)gradle\/\w+\.versions\.toml$/, parseCatalog, report);
    const builds = [...this.scripts.keys()].filter((file) => !posix.basename(file).startsWith('settings.'));
    this.projects = builds.map((file) => this.project(file));
  }

  manifests(): Manifest[] {
    return this.projects.map((project) => ({
      file: project.file,
      ecosystem: 'maven',
      name: project.name,
      version: project.variables.get('version') ?? project.variables.get('VERSION_NAME') ?? null,
      dependencies: this.scripts.get(project.file)?.flatMap((each) => this.dependencies(each, project)) ?? [],
    }));
  }

  private script(folder: string, name: string): Statement[] | undefined {
    const path = posix.join(folder, `${name}.gradle`);
    return this.scripts.get(path) ?? this.scripts.get(`${path}.kts`);
  }

  private project(file: string): Project {
    const above = foldersAbove(file);
    const [folder = '.'] = above;
    const root = above.find((each) => this.script(each, 'settings')) ?? folder;
    const variables = new Map<string, string>();
    for (const each of above.slice(0, above.indexOf(root) + 1).reverse()) {
      for (const [name, value] of parseProperties(this.tree.text(posix.join(each, 'gradle.properties')) ?? ''))
        variables.set(name, value);
      for (const statement of (each === folder ? this.scripts.get(file) : this.script(each, 'build')) ?? []) {
        const [name, value] = assignmentOf(statement) ?? [];
        if (name === undefined || value === undefined) continue;
        const { within } = statement;
        const reaches =
          each === folder ? within[0] !== 'subprojects' : within.length > 0 || !/^(?:group|version)$/.test(name);
        const applies =
          name === 'artifactId' ? each === folder : reaches && within.every((head) => OWN_SETTINGS.test(head));
        if (applies) variables.set(name, expand(value, variables));
      }
    }
    const { path, name } = this.settingsOf(root, posix.relative(root, folder));
    const artifact = variables.get('artifactId') ?? variables.get('POM_ARTIFACT_ID') ?? name;
    const group = variables.get('group') ?? variables.get('GROUP') ?? '';
    return { file, root, path, variables, name: artifact ? `${group}:${artifact}` : null };
  }

  /** The path and name that the settings give to the project in a folder below them. */
  private settingsOf(root: string, folder: string): { path: string; name: string | undefined } {
    const settings = this.script(root, 'settings') ?? [];
    const stated = (pattern: RegExp): RegExpExecArray[] =>
      settings.map(({ text }) => pattern.exec(text)).filter((match) => match !== null);
    if (!folder) {
      const name = stated(/^rootProject\.name\s*=\s*["'](.+)["']/)[0]?.[1];
      return { path: ':', name: name ?? (root === '.' ? undefined : posix.basename(root)) };
    }
    const moved = stated(/^project\(["'](.+?)["']\)\.projectDir\s*=.*["'](?:\$\{?\w+\}?\/)?(.+?)\/?["']/).find(
      ([, , to = '']) => posix.normalize(to) === folder,
    );
    const path = moved?.[1] ?? `:${folder.replaceAll('/', ':')}`;
    const renamed = stated(/^project\(["'](.+?)["']\)\.name\s*=\s*["'](.+)["']/).find(([, of]) => of === path)?.[2];
    return renamed
      ? { path: path.replace(/[^:]*$/, () => renamed), name: renamed }
      : { path, name: path.split(':').at(-1) };
  }

  private dependencies({ text, line, within }: Statement, project: Project): Dependency[] {
    const isBranch = /^(?:if|else)\b/.test(within.at(-1) ?? '');
    if (within.at(isBranch ? -2 : -1) !== 'dependencies') return [];
    const [, configuration = '', notation = ''] = /^(?:add\(\s*)?["']?(\w+)["']?[\s(,]+([\s\S]*)/.exec(text) ?? [];
    const scope = SCOPES.find(([pattern]) => pattern.test(configuration))?.[1];
    return scope ? this.libraries(notation, project).map((library) => ({ ...library, scope, line })) : [];
  }

  private libraries(notation: string, { root, variables }: Project): Library[] {
    const sibling = /\bproject\s*\(\s*(?:path\s*[:=]\s*)?["'](.+?)["']|\bprojects((?:\.\w+)+)/.exec(notation);
    if (sibling) {
      const plain = (path: string): string =>
        path
          .replace(/^[:.]|[-_]/g, '')
          .replaceAll('.', ':')
          .toLowerCase();
      const wanted = plain(sibling[1] ?? sibling[2] ?? '');
      const name = this.projects.find((other) => other.root === root && plain(other.path) === wanted)?.name;
      return name ? [{ name, version: null }] : [];
    }
    const field = (name: string): string | undefined => {
      const [, quoted, variable] = new RegExp(`\\b${name}\\s*[:=]\\s*(?:["'](.*?)["']|([\\w.]+))`).exec(notation) ?? [];
      return quoted ?? (variable && `$${variable}`);
    };
    if (field('group') && field('name'))
      return libraryOf(expand(`${field('group')}:${field('name')}:${field('version') ?? ''}`, variables));
    const kotlin = /^kotlin\("([\w-]+)"/.exec(notation)?.[1];
    if (kotlin) return libraryOf(`org.jetbrains.kotlin:kotlin-${kotlin}`);
    return [...expand(notation, variables).matchAll(/(["'])([^\s:"']+:\S+?)\1|\b(\w+)\.([\w.]+)/g)].flatMap(
      ([, , quoted, catalog, alias = '']) =>
        quoted
          ? libraryOf(quoted)
          : (this.catalogs.get(posix.join(root, `gradle/${catalog}.versions.toml`))?.get(alias.replace(/\.get$/, '')) ??
            []),
    );
  }
}

/** Reads every Gradle project, in Groovy or Kotlin, with its settings, properties and version catalogs. */
export const readGradle = (tree: Tree, report: (problem: Problem) => void): Manifest[] =>
  new Gradle(tree, report).manifests();

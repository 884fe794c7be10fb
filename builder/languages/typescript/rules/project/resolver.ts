import { isBuiltin } from 'node:module';
import { folderOf } from '../../../../../src/common/paths.ts';
import { asTable, asText, asTexts } from '../../../../manifests/each.ts';
import type { Tree } from '../../../../source/tree.ts';
import { Configs } from './configs.ts';
import type { Report } from './json.ts';
import { type Package, Packages } from './packages.ts';
import { bestMatch, joined, within, withoutExtension } from './paths.ts';

/** A file of the tree, or the key of a module outside it. Undefined for one that should be in the tree and is not. */
export type Resolution = { file: string } | { external: string } | undefined;

const TYPED = ['.ts', '.tsx', '.mts', '.cts'];
const DECLARED = ['.d.ts', '.d.mts', '.d.cts'];
const PLAIN = ['.js', '.jsx', '.mjs', '.cjs'];
/** Binary files are not in the tree, so their absence says nothing. */
const ASSET = /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|pdf|wasm|node)$/i;
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm?|cjs|types|typings|dts|umd)(?:[-.]\w+)?\//;

export const isTyped = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

/**
 * Lists every path in a value of package.json's `exports` or `imports`. All conditions count, since any of them may
 * lead back to the source.
 */
function targetsOf(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || !value || depth >= 8) return [];
  return Object.values(value).flatMap((inner) => targetsOf(inner, depth + 1));
}

function matched(patterns: unknown, text: string): string[] {
  const [target, star = ''] = bestMatch(asTable(patterns), text) ?? [];
  return targetsOf(target).map((path) => path.replaceAll('*', () => star));
}

/** A package's `exports` as a map from subpaths, whichever of the short forms it is written in. */
export function subpathsOf({ json: { exports } }: Package): Readonly<Record<string, unknown>> {
  if (exports === undefined || exports === null) return {};
  return Object.keys(asTable(exports)).some((key) => key.startsWith('.')) ? asTable(exports) : { '.': exports };
}

function beforeDots(path: string): string {
  const dot = path.indexOf('.', path.lastIndexOf('/') + 1);
  return dot < 0 ? path : path.slice(0, dot);
}

function firstOf<T>(items: Iterable<T>, find: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Finds modules as compilers and bundlers do, in a tree that has no node_modules and no build output. */
export class Resolver {
  readonly packages: Packages;
  private readonly configs: Configs;
  /** Every path of the tree without its extensions, which quickly rules out most of the paths that are tried. */
  private stems: Set<string> | undefined;
  private readonly known = new Map<string, Resolution>();

  constructor(
    private readonly tree: Tree,
    report: Report,
  ) {
    this.packages = new Packages(tree, report);
    this.configs = new Configs(tree, this.packages, report);
  }

  resolve(specifier: string, importer: string): Resolution {
    const [folder, typed] = [folderOf(importer), isTyped(importer)];
    const key = `${typed}\0${folder}\0${specifier}`;
    if (!this.known.has(key)) this.known.set(key, this.find(specifier.replace(/\?.*$/, ''), folder, typed));
    return this.known.get(key);
  }

  /** The file behind a subpath of a package: `.` or `./area`. */
  entry(home: Package, subpath: string, typed: boolean): string | undefined {
    const fields = typed ? ['source', 'types', 'typings', 'module', 'main'] : ['source', 'main', 'module', 'types'];
    const legacy = subpath === '.' ? [...fields.flatMap((key) => asText(home.json[key]) ?? []), 'index'] : [subpath];
    const fallback = joined('src', subpath === '.' ? 'index' : subpath);
    return (
      this.built(home, matched(subpathsOf(home), subpath), typed) ??
      this.built(home, legacy, typed) ??
      this.built(home, [fallback], typed)
    );
  }

  private find(specifier: string, folder: string, typed: boolean): Resolution {
    const inTree = (file: string | undefined): Resolution => (file === undefined ? undefined : { file });
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const file = this.relative(specifier, folder, typed);
      return file === undefined && ASSET.test(specifier) ? { external: joined(folder, specifier) } : inTree(file);
    }
    const mapped = this.mapped(specifier, folder, typed);
    if (mapped !== undefined) return { file: mapped };
    const [home] = this.packages.around(folder);
    if (specifier.startsWith('#')) {
      const targets = matched(home?.json.imports, specifier);
      const file = home && this.built(home, targets, typed);
      const other = targets.find((target) => /^[@\w]/.test(target));
      return file === undefined && other ? this.find(other, folder, typed) : inTree(file);
    }
    if (specifier.startsWith('node:')) return { external: specifier };
    if (isBuiltin(specifier)) return { external: `node:${specifier}` };
    if (specifier.startsWith('$lib') && home)
      return inTree(this.module(joined(home.folder, 'src', specifier.slice(1)), typed));
    if (/^[@~]\//.test(specifier) && home) return inTree(this.aliased(home, specifier.slice(2), typed));
    if (/^(?:[@~]?\/|$)/.test(specifier)) return undefined;
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const member = this.packages.named(name, folder);
    return inTree(member && this.entry(member, `.${rest}`, typed)) ?? { external: specifier };
  }

  /** Vue's and Nuxt's tools give `@/` and `~/` the folder of the sources, with no config in the tree to say so. */
  private aliased(home: Package, path: string, typed: boolean): string | undefined {
    const needs = { ...asTable(home.json.dependencies), ...asTable(home.json.devDependencies) };
    const roots = 'nuxt' in needs ? ['app', 'src', ''] : 'vue' in needs ? ['src'] : [];
    return firstOf(roots, (root) => this.module(joined(home.folder, root, path), typed));
  }

  private relative(specifier: string, folder: string, typed: boolean): string | undefined {
    const path = joined(folder, specifier);
    const found = /(?:^|\/)\.{0,2}$/.test(specifier) ? this.folder(path, typed) : this.module(path, typed);
    if (found !== undefined) return found;
    const [home] = this.packages.around(folderOf(path));
    const inner = home && within(home.folder, path);
    return home && inner ? this.built(home, [inner], typed) : undefined;
  }

  private mapped(specifier: string, folder: string, typed: boolean): string | undefined {
    return firstOf(this.configs.of(folder), ({ paths, baseUrl }) => {
      const [targets, star = ''] = (paths && bestMatch(paths.patterns, specifier)) ?? [];
      const filled = asTexts(targets).map((target) => target.replace('*', () => star));
      const places = filled.map((target) => joined(baseUrl ?? paths?.folder ?? '', target));
      if (baseUrl !== undefined && !isBuiltin(specifier)) places.push(joined(baseUrl, specifier));
      return firstOf(places, (place) => this.module(place, typed));
    });
  }

  /** Finds the file for the paths that a package.json names. Build output is traced back to its source. */
  private built(home: Package, targets: readonly string[], typed: boolean): string | undefined {
    const asModule = (path: string): string | undefined =>
      this.file(path, typed) ?? this.file(joined(path, 'index'), typed);
    const written = targets.map((target) => joined(home.folder, target));
    const present = written.flatMap((path) => asModule(path) ?? []);
    const source = present.find((path) => isTyped(path) && !/\.d\.[cm]?ts$/.test(path));
    const found = source ?? (typed ? undefined : present.find((path) => !isTyped(path))) ?? present[0];
    return found ?? firstOf(written, (path) => firstOf(this.sourcesOf(home, path), asModule));
  }

  private sourcesOf(home: Package, output: string): string[] {
    const stem = withoutExtension(output);
    const configured = this.configs.of(home.folder).flatMap(({ outDir, declarationDir, rootDir }) =>
      [outDir, declarationDir].flatMap((folder) => {
        const inner = folder === undefined ? undefined : within(folder, stem);
        return inner ? [rootDir ?? joined(home.folder, 'src'), home.folder].map((root) => joined(root, inner)) : [];
      }),
    );
    const conventional: string[] = [];
    for (let inner = within(home.folder, stem) ?? ''; BUILD_FOLDER.test(inner); ) {
      inner = inner.replace(BUILD_FOLDER, '');
      conventional.push(...['src', 'source', 'lib', ''].map((root) => joined(home.folder, root, inner)));
    }
    return [...configured, ...conventional];
  }

  private module(path: string, typed: boolean): string | undefined {
    return this.file(path, typed) ?? this.folder(path, typed);
  }

  private folder(path: string, typed: boolean): string | undefined {
    const home = this.packages.at(path);
    return (home && this.entry(home, '.', typed)) ?? this.file(joined(path, 'index'), typed);
  }

  /**
   * Tries each extension. From TypeScript a declaration file is preferred, and from JavaScript the script beside it.
   */
  private file(path: string, typed: boolean): string | undefined {
    this.stems ??= new Set(this.tree.paths.map(beforeDots));
    // The tree is asked in any case, which records that a file with this stem would change the answer.
    if (!this.tree.has(path) && !this.stems.has(beforeDots(path))) return undefined;
    const exists = (candidate: string): boolean => this.tree.has(candidate);
    const [, stem, flavour = ''] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
    if (stem !== undefined) {
      const sources = [`${stem}.${flavour}ts`, `${stem}.tsx`, `${stem}.d.${flavour}ts`];
      const found = (typed ? [...sources, path] : [path, ...sources]).find(exists);
      if (found) return found;
    }
    const extensions = typed ? [...TYPED, ...DECLARED, ...PLAIN] : [...PLAIN, ...TYPED, ...DECLARED];
    return [...extensions.map((extension) => path + extension), path, `${path}.json`, `${path}.vue`].find(exists);
  }
}

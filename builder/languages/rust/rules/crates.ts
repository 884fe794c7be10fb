import { posix } from 'node:path';
import { append } from '../../../../src/common/collections.ts';
import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import type { Linker, Sym, Unit } from '../../../link/api.ts';
import { type CargoManifest, crateName } from '../../../manifests/cargo.ts';
import { foldersAbove } from '../../../manifests/each.ts';

/** The crate roots that Cargo finds by convention, relative to the manifest's folder. */
const TARGET = /^(?:src\/main|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

/** Where a file lies in its crate. */
export interface Placement {
  key: string;
  /** The root module of the crate. */
  root: Sym;
  parent: Sym | undefined;
  /** The `mod` declaration that names the file. */
  declaration?: Sym;
  manifest: CargoManifest | undefined;
  isTest: boolean;
  /** The folder that holds the files of its submodules. */
  folder: string;
  /** Whether the module was declared with `#[macro_use]`. */
  sharesMacros?: boolean;
}

const ownsFolder = (path: string): boolean => /(?:^|\/)(?:mod|lib|main)\.rs$/.test(path);

/** The tree of modules of every crate, from the manifests' targets and the `mod` declarations. */
export class Crates {
  private readonly placements = new Map<Unit, Placement>();
  private readonly files = new Map<Sym, Unit>();
  private readonly byFolder: Map<string, CargoManifest>;
  private readonly macros = new Map<Sym, Sym[]>();

  constructor(
    private readonly linker: Linker,
    readonly manifests: readonly CargoManifest[],
  ) {
    this.byFolder = new Map(manifests.map((manifest) => [posix.dirname(manifest.file), manifest]));
    const units = linker.units.filter(({ language }) => language.name === 'rust');
    const depth = ({ path }: Unit): number => 2 * path.split('/').length - (ownsFolder(path) ? 3 : 0);
    for (const manifest of manifests) this.placeFile(linker.unit(manifest.library.path), manifest, true);
    // A file that is both a target and another's module, as a test's helper is, is placed as the module.
    const hasMods = ({ facts }: Unit): boolean => facts.decls.some(({ kind, label }) => kind === 'module' && !label);
    const targets = units.filter((unit) => this.isTarget(unit)).sort((a, b) => Number(hasMods(b)) - Number(hasMods(a)));
    for (const unit of targets) this.placeFile(unit, this.manifestAround(unit), true);
    for (const unit of units.toSorted((a, b) => depth(a) - depth(b)))
      this.placeFile(unit, this.manifestAround(unit), false);
  }

  of(unit: Unit): Placement {
    return this.placements.get(unit) as Placement;
  }

  /** The file that a `mod name;` stands for. */
  fileOf(declaration: Sym): Unit | undefined {
    return this.files.get(declaration);
  }

  parentOf(module: Sym): Sym | undefined {
    if (module === module.unit.module) return this.of(module.unit).parent;
    let above = module.parent;
    while (above && above.decl.kind !== 'module') above = above.parent;
    return above;
  }

  /** A crate that a file can name: its root module if it is in the tree, else the name that it was published under. */
  dependency(name: string, from: Unit): Sym | string | undefined {
    const { manifest, root } = this.of(from);
    for (const { name: published, alias, folder } of manifest?.dependencies ?? []) {
      const library = folder === undefined ? undefined : this.byFolder.get(folder.replace(/\/$/, ''))?.library;
      if ((alias ?? library?.name ?? crateName(published)) !== name) continue;
      return this.linker.unit(library?.path ?? '')?.module ?? crateName(published);
    }
    const own = manifest?.library.name === name ? this.linker.unit(manifest.library.path)?.module : undefined;
    return own === root ? undefined : own;
  }

  /** The `macro_rules!` of a crate that are seen beyond their own module. */
  macrosOf(root: Sym): readonly Sym[] {
    return this.macros.get(root) ?? [];
  }

  private manifestAround({ path, library }: Unit): CargoManifest | undefined {
    const home = library ? undefined : foldersAbove(path).find((folder) => this.byFolder.has(folder));
    return this.byFolder.get(home ?? '');
  }

  private isTarget(unit: Unit): boolean {
    const manifest = this.manifestAround(unit);
    if (!manifest) return /(?:^|\/)(?:lib|main)\.rs$/.test(unit.path);
    return manifest.targets.includes(unit.path) || TARGET.test(posix.relative(posix.dirname(manifest.file), unit.path));
  }

  private keyByPath({ path, library }: Unit, manifest: CargoManifest | undefined): string {
    if (library) return path.replace(/\/.*|\.rs$/, '');
    if (manifest?.library.path === path) return manifest.library.name;
    const within = posix
      .relative(posix.dirname(manifest?.file ?? '.'), path)
      .replace(/(?:(?:^|\/)(?:mod|lib|main))?\.rs$/, '');
    const segments = [manifest?.name ?? '', ...within.split('/')].filter((segment) => segment && segment !== 'src');
    // A package's binary and library are two crates of one name.
    if (manifest && segments.length === 1 && this.linker.unit(manifest.library.path)) segments.push('main');
    return crateName(segments.join('::')) || 'crate';
  }

  /**
   * Places a file that no `mod` has reached, and the modules that it declares. If it is no crate root, its path decides
   * its parent.
   */
  private placeFile(unit: Unit | undefined, manifest: CargoManifest | undefined, isRoot: boolean): void {
    if (!unit || this.placements.has(unit)) return;
    const { path } = unit;
    const folder = isRoot || ownsFolder(path) ? posix.dirname(path) : path.slice(0, -'.rs'.length);
    const above = posix.dirname(folder);
    const holders =
      isRoot || unit.library
        ? []
        : [`${above}.rs`, ...['mod', 'lib', 'main'].map((name) => posix.join(above, `${name}.rs`))];
    const parent = holders
      .map((file) => this.linker.unit(file))
      .find((holder) => holder && this.placements.has(holder));
    const root = parent ? this.of(parent).root : unit.module;
    const isTest = inTestFolder(path) || /(?:^|\/)benches\//.test(path);
    const key = this.keyByPath(unit, manifest);
    this.placements.set(unit, { key, root, parent: parent?.module, manifest, isTest, folder });
    const reached = [unit];
    for (const next of reached) reached.push(...this.placeModulesOf(next));
  }

  private placeModulesOf(unit: Unit): Unit[] {
    const here = this.of(unit);
    const placed: Unit[] = [];
    const places = [here];
    unit.facts.decls.forEach(({ kind, name, label, parent, test, extra, visibility }, id) => {
      const outer = places[parent];
      if (!outer) return;
      places[id] = outer;
      if (label === 'Macro' && (visibility === 'public' || outer.sharesMacros))
        append(this.macros, here.root, unit.symbol(id));
      if (kind !== 'module') return;
      const stated =
        extra?.path === undefined
          ? undefined
          : posix.join(outer === here ? posix.dirname(unit.path) : outer.folder, extra.path);
      const folder = posix.join(outer.folder, name);
      const inner = {
        ...outer,
        key: `${outer.key}::${name}`,
        isTest: outer.isTest || test === true,
        folder: stated ?? folder,
        sharesMacros: extra?.macroUse === true,
      };
      places[id] = inner;
      if (label) return;
      const file =
        this.linker.unit(stated ?? `${folder}.rs`) ?? (stated ? undefined : this.linker.unit(`${folder}/mod.rs`));
      if (file?.language !== unit.language) return;
      this.files.set(unit.symbol(id), file);
      if (this.placements.has(file)) return;
      this.placements.set(file, {
        ...inner,
        parent: this.parentOf(unit.symbol(id)),
        declaration: unit.symbol(id),
        folder: stated ? posix.dirname(stated) : folder,
      });
      placed.push(file);
    });
    return placed;
  }
}

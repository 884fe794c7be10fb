import { posix } from 'node:path';
import { append, remembered } from '../../../../src/common/collections.ts';
import {
  AMBIGUOUS,
  external,
  type Linker,
  type ModuleValue,
  NO_MODULE,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import type { GoModule } from '../../../manifests/go-mod.ts';
import { Constraints } from './constraints.ts';
import { Layout } from './layout.ts';

export const isTestFile = (path: string): boolean => path.endsWith('_test.go');
export const packageFolderOf = ({ path }: Unit): string => posix.dirname(path);
const nameOf = ({ module }: Unit): string => module.decl.extra?.package ?? '';

/** What an outside package may be called, likeliest first: `yaml` for gopkg.in/yaml.v3, `chi` for go-chi/chi/v5. */
function likelyNames(path: string): string[] {
  const segments = path.split('/');
  const last = segments.pop() ?? '';
  const stem = (/^v\d+$/.test(last) ? (segments.pop() ?? last) : last)
    .replace(/\.v\d+$|[-.]go$/, '')
    .replace(/^go[-.]/, '');
  return [last, stem, stem.replace(/\W/g, ''), ...stem.split(/\W/).reverse()];
}

/** Finds packages, and the files of each that are compiled together with a given file. */
export class Packages {
  readonly constraints = new Constraints();
  readonly byFolder = new Map<string, Unit[]>();
  private readonly stubs = new Map<string, ModuleValue>();
  private readonly views = new Map<string, Value>();
  private readonly imported = new Map<Unit, Map<string, Value>>();
  private readonly layout: Layout;

  constructor(
    private readonly linker: Linker,
    units: readonly Unit[],
    modules: readonly GoModule[],
  ) {
    this.layout = new Layout(modules, (folder) => this.byFolder.has(folder));
    for (const unit of units) {
      if (unit.library) {
        const key = this.keyOf(unit);
        this.stubs.set(key, { kind: 'module', key, parts: [...(this.stubs.get(key)?.parts ?? []), unit.module] });
      } else append(this.byFolder, packageFolderOf(unit), unit);
    }
  }

  keyOf(unit: Unit): string {
    if (unit.library) return unit.path.includes('/') ? packageFolderOf(unit) : 'builtin';
    const path = this.layout.pathOf(packageFolderOf(unit));
    if (!path) return nameOf(unit);
    return isTestFile(unit.path) && nameOf(unit).endsWith('_test') ? `${path}_test` : path;
  }

  /** The package that a file belongs to. */
  around(unit: Unit): Value {
    return unit.library ? this.find(this.keyOf(unit), unit) : this.view(packageFolderOf(unit), nameOf(unit), unit);
  }

  find(path: string, from: Unit): Value {
    const stub = this.stubs.get(path);
    // Only the standard library's paths start with no host. Any other package may be the tree's own, which then wins.
    if (from.library || (stub && !/^[^/]*\./.test(path))) return stub ?? external(path);
    const [folder, ...others] = this.layout.foldersOf(path, packageFolderOf(from));
    if (folder === undefined)
      return this.layout.isOwn(path, packageFolderOf(from)) ? NO_MODULE : (stub ?? external(path));
    return others.length ? AMBIGUOUS : this.view(folder, undefined, from);
  }

  /** Finds the package that `name` means in a file, among the imports that state no name of their own. */
  importedAs(name: string, from: Unit): Value | undefined {
    const names = remembered(this.imported, from, () => {
      const named = (from.module.decl.extra?.imports ?? []).flatMap((id) => {
        const value = this.linker.denote(from, id);
        const unit = value.kind === 'module' ? value.parts[0]?.unit : undefined;
        const guesses = unit ? [nameOf(unit)] : likelyNames(String(from.facts.terms[id]?.[1]));
        return guesses.map((guess, rank) => ({ guess, value, rank: unit ? -1 : rank }));
      });
      return new Map(named.sort((a, b) => b.rank - a.rank).map(({ guess, value }) => [guess, value]));
    });
    return names.get(name);
  }

  /** Whether `from` is compiled with this file. Only the tests of a folder see its test files. */
  sees(from: Unit, unit: Unit): boolean {
    if (isTestFile(unit.path) && !(isTestFile(from.path) && packageFolderOf(from) === packageFolderOf(unit)))
      return false;
    return unit === from || this.constraints.includes(this.constraints.buildOf(from), unit);
  }

  private view(folder: string, name: string | undefined, from: Unit): Value {
    const withTests = isTestFile(from.path) && packageFolderOf(from) === folder;
    const build = this.constraints.buildOf(from);
    // A file that no build includes sees itself all the same, so it shares its view with no other.
    const key = [folder, name, withTests, this.constraints.includes(build, from) ? build.key : from.path].join('\0');
    return remembered(this.views, key, () => {
      const isWanted = (unit: Unit): boolean =>
        name === undefined ? !/^main$|_test$/.test(nameOf(unit)) : nameOf(unit) === name;
      const files = (this.byFolder.get(folder) ?? []).filter(
        (unit) => isWanted(unit) && (withTests || !isTestFile(unit.path)),
      );
      const built = files.filter((unit) => this.sees(from, unit));
      const parts = (built.length ? built : files).map(({ module }) => module);
      return parts[0] ? { kind: 'module', key: this.keyOf(parts[0].unit), parts } : NO_MODULE;
    });
  }
}

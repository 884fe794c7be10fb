import { remembered } from '../../../../src/common/collections.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import {
  AMBIGUOUS,
  external,
  type Linker,
  type ModuleValue,
  NO_MODULE,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { STANDARD_MODULES } from '../front/vocabulary.ts';
import { inside, type Roots } from './roots.ts';

const PYTEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|conftest)\.py$/;

/** Finds modules as the interpreter would. */
export class Modules {
  private readonly stubs = new Map<string, ModuleValue>();
  private readonly files = new Map<string, ModuleValue | undefined>();
  /** Where each package's submodules lie. A namespace package has a portion under each root. */
  private readonly portions = new Map<ModuleValue, string[]>();
  private readonly found = new Map<string, Value>();

  constructor(
    private readonly linker: Linker,
    private readonly roots: Roots,
    stubs: readonly Unit[],
    /** The import names of what the manifests depend on. */
    private readonly required: ReadonlySet<string>,
  ) {
    for (const unit of stubs)
      this.stubs.set(this.keyOf(unit), { kind: 'module', key: this.keyOf(unit), parts: [unit.module] });
  }

  keyOf({ path, library }: Unit): string {
    const root = library ? '' : this.roots.of(path);
    const name = path.slice(root ? root.length + 1 : 0).replace(/(?:\/__init__)?\.pyi?$/i, '');
    const shadowed = !library && path.endsWith('.pyi') && this.linker.unit(path.slice(0, -1));
    return name.replaceAll('/', '.') + (shadowed ? '.pyi' : '');
  }

  stub(name: string): ModuleValue | undefined {
    return this.stubs.get(name === 'typing_extensions' ? 'typing' : name);
  }

  find(specifier: string, from: Unit): Value {
    const stub = this.stub(specifier);
    if (from.library) return stub ?? external(specifier);
    if (stub && STANDARD_MODULES.has(stub.key.split('.')[0] ?? '')) return stub;
    // A file does not import itself: `celery.py` means the library.
    const isOwnName = `/${from.path}`.endsWith(`/${specifier.split('.')[0]}.py`);
    const key = `${isOwnName ? from.path : folderOf(from.path)}\0${PYTEST_FILE.test(from.path)}\0${specifier}`;
    const module = remembered(this.found, key, () =>
      specifier.startsWith('.') ? this.relative(specifier, from) : this.absolute(specifier, from),
    );
    // The tree may hold the package that a stub stands for, and then the tree wins.
    return stub && module.kind === 'external' ? stub : module;
  }

  submodule(of: ModuleValue, name: string): ModuleValue | undefined {
    if (of.parts[0]?.unit.library) return this.stub(`${of.key}.${name}`);
    return this.under(this.portions.get(of) ?? [], name, `${of.key}.${name}`);
  }

  private relative(specifier: string, from: Unit): Value {
    const rest = specifier.replace(/^\.+/, '');
    let folder = folderOf(from.path);
    for (let level = specifier.length - rest.length; level > 1; level--) {
      if (!folder) return NO_MODULE;
      folder = folderOf(folder);
    }
    const start =
      this.file(inside(folder, '__init__'), folder) ?? this.namespace(folder.replaceAll('/', '.'), [folder]);
    return this.descend(start, rest ? rest.split('.') : []) ?? NO_MODULE;
  }

  private absolute(specifier: string, from: Unit): Value {
    const [first = '', ...rest] = specifier.split('.');
    const { stated } = this.roots;
    const isStandard = STANDARD_MODULES.has(first);
    const isForeign = isStandard || this.required.has(first.toLowerCase());
    const near = this.roots.around(folderOf(from.path)).filter((root) => !isForeign || stated.has(root));
    const base = isStandard ? undefined : this.roots.aroundRootPackage(folderOf(from.path));
    if (base !== undefined && from.path.startsWith(inside(base, `${first}/`))) {
      // Any other file may be run as a script, where the bare name means a module beside it.
      const own = this.regular(inside(base, first));
      const found = own && (rest.length || PYTEST_FILE.test(from.path)) && this.descend(own, rest);
      if (found) return found;
    }
    const far = isStandard ? [] : [...stated].filter((root) => !near.includes(root));
    const regular = (root: string): ModuleValue[] => {
      const module = this.regular(inside(root, first));
      return module && (module.parts[0]?.unit !== from || this.portions.has(module)) ? [module] : [];
    };
    const candidates = near.flatMap(regular);
    if (candidates.length === 0) {
      // Another project's loose scripts are not on this file's path, though its packages may be installed.
      const installed = far.flatMap((root) =>
        regular(root).filter((module) => this.portions.has(module) || this.roots.isSource(root)),
      );
      const fitting = installed.flatMap((module) => this.descend(module, rest) ?? []);
      if (installed.length) return fitting.length > 1 ? AMBIGUOUS : (fitting[0] ?? NO_MODULE);
    }
    // A root that is itself a package is also importable from its parent, so a module of its name does not hide it.
    const isRootPackage = near.some((root) => stated.has(root) && this.roots.isPackage(root));
    const reached = candidates
      .slice(0, isRootPackage ? undefined : 1)
      .flatMap((each) => this.descend(each, rest) ?? []);
    if (candidates.length) return reached[0] ?? NO_MODULE;
    const namespace = isStandard ? undefined : this.under([...new Set([...near, ...far])], first, first, false);
    const [beside] = isForeign ? [] : this.roots.programsAround(folderOf(from.path)).flatMap(regular);
    const reachedLast = [namespace, beside].flatMap((each) => (each && this.descend(each, rest)) ?? []);
    return reachedLast[0] ?? external(specifier);
  }

  private descend(start: ModuleValue, names: readonly string[]): ModuleValue | undefined {
    return names.reduce<ModuleValue | undefined>((module, name) => module && this.submodule(module, name), start);
  }

  private under(folders: readonly string[], name: string, key: string, orRegular = true): ModuleValue | undefined {
    const paths = folders.map((folder) => inside(folder, name));
    for (const path of orRegular ? paths : []) {
      const module = this.regular(path);
      if (module) return module;
    }
    const portions = paths.filter((path) => this.roots.folders.has(path));
    return portions.length ? this.namespace(key, portions) : undefined;
  }

  private namespace(key: string, portions: string[]): ModuleValue {
    const module: ModuleValue = { kind: 'module', key, parts: [] };
    this.portions.set(module, portions);
    return module;
  }

  private regular(path: string): ModuleValue | undefined {
    return this.file(`${path}/__init__`, path) ?? this.file(path, undefined);
  }

  private file(stem: string, folder: string | undefined): ModuleValue | undefined {
    if (!this.files.has(stem)) {
      const unit = this.linker.unit(`${stem}.py`) ?? this.linker.unit(`${stem}.pyi`);
      const module: ModuleValue | undefined = unit && { kind: 'module', key: this.keyOf(unit), parts: [unit.module] };
      if (module && folder !== undefined) this.portions.set(module, [folder]);
      this.files.set(stem, module);
    }
    return this.files.get(stem);
  }
}

import { Space } from '../../../facts/facts.ts';
import {
  combine,
  external,
  type Find,
  isGuess,
  type Linker,
  type ModuleValue,
  NO_MEMBER,
  NO_MODULE,
  optionsOf,
  type Sym,
  symbolValue,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { words } from '../../../syntax/words.ts';
import type { Crates } from './crates.ts';

const STANDARD = new Set(['std', 'core', 'alloc']);
const STANDARD_MACROS = words(`assert assert_eq assert_ne cfg concat dbg env eprint eprintln file format line matches
  panic print println todo unimplemented unreachable vec write writeln`);
const MAX_EXPORT_DEPTH = 8;

/** Resolves the first segment of a path (a crate, the prelude, a macro), and the members of modules. */
export class Names {
  /** The root module of each crate that a stub describes. */
  private readonly stubs: Map<string, Sym>;
  private readonly std: Sym;

  constructor(
    private readonly linker: Linker,
    private readonly crates: Crates,
  ) {
    const stubs = linker.units.filter(({ library }) => library);
    this.stubs = new Map(stubs.map((unit) => [crates.of(unit).key, unit.module]));
    this.std = this.stubs.get('std') as Sym;
  }

  /**
   * Resolves the specifier of an `import` term: `crate`, `mod:<declaration>`, `extern:name`, `::name`, or a path from
   * `std`.
   */
  module(specifier: string, from: Unit): Value {
    if (specifier === 'crate') return this.value(this.crates.of(from).root);
    if (specifier.startsWith('mod:'))
      return this.value(this.crates.fileOf(from.symbol(Number(specifier.slice(4))))?.module);
    if (specifier.startsWith('std::'))
      return specifier
        .split('::')
        .slice(1)
        .reduce((of, name) => this.linker.members.find(of, name, Space.type, from) ?? NO_MEMBER, this.value(this.std));
    const name = specifier.replace(/^(?:extern)?:+/, '');
    const found =
      this.crate(name, from) ?? (specifier.startsWith('::') ? this.inRoot(name, Space.any, from) : undefined);
    return found ?? this.outside(name);
  }

  global(name: string, space: number, from: Unit): Value | undefined {
    if (space === Space.macro) return this.macro(name, from);
    const crate = space & Space.type ? this.crate(name, from) : undefined;
    const found =
      crate ?? this.prelude(from.library ? 'everything' : 'prelude', name, space) ?? this.inRoot(name, space, from);
    if (found || space !== Space.type || !/^[a-z]/.test(name)) return found;
    // A library may have another name than its package, and a manifest may be missing.
    return this.stubs.has(name) ? this.outside(name) : { ...external(name), guessed: true };
  }

  member(of: ModuleValue, name: string, space: number, from: Unit, usual: Find): Value | undefined {
    const [module] = of.parts;
    if (!module) return undefined;
    if (name === 'super') return this.value(this.crates.parentOf(module));
    const isForeign = !module.unit.library && this.crates.of(module.unit).root !== this.crates.of(from).root;
    const exported =
      isForeign && this.linker.scopes.within(module.unit, Number(module.decl.extra?.public), name, space);
    // Another crate's item is found even without `pub`, which a macro may have added. Its private imports are not.
    const found = exported || (isForeign && this.imports(module, name) ? undefined : usual(of));
    return (!found || isGuess(found)) && space & Space.macro ? (this.shared(module, name) ?? found) : found;
  }

  /**
   * Whether a glob import brings in a name. It takes private names only from an enclosing module, and from an enum only
   * the variants.
   */
  opened(source: Value, name: string, from: Unit, space: number): boolean {
    if (source.kind === 'type') return /^\p{Lu}/u.test(name);
    const module = source.kind === 'module' ? source.parts[0] : undefined;
    // A private `mod health` does not hide the function `health` that its parent passes on.
    if (!module?.unit.bindings(module.decl.members ?? -1, name).some(([, mask]) => mask & space)) return true;
    if (module.unit.bindings(Number(module.decl.extra?.exports), name).length || module.unit.library) return true;
    if (module.unit === from)
      return module.id === 0 || from.facts.decls.some(({ kind, parent }) => kind === 'module' && parent === module.id);
    for (let above = this.crates.parentOf(from.module); above; above = this.crates.parentOf(above))
      if (above === module) return true;
    return false;
  }

  /** The paths by which other crates reach each library's items. */
  *exported(): Generator<[Sym, string]> {
    for (const { library } of this.crates.manifests) {
      const root = this.linker.unit(library.path)?.module;
      if (!root) continue;
      for (const macro of this.crates.macrosOf(root))
        if (macro.decl.visibility === 'public') yield [macro, `${library.name}::${macro.decl.name}`];
      const seen = new Set<string>();
      const visits = new Map<Sym, number>();
      const pending: [Sym, string][] = [[root, library.name]];
      for (const [module, path] of pending) {
        const visit = `${path} ${module.unit.path} ${module.id}`;
        visits.set(module, (visits.get(module) ?? 0) + 1);
        if (seen.has(visit) || (visits.get(module) ?? 0) > MAX_EXPORT_DEPTH) continue;
        seen.add(visit);
        yield* this.exportsOf(module, path, pending);
      }
    }
  }

  private *exportsOf({ unit, decl }: Sym, path: string, pending: [Sym, string][]): Generator<[Sym, string]> {
    const { bindings = [], opens = [] } = unit.facts.scopes[Number(decl.extra?.public)] ?? {};
    const named = bindings.map(([name, , term]): [number, string] => [term, `${path}::${name}`]);
    for (const [term, name] of [...named, ...opens.map((glob): [number, string] => [glob, path])]) {
      for (const value of optionsOf(this.linker.denote(unit, term))) {
        if (value.kind === 'module') for (const part of value.parts) if (!part.unit.library) pending.push([part, name]);
        if (value.kind === 'function') for (const { symbol } of value.options) yield [symbol, name];
        else if ('symbol' in value && name !== path) yield [value.symbol, name];
      }
    }
  }

  private imports({ unit, decl }: Sym, name: string): boolean {
    return unit.bindings(decl.members ?? -1, name).some(([, , id]) => unit.facts.terms[id]?.[0] !== 'decl');
  }

  private value(module: Sym | undefined): Value {
    return module ? symbolValue(this.linker, module) : NO_MODULE;
  }

  private crate(name: string, from: Unit): Value | undefined {
    const found = this.crates.dependency(name, from) ?? (STANDARD.has(name) ? this.std : undefined);
    return typeof found === 'string' ? this.outside(found) : found && this.value(found);
  }

  private outside(crate: string): Value {
    const stub = this.stubs.get(crate);
    return stub ? this.value(stub) : external(crate);
  }

  private prelude(module: string, name: string, space: number): Value | undefined {
    const { unit, decl } = this.std.members.find((member) => member.decl.name === module) ?? this.std;
    const found = this.linker.scopes.within(unit, decl.members ?? -1, name, space);
    return found && !isGuess(found) ? found : undefined;
  }

  /** Finds a name at the crate's root, where a 2015 `use` starts and an `extern crate` is visible to all modules. */
  private inRoot(name: string, space: number, from: Unit): Value | undefined {
    const { root, manifest } = this.crates.of(from);
    const { unit, decl } = root;
    const scope = decl.members ?? -1;
    const isExtern = unit.bindings(scope, name).some(([, , id]) => {
      const term = unit.facts.terms[id];
      return term?.[0] === 'import' && !term[1].startsWith('mod:');
    });
    return isExtern || manifest?.edition === '2015' ? this.linker.scopes.bound(unit, scope, name, space) : undefined;
  }

  /** A `macro_rules!` is seen in the modules below its own. */
  private macro(name: string, from: Unit): Value | undefined {
    for (let module: Sym | undefined = from.module; module; module = this.crates.parentOf(module)) {
      const found = this.linker.scopes.bound(module.unit, module.decl.members ?? -1, name, Space.macro);
      if (found?.kind === 'function') return found;
    }
    const shared = this.shared(this.crates.of(from).root, name);
    return shared ?? (STANDARD_MACROS.has(name) ? external(`std::${name}`) : undefined);
  }

  private shared(root: Sym, name: string): Value | undefined {
    const macros = this.crates.macrosOf(root).filter(({ decl }) => decl.name === name);
    return combine(macros.map((macro) => symbolValue(this.linker, macro)));
  }
}

import { remembered } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import { All, type Linker, namedTarget, type Sym, type Unit } from '../../../link/api.ts';

/** What modules offer to wildcard imports and to consumers. */
export class Exports {
  private readonly lists = new Map<Unit, Set<string>>();

  constructor(private readonly linker: Linker) {}

  /** Whether `from module import *` can bring this name in. */
  offered(unit: Unit, name: string): boolean {
    const listed = this.listed(unit);
    if (listed?.has(name)) return true;
    if (name.startsWith('_') || (listed && !unit.module.decl.extra?.computedAll)) return false;
    const top = unit.module.decl.members ?? 0;
    return unit.library || unit.bindings(top, name).length > 0 || unit.facts.scopes[top]?.opens !== undefined;
  }

  /** The names that consumers can import. A package exports all that it imports, and a module what `__all__` lists. */
  names(units: readonly Unit[]): Iterable<[Sym, string]> {
    return this.linker.passes.over('exports', units, (unit) => this.namesIn(unit));
  }

  private *namesIn(unit: Unit): Generator<[Sym, string]> {
    const isPackage = /(?:^|\/)__init__\.pyi?$/.test(unit.path);
    if (unit.semantics.isTest(unit.path)) return;
    const prefix = this.linker.keys.base(unit.module);
    for (const name of new Set([...(this.listed(unit) ?? []), ...(isPackage ? this.visible(unit) : [])])) {
      const value = this.linker.scopes.within(unit, unit.module.decl.members ?? 0, name, Space.any);
      const target = value && namedTarget(this.linker, value);
      if (target?.kind === 'symbol' && target.symbol.id !== 0) yield [target.symbol.whole, `${prefix}.${name}`];
    }
  }

  private listed(unit: Unit): Set<string> | undefined {
    const all = unit.module.decl.extra?.all;
    return all && remembered(this.lists, unit, () => new Set(all.map((id) => String(unit.facts.terms[id]?.[1]))));
  }

  /** The public names that a module binds, and those that its wildcards may bring. */
  private visible(first: Unit): Set<string> {
    const names = new Set<string>();
    const reached = new Set([first]);
    for (const unit of reached) {
      this.linker.reads.lookedUp(unit, All.bindings);
      const { bindings = [], opens = [] } = unit.facts.scopes[unit.module.decl.members ?? 0] ?? {};
      for (const [name] of bindings) if (!name.startsWith('_')) names.add(name);
      for (const source of opens.map((id) => this.linker.evaluate(unit, id))) {
        const other = source.kind === 'module' ? source.parts[0]?.unit : undefined;
        if (other && !other.library) reached.add(other);
      }
    }
    return names;
  }
}

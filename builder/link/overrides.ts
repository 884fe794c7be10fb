import { bindingsOf } from './generics.ts';
import type { Linker } from './linker.ts';
import { All } from './reads.ts';
import type { Relation } from './semantics.ts';
import type { Sym, Unit } from './unit.ts';
import type { Bound, Instance } from './values.ts';

type Methods = Map<string, Sym[]>;

/** Finds which methods replace which. */
class Overrides {
  private readonly methods = new Map<Sym, Methods>();

  constructor(private readonly linker: Linker) {}

  /**
   * Each method of a type is paired with the nearest ones that it replaces. So is an inherited method, where this type
   * is what brings it together with an interface.
   */
  *of(type: Sym): Generator<[method: Sym, base: Sym]> {
    const { types, reads } = this.linker;
    const ancestry = types.ancestry(type).filter((ancestor) => ancestor.kind === 'instance');
    if (ancestry.length < 2) return;
    for (const { symbol } of ancestry) reads.lookedUp(symbol.unit, All.members);
    reads.extended(All.members);
    const joins = types.basesOf(type).length > 1;
    const names = new Set(
      (joins ? ancestry : ancestry.slice(0, 1)).flatMap(({ symbol }) => [...this.methodsOf(symbol).keys()]),
    );
    for (const name of names) {
      const [nearest, ...farther] = ancestry.filter(({ symbol }) => this.methodsOf(symbol).has(name));
      if (!nearest || nearest.symbol.unit.library) continue;
      const inherited = nearest.symbol !== type;
      for (const method of this.bound(nearest, name)) {
        const replaced: Sym[] = inherited ? [nearest.symbol] : [];
        for (const ancestor of farther) {
          if (replaced.some((nearer) => types.inherits(nearer, ancestor.symbol))) continue;
          const base = this.bound(ancestor, name).find((candidate) => this.replaces(method, candidate));
          if (!base || (inherited && (method.symbol.decl.abstract || !base.symbol.decl.abstract))) continue;
          replaced.push(ancestor.symbol);
          yield [method.symbol, base.symbol];
        }
      }
    }
  }

  private replaces(method: Bound, base: Bound): boolean {
    const { semantics } = method.symbol.unit;
    const decided = semantics.overrides?.(method.symbol, base.symbol);
    return decided ?? (!semantics.inheritsOverloads || this.linker.overloads.hides(method, base));
  }

  private bound(type: Instance, name: string): Bound[] {
    const bindings = bindingsOf(this.linker, type);
    return (this.methodsOf(type.symbol).get(name) ?? []).map((symbol) => ({ symbol, bindings }));
  }

  private methodsOf(type: Sym): Methods {
    let methods = this.methods.get(type);
    if (methods) return methods;
    methods = new Map();
    const members = [type, ...this.linker.types.extensionsOf(type)].flatMap((holder) => holder.members);
    for (const member of new Set(members.map(({ whole }) => whole))) {
      const { kind, label, name } = member.decl;
      const isMethod = label && label !== 'Constructor' && (kind === 'function' || label === 'Method');
      if (isMethod && !member.decl.static) methods.set(name, [...(methods.get(name) ?? []), member]);
    }
    this.methods.set(type, methods);
    return methods;
  }
}

export function* overridesIn(linker: Linker): Generator<Relation> {
  const overrides = new Overrides(linker);
  const units = linker.units.filter(({ library }) => !library);
  const inFile = (unit: Unit): [Sym, Sym][] =>
    unit.facts.decls.flatMap(({ kind }, id) => (kind === 'type' ? [...overrides.of(unit.symbol(id))] : []));
  for (const [from, to] of linker.passes.over('overrides', units, inFile))
    yield { type: 'OVERRIDES', from, to, by: 'inheritance' };
}

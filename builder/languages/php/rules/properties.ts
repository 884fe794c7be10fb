// What a property or a parameter holds when it states no type of its own.
import { append } from '../../../../src/common/collections.ts';
import type { TermId } from '../../../facts/facts.ts';
import { instanceOf, type Linker, type Sym, type Unit, unionOf, type Value } from '../../../link/api.ts';
import { Sought } from '../front/vocabulary.ts';
import type { Hierarchy } from './hierarchy.ts';

interface Write {
  unit: Unit;
  target: TermId;
  value: TermId;
}

export class Properties {
  /** The assignments to properties from outside their own classes, by the property's name. */
  private writes: Map<string, Write[]> | undefined;

  constructor(
    private readonly linker: Linker,
    private readonly hierarchy: Hierarchy,
  ) {}

  holds(symbol: Sym, usual: () => Value): Value {
    const { unit, decl, parent } = symbol;
    if (decl.type !== undefined || unit.library || !parent) return usual();
    if (decl.kind === 'parameter') return this.inheritedParameter(symbol, parent) ?? usual();
    if (decl.label !== 'Field' || decl.visibility === 'private') return usual();
    const inherited = this.inheritedProperty(symbol, parent);
    if (inherited) return inherited;
    const given = this.writesOf(decl.name).flatMap((write) => {
      const target = this.linker.denote(write.unit, write.target);
      return target.kind === 'variable' && target.symbol === symbol
        ? this.linker.evaluate(write.unit, write.value)
        : [];
    });
    return given.length ? unionOf(decl.value === undefined ? given : [usual(), ...given]) : usual();
  }

  /** A method with no docblock of its own has that of the method that it replaces. */
  private inheritedParameter(parameter: Sym, method: Sym): Value | undefined {
    if (method.decl.label !== 'Method' || parameter.decl.rest) return undefined;
    const position = method.params.indexOf(parameter);
    for (const base of this.hierarchy.replacedBy(method)) {
      const type = base.params[position]?.decl.type;
      if (type !== undefined) return this.hierarchy.seenFrom(method, base, this.linker.evaluate(base.unit, type));
    }
    return undefined;
  }

  private inheritedProperty(property: Sym, type: Sym): Value | undefined {
    if (!type.decl.bases?.length) return undefined;
    const above = { ...instanceOf(type), super: true };
    const found = this.linker.members.find(above, property.decl.name, Sought.property, type.unit);
    const isTyped = found?.kind === 'variable' && found.symbol !== property && found.symbol.decl.type !== undefined;
    return isTyped && found.symbol.decl.visibility !== 'private' ? this.linker.settle(found) : undefined;
  }

  private writesOf(name: string): readonly Write[] {
    if (!this.writes) {
      this.writes = new Map();
      for (const unit of this.linker.units)
        for (const [written, target, value] of unit.module.decl.extra?.phpWrites ?? [])
          append(this.writes, written, { unit, target, value });
    }
    return this.writes.get(name) ?? [];
  }
}

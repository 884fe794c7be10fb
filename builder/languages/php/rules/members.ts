// Finds the members of classes, where PHP differs from the linker's own look-up: letter case, traits, `parent::`,
// `@mixin` and magic methods.
import { remembered } from '../../../../src/common/collections.ts';
import {
  bindingsOf,
  EXTERNAL_BASE,
  type Find,
  isGuess,
  type Linker,
  type Sym,
  substitute,
  type Typed,
  UNTYPED,
  type Unit,
  unionOf,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { ARRAY, Sought } from '../front/vocabulary.ts';
import type { Hierarchy } from './hierarchy.ts';

export const MAGIC = unknown('a magic method may answer it');

type Holder = Typed<'type' | 'instance'>;

export const isArray = (value: Value): boolean =>
  value.kind === 'instance' && value.symbol.unit.library && value.symbol.decl.name === ARRAY;

/** Strings, numbers and arrays have no members. */
export const isPlain = (value: Value): boolean =>
  value.kind === 'tuple' || isArray(value) || (value.kind === 'external' && /^(?:string|scalar)$/.test(value.key));

const symbolOf = (member: Value | undefined): Sym | undefined =>
  member?.kind === 'function' ? member.options[0]?.symbol : member?.kind === 'variable' ? member.symbol : undefined;

export class Members {
  /** The ways in which the tree spells each method's name, by its lower case. */
  private spellings: Map<string, Set<string>> | undefined;
  /** The classes whose mixins or users are being searched, which ends a circle of them. */
  private readonly searching = new Set<Sym>();

  constructor(
    private readonly linker: Linker,
    private readonly hierarchy: Hierarchy,
  ) {}

  find(of: Value, name: string, space: number, from: Unit, usual: Find): Value | undefined {
    if (isPlain(of)) return undefined;
    if (of.kind !== 'type' && of.kind !== 'instance') return usual(of);
    const { unit, decl } = of.symbol;
    if (decl.extra?.phpIntersection) return this.ofIntersection(of, name, space, from);
    if (decl.extra?.phpPestCase) {
      const inherited = usual({ ...of, super: true });
      return inherited && !isGuess(inherited) ? inherited : usual(of);
    }
    const { parent, traits = [] } = decl.extra?.phpBases ?? {};
    if (of.super && (traits.length || parent === undefined))
      return parent === undefined
        ? UNTYPED
        : this.linker.members.find(this.linker.evaluate(unit, parent), name, space, from);
    const spelled = space === Sought.function ? this.spelling(of, name) : name;
    if (spelled !== name) return this.linker.members.find(of, spelled, space, from);

    const found = usual(of);
    const member = symbolOf(found);
    if (member?.decl.abstract && member.parent?.decl.label === 'Trait')
      return this.implemented(of, name, usual) ?? found;
    if (member && this.isHidden(member, of, from) && this.hasMagic(of, space)) return MAGIC;
    if (found && !isGuess(found)) return found;
    return (
      this.elsewhere(of, name, space, from) ?? (this.hasMagic(of, space) ? MAGIC : this.outside(of, name, space, found))
    );
  }

  private ofIntersection(of: Holder, name: string, space: number, from: Unit): Value | undefined {
    if (this.searching.has(of.symbol)) return undefined;
    this.searching.add(of.symbol);
    const parts = this.hierarchy.parts({ ...of, kind: 'instance' });
    const found = parts.flatMap((part) => this.linker.members.find(part, name, space, from) ?? []);
    this.searching.delete(of.symbol);
    return found.find((member) => !isGuess(member)) ?? (found.length > 1 ? EXTERNAL_BASE : found[0]);
  }

  /** The name as the nearest class that has the method spells it. */
  private spelling(of: Holder, name: string): string {
    if (!this.spellings) {
      this.spellings = new Map();
      for (const { facts } of this.linker.units)
        for (const decl of facts.decls)
          if (decl.kind === 'function')
            remembered(this.spellings, decl.name.toLowerCase(), () => new Set()).add(decl.name);
    }
    const known = this.spellings.get(name.toLowerCase());
    if (!known || (known.size === 1 && known.has(name))) return name;
    for (const ancestor of this.linker.types.ancestry(of.symbol).slice(of.super ? 1 : 0)) {
      const method = ancestor.kind === 'instance' && this.hierarchy.methodIn(ancestor.symbol, name);
      if (method) return method.decl.name;
    }
    return name;
  }

  /** A trait's abstract method gives way to one that the class gets from another trait or from its parent. */
  private implemented(of: Holder, name: string, usual: Find): Value | undefined {
    const holder = this.linker.types.ancestry(of.symbol).find((base) => {
      const method = base.kind === 'instance' && this.hierarchy.methodIn(base.symbol, name);
      return method && !method.decl.abstract;
    });
    return holder && usual(holder);
  }

  /** Whether a member is out of reach from a file, so that PHP would ask a magic method for it. */
  private isHidden({ decl, unit }: Sym, of: Holder, from: Unit): boolean {
    if (unit === from || decl.label === 'Constructor') return false;
    return decl.visibility === 'protected'
      ? !of.self && of.symbol.unit !== from
      : decl.visibility === 'private' && !of.self;
  }

  private hasMagic(of: Holder, space: number): boolean {
    const names =
      space === Sought.function ? ['__call', '__callStatic'] : space === Sought.property ? ['__get', '__set'] : [];
    return this.linker.types.ancestry(of.symbol).some((base) => {
      if (base.kind !== 'instance' || base.symbol.unit.library) return false;
      const { unit, decl } = base.symbol;
      return names.some((name) => unit.bindings(decl.members ?? -1, name).length > 0);
    });
  }

  /** A member of a `@mixin`, or for `$this` in a trait, of the classes that use the trait. */
  private elsewhere(of: Holder, name: string, space: number, from: Unit): Value | undefined {
    const { symbol } = of;
    if (this.searching.has(symbol)) return undefined;
    this.searching.add(symbol);
    const inside = (holder: Value): Value | undefined => this.linker.members.find(holder, name, space, from);
    const mixins = this.linker.types.ancestryOf({ ...of, kind: 'instance' }).flatMap((base) => {
      if (base.kind !== 'instance') return [];
      const { unit, decl } = base.symbol;
      return (decl.extra?.phpMixins ?? []).map((id) =>
        substitute(this.linker.evaluate(unit, id), bindingsOf(this.linker, base)),
      );
    });
    let found = mixins.map(inside).find((member) => member && !isGuess(member));
    if (!found && of.self && symbol.decl.label === 'Trait') {
      const all = this.hierarchy
        .usersOf(symbol)
        .flatMap((user) => inside({ ...this.linker.types.generic(user), self: true }) ?? []);
      if (all.length) found = unionOf(all);
    }
    this.searching.delete(symbol);
    return found;
  }

  /** Interfaces have no code, so a class with one other ancestor outside the tree has the member from that one. */
  private outside(of: Holder, name: string, space: number, found: Value | undefined): Value | undefined {
    if (!found || space === Sought.constant || of.symbol.decl.abstract || of.symbol.decl.kind !== 'type') return found;
    const unseen = this.linker.types.ancestry(of.symbol).filter((base) => {
      if (base.kind === 'instance') return base.symbol.unit.library && base.symbol.decl.label !== 'Interface';
      return base.kind !== 'external' || !this.hierarchy.isInterface(base.key);
    });
    const [only] = unseen;
    if (unseen.length > 1 || (only?.kind !== 'external' && only?.kind !== 'instance')) return EXTERNAL_BASE;
    const holder = only.kind === 'external' ? only.key : this.linker.keys.base(only.symbol);
    return { kind: 'external', key: `${holder}.${name}`, guessed: true, opaque: true };
  }
}

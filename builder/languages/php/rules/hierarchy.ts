// How PHP's classes relate: the order in which their ancestors are searched, and which methods replace which.
import { append } from '../../../../src/common/collections.ts';
import { bindingsOf, identityOf, keepLast, type Linker, type Sym, substitute, type Value } from '../../../link/api.ts';

type Role = 'traits' | 'interfaces';

export class Hierarchy {
  private outside: Map<string, Role> | undefined;
  private users: Map<Sym, Sym[]> | undefined;

  constructor(private readonly linker: Linker) {}

  /** Whether the tree uses a name outside it as an interface, which so has no code to hide an ancestor's. */
  isInterface(key: string): boolean {
    return this.roleOf(key) === 'interfaces';
  }

  /** In `Cart&MockObject`, the members that the tree declares come first. */
  bases(symbol: Sym, written: Value[]): Value[] {
    return symbol.decl.extra?.phpIntersection
      ? [...written.filter(isOfTree), ...written.filter((base) => !isOfTree(base))]
      : written;
  }

  /**
   * Traits come before the parent, and interfaces last. A library's trait is taken not to replace what a parent in the
   * tree declares, since it was written without knowing that class.
   */
  linearize(ancestries: (readonly Value[])[]): Value[] {
    const rank = (base: Value): number => {
      if (base.kind === 'instance') return base.symbol.decl.label === 'Interface' ? 2 : 0;
      const role = base.kind === 'external' ? this.roleOf(base.key) : undefined;
      return role === 'interfaces' ? 3 : role === 'traits' ? 1 : 0;
    };
    return keepLast(ancestries).sort((a, b) => rank(a) - rank(b));
  }

  /** Whether a value is known to be an instance of a type. */
  isA(value: Value, type: Value): boolean {
    return this.linker.types.ancestryOf(value).some((ancestor) => identityOf(ancestor) === identityOf(type));
  }

  /** The method of this name that a class declares itself, in any letter case. */
  methodIn(type: Sym, name: string): Sym | undefined {
    const wanted = name.toLowerCase();
    return type.members.find(({ decl }) => decl.kind === 'function' && decl.name.toLowerCase() === wanted);
  }

  /** The methods that a method replaces, nearest first. */
  replacedBy({ parent, decl }: Sym): Sym[] {
    if (parent?.decl.kind !== 'type' || !parent.decl.bases?.length) return [];
    return this.linker.types
      .ancestry(parent)
      .slice(1)
      .flatMap((base) => (base.kind === 'instance' && this.methodIn(base.symbol, decl.name)) || [])
      .filter((method) => method.decl.visibility !== 'private');
  }

  /** A type that the method `base` states, with the type arguments that the class of `method` gives to its class. */
  seenFrom(method: Sym, base: Sym, type: Value): Value {
    const { types } = this.linker;
    const own = method.parent && types.generic(method.parent);
    const view = own && base.parent && types.viewAs(own, base.parent);
    return view ? substitute(type, bindingsOf(this.linker, view).set(view.symbol, { ...own, self: true })) : type;
  }

  /** The classes that use a trait, themselves or through another trait. */
  usersOf(trait: Sym): readonly Sym[] {
    if (!this.users) {
      this.users = new Map();
      for (const type of this.classes())
        for (const id of type.decl.extra?.phpBases?.traits ?? []) {
          const used = this.linker.evaluate(type.unit, id);
          if (used.kind === 'instance') append(this.users, used.symbol, type);
        }
    }
    const reached = new Set([trait]);
    for (const each of reached) for (const user of this.users.get(each) ?? []) reached.add(user);
    return [...reached].filter(({ decl }) => decl.label !== 'Trait');
  }

  private *classes(): Generator<Sym> {
    for (const unit of this.linker.units)
      for (const [id, { extra }] of unit.facts.decls.entries()) if (extra?.phpBases) yield unit.symbol(id);
  }

  /** Full names need no evaluation, so they are read from the terms, which keeps this free of circles. */
  private roleOf(key: string): Role | undefined {
    if (!this.outside) {
      this.outside = new Map();
      for (const { unit, decl } of this.classes())
        for (const role of ['traits', 'interfaces'] as const)
          for (const id of decl.extra?.phpBases?.[role] ?? []) {
            const { terms } = unit.facts;
            const name = terms[id]?.[0] === 'type' ? terms[terms[id][1]] : undefined;
            const namespace = name?.[0] === 'member' ? terms[name[1]] : undefined;
            if (name?.[0] === 'member' && namespace?.[0] === 'import')
              this.outside.set(namespace[1] ? `${namespace[1]}.${name[2]}` : name[2], role);
          }
    }
    return this.outside.get(key);
  }
}

export const isOfTree = (value: Value): boolean => value.kind === 'instance' && !value.symbol.unit.library;

// How PHP's classes relate: the order in which their ancestors are searched, and which methods replace which.
import { append, remembered } from '../../../../src/common/collections.ts';
import { bindingsOf, identityOf, keepLast, type Linker, type Sym, substitute, type Value } from '../../../link/api.ts';

type Role = 'trait' | 'interface';

export class Hierarchy {
  private outside: Map<string, Role> | undefined;
  private readonly methods = new Map<Sym, Map<string, Sym>>();
  private users: Map<Sym, Sym[]> | undefined;

  constructor(private readonly linker: Linker) {}

  /** Whether the tree uses a name outside it as an interface, which so has no code to hide an ancestor's. */
  isInterface(key: string): boolean {
    return this.roleOf(key) === 'interface';
  }

  /** The types that make up an intersection such as `Cart&MockObject`, the tree's first. Any other value is its only part. */
  parts(value: Value): Value[] {
    if (value.kind !== 'instance' || !value.symbol.decl.extra?.phpIntersection) return [value];
    const parts = this.linker.types
      .basesOf(value.symbol)
      .map((base) => substitute(base, bindingsOf(this.linker, value)));
    return [...parts.filter(isOfTree), ...parts.filter((part) => !isOfTree(part))];
  }

  /**
   * Traits come before the parent, and interfaces last. A library's trait is taken not to replace what a parent in the
   * tree declares, since it was written without knowing that class.
   */
  linearize(ancestries: (readonly Value[])[]): Value[] {
    const rank = (base: Value): number => {
      if (base.kind === 'instance') return base.symbol.decl.label === 'Interface' ? 2 : 0;
      const role = base.kind === 'external' ? this.roleOf(base.key) : undefined;
      return role === 'interface' ? 3 : role === 'trait' ? 1 : 0;
    };
    return keepLast(ancestries).sort((a, b) => rank(a) - rank(b));
  }

  /** Whether a value is known to be an instance of a type. */
  isA(value: Value, type: Value): boolean {
    return this.parts(value)
      .flatMap((part) => this.linker.types.ancestryOf(part))
      .some((ancestor) => identityOf(ancestor) === identityOf(type));
  }

  /** The method of this name that a class declares itself, in any letter case. */
  methodIn(type: Sym, name: string): Sym | undefined {
    const index = (): Map<string, Sym> =>
      new Map(
        type.members.filter(({ decl }) => decl.kind === 'function').map((each) => [each.decl.name.toLowerCase(), each]),
      );
    return remembered(this.methods, type, index).get(name.toLowerCase());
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

  private roleOf(key: string): Role | undefined {
    this.outside ??= new Map([...this.classes()].flatMap(({ decl }) => decl.extra?.phpRoles ?? []));
    return this.outside.get(key);
  }
}

export const isOfTree = (value: Value): boolean => value.kind === 'instance' && !value.symbol.unit.library;

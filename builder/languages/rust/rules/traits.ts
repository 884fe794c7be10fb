import { remembered } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import {
  type Bound,
  bindingsOf,
  type FunctionValue,
  type Instance,
  identityOf,
  instanceOf,
  isTypeVariable,
  type Linker,
  optionsOf,
  type Relation,
  type Sym,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { fits } from './fit.ts';
import { holdsTerm } from './receivers.ts';

const MAX_DEREFS = 6;
const MAX_BLANKETS = 2;

const nameOf = (value: Value): string => ('symbol' in value ? value.symbol.decl.name : '');

export const isTrait = (value: Value): boolean => 'symbol' in value && value.symbol.decl.label === 'Trait';

const methodOf = (holder: Sym, name: string): Sym | undefined =>
  holder.unit.bindings(holder.decl.members ?? -1, name).length
    ? holder.members.find(({ decl }) => decl.name === name && decl.kind === 'function')
    : undefined;

/** Answers which traits a type implements, and which functions it runs for their methods. */
export class Traits {
  private blankets: Sym[] | undefined;
  private readonly impls = new Map<Unit, Sym[]>();
  private readonly scoped = new Map<Unit, Map<Sym, boolean>>();

  constructor(private readonly linker: Linker) {}

  /** The trait that an impl implements. Given a trait, it returns that trait. */
  traitOf(holder: Sym | undefined): Value | undefined {
    if (holder?.decl.label === 'Trait') return instanceOf(holder);
    const base = holder?.decl.kind === 'extension' ? holder.decl.bases?.[0] : undefined;
    return holder && base !== undefined ? this.linker.evaluate(holder.unit, base) : undefined;
  }

  /** The trait of the innermost impl around a term. */
  around(unit: Unit, term: number): Value | undefined {
    return this.traitOf(this.implsIn(unit).findLast((impl) => holdsTerm(impl, term)));
  }

  /** An associated type of one of a value's traits: any of them, or the library's trait with that key. */
  associated(value: Value, name: string, key?: string): Value | undefined {
    if (value.kind !== 'instance') return undefined;
    const wanted = key === undefined ? undefined : this.linker.library(key);
    for (const ancestor of this.linker.types.ancestry(value.symbol)) {
      if (ancestor.kind !== 'instance' || (wanted && ancestor.symbol !== wanted)) continue;
      const params = ancestor.symbol.typeParams;
      const i = params.findIndex(({ decl }) => decl.name === name && decl.extra?.associated);
      if (i >= 0) return this.linker.types.viewAs(value, ancestor.symbol)?.args[i] ?? instanceOf(params[i] as Sym);
    }
    return undefined;
  }

  /** A value and then all that it dereferences to. */
  *derefs(value: Value): Generator<Value> {
    let step: Value | undefined = value;
    for (let i = 0; step && i < MAX_DEREFS; i++) {
      yield step;
      step = this.associated(step, 'Target', 'std::ops::Deref');
    }
  }

  /** The function that a type runs for a trait's method. */
  implementation(type: Value, trait: Value, name: string): FunctionValue | undefined {
    if (type.kind !== 'instance' && type.kind !== 'external') return undefined;
    const isOfTrait = (impl: Sym): boolean => identityOf(this.traitOf(impl) ?? UNTYPED) === identityOf(trait);
    const options = this.declared(type, name, isOfTrait);
    if (options.length) return { kind: 'function', options };
    const view = 'symbol' in trait ? this.linker.types.viewAs(type, trait.symbol) : undefined;
    return view && this.ofTrait(view, type, name);
  }

  /** The tree's methods of one name for a type: inherent ones, and those of each trait that the file can mean. */
  methods(type: Value, name: string, from: Unit): Bound[] {
    const { types } = this.linker;
    const own = types.extensionsOf(identityOf(type) as Sym | string).flatMap((impl): Bound[] => {
      const trait = this.traitOf(impl);
      const symbol = methodOf(impl, name);
      if (!symbol) {
        const isDefault = trait && 'symbol' in trait && !impl.decl.extra?.ofReference && methodOf(trait.symbol, name);
        const options = isDefault && types.applied(impl, type) ? this.implementation(type, trait, name)?.options : [];
        return options?.filter((option) => option.symbol === isDefault) ?? [];
      }
      const bindings = types.applied(impl, type);
      if (bindings && type.kind === 'instance') bindings.set(type.symbol, type);
      return bindings ? [{ symbol, bindings }] : [];
    });
    const able = own.filter((option) => this.applies(option, type, from));
    const blanket = able.length ? (this.blanket(type, name, from)?.options ?? []) : [];
    return [...able, ...blanket].filter(({ symbol }) => !symbol.decl.static && !symbol.unit.library);
  }

  /** Finds the function `Type::name`, for when a field of the same name was found first. */
  inherent(type: Value, name: string): FunctionValue | undefined {
    if (type.kind !== 'instance') return undefined;
    const options = this.declared({ ...type, kind: 'type' }, name, () => true);
    const own = options.filter(({ symbol }) => !symbol.parent?.decl.bases);
    return options.length ? { kind: 'function', options: own.length ? own : options } : undefined;
  }

  /** A method that a type variable has by its own bounds, which outrank an impl for it. */
  ofBounds(value: Value, name: string): FunctionValue | undefined {
    const { types } = this.linker;
    if (value.kind !== 'instance' || types.extensionsOf(value.symbol).length === 0) return undefined;
    for (const bound of this.boundsOf(value.symbol).flatMap((each) => types.ancestryOf(each))) {
      const found = bound.kind === 'instance' && this.ofTrait(bound, value, name);
      if (found) return found;
    }
    return undefined;
  }

  /**
   * Finds a method that a blanket impl, `impl<T: Bound> Trait for T`, gives a value that is known to meet the bound.
   */
  blanket(value: Value, name: string, from: Unit): FunctionValue | undefined {
    const { types } = this.linker;
    this.blankets ??= this.linker.units
      .flatMap((unit) => (unit.language === from.language ? this.implsIn(unit) : []))
      .filter((impl) => isTypeVariable(types.targetOf(impl) ?? UNTYPED));
    const options = this.blankets.flatMap((impl): Bound[] => {
      const [trait, target] = [this.traitOf(impl), types.targetOf(impl)];
      if (trait?.kind !== 'instance' || target?.kind !== 'instance') return [];
      const symbol = methodOf(impl, name) ?? methodOf(trait.symbol, name);
      if (!symbol || !this.inScope(trait.symbol, from)) return [];
      // An impl for every `&T` only forwards to the one for `T`, so it is not the target.
      if (impl.decl.extra?.ofReference && symbol.parent === impl) return [];
      if (!this.boundsOf(target.symbol).every((bound) => this.meets(value, bound))) return [];
      const bindings = types.applied(impl, value) ?? new Map<Sym, Value>();
      for (const param of trait.symbol.typeParams) bindings.set(param, UNTYPED);
      return [{ symbol, bindings: bindings.set(target.symbol, value).set(trait.symbol, value) }];
    });
    return options.length ? { kind: 'function', options } : undefined;
  }

  /** Whether a method that was found on a concrete type is one that a call in that file can mean. */
  applies({ symbol, bindings }: Bound, receiver: Value, from: Unit): boolean {
    const trait = this.traitOf(symbol.parent);
    if (symbol.unit.library) return true;
    const target = symbol.parent && this.linker.types.targetOf(symbol.parent);
    if (target && identityOf(target) === identityOf(receiver) && fits(receiver, target) === 'no') return false;
    if (!trait) return true;
    const isOutside = receiver.kind !== 'instance' || receiver.symbol.unit.library;
    if (isOutside && symbol.decl.extra?.delegates) return false;
    if (trait.kind === 'instance' && !this.inScope(trait.symbol, from)) return false;
    return (symbol.parent?.decl.kind === 'extension' ? symbol.parent.typeParams : []).every((param) =>
      this.mayMeet(bindings.get(param), param, from),
    );
  }

  /** Each method of a trait impl overrides the trait's. */
  *overrides(): Generator<Relation> {
    for (const unit of this.linker.units) {
      if (unit.library || unit.language.name !== 'rust') continue;
      for (const impl of this.implsIn(unit)) {
        const trait = this.traitOf(impl);
        for (const from of trait?.kind === 'instance' ? impl.members : []) {
          const to = trait?.kind === 'instance' && methodOf(trait.symbol, from.decl.name);
          if (to) yield { type: 'OVERRIDES', from, to, by: 'trait-impl' };
        }
      }
    }
  }

  /** The functions of one name in those impls of a type that count. */
  private declared(type: Value, name: string, counts: (impl: Sym) => boolean): Bound[] {
    return this.linker.types.extensionsOf(identityOf(type) as Sym | string).flatMap((impl) => {
      const symbol = methodOf(impl, name);
      const bindings = symbol && counts(impl) && this.linker.types.applied(impl, type);
      return symbol && bindings ? [{ symbol, bindings }] : [];
    });
  }

  /** A trait's own method, with `Self` standing for `type`. */
  private ofTrait(trait: Instance, type: Value, name: string): FunctionValue | undefined {
    const symbol = methodOf(trait.symbol, name);
    if (!symbol) return undefined;
    return {
      kind: 'function',
      options: [{ symbol, bindings: bindingsOf(this.linker, trait).set(trait.symbol, type) }],
    };
  }

  /** A type variable's bounds as written. The linker's bases would also hold the traits that blanket impls give it. */
  private boundsOf({ unit, decl }: Sym): Value[] {
    return (decl.bases ?? []).map((term) => this.linker.evaluate(unit, term));
  }

  /** Whether a value is known to meet a bound, directly or by an impl for all that meet another. */
  private meets(value: Value, bound: Value, depth = 0): boolean {
    const { types } = this.linker;
    if (value.kind === 'function') return bound.kind === 'function' || /^(?:Clone|Copy)$/.test(nameOf(bound));
    const wanted = identityOf(bound);
    if (value.kind !== 'instance' && value.kind !== 'external') return false;
    const implemented = types
      .extensionsOf(value.kind === 'instance' ? value.symbol : value.key)
      .map((impl) => this.traitOf(impl) ?? UNTYPED);
    const own = [value, ...implemented].flatMap((type) =>
      type.kind === 'instance' ? types.ancestry(type.symbol) : type,
    );
    if (bound.kind === 'unknown') return false;
    if (own.some((ancestor) => identityOf(ancestor) === wanted)) return true;
    if (depth >= MAX_BLANKETS) return false;
    return (this.blankets ?? []).some((impl) => {
      const target = types.targetOf(impl);
      if (impl.decl.extra?.ofReference || target?.kind !== 'instance') return false;
      if (identityOf(this.traitOf(impl) ?? UNTYPED) !== wanted) return false;
      return this.boundsOf(target.symbol).every((next) => this.meets(value, next, depth + 1));
    });
  }

  /** A type of the tree that has no impl of a trait of the tree does not meet that bound. */
  private mayMeet(given: Value | undefined, param: Sym, from: Unit): boolean {
    if (given?.kind !== 'instance' || given.symbol.unit.library || isTypeVariable(given)) return true;
    const isLacking = (bound: Value): boolean => {
      if (bound.kind !== 'instance' || bound.symbol.unit.library) return false;
      if (this.linker.types.inherits(given.symbol, bound.symbol)) return false;
      return !bound.symbol.members.some(({ decl }) => this.blanket(given, decl.name, from));
    };
    return !this.linker.types.basesOf(param).some(isLacking);
  }

  /** Whether a trait is in scope anywhere in a file: the file names it, or a glob import brings it in. */
  private inScope(trait: Sym, from: Unit): boolean {
    if (trait.unit.library || trait.unit === from) return true;
    const known = remembered(this.scoped, from, () => new Map<Sym, boolean>());
    return this.linker.remembered(known, trait, () => {
      const { name } = trait.decl;
      const { terms, scopes } = from.facts;
      const isIt = (value: Value | undefined): boolean => value !== undefined && identityOf(value) === trait;
      const spelled = terms.some(
        (term, id) =>
          (term[0] === 'member' || term[0] === 'name') && term[2] === name && isIt(this.linker.denote(from, id)),
      );
      const globbed = (as: string): boolean =>
        scopes.some(
          ({ opens }, scope) =>
            opens && optionsOf(this.linker.scopes.within(from, scope, as, Space.type) ?? UNTYPED).some(isIt),
        );
      return spelled || globbed(name) || globbed('_');
    });
  }

  private implsIn(unit: Unit): Sym[] {
    return remembered(this.impls, unit, () =>
      unit.facts.decls.flatMap(({ kind }, id) => (kind === 'extension' ? [unit.symbol(id)] : [])),
    );
  }
}

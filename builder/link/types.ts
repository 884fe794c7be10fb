import { bindingsOf, Inference, substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import type { Solver } from './solver.ts';
import { FORGET, MEMOS, type Sym } from './unit.ts';
import { type Instance, instanceOf, optionsOf, TOO_DEEP, UNTYPED, type Value } from './values.ts';

const MAX_INHERITANCE = 100;

/** What makes two ancestors, or two targets of an extension, the same. */
export const identityOf = (value: Value): Sym | string | Value =>
  value.kind === 'instance' || value.kind === 'type' ? value.symbol : value.kind === 'external' ? value.key : value;

/** Merges ancestries so that an ancestor that several share comes after all of its descendants. */
export function keepLast(ancestries: (readonly Value[])[]): Value[] {
  const order = new Map<Sym | string | Value, Value>();
  for (const ancestor of ancestries.flat()) {
    const identity = identityOf(ancestor);
    const first = order.get(identity) ?? ancestor;
    order.delete(identity);
    order.set(identity, first);
  }
  return [...order.values()];
}

/** How types relate: their ancestors, and the extensions that add to them. */
export class Types {
  private readonly extensions = new Map<Sym | string | Value, Sym[]>();
  private readonly targets = new Map<Sym, Value>();

  constructor(
    private readonly linker: Linker,
    private readonly solver: Solver,
  ) {}

  /** Finds the target of every extension. What was evaluated meanwhile saw only some of them, so it is forgotten. */
  indexExtensions(): void {
    for (const unit of this.linker.units) {
      unit.facts.decls.forEach(({ kind, type }, id) => {
        if (kind !== 'extension' || type === undefined) return;
        const target = this.linker.evaluate(unit, type);
        if (target.kind !== 'instance' && target.kind !== 'external') return;
        const extension = unit.symbol(id);
        this.targets.set(extension, target);
        const known = this.extensions.get(identityOf(target));
        if (known) known.push(extension);
        else this.extensions.set(identityOf(target), [extension]);
      });
    }
    if (this.targets.size === 0) return;
    for (const unit of this.linker.units) unit[FORGET]();
  }

  targetOf(extension: Sym): Value | undefined {
    return this.targets.get(extension);
  }

  /** The extensions of a type. A type outside the tree is given by its key. */
  extensionsOf(target: Sym | string): readonly Sym[] {
    return this.extensions.get(target) ?? [];
  }

  /** The type that a member belongs to, directly or through an extension. */
  ownerOf(member: Sym): Sym | undefined {
    const { parent } = member;
    const target = parent && this.targets.get(parent);
    if (target) return target.kind === 'instance' ? target.symbol : undefined;
    return parent?.decl.kind === 'type' ? parent : undefined;
  }

  /** What an extension's type parameters are for this receiver; undefined if it is for other type arguments. */
  applied(extension: Sym, receiver: Value): Map<Sym, Value> | undefined {
    const target = this.targets.get(extension);
    if (!target || !('args' in target) || !('args' in receiver)) return new Map();
    const concrete = (value: Value | undefined): Sym | undefined =>
      value?.kind === 'instance' && value.symbol.decl.kind === 'type' ? value.symbol : undefined;
    const differs = target.args?.some((arg, i) => {
      const [wanted, given] = [concrete(arg), concrete(receiver.args?.[i])];
      return wanted && given && wanted !== given;
    });
    if (differs) return undefined;
    const inference = new Inference(this.linker, extension.typeParams);
    inference.unify(target, receiver.kind === 'type' ? { ...receiver, kind: 'instance' } : receiver);
    if (receiver.kind !== 'type') {
      for (const param of extension.typeParams) if (!inference.found.has(param)) inference.found.set(param, UNTYPED);
    }
    return inference.found;
  }

  /** A type as its own body sees it. */
  generic(symbol: Sym): Instance {
    return instanceOf(
      symbol,
      symbol.typeParams.map((param) => instanceOf(param)),
    );
  }

  /** The type and then its ancestors in the order of look-up, in terms of its own type parameters. */
  ancestry(symbol: Sym): readonly Value[] {
    const { unit, id } = symbol;
    const known = unit[MEMOS].ancestries[id];
    if (known?.kind === 'tuple') return known.items;
    // A type has no ancestors while its bases are evaluated, which ends cyclic inheritance.
    if (this.solver.skips(unit[MEMOS].ancestries, id)) return [this.generic(symbol)];
    const found = this.solver.solve(unit[MEMOS].ancestries, id, () => {
      const lines = this.basesOf(symbol).map((base) => this.ancestryOf(base));
      const merged = (unit.semantics.linearize ?? keepLast)(lines).filter((base) => identityOf(base) !== symbol);
      const kept = merged.length > MAX_INHERITANCE ? [...merged.slice(0, MAX_INHERITANCE), TOO_DEEP] : merged;
      return { kind: 'tuple', items: [this.generic(symbol), ...kept] };
    });
    return found.kind === 'tuple' ? found.items : [this.generic(symbol), found];
  }

  /** A value's ancestry, with its type arguments carried through to each ancestor. */
  ancestryOf(value: Value): readonly Value[] {
    if (value.kind !== 'instance') return [value];
    const bindings = bindingsOf(this.linker, value);
    return [
      value,
      ...this.ancestry(value.symbol)
        .slice(1)
        .map((ancestor) => substitute(ancestor, bindings)),
    ];
  }

  basesOf(symbol: Sym): Value[] {
    const written = (owner: Sym): Value[] =>
      (owner.decl.bases ?? []).flatMap((term) => optionsOf(this.linker.evaluate(owner.unit, term)));
    const bases = written(symbol);
    for (const extension of this.extensionsOf(symbol)) {
      const bindings = extension.decl.bases && this.applied(extension, this.generic(symbol));
      if (bindings) bases.push(...written(extension).map((base) => substitute(base, bindings)));
    }
    return symbol.unit.semantics.bases?.(symbol, bases) ?? bases;
  }

  inherits(symbol: Sym, base: Sym): boolean {
    return this.ancestry(symbol).some((ancestor) => identityOf(ancestor) === base);
  }

  /** `value` as an instance of one of its ancestors. */
  viewAs(value: Value, base: Sym): Instance | undefined {
    if (value.kind === 'tuple') return this.viewAs(this.linker.tupleType(value.items, base.unit), base);
    if (value.kind !== 'instance') return undefined;
    if (value.symbol === base) return value;
    const ancestor = this.ancestry(value.symbol).find((candidate) => identityOf(candidate) === base);
    const view = ancestor && substitute(ancestor, bindingsOf(this.linker, value));
    return view?.kind === 'instance' ? view : undefined;
  }
}

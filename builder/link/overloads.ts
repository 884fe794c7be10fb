import type { Argument, Call } from './calls.ts';
import { substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import { identityOf } from './types.ts';
import type { Sym, Unit } from './unit.ts';
import { type Bound, isTypeVariable, type Value } from './values.ts';

export type Fit = 'yes' | 'maybe' | 'no';

const all = (fits: readonly Fit[]): Fit => (fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes');
const any = (fits: readonly Fit[]): Fit => (fits.includes('yes') ? 'yes' : fits.includes('maybe') ? 'maybe' : 'no');

/** The parameter that takes an argument. */
export function parameterFor(callee: Sym, { name, position }: Pick<Argument, 'name' | 'position'>): Sym | undefined {
  const { params } = callee;
  if (name !== undefined) return params.find(({ decl }) => decl.name === name && !decl.rest);
  if (position === undefined) return undefined;
  const rest = params.findIndex(({ decl }) => decl.rest);
  return params[rest >= 0 && position > rest ? rest : position];
}

export function takes(callee: Sym, args: readonly Argument[]): boolean {
  if (args.some(({ name, position }) => name === undefined && position === undefined)) return true;
  const { params } = callee;
  const required = params.filter(({ decl }) => !decl.optional && !decl.rest).length;
  return args.length >= required && (args.length <= params.length || params.some(({ decl }) => decl.rest));
}

/** Picks among functions of one name by what they are given. */
export class Overloads {
  constructor(private readonly linker: Linker) {}

  typeOf(param: Sym, { bindings }: Bound): Value {
    return substitute(this.linker.evaluate(param.unit, param.decl.type ?? -1), bindings);
  }

  /** The overloads that may be the one that runs, likeliest first. */
  narrow(options: readonly Bound[], call: Call): Bound[] {
    const { overloads } = call.unit.semantics;
    if (options.length === 1 && overloads === 'first') return [...options];
    const counted = options.filter(({ symbol }) => takes(symbol, call.args));
    if (counted.length === 0) return overloads === 'first' ? [...options] : [];
    const visible = counted.filter(
      (option, i) =>
        !counted
          .slice(0, i)
          .some((nearer) => nearer.symbol.parent !== option.symbol.parent && this.hides(nearer, option)),
    );
    if (visible.length === 1) return visible;

    const rated = visible.map((option) => ({ option, fit: this.rate(option, call) })).filter(({ fit }) => fit !== 'no');
    if (overloads === 'first') {
      const certain = rated.findIndex(({ fit }) => fit === 'yes');
      const left = certain < 0 ? rated : rated.slice(0, certain + 1);
      return left.length ? left.map(({ option }) => option) : visible;
    }
    const beaten = (option: Bound): boolean =>
      rated.some(
        (other) =>
          other.fit === 'yes' &&
          other.option !== option &&
          this.asSpecific(other.option, option, call) &&
          !this.asSpecific(option, other.option, call),
      );
    return rated.map(({ option }) => option).filter((option) => !beaten(option));
  }

  /** Whether two functions take the same parameter types, so that the nearer overrides the other. */
  hides(nearer: Bound, farther: Bound): boolean {
    const [ours, theirs] = [nearer.symbol.params, farther.symbol.params];
    if (!nearer.symbol.unit.semantics.inheritsOverloads || ours.length !== theirs.length) return false;
    return ours.every((param, i) => {
      const [a, b] = [this.typeOf(param, nearer), this.typeOf(theirs[i] as Sym, farther)];
      const open = (value: Value): boolean => value.kind === 'unknown' || isTypeVariable(value);
      return identityOf(a) === identityOf(b) || (open(a) && open(b));
    });
  }

  fits(argument: Value, parameter: Value, from: Unit): Fit {
    const special = from.semantics.fits?.(argument, parameter);
    if (special) return special;
    if (argument.kind === 'union') return all(argument.options.map((option) => this.fits(option, parameter, from)));
    if (parameter.kind === 'union') return any(parameter.options.map((option) => this.fits(argument, option, from)));
    if (isTypeVariable(parameter) && 'symbol' in parameter && !parameter.symbol.decl.bases?.length) return 'yes';
    if (argument.kind === 'function' && parameter.kind === 'function') return 'maybe';
    const named = (value: Value): boolean => value.kind === 'instance' || (value.kind === 'external' && !value.opaque);
    if (!named(argument) || !named(parameter) || isTypeVariable(parameter)) return 'maybe';

    const ancestry = argument.kind === 'instance' ? this.linker.types.ancestry(argument.symbol) : [argument];
    if (ancestry.some((ancestor) => identityOf(ancestor) === identityOf(parameter))) return 'yes';
    if (from.semantics.structural || ancestry.some(({ kind }) => kind === 'unknown')) return 'maybe';
    // A type outside the tree can inherit from anything else out there, and from nothing in here.
    const outside = (value: Value): boolean => value.kind !== 'instance' || value.symbol.unit.library;
    const unlisted = (value: Value): boolean =>
      outside(value) && !(value.kind === 'instance' && value.symbol.unit.semantics.complete?.(value.symbol));
    return outside(parameter) && ancestry.some(unlisted) ? 'maybe' : 'no';
  }

  private rate(option: Bound, call: Call): Fit {
    return all(
      call.args.map((argument) => {
        const param = parameterFor(option.symbol, argument);
        if (!param) return 'maybe';
        if (param.decl.type === undefined) return 'yes';
        return this.fits(this.linker.evaluate(call.unit, argument.term), this.typeOf(param, option), call.unit);
      }),
    );
  }

  private asSpecific(a: Bound, b: Bound, call: Call): boolean {
    const variadic = ({ symbol }: Bound): boolean => symbol.params.some(({ decl }) => decl.rest);
    if (variadic(a) !== variadic(b)) return variadic(b);
    return call.args.every((argument) => {
      const [ours, theirs] = [parameterFor(a.symbol, argument), parameterFor(b.symbol, argument)];
      return ours && theirs && this.fits(this.typeOf(ours, a), this.typeOf(theirs, b), call.unit) === 'yes';
    });
  }
}

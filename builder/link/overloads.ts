import type { Argument, Call } from './calls.ts';
import { substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import { identityOf } from './types.ts';
import type { Sym, Unit } from './unit.ts';
import { type Bound, isTypeVariable, same, type Value } from './values.ts';

export type Fit = 'yes' | 'maybe' | 'no';

const all = (fits: readonly Fit[]): Fit => (fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes');
const any = (fits: readonly Fit[]): Fit => (fits.includes('yes') ? 'yes' : fits.includes('maybe') ? 'maybe' : 'no');

/** The name of an argument that goes to the last parameter, as a lambda after the brackets does. */
export const TRAILING = '<last>';

/** The parameter that takes an argument. */
export function parameterFor(callee: Sym, { name, position }: Pick<Argument, 'name' | 'position'>): Sym | undefined {
  const { params } = callee;
  if (name === TRAILING) return params.at(-1);
  if (name !== undefined) return params.find(({ decl }) => decl.name === name && !decl.rest);
  if (position === undefined) return undefined;
  const rest = params.findIndex(({ decl }) => decl.rest);
  return params[rest >= 0 && position > rest ? rest : position];
}

/** Whether a function takes this many arguments. With a spread among them, it may. */
export function takes(callee: Sym, args: readonly Argument[]): boolean {
  if (args.some(({ name, position }) => name === undefined && position === undefined)) return true;
  const { params } = callee;
  const required = params.filter(({ decl }) => !decl.optional && !decl.rest).length;
  return args.length >= required && (args.length <= params.length || params.some(({ decl }) => decl.rest));
}

/** Whether each argument has a parameter, and each parameter without a default an argument. Stricter than `takes`. */
export function accepts(callee: Sym, args: readonly Argument[]): boolean {
  if (args.some(({ name, position }) => name === undefined && position === undefined))
    return callee.params.some(({ decl }) => decl.rest);
  const taken = args.map(
    (argument) =>
      parameterFor(callee, argument) ?? callee.params.find(({ decl }) => decl.rest && decl.name === argument.name),
  );
  return (
    !taken.includes(undefined) &&
    callee.params.every((param) => param.decl.optional || param.decl.rest || taken.includes(param))
  );
}

/** The type of the receiver that an extension function declares, as in Kotlin and C#. */
export function receiverType(linker: Linker, { symbol: { unit, decl }, bindings }: Bound): Value | undefined {
  const term = decl.extra?.receiver;
  return typeof term === 'number' ? substitute(linker.evaluate(unit, term), bindings) : undefined;
}

/** Picks among functions of one name by what they are given. */
export class Overloads {
  private choices = 0;

  constructor(private readonly linker: Linker) {}

  /** How many choices have looked at arguments. If a call leaves this as it was, its callee alone decides its target. */
  get weighed(): number {
    return this.choices;
  }

  typeOf(param: Sym, { bindings }: Bound): Value {
    return substitute(this.linker.evaluate(param.unit, param.decl.type ?? -1), bindings);
  }

  /** The overloads that may be the one that runs, likeliest first. */
  narrow(options: readonly Bound[], call: Call): Bound[] {
    const { overloads } = call.unit.semantics;
    if (options.length === 1 && overloads === 'first') return [...options];
    this.choices++;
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
    const left = rated.map(({ option }) => option);
    return left.filter((option) => !left.some((other) => other !== option && this.beats(other, option, call)));
  }

  /** Whether two functions take the same parameter types, so that the nearer overrides the other. */
  hides(nearer: Bound, farther: Bound): boolean {
    const [ours, theirs] = [nearer.symbol.params, farther.symbol.params];
    if (!nearer.symbol.unit.semantics.inheritsOverloads || ours.length !== theirs.length) return false;
    return ours.every((param, i) => {
      const [a, b] = [this.typeOf(param, nearer), this.typeOf(theirs[i] as Sym, farther)];
      const open = (value: Value): boolean => value.kind === 'unknown' || isTypeVariable(value);
      if (!param.decl.rest !== !theirs[i]?.decl.rest) return false;
      return identityOf(a) === identityOf(b) || (open(a) && open(b));
    });
  }

  fits(argument: Value, parameter: Value, from: Unit): Fit {
    const special = from.semantics.fits?.(argument, parameter, from);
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

  rate(option: Bound, call: Call): Fit {
    if (this.passesWhole(option, call)) return this.rateEach(option, { ...call, args: call.args.slice(0, -1) });
    return this.rateEach(option, call);
  }

  /** Whether the last argument is the very array that a rest parameter collects, as Java and C# allow. */
  passesWhole(option: Bound, { unit, args }: Call): boolean {
    const { params } = option.symbol;
    const [param, argument] = [params.at(-1), args.at(-1)];
    if (unit.semantics.overloads !== 'specific' || !param?.decl.rest || !argument || params.length !== args.length)
      return false;
    const given = this.linker.evaluate(unit, argument.term);
    const array = this.linker.literal('list', unit, [this.typeOf(param, option)]);
    return (
      given.kind === 'nothing' || (identityOf(given) === identityOf(array) && this.fits(given, array, unit) !== 'no')
    );
  }

  /** Whether `rival` cannot be the one that runs, whatever the arguments of unknown type are. */
  private beats(option: Bound, rival: Bound, whole: Call): boolean {
    const taken = (by: Bound, argument: Argument): Value | undefined => {
      const param = parameterFor(by.symbol, argument);
      return param && this.typeOf(param, by);
    };
    // An argument that both take as one type fits both or neither, so it decides nothing.
    const decides = (argument: Argument): boolean => {
      const [ours, theirs] = [taken(option, argument), taken(rival, argument)];
      return !ours || !theirs || ours.kind === 'unknown' || !same(ours, theirs);
    };
    const collects = [option, rival].some(({ symbol }) => symbol.params.some(({ decl }) => decl.rest));
    const call = collects ? whole : { ...whole, args: whole.args.filter(decides) };
    if (this.rate(option, call) !== 'yes') return false;
    const lead = this.rounds(rival, call)[0] - this.rounds(option, call)[1];
    if (lead !== 0) return lead > 0;
    return this.asSpecific(option, rival, call, true) && !this.asSpecific(rival, option, call, false);
  }

  /** The first and last round in which an overload may be found: as it stands, by conversion, by its rest parameter. */
  private rounds(option: Bound, call: Call): [number, number] {
    const { unit, args } = call;
    const whole = this.passesWhole(option, call);
    if (!whole && option.symbol.params.some(({ decl }) => decl.rest)) return [2, 2];
    if (!unit.semantics.converts) return [0, 0];
    const conversions = (whole ? args.slice(0, -1) : args).map((argument) => {
      const param = parameterFor(option.symbol, argument);
      return param && unit.semantics.converts?.(this.linker.evaluate(unit, argument.term), this.typeOf(param, option));
    });
    return conversions.includes(true) ? [1, 1] : [0, conversions.includes(undefined) ? 1 : 0];
  }

  private rateEach(option: Bound, call: Call): Fit {
    return all(
      call.args.map((argument) => {
        const param = parameterFor(option.symbol, argument);
        if (!param) return 'maybe';
        if (param.decl.type === undefined) return 'yes';
        const [given, taken] = [this.linker.evaluate(call.unit, argument.term), this.typeOf(param, option)];
        return this.missesFixed(given, taken, option, call) ? 'no' : this.fits(given, taken, call.unit);
      }),
    );
  }

  /** A type variable that the call does not infer takes only values of that very variable. */
  private missesFixed(given: Value, taken: Value, { symbol }: Bound, call: Call): boolean {
    if (call.isNew || call.unit.semantics.overloads !== 'specific') return false;
    if (given.kind !== 'instance' || taken.kind !== 'instance' || !isTypeVariable(taken)) return false;
    return !symbol.typeParams.includes(taken.symbol) && !this.linker.types.inherits(given.symbol, taken.symbol);
  }

  /** Whether overload `a` is at least as specific as `b`. With `exactly`, an argument's own type settles a doubt. */
  private asSpecific(a: Bound, b: Bound, call: Call, exactly: boolean): boolean {
    const taken = (param: Sym, option: Bound): Value => {
      const type = this.typeOf(param, option);
      return param.decl.rest && this.passesWhole(option, call) ? this.linker.literal('list', call.unit, [type]) : type;
    };
    return call.args.every((argument) => {
      const [ours, theirs] = [parameterFor(a.symbol, argument), parameterFor(b.symbol, argument)];
      if (!ours || !theirs) return false;
      const fit = this.fits(taken(ours, a), taken(theirs, b), call.unit);
      if (fit !== 'maybe' || !exactly || taken(theirs, b).kind === 'unknown') return fit === 'yes';
      return identityOf(taken(ours, a)) === identityOf(this.linker.evaluate(call.unit, argument.term));
    });
  }
}

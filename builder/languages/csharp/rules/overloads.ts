// The second step in choosing an overload: of the candidates that can take a call, drops each that another beats. For
// `Log(1)`, both `Log(long)` and `Log(object)` are candidates, and `Log(long)` wins since a `long` converts to
// `object`. Where the types are known too poorly to tell, both stay.
import {
  type Bound,
  type Call,
  isTypeVariable,
  type Linker,
  type Sym,
  same,
  UNTYPED,
  type Value,
} from '../../../link/api.ts';
import { type Candidate, lambdaIn, type Passing } from './candidates.ts';
import { type Conversions, isSpan } from './conversions.ts';
import { ANY, isTyped, libraryName, unwrapped } from './subtypes.ts';

/** How one overload's parameter suits an argument, beside another's. `other` is worse, or cannot be told. */
type Order = 'same' | 'better' | 'other';

export const isOverride = ({ decl }: Sym): boolean => /\boverride\b/.test(decl.signature ?? '');

/** Whether two methods pass the same parameters by reference. */
export const passAlike = (a: Sym, b: Sym): boolean =>
  a.params.every(({ decl }, i) => decl.extra?.mode === b.params[i]?.decl.extra?.mode);

/** Whether a written type says more than another, as `List<T>` does beside `T`. */
function saysMore(ours: Value, theirs: Value): boolean {
  if (isTypeVariable(theirs)) return !isTypeVariable(ours);
  const [a, b] = ['args' in ours ? (ours.args ?? []) : [], 'args' in theirs ? (theirs.args ?? []) : []];
  return a.some((arg, i) => saysMore(arg, b[i] ?? UNTYPED)) && !b.some((arg, i) => saysMore(arg, a[i] ?? UNTYPED));
}

/** Picks among the overloads that a call may run, as C# does. One is dropped only where another is surely better. */
export class Betterness {
  constructor(
    private readonly linker: Linker,
    private readonly conversions: Conversions,
  ) {}

  /** The overloads, without those that one in a more derived type overrides or hides. */
  unhidden(options: readonly Bound[]): Bound[] {
    const { overloads, types } = this.linker;
    const hides = (nearer: Bound, option: Bound): boolean =>
      types.ownerOf(nearer.symbol) !== types.ownerOf(option.symbol) &&
      nearer.symbol.typeParams.length === option.symbol.typeParams.length &&
      passAlike(nearer.symbol, option.symbol) &&
      overloads.hides(nearer, option) &&
      (option.symbol.typeParams.length > 0 || this.takeTheSame(nearer, option));
    return options.filter((option, i) => !options.slice(0, i).some((nearer) => hides(nearer, option)));
  }

  best(candidates: readonly Candidate[], call: Call): Candidate[] {
    const left = candidates.filter((one) => !candidates.some((other) => other !== one && this.beats(other, one, call)));
    return left.length ? left : [...candidates];
  }

  private takeTheSame(a: Bound, b: Bound): boolean {
    const { overloads } = this.linker;
    return a.symbol.params.every((param, i) =>
      same(overloads.typeOf(param, a), overloads.typeOf(b.symbol.params[i] ?? param, b)),
    );
  }

  private beats(ours: Candidate, rival: Candidate, call: Call): boolean {
    const { types } = this.linker;
    const [heir, base] = [types.ownerOf(ours.option.symbol), types.ownerOf(rival.option.symbol)];
    const isNew = ({ option }: Candidate): boolean => !isOverride(option.symbol);
    // Whatever a derived type can take, its bases are not asked about.
    if (heir && base && heir !== base) {
      if (types.inherits(heir, base) && isNew(ours) && ours.fit === 'yes') return true;
      if (types.inherits(base, heir) && isNew(rival)) return false;
    }
    if (ours.bounded !== 'yes' && rival.bounded === 'yes') return false;
    // C# drops an overload for which a lambda's body does not compile, as `ThenInclude(x => x.Name)` does not for a list.
    const readsMember = ({ passings }: Candidate): boolean => passings.some((passing) => passing.readsMember);
    const areStubs = [ours, rival].every(
      ({ option, passings }) => option.symbol.unit.library && passings.some(({ result }) => result),
    );
    if (areStubs && readsMember(ours) !== readsMember(rival)) return readsMember(ours);
    const winsTie = this.winsTie(ours, rival, call);
    let [isBetter, differs] = [false, false];
    for (const [i, passing] of ours.passings.entries()) {
      const theirs = rival.passings[i] ?? passing;
      const order = this.compare(passing, theirs);
      if (order === 'same') continue;
      // An inferred type is the argument's own, whatever that is: no worse than any other, and perhaps no better.
      const isOwnType = passing.taken === ANY && call.unit.facts.terms[passing.argument?.term ?? -1]?.[0] !== 'cast';
      if (isOwnType && !lambdaIn(passing.given) && (winsTie || rival.expands)) isBetter = true;
      else if (passing.fit !== 'yes') return false;
      else if (order === 'better') isBetter = true;
      else differs = true;
    }
    // The code compiles, so an overload that is worse for one argument is not the one that runs.
    return isBetter || (!differs && winsTie);
  }

  private compare(ours: Passing, theirs: Passing): Order {
    const lambda = lambdaIn(ours.given);
    if (!lambda) return this.compareTypes(ours.given, ours.taken, theirs.taken, !ours.argument);
    if (isTyped(ours.taken) && same(ours.taken, theirs.taken)) return 'same';
    const { calls } = this.linker;
    const [a, b] = [ours, theirs].map(({ taken }) => calls.asFunction(taken)?.options[0]);
    if (!a) return 'other';
    // A lambda is an `object` or a `Delegate` only by way of a delegate type.
    if (!b) return libraryName(theirs.taken) ? 'better' : 'other';
    const takeAlike = a.symbol.params.length === b.symbol.params.length && this.takeTheSame(a, b);
    const [wanted, rival] = [calls.returnOf(a), calls.returnOf(b)];
    if (!takeAlike || libraryName(wanted) === 'System.Void') return 'other';
    if (libraryName(rival) === 'System.Void') return 'better';
    const order = this.compareTypes(ours.result ?? UNTYPED, wanted, rival, false);
    return order === 'same' && libraryName(ours.taken) !== libraryName(theirs.taken) ? 'other' : order;
  }

  private compareTypes(given: Value, ours: Value, theirs: Value, isReceiver: boolean): Order {
    if (ours === ANY && theirs === ANY) return 'same';
    if (!isTyped(ours) || !isTyped(theirs)) return 'other';
    const { conversions } = this;
    const isSame = (a: Value, b: Value): boolean =>
      same(a, b)
        ? conversions.subtypes.equal(a, b) !== 'no'
        : a.kind === 'external' && conversions.subtypes.equal(a, b) === 'yes';
    if (isSame(ours, theirs)) return 'same';
    if (isTyped(given) && isSame(given, theirs)) return 'other';
    if (isTyped(given) && isSame(given, ours)) return 'better';
    // Which of two spans is better changed in C# 14.
    if (isSpan(ours) || isSpan(theirs)) {
      if (isSpan(ours) && isSpan(theirs)) return 'other';
      if (/^System\.(?:String|Vector`1)$/.test(libraryName(given))) return isSpan(ours) ? 'better' : 'other';
    }
    const fits = (from: Value, to: Value): boolean =>
      (isReceiver ? conversions.receives(from, to) : conversions.fits(from, to)) === 'yes';
    if (fits(ours, theirs) || fits(theirs, ours)) return fits(theirs, ours) ? 'other' : 'better';
    const isSigned = /^System\.(?:SByte|Int\d+)$/.test(libraryName(unwrapped(ours)));
    if (isSigned && /^System\.(?:Byte|UInt\d+)$/.test(libraryName(unwrapped(theirs)))) return 'better';
    return this.leadsOutside(given, ours, theirs) ? 'better' : 'other';
  }

  /** Whether a type can be `theirs` only by way of `ours`, which is its one base outside the tree. */
  private leadsOutside(given: Value, ours: Value, theirs: Value): boolean {
    if (given.kind !== 'instance' || given.symbol.unit.library || theirs.kind !== 'external') return false;
    const [only, ...others] = this.linker.types
      .ancestryOf(given)
      .filter(
        (base) => base.kind !== 'instance' || (base.symbol.unit.library && libraryName(base) !== 'System.Object'),
      );
    return only !== undefined && others.length === 0 && same(only, ours);
  }

  /** Applies C#'s tie-breaking rules to two overloads that take the same types. */
  private winsTie(ours: Candidate, rival: Candidate, call: Call): boolean {
    const faults = (one: Candidate, other: Candidate): boolean[] => {
      const { params, typeParams, decl, unit } = one.option.symbol;
      const fixed = params.filter((param) => !param.decl.rest).length;
      const collection = Number(params.at(-1)?.decl.extra?.collection);
      return [
        typeParams.length > 0,
        one.expands,
        one.expands && params.length < other.option.symbol.params.length,
        fixed > call.args.length,
        other.passings.some(({ declared }, i) => saysMore(declared, one.passings[i]?.declared ?? UNTYPED)),
        one.passings.some(({ param }) => param?.decl.extra?.mode === 'in'),
        one.expands && !isSpan(this.linker.evaluate(unit, collection)),
        // The half of a partial method that has the body is the method.
        decl.abstract === true && /\bpartial\b/.test(decl.signature ?? ''),
        decl.extra?.otherBuild === true,
      ];
    };
    const [a, b] = [faults(ours, rival), faults(rival, ours)];
    return b[a.findIndex((fault, i) => fault !== b[i])] ?? false;
  }
}

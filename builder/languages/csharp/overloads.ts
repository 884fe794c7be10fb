import type { Argument, Call } from '../../link/calls.ts';
import { accepts, mayRun } from '../../link/extensions.ts';
import type { Linker } from '../../link/linker.ts';
import { parameterFor } from '../../link/overloads.ts';
import { type Bound, same, UNTYPED, type Value } from '../../link/values.ts';

/** Picks among overloads as C# does: a type parameter matches exactly, and defaults and `params` only break ties. */
export class Betterness {
  constructor(private readonly linker: Linker) {}

  /** Those that may be the one that runs. */
  best(options: readonly Bound[], call: Call): Bound[] {
    const { overloads, types } = this.linker;
    const overridden = (option: Bound, i: number): boolean =>
      options
        .slice(0, i)
        .some(
          (nearer) =>
            types.ownerOf(nearer.symbol) !== types.ownerOf(option.symbol) &&
            option.symbol.decl.partOf === undefined &&
            nearer.symbol.typeParams.length === option.symbol.typeParams.length &&
            overloads.hides(nearer, option) &&
            (option.symbol.typeParams.length > 0 || this.takeTheSame(nearer, option)),
        );
    const left = options.filter(
      (option, i) => accepts(option.symbol, call.args) && !overridden(option, i) && mayRun(this.linker, option, call),
    );
    return left.filter((option) => !left.some((other) => other !== option && this.beats(other, option, call)));
  }

  private takeTheSame(a: Bound, b: Bound): boolean {
    const { overloads } = this.linker;
    return a.symbol.params.every((param, i) =>
      same(overloads.typeOf(param, a), overloads.typeOf(b.symbol.params[i] ?? param, b)),
    );
  }

  /** The type that an argument is converted to. */
  private taken(option: Bound, argument: Argument, call: Call): Value {
    const { overloads } = this.linker;
    const param = parameterFor(option.symbol, argument);
    if (!param) return UNTYPED;
    const type = overloads.typeOf(param, option);
    if (param.decl.rest && overloads.passesWhole(option, call)) return this.linker.literal('list', call.unit, [type]);
    const own = type.kind === 'instance' ? option.symbol.typeParams.indexOf(type.symbol) : -1;
    if (own < 0) return type;
    const inferred = this.linker.evaluate(call.unit, call.typeArgs[own] ?? argument.term);
    return inferred.kind === 'unknown' ? type : inferred;
  }

  private beats(option: Bound, rival: Bound, call: Call): boolean {
    const { overloads, types } = this.linker;
    const [heir, base] = [types.ownerOf(option.symbol), types.ownerOf(rival.symbol)];
    const isNew = ({ symbol }: Bound): boolean => !/\boverride\b/.test(symbol.decl.signature ?? '');
    // Whatever a derived type can take, its bases are not asked about.
    if (heir && base && heir !== base) {
      if (types.inherits(heir, base) && isNew(option) && overloads.rate(option, call) === 'yes') return true;
      if (types.inherits(base, heir) && isNew(rival)) return false;
    }
    let better = false;
    for (const argument of call.args) {
      const given = this.linker.evaluate(call.unit, argument.term);
      const [ours, theirs] = [this.taken(option, argument, call), this.taken(rival, argument, call)];
      if (ours.kind === 'unknown' || theirs.kind === 'unknown') return false;
      if (same(ours, theirs) || (this.isInferred(ours, option) && this.isInferred(theirs, rival))) continue;
      // An inferred type is the argument's own, whatever that is: no worse than any other, and perhaps no better.
      if (this.isInferred(ours, option)) {
        if (call.unit.facts.terms[argument.term]?.[0] === 'cast') return false;
        if (!this.winsTie(option, rival, call) && !this.expands(rival, call)) return false;
        better = true;
        continue;
      }
      const fits = (from: Value, to: Value): boolean => overloads.fits(from, to, call.unit) === 'yes';
      if (same(given, theirs) || !fits(given, ours)) return false;
      if (!same(given, ours) && (!fits(ours, theirs) || fits(theirs, ours))) return false;
      better = true;
    }
    return better || this.winsTie(option, rival, call);
  }

  private isInferred(type: Value, { symbol }: Bound): boolean {
    return type.kind === 'instance' && symbol.typeParams.includes(type.symbol) && !type.symbol.decl.bases?.length;
  }

  private expands(option: Bound, call: Call): boolean {
    return option.symbol.params.some(({ decl }) => decl.rest) && !this.linker.overloads.passesWhole(option, call);
  }

  private winsTie(option: Bound, rival: Bound, call: Call): boolean {
    const faults = (each: Bound): boolean[] => [
      each.symbol.typeParams.length > 0,
      this.expands(each, call),
      each.symbol.params.filter(({ decl }) => !decl.rest).length > call.args.length,
      // The half of a partial method that has the body is the method.
      each.symbol.decl.abstract === true && /\bpartial\b/.test(each.symbol.decl.signature ?? ''),
    ];
    const [ours, theirs] = [faults(option), faults(rival)];
    return theirs[ours.findIndex((fault, i) => fault !== theirs[i])] ?? false;
  }
}

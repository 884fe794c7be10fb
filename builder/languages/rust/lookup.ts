import { Space } from '../../facts/facts.ts';
import type { Call, Callee } from '../../link/calls.ts';
import type { Linker } from '../../link/linker.ts';
import type { Fit } from '../../link/overloads.ts';
import { isGuess } from '../../link/scopes.ts';
import { identityOf } from '../../link/types.ts';
import type { Unit } from '../../link/unit.ts';
import { EXTERNAL_RESULT, isTypeVariable, MAX_NESTING, UNTYPED, unknown, type Value } from '../../link/values.ts';
import { isTrait, type Traits } from './traits.ts';

type Find = (of: Value) => Value | undefined;

const NO_IMPL = unknown('no impl in the tree declares it');
/** What is called on an outside `new` that turns out to give a Result or an Option. */
const UNWRAPS = /^(?:unwrap\w*|expect|ok|ok_or\w*|map_err|and_then|(?:with_)?context|is_(?:ok|err|some|none))$/;

const isConcrete = (value: Value): boolean =>
  value.kind === 'tuple' ||
  (value.kind === 'external'
    ? value.instance === true
    : value.kind === 'instance' && value.symbol.decl.kind === 'type' && !value.symbol.decl.abstract);

/** Impls of one trait differ in their types alone, and references are dropped, so a fit is never certain. */
export function fits(argument: Value, parameter: Value, depth = 0): Fit {
  if (depth > MAX_NESTING || !isConcrete(argument) || !isConcrete(parameter)) return 'maybe';
  if (argument.kind === 'tuple' || parameter.kind === 'tuple') return argument.kind === parameter.kind ? 'maybe' : 'no';
  // An outside type may be an alias, and may go by several paths.
  if (argument.kind !== 'instance' || parameter.kind !== 'instance') {
    return [argument, parameter].some((value) => value.kind === 'instance' && !value.symbol.unit.library)
      ? 'no'
      : 'maybe';
  }
  const differs = argument.args.some((arg, i) => fits(arg, parameter.args[i] ?? UNTYPED, depth + 1) === 'no');
  return argument.symbol === parameter.symbol && !differs ? 'maybe' : 'no';
}

/** Finds fields, methods and associated items. */
export class Lookup {
  constructor(
    private readonly linker: Linker,
    private readonly traits: Traits,
  ) {}

  member(of: Value, name: string, space: number, from: Unit, usual: Find): Value | undefined {
    if (of.kind === 'type' && of.symbol.decl.kind === 'alias') return usual(of);
    const instance = of.kind === 'type' ? this.linker.instantiate(of) : of;
    if (space === Space.method) return this.method(instance, name, from, usual);
    if (space === Space.value) return this.field(instance, name, usual);
    if (space === Space.type)
      return this.traits.associated(instance, name) ?? (this.hasVariants(of) ? usual(of) : undefined);
    if (!(space & Space.method) && of.kind !== 'external') return undefined;
    const found = usual(of);
    if (found?.kind === 'variable' && !found.symbol.decl.static) return this.onlyMethods(of, name, from);
    return found && !isGuess(found)
      ? found
      : (of.kind !== 'external' && this.traits.blanket(instance, name, from)) || found;
  }

  /** Settles which impl a call means, where the trait is named or is the one being implemented. */
  callee(call: Call, usual: (callee?: Value) => Callee): Callee {
    const { linker, traits } = this;
    const { unit } = call;
    const term = unit.facts.terms[call.callee];
    const callee = usual();
    if (term?.[0] !== 'member') return callee;
    const [, of, name, space] = term;
    const receiver = linker.evaluate(unit, of);
    const qualifier = unit.facts.terms[of];
    const through = (type: Value, trait: Value): Callee | undefined => {
      for (const step of traits.derefs(type)) {
        const found = traits.implementation(step, trait, name);
        if (found) return usual(found);
      }
      return undefined;
    };
    const first = (): Value => linker.evaluate(unit, call.args[0]?.term ?? -1);

    if (qualifier?.[0] === 'op' && qualifier[1] === 'as') {
      const trait = linker.evaluate(unit, qualifier[2][1] ?? -1);
      return through(receiver, trait) ?? usual(linker.members.find(trait, name, space, unit) ?? NO_IMPL);
    }
    if (space !== Space.method && isTrait(receiver) && receiver.kind === 'type') {
      return (!callee.options[0]?.symbol.decl.static && through(first(), receiver)) || callee;
    }
    const { options } = callee;
    if (options.length === 0 || !options.every(({ symbol }) => traits.traitOf(symbol.parent))) return callee;
    if (space === Space.method) {
      const trait = traits.around(unit, call.id);
      const isOther =
        trait &&
        options.some(({ symbol }) => identityOf(traits.traitOf(symbol.parent) ?? UNTYPED) !== identityOf(trait));
      return (isOther && through(receiver, trait)) || (name === 'fmt' && isOther ? usual(NO_IMPL) : callee);
    }
    // Derives and the standard library add conversions that no impl in the tree shows.
    const isRuledOut =
      /^(?:try_)?from$/.test(name) &&
      options.every((option) => linker.overloads.rate(option, call) === 'no' && !option.symbol.unit.library);
    const isUnproved = /^(?:try_)?from$/.test(name) && !this.isOwn(receiver) && !this.isOwn(first());
    return isRuledOut || (isUnproved && options.some(({ symbol }) => !symbol.unit.library)) ? usual(NO_IMPL) : callee;
  }

  private isOwn(value: Value): boolean {
    const type = this.linker.instantiate(value);
    return (
      type.kind === 'instance' &&
      (!type.symbol.unit.library || type.args.some((arg) => arg.kind === 'instance' && !arg.symbol.unit.library))
    );
  }

  private hasVariants(of: Value): boolean {
    return !('symbol' in of) || of.symbol.decl.label === 'Enum';
  }

  /** `Type::name` where a field has that name too. */
  private onlyMethods(of: Value, name: string, from: Unit): Value | undefined {
    return this.linker.members.find(of, name, Space.method, from);
  }

  private field(of: Value, name: string, usual: Find): Value | undefined {
    for (const step of this.traits.derefs(of)) {
      const found = step.kind === 'tuple' ? step.items[Number(name)] : usual(step);
      if (found) return found;
    }
    return undefined;
  }

  private method(of: Value, name: string, from: Unit, usual: Find): Value {
    let guess: Value | undefined;
    for (const step of this.traits.derefs(of)) {
      if (step.kind === 'external' && step.guessed && UNWRAPS.test(name)) return EXTERNAL_RESULT;
      let found = usual(step);
      if (found?.kind === 'function') {
        const options = found.options.filter(
          (option) => !option.symbol.decl.static && (!isConcrete(step) || this.traits.applies(option, step, from)),
        );
        if (options.length) return { kind: 'function', options };
        found =
          step.kind === 'external'
            ? { kind: 'external', key: `${step.key}::${name}`, guessed: true, opaque: true }
            : undefined;
      }
      if (step.kind === 'unknown' || (step.kind === 'external' && !step.instance))
        return guess ?? (step.kind === 'unknown' ? step : EXTERNAL_RESULT);
      const added = this.traits.blanket(step, name, from);
      if (added && (step.kind !== 'external' || added.options.every(({ symbol }) => !symbol.unit.library)))
        return added;
      if (found && isGuess(found) && !(guess && isTypeVariable(step))) guess ??= found;
    }
    return guess ?? NO_IMPL;
  }
}

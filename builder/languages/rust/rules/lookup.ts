import { Space } from '../../../facts/facts.ts';
import {
  type Call,
  type Callee,
  EXTERNAL_RESULT,
  type Find,
  identityOf,
  isGuess,
  isTypeVariable,
  type Linker,
  symbolValue,
  UNTYPED,
  type Unit,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { isConcrete, itemsOf } from './fit.ts';
import { Receivers } from './receivers.ts';
import { isTrait, type Traits } from './traits.ts';

const NO_IMPL = unknown('no impl in the tree declares it');
/** Methods which show that an outside `new` returned a Result or an Option, and not its own type. */
const UNWRAPS = /^(?:unwrap\w*|expect|ok|ok_or\w*|map_err|and_then|(?:with_)?context|is_(?:ok|err|some|none))$/;

const hasVariants = (of: Value): boolean => !('symbol' in of) || of.symbol.decl.label === 'Enum';

/** Finds fields, methods and associated items. */
export class Lookup {
  constructor(
    private readonly linker: Linker,
    private readonly traits: Traits,
    private readonly receivers = new Receivers(linker),
  ) {}

  member(of: Value, name: string, space: number, from: Unit, usual: Find): Value | undefined {
    if (of.kind === 'type' && of.symbol.decl.kind === 'alias') return usual(of);
    // A variant is a function, and the fields that a literal or a pattern names are its parameters.
    if (of.kind === 'function' && space === Space.value) {
      const field = of.options[0]?.symbol.params.find(({ decl }) => decl.name === name && decl.label);
      return field && symbolValue(this.linker, field);
    }
    const instance = of.kind === 'type' ? this.linker.instantiate(of) : of;
    const bounded = space & Space.method && isTypeVariable(instance) && this.traits.ofBounds(instance, name);
    if (bounded) return bounded;
    if (of.kind === 'tuple' && space & Space.method)
      return this.linker.members.find(this.linker.literal('tuple', from, of.items), name, Space.method, from);
    if (space === Space.method) return this.method(instance, name, from, usual);
    if (space === Space.value) return this.field(instance, name, usual);
    if (space === Space.type)
      return this.traits.associated(instance, name) ?? (hasVariants(of) ? usual(of) : undefined);
    if (!(space & Space.method) && of.kind !== 'external') return undefined;
    const found = this.applicable(usual(of), instance, name, from);
    const isField = found?.kind === 'variable' && !found.symbol.decl.static;
    if (isField) return this.traits.inherent(instance, name);
    return found && !isGuess(found)
      ? found
      : (of.kind !== 'external' && this.traits.blanket(instance, name, from)) || found;
  }

  /** Removes from `found` the functions of impls that a call in the file `from` cannot mean. */
  private applicable(found: Value | undefined, type: Value, name: string, from: Unit): Value | undefined {
    if (found?.kind !== 'function' || !(isConcrete(type) || type.kind === 'external')) return found;
    const options = found.options.filter((option) => this.traits.applies(option, type, from));
    if (options.length) return { kind: 'function', options };
    const isOutside = type.kind === 'external' || (type.kind === 'instance' && type.symbol.unit.library);
    const key = 'symbol' in type ? this.linker.keys.base(type.symbol) : 'key' in type && type.key;
    return isOutside ? { kind: 'external', key: `${key}::${name}`, guessed: true, opaque: true } : undefined;
  }

  /** Settles which impl a call means, where the trait is named or is the one being implemented. */
  callee(call: Call, usual: (callee?: Value) => Callee): Callee {
    const { linker, traits } = this;
    const { unit } = call;
    const term = unit.facts.terms[call.callee];
    const callee = usual(this.byReceiver(call));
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

  /**
   * Where a type has several methods of the called name, chooses by how the receiver is borrowed (see receivers.ts).
   */
  private byReceiver(call: Call): Value | undefined {
    const { unit } = call;
    const term = unit.facts.terms[call.callee];
    if (term?.[0] !== 'member' || term[3] !== Space.method) return undefined;
    const found = this.linker.evaluate(unit, call.callee);
    const first = found.kind === 'function' ? found.options[0]?.symbol : undefined;
    if (!first || first.unit.library) return undefined;
    const receiver = this.linker.instantiate(this.linker.evaluate(unit, term[1]));
    for (const step of this.traits.derefs(receiver)) {
      if (!isConcrete(step) || step.kind === 'tuple') return undefined;
      const methods = this.traits.methods(step, term[2], unit);
      if (!methods.some(({ symbol }) => symbol === first)) continue;
      const options = methods.length > 1 ? this.receivers.choose(methods, call, term[1], step !== receiver) : [];
      return options.length ? { kind: 'function', options } : undefined;
    }
    return undefined;
  }

  private isOwn(value: Value): boolean {
    const type = this.linker.instantiate(value);
    return (
      type.kind === 'instance' &&
      [type, ...type.args].some((each) => each.kind === 'instance' && !each.symbol.unit.library)
    );
  }

  private field(of: Value, name: string, usual: Find): Value | undefined {
    for (const step of this.traits.derefs(of)) {
      const found = itemsOf(step)?.[Number(name)] ?? usual(step);
      if (found) return found;
    }
    return undefined;
  }

  private method(of: Value, name: string, from: Unit, usual: Find): Value {
    let guess: Value | undefined;
    for (const step of this.traits.derefs(of)) {
      if (step.kind === 'external' && step.guessed && UNWRAPS.test(name)) return EXTERNAL_RESULT;
      const bounded = step !== of && isTypeVariable(step) && this.traits.ofBounds(step, name);
      const found = bounded || this.applicable(usual(step), step, name, from);
      const options = found?.kind === 'function' ? found.options.filter(({ symbol }) => !symbol.decl.static) : [];
      if (options.length) return { kind: 'function', options };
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

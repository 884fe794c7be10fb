import { type ScopeId, Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  accepts,
  type Bound,
  type Call,
  type Callee,
  instanceOf,
  isGuess,
  type Linker,
  OVERLOAD,
  optionsOf,
  type Sym,
  same,
  type Typed,
  UNDECLARED,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { primitiveOf } from '../../java/rules/conversions.ts';
import { DoubtfulReceivers } from './doubtful-receivers.ts';
import { extending, mayRun } from './extensions.ts';
import { type Level, levelsOf } from './levels.ts';
import { asValue, functionsIn, isExtension } from './members.ts';
import { best, mayInvoke } from './overloads.ts';

export interface Resolved extends Callee {
  /** The variable that holds the function which is called. */
  holder?: Sym;
  /** The variable whose value's `invoke` method is called. */
  invoked?: Value;
  /** The receiver's type does not prove the callee. See `DoubtfulReceivers`. */
  inferred?: boolean;
}

const CALLED = [Space.method, Space.type, Space.value];
const EXTERNAL_EXTENSION = unknown('an extension outside the tree may declare it');
const PROPERTY_OR_FUNCTION = unknown('a property and a function of that name may both fit');
const OTHER_RECEIVER = unknown('an extension of that name may not be for this receiver');

/** Whether the call is the variable's own initialiser: `val size = size()` does not invoke the property. */
const isOwnValue = ({ symbol }: Bound, call: Call): boolean =>
  symbol.unit === call.unit && symbol.decl.value === call.id;

const withoutOverloads = (value: Value): Resolved => ({ value, options: [] });

/** Finds what a call runs: members before extensions, and nearer scopes before farther, as long as the arguments fit. */
export class KotlinCalls {
  private readonly doubtful: DoubtfulReceivers;

  constructor(private readonly linker: Linker) {
    this.doubtful = new DoubtfulReceivers(linker);
  }

  /** Gives undefined where the callee is an expression and not a name, which the shared rule then handles. */
  resolve(call: Call): Resolved | undefined {
    const term = call.unit.facts.terms[call.callee];
    if (call.isNew) {
      const type = this.linker.evaluate(call.unit, call.callee);
      return type.kind === 'type' ? (this.constructing(type, call) ?? withoutOverloads(type)) : undefined;
    }
    if (term?.[0] === 'name') return this.byName(term[2], term[1], call);
    if (term?.[0] !== 'member') return undefined;
    return this.onReceiver(this.linker.evaluate(call.unit, term[1]), term[2], term[4] ?? -1, call);
  }

  private byName(name: string, scope: ScopeId, call: Call): Resolved {
    const levels = [...levelsOf(this.linker, call.unit, scope, name, CALLED)];
    for (const { found, receiver } of levels) {
      const imported = found.find((each) => each.kind === 'external' && !each.guessed);
      const resolved =
        this.fitting(found, call) ??
        (receiver && this.extension(receiver, levels, call)) ??
        (imported && withoutOverloads(imported));
      if (resolved) return resolved;
    }
    const all = levels.flatMap(({ found }) => found);
    const receivers = levels.flatMap(({ receiver }) => (receiver && receiver.kind !== 'type' ? receiver : []));
    return this.doubtful.extension(receivers, all, call) ?? this.unproved(all, call) ?? withoutOverloads(UNDECLARED);
  }

  private onReceiver(receiver: Value, name: string, scope: ScopeId, call: Call): Resolved {
    const { linker } = this;
    if (receiver.kind === 'function' && name === 'invoke') return { value: receiver, options: receiver.options };
    if (receiver.kind === 'union') {
      const [first, ...rest] = receiver.options.map((option) => this.onReceiver(option, name, scope, call));
      return first && rest.every(({ value }) => same(value, first.value)) ? first : withoutOverloads(AMBIGUOUS);
    }
    const found = CALLED.flatMap((space) => {
      const member = linker.members.find(receiver, name, space, call.unit);
      return member ? optionsOf(member) : [];
    });
    const own = this.fitting(found, call);
    if (own) return own;
    const levels = [...levelsOf(linker, call.unit, scope, name, [Space.method, Space.value])];
    const extension = this.extension(receiver, levels, call);
    if (extension) return extension;
    const outer = levels.flatMap((level) => level.found);
    const inferred = functionsIn(found).length ? undefined : this.doubtful.extension([asValue(receiver)], outer, call);
    if (inferred) return inferred;
    const imported = receiver.kind !== 'module' && outer.find((each) => each.kind === 'external' && !each.guessed);
    if (receiver.kind === 'unknown') {
      const isOutside = imported && !this.doubtful.mayRunTree(name, outer);
      return isOutside
        ? { ...withoutOverloads({ ...imported, opaque: true } as Value), inferred: true }
        : withoutOverloads(receiver);
    }
    if (imported) return withoutOverloads({ ...imported, opaque: true } as Value);
    const rivals = functionsIn(outer).filter((each) => isExtension(each) && !each.symbol.unit.library);
    if (rivals.some(({ symbol }) => accepts(symbol, call.args))) return withoutOverloads(OTHER_RECEIVER);
    // A member of the tree that seems not to fit is no proof that an outside base has one that does.
    if (functionsIn(found).some((each) => !isExtension(each) && !each.symbol.unit.library))
      return withoutOverloads(OVERLOAD);
    return this.unproved(found, call) ?? withoutOverloads(EXTERNAL_EXTENSION);
  }

  /** The best that can be said when no visible declaration fits for certain: an outside target, or a reason. */
  private unproved(found: readonly Value[], call: Call): Resolved | undefined {
    const declared = functionsIn(found);
    const [guess, ...others] = found.filter((each) => isGuess(each) || each.kind === 'external');
    const held = found.find((each) => each.kind === 'variable' && this.mayBeCalled(each, call));
    if (held?.kind === 'variable') {
      // Nothing shows that the property can be called, so a function that may have its name is as likely.
      if (held.symbol.decl.label && (guess || declared.some(({ symbol }) => accepts(symbol, call.args))))
        return withoutOverloads(PROPERTY_OR_FUNCTION);
      return { ...withoutOverloads(this.linker.settle(held)), holder: held.symbol };
    }
    const here = declared.find(({ symbol }) => !symbol.unit.library);
    if (here && (isExtension(here) || !guess)) return withoutOverloads(isExtension(here) ? OTHER_RECEIVER : OVERLOAD);
    if (guess && others.every((other) => same(other, guess))) return withoutOverloads(guess);
    if (guess) return withoutOverloads(found.find(({ kind }) => kind === 'unknown') ?? AMBIGUOUS);
    const listed = declared.find((option) => !isExtension(option))?.symbol;
    return listed && withoutOverloads({ kind: 'external', key: this.linker.keys.base(listed), opaque: true });
  }

  /** Whether too little is known of a variable to rule out that this call invokes it. */
  private mayBeCalled(variable: Value & Bound, call: Call): boolean {
    if (isOwnValue(variable, call) || variable.symbol.decl.kind === 'function') return false;
    const value = this.linker.settle(variable);
    return value.kind !== 'instance' && value.kind !== 'function' && primitiveOf(value) === undefined;
  }

  /** The function, constructor or invokable value among one level's meanings that takes these arguments. */
  private fitting(found: readonly Value[], call: Call): Resolved | undefined {
    const members = functionsIn(found).filter((option) => !isExtension(option));
    const options = best(this.linker, members, call);
    const type = found.find((each) => each.kind === 'type');
    const built = type && this.constructing(type, call);
    // A factory may have the name of its class.
    if (options.length && built?.options.length) {
      const [only, rival] = best(this.linker, [...options, ...built.options], { ...call, isNew: true });
      if (!only || rival) return withoutOverloads(OVERLOAD);
      if (built.options.includes(only)) return built;
    }
    if (options.length) {
      // An override does not repeat its base's default values.
      const nearest = (chosen: Bound): Bound =>
        members.find(
          ({ symbol }) =>
            symbol === chosen.symbol ||
            (symbol.decl.extra?.overrides && this.linker.overloads.hides({ ...chosen, symbol }, chosen)),
        ) ?? chosen;
      return this.running(options.map(nearest));
    }
    if (built) return built;
    for (const each of found) {
      const invoked = (each.kind === 'variable' || each.kind === 'type') && this.invoking(each, call);
      if (invoked) return invoked;
    }
    return undefined;
  }

  private constructing(named: Typed<'type'>, call: Call): Resolved | undefined {
    const { linker } = this;
    const built = linker.instantiate(named);
    if (built.kind !== 'instance') return built.kind === 'external' ? withoutOverloads(named) : undefined;
    const { symbol } = built;
    const all = linker.members.find(instanceOf(symbol), CONSTRUCTOR, Space.method, call.unit);
    const own = functionsIn(all ? [all] : [])
      .filter((option) => linker.types.ownerOf(option.symbol) === symbol)
      .map((option) => ({ ...option, bindings: new Map() }));
    const options = best(linker, own, { ...call, isNew: true });
    if (options.length || symbol.unit.library) return { value: named, options };
    const implied = symbol.decl.abstract && symbol.decl.label === 'Interface' ? 1 : 0;
    const isPlain = own.length === 0 && !symbol.decl.extra?.object && call.args.length === implied;
    return isPlain && (!implied || linker.calls.asFunction(built)) ? withoutOverloads(named) : undefined;
  }

  private invoking(named: Value, call: Call): Resolved | undefined {
    if (named.kind === 'variable' && isOwnValue(named, call)) return undefined;
    const value = asValue(this.linker.settle(named));
    if (value.kind === 'function' && named.kind === 'variable') {
      const fits = value.options.some((option) => mayInvoke(this.linker, option, call));
      return fits ? { value, options: value.options, holder: named.symbol } : undefined;
    }
    const invoke = value.kind === 'instance' && this.linker.members.find(value, 'invoke', Space.method, call.unit);
    const options = best(this.linker, functionsIn(invoke ? [invoke] : []), call);
    return options.length
      ? { ...this.running(options), invoked: named.kind === 'variable' ? named : undefined }
      : undefined;
  }

  private extension(given: Value, levels: readonly Level[], call: Call): Resolved | undefined {
    const receiver = asValue(given);
    if (receiver.kind === 'type' || receiver.kind === 'module') return undefined;
    // An unknown receiver may have its own member of that name, so only library extensions, such as `let`, are tried.
    const isUnknown = receiver.kind === 'unknown' || (receiver.kind === 'external' && !receiver.instance);
    for (const { found } of levels) {
      const candidates = functionsIn(found).filter(
        (option) =>
          isExtension(option) && (!isUnknown || option.symbol.unit.library) && mayRun(this.linker, option, call),
      );
      const options = best(this.linker, extending(this.linker, candidates, receiver, call.unit), call);
      if (options.length) return this.running(options);
      for (const each of found) {
        const value = each.kind === 'variable' && !isOwnValue(each, call) ? this.linker.settle(each) : undefined;
        if (each.kind !== 'variable' || value?.kind !== 'function') continue;
        const able = value.options.filter((option) => isExtension(option) && accepts(option.symbol, call.args));
        if (extending(this.linker, able, receiver, call.unit, () => !each.symbol.decl.label).length)
          return { value, options: value.options, holder: each.symbol };
      }
    }
    return undefined;
  }

  private running(options: readonly Bound[]): Resolved {
    return { value: { kind: 'function', options }, options };
  }
}

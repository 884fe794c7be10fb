import { type ScopeId, Space } from '../../../facts/facts.ts';
import type { Call, Callee } from '../../../link/calls.ts';
import { accepts, extending, mayRun } from '../../../link/extensions.ts';
import type { Linker } from '../../../link/linker.ts';
import { parameterFor } from '../../../link/overloads.ts';
import { isGuess } from '../../../link/scopes.ts';
import type { Sym } from '../../../link/unit.ts';
import {
  AMBIGUOUS,
  type Bound,
  instanceOf,
  OVERLOAD,
  optionsOf,
  same,
  type Typed,
  UNDECLARED,
  unknown,
  type Value,
} from '../../../link/values.ts';
import { primitiveOf } from '../../java/conversions.ts';
import { CONSTRUCTOR } from '../../place.ts';
import { type Level, levelsOf } from './levels.ts';
import { asValue, isExtension } from './members.ts';

/** With the variable whose value is called, if it is one's. */
export type Resolved = Callee & { holder?: Sym };

const CALLED = [Space.method, Space.type, Space.value];
const EXTERNAL_EXTENSION = unknown('an extension outside the tree may declare it');
const OTHER_RECEIVER = unknown('an extension of that name may not be for this receiver');

const functionsIn = (found: readonly Value[]): Bound[] =>
  found.flatMap((each) => (each.kind === 'function' ? each.options : []));

const bare = (value: Value): Resolved => ({ value, options: [] });

/** Finds what a call runs: members before extensions, and nearer scopes before farther, as long as the arguments fit. */
export class KotlinCalls {
  constructor(private readonly linker: Linker) {}

  /** Undefined where the callee is no name. */
  resolve(call: Call): Resolved | undefined {
    const term = call.unit.facts.terms[call.callee];
    if (call.isNew) {
      const type = this.linker.evaluate(call.unit, call.callee);
      return type.kind === 'type' ? (this.constructing(type, call) ?? bare(type)) : undefined;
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
        (imported && bare(imported));
      if (resolved) return resolved;
    }
    return this.unproved(levels.flatMap(({ found }) => found)) ?? bare(UNDECLARED);
  }

  private onReceiver(receiver: Value, name: string, scope: ScopeId, call: Call): Resolved {
    const { linker } = this;
    if (receiver.kind === 'function' && name === 'invoke') return { value: receiver, options: receiver.options };
    if (receiver.kind === 'union') {
      const [first, ...rest] = receiver.options.map((option) => this.onReceiver(option, name, scope, call));
      return first && rest.every(({ value }) => same(value, first.value)) ? first : bare(AMBIGUOUS);
    }
    const found = CALLED.flatMap((space) => {
      const member = linker.members.find(receiver, name, space, call.unit);
      return member ? optionsOf(member) : [];
    });
    const own = this.fitting(found, call);
    if (own) return own;
    const levels = [...levelsOf(linker, call.unit, scope, name, [Space.method, Space.value])];
    const extension = this.extension(receiver, levels, call);
    if (extension || receiver.kind === 'unknown') return extension ?? bare(receiver);
    const outer = levels.flatMap((level) => level.found);
    const imported = receiver.kind !== 'module' && outer.find((each) => each.kind === 'external' && !each.guessed);
    if (imported) return bare({ ...imported, opaque: true } as Value);
    const rivals = functionsIn(outer).filter((each) => isExtension(each) && !each.symbol.unit.library);
    if (rivals.some(({ symbol }) => accepts(symbol, call.args))) return bare(OTHER_RECEIVER);
    return this.unproved(found) ?? bare(EXTERNAL_EXTENSION);
  }

  /** What is left when nothing in sight fits for certain. */
  private unproved(found: readonly Value[]): Resolved | undefined {
    const held = found.find((each) => each.kind === 'variable' && !this.isData(this.linker.settle(each)));
    if (held?.kind === 'variable') return { ...bare(this.linker.settle(held)), holder: held.symbol };
    const declared = functionsIn(found);
    const [guess, ...others] = found.filter((each) => isGuess(each) || each.kind === 'external');
    const here = declared.find(({ symbol }) => !symbol.unit.library);
    if (here && (isExtension(here) || !guess)) return bare(isExtension(here) ? OTHER_RECEIVER : OVERLOAD);
    const alike = (other: Value): boolean => !!guess && same(other, guess);
    if (guess) return bare(others.every(alike) ? guess : (found.find(({ kind }) => kind === 'unknown') ?? AMBIGUOUS));
    const listed = declared.find((option) => !isExtension(option))?.symbol;
    return listed && bare({ kind: 'external', key: this.linker.keys.base(listed), opaque: true });
  }

  private isData(value: Value): boolean {
    return value.kind === 'instance' || primitiveOf(value) !== undefined;
  }

  /** The function, constructor or invokable value among one level's meanings that takes these arguments. */
  private fitting(found: readonly Value[], call: Call): Resolved | undefined {
    const members = functionsIn(found).filter((option) => !isExtension(option));
    const options = this.best(members, call);
    const type = found.find((each) => each.kind === 'type');
    const built = type && this.constructing(type, call);
    // A factory may have the name of its class.
    if (options.length && built?.options.length) {
      const [only, rival] = this.best([...options, ...built.options], call);
      if (!only || rival) return bare(OVERLOAD);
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
    if (built.kind !== 'instance') return built.kind === 'external' ? bare(named) : undefined;
    const { symbol } = built;
    const all = linker.members.find(instanceOf(symbol), CONSTRUCTOR, Space.method, call.unit);
    const own = functionsIn(all ? [all] : [])
      .filter((option) => linker.types.ownerOf(option.symbol) === symbol)
      .map((option) => ({ ...option, bindings: new Map() }));
    const options = this.best(own, call);
    if (options.length || symbol.unit.library) return { value: named, options };
    const implied = symbol.decl.abstract && symbol.decl.label === 'Interface' ? 1 : 0;
    const isPlain = own.length === 0 && !symbol.decl.extra?.object && call.args.length === implied;
    return isPlain && (!implied || linker.calls.asFunction(built)) ? bare(named) : undefined;
  }

  private invoking(named: Value, call: Call): Resolved | undefined {
    const value = asValue(this.linker.settle(named));
    if (value.kind === 'function' && named.kind === 'variable')
      return { value, options: value.options, holder: named.symbol };
    const invoke = value.kind === 'instance' && this.linker.members.find(value, 'invoke', Space.method, call.unit);
    const options = this.best(functionsIn(invoke ? [invoke] : []), call);
    return options.length ? this.running(options) : undefined;
  }

  private extension(given: Value, levels: readonly Level[], call: Call): Resolved | undefined {
    const receiver = asValue(given);
    if (receiver.kind === 'type' || receiver.kind === 'module') return undefined;
    // An unknown value may have a member of that name, though hardly one of `let` and its like.
    const isUnknown = receiver.kind === 'unknown' || (receiver.kind === 'external' && !receiver.instance);
    for (const { found } of levels) {
      const candidates = functionsIn(found).filter(
        (option) =>
          isExtension(option) && (!isUnknown || option.symbol.unit.library) && mayRun(this.linker, option, call),
      );
      const options = this.best(extending(this.linker, candidates, receiver, call.unit), call);
      if (options.length) return this.running(options);
      for (const each of found) {
        const value = each.kind === 'variable' && !each.symbol.decl.label ? this.linker.settle(each) : undefined;
        if (each.kind === 'variable' && value?.kind === 'function' && value.options.some(isExtension))
          return { value, options: value.options, holder: each.symbol };
      }
    }
    return undefined;
  }

  private running(options: readonly Bound[]): Resolved {
    return { value: { kind: 'function', options }, options };
  }

  /** Among overloads that take the arguments alike, the one that needs the fewest default values. */
  private best(all: readonly Bound[], call: Call): Bound[] {
    const { overloads } = this.linker;
    const able = all.filter((option) => mayRun(this.linker, option, call));
    const left = able.length > 1 ? overloads.narrow(able, call) : able;
    const taken = (option: Bound): Value[] =>
      call.args.map((argument) => {
        const param = parameterFor(option.symbol, argument);
        return param ? overloads.typeOf(param, option) : OVERLOAD;
      });
    const alike = (a: Bound, b: Bound): boolean => {
      const theirs = taken(b);
      return taken(a).every((type, i) => type.kind !== 'unknown' && same(type, theirs[i] as Value));
    };
    return left.filter(
      (option) =>
        !left.some((other) => other.symbol.params.length < option.symbol.params.length && alike(other, option)),
    );
  }
}

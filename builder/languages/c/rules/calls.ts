import { Space } from '../../../facts/facts.ts';
import type { Call, Callee } from '../../../link/calls.ts';
import type { Linker } from '../../../link/linker.ts';
import { namedTarget, symbolTarget, type Target } from '../../../link/targets.ts';
import type { Sym } from '../../../link/unit.ts';
import { AMBIGUOUS, type Bound, OVERLOAD, optionsOf, unknown, type Value } from '../../../link/values.ts';
import { CONSTRUCTOR } from '../names.ts';
import { type Definitions, isCpp } from './definitions.ts';
import type { Namespaces } from './namespaces.ts';
import { isClass, isEnum, Resolution } from './overloads.ts';
import { isSystemFunction } from './system.ts';

const FROM_MACRO = unknown('receiver comes from a macro');
const SOME_BUILDS = unknown('a macro in some builds only');
const STANDS_IN = unknown('the system provides it in some builds');

function namespaceOf(symbol: Sym): string {
  let outer = symbol.parent;
  while (outer && outer.decl.extra?.namespace === undefined) outer = outer.parent;
  return String(outer?.decl.extra?.namespace ?? '');
}

/** What calls and constructions run. */
export class Callees {
  private readonly resolution: Resolution;

  constructor(
    private readonly linker: Linker,
    private readonly namespaces: Namespaces,
    private readonly definitions: Definitions,
  ) {
    this.resolution = new Resolution(linker);
  }

  callee(call: Call, usual: (callee?: Value) => Callee): Callee {
    if (this.macroOf(call)) return { value: FROM_MACRO, options: [] };
    const named = this.linker.evaluate(call.unit, call.callee);
    const value = named.kind === 'tuple' ? (named.items[0] ?? named) : named;
    if (value.kind === 'type') return { value, options: this.constructorsFor(value, call) };
    const own = this.linker.calls.asFunction(value)?.options ?? [];
    const options = this.definitions.distinct([...own, ...this.byArguments(value, call)]);
    if (options.length === 0) return usual(value);
    const isSure = options.length === 1 && own.length > 0 && (!isCpp(call.unit) || !isOverloadable(options[0]));
    const chosen = isSure ? options : this.resolution.choose(options, call);
    return own.length || chosen.length ? { value: { kind: 'function', options }, options: chosen } : usual(value);
  }

  target(call: Call, usual: () => Target): Target {
    const macro = this.macroOf(call);
    if (macro) return namedTarget(this.linker, macro);
    const { value, options } = this.linker.calls.callee(call);
    const [only, other] = options;
    if (only && !other && only.symbol.decl.label) {
      const own = this.definitions.of(only.symbol).filter(({ unit }) => unit === call.unit);
      if (own.length === 0 && this.standsIn(only.symbol)) return STANDS_IN;
      return symbolTarget(this.linker, (own.length === 1 && own[0]) || only.symbol);
    }
    const target = usual();
    return target === OVERLOAD && value.kind === 'function' && !isCpp(call.unit) ? AMBIGUOUS : target;
  }

  /** Declaring a variable runs code of the tree only where its class has a constructor. */
  isConversion(call: Call): boolean {
    const { unit, callee, isNew } = call;
    if (!isNew && (this.linker.denote(unit, callee).kind !== 'type' || this.macroOf(call))) return false;
    const type = this.linker.evaluate(unit, callee);
    const made = optionsOf(this.linker.instantiate(type));
    if (!isNew) return !made.some((each) => isClass(each) && !isEnum(each));
    const term = unit.facts.terms[callee];
    const field = term?.[0] === 'op' ? this.linker.denote(unit, term[2][0] ?? -1) : undefined;
    if (field?.kind === 'variable' && field.symbol.decl.extra?.reference) return true;
    return !made.some((each) => this.constructorsOf(each).length > 0);
  }

  /** Only the build knows whether the tree's own `strlcpy` is linked, or the system's. */
  private standsIn({ decl: { name, extra } }: Sym): boolean {
    return !!extra?.prototype && !extra.internal && extra.qualified === name && isSystemFunction(name);
  }

  private macroOf({ unit, callee, isNew }: Call): Value | undefined {
    const term = unit.facts.terms[callee];
    if (isNew || term?.[0] !== 'name' || !(term[3] & Space.macro)) return undefined;
    const macro = this.namespaces.macro(term[2], unit);
    const symbol =
      macro?.kind === 'function' ? macro.options[0]?.symbol : macro?.kind === 'variable' ? macro.symbol : undefined;
    if (!symbol?.decl.extra?.varies) return macro;
    // In the other builds it is a function: the tree's, or by its small letters the system's.
    const declared = this.linker.scopes.lexical(unit, term[1], term[2], Space.value);
    return declared.kind === 'function' || !/[A-Z]|__/.test(term[2]) ? SOME_BUILDS : macro;
  }

  private constructorsOf(made: Value): readonly Bound[] {
    if (!isClass(made) || made.symbol.unit.library) return [];
    const { unit, decl } = made.symbol;
    const declared = this.linker.scopes.bound(unit, decl.members ?? -1, CONSTRUCTOR, Space.value);
    return declared?.kind === 'function' ? declared.options : [];
  }

  private constructorsFor(type: Value, call: Call): Bound[] {
    const made = this.linker.instantiate(type);
    const declared = this.constructorsOf(made);
    const chosen = this.resolution.choose(declared, call);
    const [first, second] = call.args;
    if (!first || second || chosen.length !== 1) return chosen;
    // One argument may be for the copy constructor, which need not be declared.
    const given = this.linker.evaluate(call.unit, first.term);
    const taken = chosen[0]?.symbol.params[0];
    const type0 = taken && this.linker.overloads.typeOf(taken, chosen[0] as Bound);
    const copies = isClass(made) && type0 && isClass(type0) && type0.symbol === made.symbol;
    return copies || this.resolution.rank(given, made)[0] > 1 ? chosen : [];
  }

  /** A plain name also finds the functions in the namespaces of its arguments' classes. */
  private byArguments(named: Value, { unit, callee, args }: Call): Bound[] {
    const term = unit.facts.terms[callee];
    if (term?.[0] !== 'name' || !isCpp(unit) || named.kind === 'instance') return [];
    if (named.kind === 'function' && named.options[0]?.symbol.decl.label !== 'Function') return [];
    const namespaces = new Set<string>();
    for (const argument of args) {
      const value = this.linker.evaluate(unit, argument.term);
      const type = value.kind === 'tuple' ? value.items[0] : value;
      if (!type || !isClass(type) || type.symbol.unit.library) continue;
      for (const each of this.linker.types.ancestry(type.symbol))
        if (isClass(each)) namespaces.add(namespaceOf(each.symbol));
    }
    return [...namespaces].flatMap((namespace) => {
      const found = this.namespaces.find(namespace, term[2], Space.value, unit);
      return found?.kind === 'function' ? found.options : [];
    });
  }
}

/** A function type, a stub and a function of C stand alone, whatever they are given. */
const isOverloadable = (option: Bound | undefined): boolean =>
  !!option?.symbol.decl.label &&
  option.symbol.decl.label !== 'Macro' &&
  !option.symbol.unit.library &&
  isCpp(option.symbol.unit);

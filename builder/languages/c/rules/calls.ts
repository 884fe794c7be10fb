import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  type Bound,
  type Call,
  type Callee,
  type Linker,
  namedTarget,
  OVERLOAD,
  optionsOf,
  type Sym,
  symbolTarget,
  type Target,
  unknown,
  type Value,
} from '../../../link/api.ts';
import type { Builds } from './builds.ts';
import { doubted, forReceiver, withConstness } from './constness.ts';
import { constructorsOf, USER } from './conversions.ts';
import { type Definitions, isCpp } from './definitions.ts';
import { isClass, isEnum } from './kinds.ts';
import { FROM_MACRO, type Namespaces } from './namespaces.ts';
import { Resolution } from './overloads.ts';
import { isSystemFunction } from './system.ts';
import type { Templates } from './templates.ts';

const SOME_BUILDS = unknown('a macro in some builds only');
const STANDS_IN = unknown('the system provides it in some builds');

function namespaceOf(symbol: Sym): string {
  let outer = symbol.parent;
  while (outer && outer.decl.extra?.namespace === undefined) outer = outer.parent;
  return outer?.decl.extra?.namespace ?? '';
}

/** Finds the function or constructor that a call runs. */
export class Callees {
  private readonly resolution: Resolution;

  constructor(
    private readonly linker: Linker,
    private readonly namespaces: Namespaces,
    private readonly definitions: Definitions,
    private readonly templates: Templates,
    private readonly builds: Builds,
  ) {
    this.resolution = new Resolution(linker);
  }

  callee(call: Call, usual: (callee?: Value) => Callee): Callee {
    if (this.macroOf(call)) return { value: FROM_MACRO, options: [] };
    const named = this.linker.evaluate(call.unit, call.callee);
    const value = named.kind === 'tuple' ? (named.items[0] ?? named) : named;
    if (value.kind === 'type') return { value, options: this.constructorsFor(value, call) };
    const own = this.linker.calls.asFunction(value)?.options ?? [];
    const declared = this.definitions.distinct([...own, ...this.byArguments(value, call)]);
    if (declared.length === 0) return usual(value);
    const built = declared.length > 1 ? declared.filter(({ symbol }) => !this.builds.excludes(call, symbol)) : declared;
    const options = built.length ? built : declared;
    const isSure = options.length === 1 && own.length > 0 && (!isCpp(call.unit) || !isOverloadable(options[0]));
    const isStub = options.every(({ symbol }) => symbol.unit.library);
    const fitting = isSure || isStub ? forReceiver(options) : this.resolution.choose(options, call);
    if (fitting.some(({ symbol }) => this.isFallback(symbol, options)))
      return { value: STANDS_IN, options: options.filter(({ symbol }) => symbol.unit.library) };
    const chosen = fitting.flatMap((option) => this.templates.specialisedMember(option, call.unit));
    return own.length || chosen.length
      ? { value: { kind: 'function', options: declared }, options: chosen }
      : usual(value);
  }

  /** The linker merges the results of several overloads, and deduces a template's arguments, with no regard to `const`. */
  result(call: Call, usual: () => Value): Value {
    if (!isCpp(call.unit)) return usual();
    const callee = this.linker.calls.callee(call);
    // A fallback gives what the standard library's function does.
    const isStandard = callee.value === STANDS_IN && callee.options.length > 0;
    const value: Value = isStandard ? { kind: 'function', options: callee.options } : callee.value;
    const result = this.linker.calls.resultOf({ ...callee, value }, call);
    const [only, other] = callee.options;
    if (callee.value.kind === 'type') return withConstness(result, undefined);
    const isDeduced = only?.symbol.decl.typeParams?.length && !only.symbol.unit.library && call.typeArgs.length === 0;
    return other || isDeduced ? doubted(result, !!other) : result;
  }

  target(call: Call, usual: () => Target): Target {
    const macro = this.macroOf(call);
    if (macro) return namedTarget(this.linker, macro);
    const { value, options } = this.linker.calls.callee(call);
    if (value === STANDS_IN) return STANDS_IN;
    const [only, other] = options;
    if (only && !other && only.symbol.decl.label) {
      const own = this.definitions
        .of(only.symbol)
        .filter((each) => each.unit === call.unit && !this.builds.excludes(call, each));
      const symbol = (own.length === 1 && own[0]) || only.symbol;
      const isOnlyOne = own.length < 2 && (value.kind !== 'function' || value.options.length === 1);
      const hasVariants = symbol !== only.symbol && this.definitions.of(only.symbol).length > 1;
      // A definition that only some builds compile says nothing of the others, which have their own.
      if (hasVariants && !this.builds.covers(symbol, call))
        return this.builds.standsIn(only.symbol, call) ? STANDS_IN : symbolTarget(this.linker, only.symbol);
      return isOnlyOne && this.builds.standsIn(symbol, call) ? STANDS_IN : symbolTarget(this.linker, symbol);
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
    return !optionsOf(this.made(type, call)).some((each) => constructorsOf(this.linker, each).length > 0);
  }

  /**
   * Whether a function runs only where the system lacks its own. It is under an `#if` beside the standard library's,
   * or it is a `gmtime_r(...)`, which any real one outranks.
   */
  private isFallback(symbol: Sym, rivals: readonly Bound[]): boolean {
    const { decl, unit, params } = symbol;
    if (unit.library || !isCpp(unit)) return false;
    if (rivals.some((rival) => rival.symbol.unit.library) && this.builds.isConditional(symbol)) return true;
    const takesAnything = params.length === 1 && !!params[0]?.decl.rest && params[0].decl.type === undefined;
    return takesAnything && decl.label === 'Function' && isSystemFunction(decl.name);
  }

  private macroOf({ unit, callee, isNew }: Call): Value | undefined {
    const term = unit.facts.terms[callee];
    if (isNew || term?.[0] !== 'name' || !(term[3] & Space.macro)) return undefined;
    const macro = this.namespaces.macro(term[2], unit);
    const symbol =
      macro?.kind === 'function' ? macro.options[0]?.symbol : macro?.kind === 'variable' ? macro.symbol : undefined;
    if (!symbol?.decl.extra?.varies) return macro;
    // In other builds the macro's name is a function: the tree's or, if it is in lower case, the system's.
    const declared = this.linker.scopes.lexical(unit, term[1], term[2], Space.value);
    return declared.kind === 'function' || !/[A-Z]|__/.test(term[2]) ? SOME_BUILDS : macro;
  }

  /** The class that a construction makes. */
  private made(type: Value, { unit, typeArgs }: Call): Value {
    const args = typeArgs.map((id) => this.linker.evaluate(unit, id));
    const named = this.linker.instantiate(args.length ? this.templates.primaryOf(type) : type, args);
    return this.templates.select(named, unit);
  }

  private constructorsFor(type: Value, call: Call): Bound[] {
    const made = this.made(type, call);
    const declared = constructorsOf(this.linker, made);
    const chosen = this.resolution.choose(declared, call);
    const [first, second] = call.args;
    if (!first || second || chosen.length !== 1) return chosen;
    // One argument may be for the copy constructor, which need not be declared.
    const given = this.linker.evaluate(call.unit, first.term);
    const taken = chosen[0]?.symbol.params[0];
    const type0 = taken && this.linker.overloads.typeOf(taken, chosen[0] as Bound);
    const copies = isClass(made) && type0 && isClass(type0) && type0.symbol === made.symbol;
    return copies || this.resolution.conversions.standard(given, made)[0] >= USER ? chosen : [];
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

import { Space, type TermId } from '../facts/facts.ts';
import { defaultOf, Inference, substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import { parameterFor } from './overloads.ts';
import type { Solver } from './solver.ts';
import { MEMOS, type Sym, type Unit } from './unit.ts';
import {
  type Bindings,
  type Bound,
  CYCLE,
  EXPRESSION,
  EXTERNAL_RESULT,
  type FunctionValue,
  isTypeVariable,
  mapOptions,
  OVERLOAD,
  optionsOf,
  same,
  type Typed,
  UNTYPED,
  unionOf,
  type Value,
} from './values.ts';

export interface Argument {
  term: TermId;
  name?: string;
  /** Undefined for a keyword argument, a spread, and whatever follows a spread. */
  position?: number;
}

/** A `call` or `new` term, taken apart. */
export interface Call {
  unit: Unit;
  id: TermId;
  isNew: boolean;
  callee: TermId;
  args: readonly Argument[];
  typeArgs: readonly TermId[];
}

/** What a call runs. */
export interface Callee {
  /** The value that is called: for a variable, what it holds. */
  value: Value;
  /** The overloads (for a type, the constructors) that may run: just one, if the arguments decide among them. */
  options: readonly Bound[];
  /** Finding the callee took a search through scopes and receivers, so the result is worth keeping. */
  searched?: boolean;
}

export function callAt(unit: Unit, id: TermId): Call | undefined {
  const term = unit.facts.terms[id];
  if (term?.[0] !== 'call' && term?.[0] !== 'new') return undefined;
  let isPastSpread = false;
  // Kotlin and C# let a plain argument follow a named one that stands in its own place.
  const args = term[2].map((argument, index): Argument => {
    const inner = unit.facts.terms[argument];
    if (inner?.[0] === 'named') return { term: inner[2], name: inner[1] };
    isPastSpread ||= inner?.[0] === 'spread';
    return { term: argument, position: isPastSpread ? undefined : index };
  });
  return { unit, id, isNew: term[0] === 'new', callee: term[1], args, typeArgs: term[3] ?? [] };
}

function contextOf(unit: Unit, id: TermId): TermId | undefined {
  const term = unit.facts.terms[id];
  return term?.[0] === 'call' ? term[4] : undefined;
}

/** Only a search or a choice among overloads is costly, and keeping every call would double the linker's memory. */
const isWorthKeeping = ({ value, searched }: Callee): boolean =>
  searched === true || (value.kind === 'function' && value.options.length > 1);

/** Works out what calls run, give and expect. */
export class Calls {
  constructor(
    private readonly linker: Linker,
    private readonly solver: Solver,
  ) {}

  callee(call: Call): Callee {
    const usual = (value = this.linker.evaluate(call.unit, call.callee)): Callee => this.choose(value, call);
    const find = (): Callee => call.unit.semantics.callee?.(call, usual) ?? usual();
    return this.solver.remembered(call.unit[MEMOS].callees, call.id, find, isWorthKeeping);
  }

  result(call: Call): Value {
    const usual = (): Value => this.resultOf(this.callee(call), call);
    return call.unit.semantics.result?.(call, usual) ?? usual();
  }

  /** The type that the callee declares for one argument, with what the other arguments say of its type variables. */
  expected(call: Call, index: number): Value {
    const argument = call.args[index];
    const { value, options } = this.callee(call);
    if (value.kind === 'external' || value === EXTERNAL_RESULT) return EXTERNAL_RESULT;
    if (!argument || options.length === 0) return value === CYCLE ? CYCLE : UNTYPED;
    const types = options.map((option) => {
      const param = parameterFor(option.symbol, argument);
      if (!param) return UNTYPED;
      const declared = this.linker.overloads.typeOf(param, option);
      // `f: F` where `F: Fn(T)` expects what the constraint says.
      const constraint = isTypeVariable(declared) ? this.asFunction(declared) : undefined;
      const type = constraint ? substitute(constraint, option.bindings) : declared;
      return substitute(type, this.infer(option, value, call, index));
    });
    return unionOf(types);
  }

  parameterType(callable: Value, index: number): Value {
    if (callable.kind === 'unknown') return callable;
    const options = optionsOf(callable).flatMap((option) => this.asFunction(option)?.options ?? []);
    const types = options.map((option) => {
      const param = parameterFor(option.symbol, { position: index });
      return param ? this.linker.overloads.typeOf(param, option) : UNTYPED;
    });
    return types.length ? unionOf(types) : UNTYPED;
  }

  asFunction(value: Value): FunctionValue | undefined {
    if (value.kind === 'function') return value;
    if (value.kind !== 'instance') return undefined;
    const { unit } = value.symbol;
    const constraints = isTypeVariable(value) ? this.linker.types.ancestry(value.symbol) : [];
    return constraints.find((type) => type.kind === 'function') ?? unit.semantics.callable?.(value, unit);
  }

  /** What a function returns, before any of its own type parameters is inferred. */
  returnOf({ symbol: { unit, decl }, bindings }: Bound): Value {
    const term = decl.type ?? decl.value;
    if (term === undefined) return unit.library ? EXTERNAL_RESULT : UNTYPED;
    return substitute(this.linker.evaluate(unit, term), bindings);
  }

  /** Calls a method that takes no arguments, as a language's protocols do: `__iter__`, `deref`. */
  invoke(receiver: Value, name: string, from: Unit): Value | undefined {
    const member = this.linker.members.find(receiver, name, Space.any, from);
    if (!member) return undefined;
    return mapOptions(this.linker.settle(member), (method) => {
      if (method.kind === 'function') return unionOf(method.options.map((option) => this.returnOf(option)));
      return method.kind === 'unknown' ? method : EXTERNAL_RESULT;
    });
  }

  private choose(value: Value, call: Call): Callee {
    const candidates = value.kind === 'type' ? this.constructorsOf(value, call.unit) : this.asFunction(value)?.options;
    return { value, options: candidates?.length ? this.linker.overloads.narrow(candidates, call) : [] };
  }

  private constructorsOf(type: Typed<'type'>, from: Unit): readonly Bound[] {
    const { constructors, inheritsOverloads, staticsApart } = type.symbol.unit.semantics;
    if (!constructors) return [];
    const holder: Value = staticsApart ? this.linker.types.generic(type.symbol) : type;
    const member = this.linker.members.find(holder, constructors.name, Space.any, from);
    if (member?.kind !== 'function') return [];
    return member.options.filter(
      ({ symbol }) => !inheritsOverloads || this.linker.types.ownerOf(symbol) === type.symbol,
    );
  }

  resultOf({ value, options }: Callee, call: Call): Value {
    switch (value.kind) {
      case 'unknown':
        return value;
      case 'union':
        return mapOptions(value, (option) => this.resultOf(this.choose(option, call), call));
      case 'external': {
        const args = call.typeArgs.map((id) => this.linker.evaluate(call.unit, id));
        return call.isNew && !value.opaque
          ? { kind: 'external', key: value.key, instance: true, args, madeBy: call }
          : EXTERNAL_RESULT;
      }
      case 'type':
        return this.construct(value, options, call);
    }
    const results = options.map((option) => {
      const result = this.returnOf(option);
      return result.kind === 'unknown'
        ? result
        : substitute(result, this.infer(option, value, call, undefined, result));
    });
    const [first] = results;
    if (!first) return value.kind === 'function' ? OVERLOAD : EXPRESSION;
    if (results.every((result) => same(result, first))) return first;
    const alike =
      first.kind === 'instance' &&
      results.every((result) => result.kind === 'instance' && result.symbol === first.symbol);
    return alike ? { ...first, args: first.args.map(() => UNTYPED) } : OVERLOAD;
  }

  private construct(type: Typed<'type'>, constructors: readonly Bound[], call: Call): Value {
    const written = call.typeArgs.map((id) => this.linker.evaluate(call.unit, id));
    const [only] = constructors;
    if (written.length || type.args.length || !type.symbol.decl.typeParams || !only || constructors.length > 1) {
      return this.linker.instantiate(type, written);
    }
    const generic = this.linker.types.generic(type.symbol);
    return this.linker.instantiate(
      type,
      generic.args.map((arg) => substitute(arg, this.infer(only, type, call))),
    );
  }

  /** The type parameters that a call has to find: the function's own, and those that its receiver left open. */
  private freeIn({ symbol, bindings }: Bound, callee: Value): Sym[] {
    const free = [...symbol.typeParams];
    const { parent } = symbol;
    if (callee.kind === 'type') free.push(...callee.symbol.typeParams);
    else if (symbol.decl.name && parent?.decl.typeParams && parent.decl.kind !== 'function' && bindings.size) {
      free.push(...parent.typeParams.filter((param) => !bindings.has(param)));
    }
    return free;
  }

  /** Infers type arguments. The argument at `upTo` and any later closure are left out: they wait on this answer. */
  private infer(option: Bound, callee: Value, call: Call, upTo?: number, wanted?: Value): Bindings {
    const free = this.freeIn(option, callee);
    const inference = new Inference(this.linker, free);
    const { found } = inference;
    if (free.length === 0 || (wanted && !inference.mentions(wanted))) return found;
    call.args.forEach((argument, i) => {
      if (upTo !== undefined && (i === upTo || (i > upTo && this.isClosure(call.unit, argument.term)))) return;
      const param = parameterFor(option.symbol, argument);
      const declared = param && this.linker.overloads.typeOf(param, option);
      if (!declared || !inference.mentions(declared)) return;
      const whole = param.decl.rest && this.linker.overloads.passesWhole(option, call);
      const taken = whole ? this.linker.literal('list', call.unit, [declared]) : declared;
      inference.unify(taken, this.linker.evaluate(call.unit, argument.term));
    });
    call.typeArgs.forEach((id, i) => {
      const param = option.symbol.typeParams[i];
      const written = this.linker.evaluate(call.unit, id);
      if (param && (written.kind !== 'unknown' || !found.has(param))) found.set(param, written);
    });
    const open = free.filter((param) => !found.has(param));
    const context = contextOf(call.unit, call.id);
    const outer = new Inference(this.linker, open, true);
    if (open.length && context !== undefined)
      outer.unify(this.returnOf(option), this.linker.evaluate(call.unit, context));
    // Once a call states some of its type arguments, the others have their defaults.
    const isStated = call.typeArgs.length > 0;
    for (const param of open) {
      const takesDefault = isStated || call.args.length === 0 || (upTo === undefined && inference.omitted.has(param));
      found.set(param, outer.found.get(param) ?? (takesDefault ? defaultOf(this.linker, param, found) : UNTYPED));
    }
    return found;
  }

  /** Whether an argument takes its types from the call around it, as a closure does. */
  private isClosure(unit: Unit, id: TermId): boolean {
    if (contextOf(unit, id) !== undefined) return true;
    const term = unit.facts.terms[id];
    return term?.[0] === 'decl' && unit.facts.decls[term[1]]?.kind === 'function';
  }
}

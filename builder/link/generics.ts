// Type variables: putting types in their place, and inferring them from arguments.
import { Space } from '../facts/facts.ts';
import type { Linker } from './linker.ts';
import type { Sym } from './unit.ts';
import {
  type Bindings,
  type Bound,
  type Instance,
  isTypeVariable,
  MAX_NESTING,
  TOO_DEEP,
  type Typed,
  UNTYPED,
  unionOf,
  type Value,
} from './values.ts';

function compose(inner: Bindings | undefined, outer: Bindings, depth: number): Bindings {
  if (!inner?.size) return outer;
  const both = new Map(outer);
  for (const [symbol, value] of inner) both.set(symbol, substitute(value, outer, depth + 2));
  return both;
}

/** Replaces type variables, and `self`, by what they are bound to. */
export function substitute(value: Value, bindings: Bindings, depth = 0): Value {
  if (bindings.size === 0) return value;
  if (depth > MAX_NESTING) return TOO_DEEP;
  const each = (values: readonly Value[]): Value[] => values.map((item) => substitute(item, bindings, depth + 1));
  switch (value.kind) {
    case 'type':
    case 'instance': {
      const { decl } = value.symbol;
      const bound = value.self || decl.kind === 'typeParameter' ? bindings.get(value.symbol) : undefined;
      if (value.constant && (bound?.kind === 'instance' || bound?.kind === 'external'))
        return { ...bound, constant: value.constant };
      if (bound) return value.kind === 'type' && bound.kind === 'instance' ? { ...bound, kind: 'type' } : bound;
      if (!decl.name) return { ...value, outer: compose(value.outer, bindings, depth) };
      return value.args.length ? { ...value, args: each(value.args) } : value;
    }
    case 'function': {
      const rebind = (option: Bound): Bound => ({ ...option, bindings: compose(option.bindings, bindings, depth) });
      return { kind: 'function', options: value.options.map(rebind) };
    }
    case 'external':
      return value.args?.length ? { ...value, args: each(value.args) } : value;
    case 'tuple':
      return { kind: 'tuple', items: each(value.items) };
    case 'union':
      return unionOf(each(value.options));
    default:
      return value;
  }
}

/** A type named without arguments leaves its parameters free, for a call to infer. */
export function bindingsOf(linker: Linker, value: Typed<'type' | 'instance'>): Map<Sym, Value> {
  const bindings = new Map(value.outer);
  if (!value.symbol.decl.typeParams || (value.kind === 'type' && value.args.length === 0)) return bindings;
  value.symbol.typeParams.forEach((param, i) => {
    bindings.set(param, value.args[i] ?? defaultOf(linker, param, bindings));
  });
  return bindings;
}

export function defaultOf(linker: Linker, param: Sym, bindings: Bindings): Value {
  const { type } = param.decl;
  return type === undefined ? UNTYPED : substitute(linker.evaluate(param.unit, type), bindings);
}

/** Whether a value is an object literal, or of a type without a name, in a language whose types fit by their shape. */
const isShape = (value: Value): value is Instance =>
  value.kind === 'instance' && !value.symbol.decl.name && !!value.symbol.unit.semantics.structural;

/** Whether what is passed for a function is a type. An outside name is one only if it is spelled as a class is. */
const namesType = (actual: Value, wanted: Bound): boolean =>
  actual.kind === 'type' ||
  (actual.kind === 'external' && !!wanted.symbol.decl.extra?.constructs && /\.[A-Z]\w*[a-z]\w*$/.test(actual.key));

/** Infers type variables by laying declared types over the values that they receive. */
export class Inference {
  readonly found = new Map<Sym, Value>();
  /** The type variables of members that an object literal left out. One that nothing else finds has its default. */
  readonly omitted = new Set<Sym>();

  constructor(
    private readonly linker: Linker,
    private readonly free: readonly Sym[],
    /** Whether an unknown value says nothing of a variable, where otherwise it makes the variable unknown. */
    private readonly skipsUnknown = false,
  ) {}

  mentions(type: Value, depth = 0): boolean {
    if (depth > MAX_NESTING) return false;
    const some = (values: readonly Value[] = []): boolean => values.some((value) => this.mentions(value, depth + 1));
    switch (type.kind) {
      case 'type':
      case 'instance':
        return isTypeVariable(type) || this.free.includes(type.symbol) || !type.symbol.decl.name || some(type.args);
      case 'external':
        return some(type.args);
      case 'tuple':
        return some(type.items);
      case 'union':
        return some(type.options);
      default:
        return type.kind === 'function';
    }
  }

  unify(declared: Value, actual: Value, depth = 0): void {
    if (depth > MAX_NESTING || actual.kind === 'nothing' || (this.skipsUnknown && actual.kind === 'unknown')) return;
    const pairwise = (types: readonly Value[] = [], values: readonly Value[] = []): void => {
      types.forEach((type, i) => {
        if (values[i]) this.unify(type, values[i], depth + 1);
      });
    };
    if ((declared.kind === 'instance' || declared.kind === 'type') && this.free.includes(declared.symbol)) {
      this.bind(declared.symbol, declared.kind === 'type' ? this.linker.instantiate(actual) : actual, depth);
    } else if (declared.kind === 'union') {
      // `T | Box<T>`: the shaped options go first, and the bare variable takes only what they could not.
      const before = this.found.size;
      for (const option of declared.options) if (!isTypeVariable(option)) this.unify(option, actual, depth + 1);
      const bare = declared.options.filter(isTypeVariable);
      if (bare.length === 1 && this.found.size === before) this.unify(bare[0] as Value, actual, depth + 1);
    } else if (actual.kind === 'union') {
      for (const option of actual.options) this.unify(declared, option, depth + 1);
    } else if (declared.kind === 'tuple') {
      if (actual.kind === 'tuple') pairwise(declared.items, actual.items);
    } else if (declared.kind === 'external') {
      if (actual.kind === 'external' && actual.key === declared.key) pairwise(declared.args, actual.args);
    } else if (declared.kind === 'function' || actual.kind === 'function') {
      this.unifyResults(declared, actual, depth);
      this.unifyParameters(declared, this.linker.calls.asFunction(actual) ?? actual, depth);
    } else if (declared.kind === 'instance' && isShape(actual) && !this.linker.types.viewAs(actual, declared.symbol)) {
      this.unifyMembers(declared, actual, depth);
    } else if (declared.kind === 'instance' && declared.args.length) {
      const { symbol } = declared;
      const outside = actual.kind === 'external' ? symbol.unit.semantics.argumentsAs?.(actual, symbol) : undefined;
      pairwise(declared.args, outside ?? this.linker.types.viewAs(actual, symbol)?.args);
    }
  }

  private bind(variable: Sym, value: Value, depth: number): void {
    const known = this.found.get(variable);
    this.found.set(variable, known ? unionOf([known, value]) : value);
    if (known) return;
    // `F: Fn(T) -> U` says what U is once F is known.
    for (const bound of variable.decl.bases ?? [])
      this.unify(this.linker.evaluate(variable.unit, bound), value, depth + 1);
  }

  private unifyResults(declared: Value, actual: Value, depth: number): void {
    const { calls } = this.linker;
    const [wanted] = calls.asFunction(declared)?.options ?? [];
    const result = wanted && calls.returnOf(wanted);
    if (!result || !this.mentions(result)) return;
    const given = calls.asFunction(actual)?.options;
    const only = given?.length === 1 && !given[0]?.symbol.decl.typeParams ? given[0] : undefined;
    if (only) this.unify(result, calls.returnOf(only), depth + 1);
    else this.unify(result, namesType(actual, wanted) ? this.linker.instantiate(actual) : UNTYPED, depth + 1);
  }

  /** Where types fit by their shape, the types that a callback states for its parameters count too. */
  private unifyParameters(declared: Value, actual: Value, depth: number): void {
    if (declared.kind !== 'function' || actual.kind !== 'function' || actual.options.length > 1) return;
    const [[wanted], [given]] = [declared.options, actual.options];
    if (!wanted || !given?.symbol.unit.semantics.structural || given.symbol.decl.typeParams) return;
    const { overloads } = this.linker;
    given.symbol.params.forEach((param, i) => {
      const [slot, stated] = [wanted.symbol.params[i], param.unit.facts.terms[param.decl.type ?? -1]];
      if (!slot || !stated || stated[0] === 'parameter') return;
      const type = overloads.typeOf(param, given);
      if (type.kind !== 'unknown') this.unify(overloads.typeOf(slot, wanted), type, depth + 1);
    });
  }

  /** Lays a type over an object literal, member by member: `{ load: () => T }` finds T in what `load` returns. */
  private unifyMembers(declared: Instance, actual: Instance, depth: number): void {
    const memberOf = (of: Instance, name: string): Value | undefined => {
      const member = this.linker.members.find(of, name, Space.value, actual.symbol.unit);
      return member && this.linker.settle(member);
    };
    for (const { decl } of declared.symbol.members) {
      const wanted = decl.kind === 'variable' ? memberOf(declared, decl.name) : undefined;
      if (!wanted || !this.mentions(wanted)) continue;
      const given = memberOf(actual, decl.name);
      if (given) this.unify(wanted, given, depth + 1);
      else for (const param of this.free) this.omitted.add(param);
    }
  }
}

// What PHP's calls run and give, where that differs from the linker's own rules.
import {
  type Call,
  type FunctionValue,
  type Instance,
  type Linker,
  optionsOf,
  type Semantics,
  type Sym,
  substitute,
  symbolTarget,
  type Target,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { Sought } from '../front/vocabulary.ts';
import type { Hierarchy } from './hierarchy.ts';

export function callRules(linker: Linker, hierarchy: Hierarchy): Pick<Semantics, 'callable' | 'result' | 'target'> {
  function callable(value: Instance, from: Unit): FunctionValue | undefined {
    const method = linker.members.find(value, '__invoke', Sought.function, from);
    return method?.kind === 'function' ? method : undefined;
  }

  /** A method that states no type has that of the method that it replaces, as `@inheritDoc` says. */
  function result(call: Call, usual: () => Value): Value {
    const [only, other] = linker.calls.callee(call).options;
    if (call.isNew || !only || other || only.symbol.decl.label !== 'Method' || only.symbol.decl.type !== undefined)
      return usual();
    const own = usual();
    const base = hierarchy.replacedBy(only.symbol).find(({ decl }) => decl.type !== undefined && !decl.typeParams);
    if (!base || (own.kind === 'instance' && !own.symbol.unit.library)) return own;
    const stated = hierarchy.seenFrom(only.symbol, base, linker.evaluate(base.unit, base.decl.type ?? -1));
    return substitute(stated, only.bindings);
  }

  /** Of methods that a call may run, the nearest declaration that all of them are or replace. */
  function common(methods: readonly Sym[]): Sym | undefined {
    const [first = [], ...others] = methods.map((method) => [method, ...hierarchy.replacedBy(method)]);
    return first.find((candidate) => others.every((line) => line.includes(candidate)));
  }

  function target(call: Call, usual: () => Target): Target {
    const found = usual();
    if (found.kind === 'symbol' && found.symbol.decl.extra?.phpMagic) {
      // A `@method` tag may only restate the type of a method that the class inherits.
      const real = hierarchy.replacedBy(found.symbol).find(({ decl }) => !decl.extra?.phpMagic);
      return real ? symbolTarget(linker, real) : found;
    }
    if (found.kind !== 'unknown' || call.isNew) return found;
    const { value } = linker.calls.callee(call);
    const options = optionsOf(value).map(
      (option) => (option.kind === 'instance' && callable(option, call.unit)) || option,
    );
    const methods = options.flatMap((option) => (option.kind === 'function' ? option.options : []));
    const shared = methods.length >= options.length ? common(methods.map(({ symbol }) => symbol)) : undefined;
    return shared ? symbolTarget(linker, shared) : found;
  }

  return { callable, result, target };
}

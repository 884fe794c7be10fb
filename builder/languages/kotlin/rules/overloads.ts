// What Kotlin adds to the shared choice among overloads.
import type { Argument, Call } from '../../../link/calls.ts';
import { accepts, extending, mayRun, receiverType } from '../../../link/extensions.ts';
import type { Linker } from '../../../link/linker.ts';
import { parameterFor, TRAILING } from '../../../link/overloads.ts';
import { operate } from '../../../link/terms.ts';
import { type Bound, NO_BINDINGS, OVERLOAD, same, type Value } from '../../../link/values.ts';
import { isExtension } from './members.ts';

/** Whether the items of each `*array` fit the `vararg` parameter. */
function takesSpreads(linker: Linker, option: Bound, { unit, args }: Call): boolean {
  const rest = option.symbol.params.find(({ decl }) => decl.rest);
  return args.every(({ term: id }) => {
    const term = unit.facts.terms[id];
    if (term?.[0] !== 'spread' || !rest) return true;
    const item = operate('element', [linker.evaluate(unit, term[1])], undefined, unit);
    return linker.overloads.fits(item, linker.overloads.typeOf(rest, option), unit) !== 'no';
  });
}

/** Whether a call fits a function that a variable holds. It takes no named arguments, and its receiver may come first. */
export function mayInvoke(linker: Linker, option: Bound, call: Call): boolean {
  const { args, unit } = call;
  const { decl } = option.symbol;
  if (args.some(({ name }) => name !== undefined && name !== TRAILING)) return false;
  // A reference to a member may or may not have its receiver already.
  if (decl.name) return true;
  const placed = (given: readonly Argument[]): Argument[] => given.map(({ term }, position) => ({ term, position }));
  const fits = (given: Argument[]): boolean =>
    accepts(option.symbol, given) &&
    given.every((argument) => {
      const param = parameterFor(option.symbol, argument);
      const type = param ? linker.overloads.typeOf(param, option) : OVERLOAD;
      return linker.overloads.fits(linker.evaluate(unit, argument.term), type, unit) !== 'no';
    });
  return fits(placed(args)) || (isExtension(option) && args.length > 0 && fits(placed(args.slice(1))));
}

/** The overloads that a call may run. One is left where the arguments and the receiver decide. */
export function best(linker: Linker, all: readonly Bound[], call: Call): Bound[] {
  const { overloads } = linker;
  const able = all.filter((option) => mayRun(linker, option, call) && takesSpreads(linker, option, call));
  if (able.length < 2) return able;
  const taken = (option: Bound): Value[] =>
    call.args.map((argument) => {
      const param = parameterFor(option.symbol, argument);
      return param ? overloads.typeOf(param, option) : OVERLOAD;
    });
  const isFunction = (type: Value | undefined): boolean => type?.kind === 'function';
  const alike = (a: Bound, b: Bound, closures = false): boolean => {
    const theirs = taken(b);
    return taken(a).every(
      (type, i) =>
        (type.kind !== 'unknown' && same(type, theirs[i] as Value)) ||
        (closures && isFunction(type) && isFunction(theirs[i])),
    );
  };
  const extendsAllOf = (a: Bound, b: Bound): boolean => {
    const receiver = receiverType(linker, { ...b, bindings: NO_BINDINGS });
    return !!receiver && extending(linker, [{ ...a, bindings: NO_BINDINGS }], receiver, call.unit).length > 0;
  };
  // `Box<Int>.f` beats `Box<T>.f`. Among the rest, the one that needs the fewest default values wins.
  const beats = (a: Bound, b: Bound): boolean => {
    const [narrower, wider] = [extendsAllOf(b, a), extendsAllOf(a, b)];
    if (narrower !== wider) return narrower && alike(a, b, true) && overloads.rate(a, call) === 'yes';
    return a.symbol.params.length < b.symbol.params.length && alike(a, b);
  };
  const left = overloads.narrow(able, call);
  return left.filter((option) => !left.some((other) => other !== option && beats(other, option)));
}

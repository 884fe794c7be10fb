// What Kotlin adds to the shared choice among overloads.
import {
  type Argument,
  accepts,
  type Bound,
  type Call,
  identityOf,
  isTypeVariable,
  type Linker,
  NO_BINDINGS,
  OVERLOAD,
  parameterFor,
  receiverType,
  same,
  TRAILING,
  UNTYPED,
  type Value,
} from '../../../link/api.ts';
import { extending, mayRun } from './extensions.ts';
import { isExtension } from './members.ts';
import { implementsExpected } from './platforms.ts';

const isNamed = (value: Value): boolean => value.kind === 'instance' || (value.kind === 'external' && !!value.instance);

/** Whether each `*array`, and an array that is passed by its name, fits the `vararg` parameter. */
function takesArrays(linker: Linker, option: Bound, { unit, args }: Call): boolean {
  const rest = option.symbol.params.find(({ decl }) => decl.rest);
  return args.every(({ term: id, name }) => {
    const term = unit.facts.terms[id];
    if (!rest || (term?.[0] !== 'spread' && name !== rest.decl.name)) return true;
    const array = linker.evaluate(unit, term?.[0] === 'spread' ? term[1] : id);
    if (array.kind !== 'instance') return true;
    if (identityOf(array) !== identityOf(linker.literal('list', unit))) return false;
    return linker.overloads.fits(array.args[0] ?? UNTYPED, linker.overloads.typeOf(rest, option), unit) !== 'no';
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

/** Compares two overloads that may both take a call. */
class Comparison {
  constructor(
    private readonly linker: Linker,
    private readonly call: Call,
  ) {}

  /** Whether `a` asks for the argument's own type wherever it differs from `b`. Nothing can be more specific. */
  isExact(a: Bound, b: Bound): boolean {
    const { linker, call } = this;
    const [ours, theirs] = [this.taken(a), this.taken(b)];
    const differing = call.args.flatMap(({ term }, i) => {
      const [own = UNTYPED, other = UNTYPED] = [ours[i], theirs[i]];
      return own.kind !== 'unknown' && same(own, other)
        ? []
        : [{ own, other, given: linker.evaluate(call.unit, term) }];
    });
    if (differing.length === 0) return false;
    return differing.every(
      ({ own, other, given }) =>
        isNamed(own) && isNamed(other) && identityOf(own) !== identityOf(other) && this.isNearest(own, given, other),
    );
  }

  /** Whether `a` wins a tie: `Box<Int>.f` beats `Box<T>.f`, and otherwise fewer default values win. */
  breaksTie(a: Bound, b: Bound): boolean {
    const [narrower, wider] = [this.extendsAllOf(b, a), this.extendsAllOf(a, b)];
    if (narrower !== wider)
      return narrower && this.alike(a, b, true) && this.linker.overloads.rate(a, this.call) === 'yes';
    return a.symbol.params.length < b.symbol.params.length && this.alike(a, b, false);
  }

  /** Whether a type is the argument's own, or else the argument's only outside ancestor. */
  private isNearest(type: Value, given: Value, rival: Value): boolean {
    if (!isNamed(given) || ('args' in type && type.args?.some((arg) => !isTypeVariable(arg)) && !same(type, given)))
      return false;
    if (identityOf(type) === identityOf(given)) return true;
    const unseen = this.linker.types.ancestryOf(given).filter(({ kind }) => kind !== 'instance');
    return rival.kind === 'external' && unseen.length === 1 && identityOf(unseen[0] ?? UNTYPED) === identityOf(type);
  }

  private taken(option: Bound): Value[] {
    return this.call.args.map((argument) => {
      const param = parameterFor(option.symbol, argument);
      return param ? this.linker.overloads.typeOf(param, option) : UNTYPED;
    });
  }

  /** Whether two overloads take the same types for this call. With `closures`, all function types count as the same. */
  private alike(a: Bound, b: Bound, closures: boolean): boolean {
    const theirs = this.taken(b);
    return this.taken(a).every((type, i) => {
      const other = theirs[i] ?? UNTYPED;
      if (closures && type.kind === 'function' && other.kind === 'function') return true;
      return type.kind !== 'unknown' && same(type, other);
    });
  }

  private extendsAllOf(a: Bound, b: Bound): boolean {
    const receiver = receiverType(this.linker, { ...b, bindings: NO_BINDINGS });
    return !!receiver && extending(this.linker, [{ ...a, bindings: NO_BINDINGS }], receiver, this.call.unit).length > 0;
  }
}

const unbeaten = (options: readonly Bound[], beats: (a: Bound, b: Bound) => boolean): Bound[] =>
  options.filter((option) => !options.some((other) => other !== option && beats(other, option)));

/** The overloads that a call may run. One is left where the arguments and the receiver decide. */
export function best(linker: Linker, all: readonly Bound[], call: Call): Bound[] {
  // An `expect` has the default values, so it competes in place of its `actual`.
  let left = unbeaten(all, (a, b) => implementsExpected(b.symbol, a.symbol)).filter(
    (option) => mayRun(linker, option, call) && takesArrays(linker, option, call),
  );
  if (left.length > 1) {
    const comparison = new Comparison(linker, call);
    left = unbeaten(left, (a, b) => comparison.isExact(a, b));
    left = unbeaten(linker.overloads.narrow(left, call), (a, b) => comparison.breaksTie(a, b));
  }
  return left.map((option) => all.find(({ symbol }) => implementsExpected(symbol, option.symbol)) ?? option);
}

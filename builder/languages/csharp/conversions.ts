import { Space } from '../../facts/facts.ts';
import type { Linker } from '../../link/linker.ts';
import type { Fit } from '../../link/overloads.ts';
import type { Unit } from '../../link/unit.ts';
import { type FunctionValue, type Instance, isTypeVariable, UNTYPED, type Value } from '../../link/values.ts';

import { ARRAY, looksLikeInterface } from './place.ts';

const REALS = 'Single Double Decimal';
/** What each numeric type converts to without a cast. */
const WIDER: Readonly<Record<string, string[]>> = Object.fromEntries(
  Object.entries({
    SByte: `Int16 Int32 Int64 ${REALS}`,
    Byte: `Int16 UInt16 Int32 UInt32 Int64 UInt64 ${REALS}`,
    Int16: `Int32 Int64 ${REALS}`,
    UInt16: `Int32 UInt32 Int64 UInt64 ${REALS}`,
    Char: `UInt16 Int32 UInt32 Int64 UInt64 ${REALS}`,
    Int32: `Int64 ${REALS}`,
    UInt32: `Int64 UInt64 ${REALS}`,
    Int64: REALS,
    UInt64: REALS,
    Single: 'Double',
    Double: '',
    Decimal: '',
  }).map(([name, wider]) => [`System.${name}`, wider.split(' ').map((each) => `System.${each}`)]),
);

/** The full name of a library type's instance. */
export const libraryName = (value: Value): string =>
  value.kind === 'instance' && value.symbol.unit.library ? String(value.symbol.decl.extra?.path) : '';

export const isValueType = (value: Value): boolean =>
  value.kind === 'instance' &&
  (/Struct|Enum/.test(value.symbol.decl.label ?? '') || value.symbol.decl.extra?.struct === true);

export const unwrapped = (value: Value): Value =>
  (libraryName(value) === 'System.Nullable`1' && value.kind === 'instance' && value.args[0]) || value;

/** C#'s rules for which value may be passed where. */
export class Conversions {
  constructor(private readonly linker: Linker) {}

  /** The type of an arithmetic expression. Any other operator may be overloaded. */
  promoted(left: Value, right: Value, from: Unit): Value {
    const [ours, theirs] = [libraryName(left), libraryName(right)];
    if (ours === 'System.Boolean' || (left.kind === 'instance' && left.symbol.decl.label === 'Enum')) return left;
    if (!WIDER[ours] || !WIDER[theirs]) return UNTYPED;
    const wider = WIDER[ours].includes(theirs) ? right : left;
    return WIDER[libraryName(wider)]?.includes('System.Int32') ? this.linker.literal('int', from) : wider;
  }

  /** A delegate's `Invoke`, also behind an expression tree. */
  callable(value: Instance, from: Unit): FunctionValue | undefined {
    const [inner] = value.args;
    if (libraryName(value) === 'System.Linq.Expressions.Expression`1')
      return inner && this.linker.calls.asFunction(inner);
    const found =
      value.symbol.decl.label === 'TypeAlias'
        ? this.linker.members.find(value, 'Invoke', Space.method, from)
        : undefined;
    return found?.kind === 'function' ? found : undefined;
  }

  fits(argument: Value, parameter: Value, from: Unit): Fit | undefined {
    const [given, wanted] = [libraryName(argument), libraryName(parameter)];
    if (argument.kind === 'union' || parameter.kind === 'union') return undefined;
    if (argument.kind === 'function') return this.fitsDelegate(argument, parameter);
    if (wanted === 'System.Object') return 'yes';
    if (argument.kind === 'nothing') {
      if (isTypeVariable(parameter) || parameter.kind !== 'instance') return 'maybe';
      if (!isValueType(parameter) || wanted === 'System.Nullable`1') return 'yes';
      return this.converts(parameter) ? 'maybe' : 'no';
    }
    if (wanted === 'System.Nullable`1')
      return this.linker.overloads.fits(unwrapped(argument), unwrapped(parameter), from);
    if (argument.kind !== 'instance' && !(argument.kind === 'external' && argument.instance)) return undefined;
    if (parameter.kind === 'external') {
      // No class outside the tree is a base of a type whose bases are all in sight.
      const isClosed =
        argument.kind === 'instance' &&
        this.linker.types.ancestry(argument.symbol).every(({ kind }) => kind === 'instance');
      return isClosed &&
        given &&
        given !== 'System.String' &&
        given !== ARRAY &&
        !WIDER[given] &&
        !looksLikeInterface(parameter.key) &&
        argument.symbol.decl.decorators === undefined
        ? 'no'
        : undefined;
    }
    if (parameter.kind !== 'instance') return undefined;
    if (isTypeVariable(parameter)) return this.fitsBounds(argument, parameter, from);
    if (argument.kind !== 'instance') return this.converts(parameter) || this.mayBeExtended(parameter) ? 'maybe' : 'no';
    const view = this.linker.types.viewAs(argument, parameter.symbol);
    if (view) return this.fitsArguments(view, parameter, from);
    // A constant `int` narrows too.
    if (WIDER[given] && WIDER[wanted])
      return WIDER[given].includes(wanted)
        ? 'yes'
        : given === 'System.Int32' && wanted !== 'System.Char'
          ? 'maybe'
          : 'no';
    if (
      this.converts(argument) ||
      this.converts(parameter) ||
      (given === 'System.Int32' && parameter.symbol.decl.label === 'Enum')
    )
      return 'maybe';
    const isOpen = this.linker.types.ancestry(argument.symbol).some(({ kind }) => kind !== 'instance');
    return isOpen && this.mayBeExtended(parameter) ? 'maybe' : 'no';
  }

  /** Whether a type from outside the tree may inherit from it. */
  private mayBeExtended({ symbol: { unit, decl } }: Instance): boolean {
    return unit.library && /Class|Interface/.test(decl.label ?? '') && !/\bsealed\b/.test(decl.signature ?? '');
  }

  private converts({ symbol }: Instance): boolean {
    return [symbol, ...this.linker.types.extensionsOf(symbol)].some(
      ({ unit, decl }) => unit.bindings(decl.members ?? -1, 'implicit').length > 0,
    );
  }

  private fitsBounds(argument: Value, { symbol }: Instance, from: Unit): Fit {
    if (argument.kind === 'instance' && this.linker.types.inherits(argument.symbol, symbol)) return 'yes';
    if (symbol.decl.extra?.struct && unwrapped(argument) !== argument) return 'no';
    const bounds = this.linker.types.ancestry(symbol).filter((bound) => !isTypeVariable(bound));
    // A bound may name the variable again, so its type arguments are left out.
    const fits = bounds.map((bound) =>
      this.linker.overloads.fits(argument, bound.kind === 'instance' ? { ...bound, args: [] } : bound, from),
    );
    return fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes';
  }

  /** Variance is not read, so only type arguments that are unrelated both ways rule it out. */
  private fitsArguments(view: Instance, parameter: Instance, from: Unit): Fit {
    const { overloads } = this.linker;
    const fits = parameter.args.map((wanted, i): Fit => {
      const given = view.args[i] ?? UNTYPED;
      if (isTypeVariable(wanted) && !(isValueType(wanted) && unwrapped(given) !== given)) return 'yes';
      if (given.kind === 'instance' && unwrapped(wanted) !== wanted && unwrapped(given) === given) return 'no';
      const boxes =
        given.kind === 'instance' && isValueType(given) && wanted.kind === 'instance' && wanted.symbol !== given.symbol;
      if (boxes) return 'no';
      const fit = overloads.fits(given, wanted, from);
      return fit === 'no' && parameter.symbol.decl.label !== 'Class' && overloads.fits(wanted, given, from) !== 'no'
        ? 'maybe'
        : fit;
    });
    return fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes';
  }

  private fitsDelegate({ options }: FunctionValue, parameter: Value): Fit {
    if (
      parameter.kind !== 'instance' ||
      isTypeVariable(parameter) ||
      /^System\.(?:Object|Delegate)$/.test(libraryName(parameter))
    )
      return 'maybe';
    const wanted = this.linker.calls.asFunction(parameter)?.options[0];
    if (!wanted) return 'no';
    const { lambda, anyArity } = options[0]?.symbol.decl.extra ?? {};
    if (!anyArity && !options.some(({ symbol }) => symbol.params.length === wanted.symbol.params.length)) return 'no';
    const isVoid = libraryName(this.linker.calls.returnOf(wanted)) === 'System.Void';
    return lambda === undefined ? 'maybe' : lambda === (isVoid ? 'value' : 'void') ? 'no' : 'yes';
  }
}

import { Space } from '../../../facts/facts.ts';
import {
  type Bound,
  bindingsOf,
  type Fit,
  type FunctionValue,
  type Instance,
  isTypeVariable,
  type Linker,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { ARRAY, IMPLICIT, looksLikeInterface } from '../front/place.ts';
import { ANY, agreed, allOf, anyOf, isValueType, libraryName, Subtypes, unwrapped } from './subtypes.ts';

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

export const isSpan = (value: Value): boolean => /^System\.(?:ReadOnly)?Span`1$/.test(libraryName(value));

/** C#'s rules for which value may be passed where. */
export class Conversions {
  readonly subtypes: Subtypes;

  constructor(private readonly linker: Linker) {
    this.subtypes = new Subtypes(linker);
  }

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
    if (value.symbol.decl.label !== 'TypeAlias') return undefined;
    const found = this.linker.members.find(value, 'Invoke', Space.method, from);
    return found?.kind === 'function' ? found : undefined;
  }

  /** Whether any implicit conversion leads from the one type to the other. */
  fits(given: Value, wanted: Value): Fit {
    if (given.kind === 'union') return agreed(given.options.map((option) => this.fits(option, wanted)));
    if (given.kind === 'function') return this.fitsDelegate(given, wanted);
    const standard = this.standard(given, wanted);
    return standard === 'yes' ? standard : anyOf([standard, this.byOperator(given, unwrapped(wanted))]);
  }

  /** An extension's receiver is not widened, wrapped or converted by an operator, except to a span. */
  receives(given: Value, wanted: Value): Fit {
    const converts = isSpan(wanted) && (isSpan(given) || [ARRAY, 'System.String'].includes(libraryName(given)));
    return converts ? this.fits(given, wanted) : this.subtypes.fits(given, wanted);
  }

  private standard(given: Value, wanted: Value): Fit {
    const isNullable = unwrapped(wanted) !== wanted;
    if (given.kind === 'nothing') {
      if (wanted.kind !== 'instance' || isTypeVariable(wanted)) return wanted === ANY ? 'yes' : 'maybe';
      return isNullable || !isValueType(wanted) ? 'yes' : 'no';
    }
    if (isNullable) return this.standard(unwrapped(given), unwrapped(wanted));
    if (given.kind === 'tuple' && wanted.kind === 'tuple' && given.items.length === wanted.items.length)
      return allOf(given.items.map((item, i) => this.fits(item, wanted.items[i] ?? UNTYPED)));
    return WIDER[libraryName(given)]?.includes(libraryName(wanted)) ? 'yes' : this.subtypes.fits(given, wanted);
  }

  private byOperator(given: Value, wanted: Value): Fit {
    const { calls, overloads } = this.linker;
    const fits = [...this.operatorsOf(given), ...this.operatorsOf(wanted)].map((operator) => {
      const [param] = operator.symbol.params;
      const from = param ? overloads.typeOf(param, operator) : UNTYPED;
      return allOf([this.standard(given, from), this.standard(calls.returnOf(operator), wanted)]);
    });
    // An outside class may convert from any outside type, or from its own type argument as `ActionResult<T>` does.
    if (wanted.kind === 'external' && !looksLikeInterface(wanted.key)) {
      const isOurs = given.kind === 'instance' && !given.symbol.unit.library;
      if (!isOurs || wanted.args?.some((arg) => this.standard(given, arg) !== 'no')) fits.push('maybe');
    }
    return anyOf(fits);
  }

  private operatorsOf(type: Value): Bound[] {
    if (type.kind !== 'instance') return [];
    const { types } = this.linker;
    return types.ancestry(type.symbol).flatMap((ancestor) => {
      if (ancestor.kind !== 'instance') return [];
      return [ancestor.symbol, ...types.extensionsOf(ancestor.symbol)].flatMap(({ unit, decl, typeParams }) =>
        unit.bindings(decl.members ?? -1, IMPLICIT).flatMap(([, , id]) => {
          const [term, view] = [unit.facts.terms[id], types.viewAs(type, ancestor.symbol)];
          if (term?.[0] !== 'decl' || !view) return [];
          // Each part of a partial type has type parameters of its own.
          const bindings = bindingsOf(this.linker, view);
          for (const [i, param] of typeParams.entries()) bindings.set(param, view.args[i] ?? UNTYPED);
          return { symbol: unit.symbol(term[1]), bindings };
        }),
      );
    });
  }

  /** Judges a lambda or a method's name by its parameters, and by whether it returns anything. */
  private fitsDelegate({ options }: FunctionValue, wanted: Value): Fit {
    if (wanted.kind === 'external' && /(?:^|\.)I\p{Lu}\p{Ll}[^.]*$/u.test(wanted.key)) return 'no';
    if (wanted.kind !== 'instance' || /^System\.(?:Object|Delegate|.*Expression)$/.test(libraryName(wanted)))
      return 'maybe';
    const { calls, overloads } = this.linker;
    const invoke = calls.asFunction(wanted)?.options[0];
    if (!invoke) return libraryName(wanted).endsWith('Expression`1') ? 'maybe' : 'no';
    const passed = invoke.symbol.params.map((param) => overloads.typeOf(param, invoke));
    const isVoid = (each: Bound): boolean => libraryName(calls.returnOf(each)) === 'System.Void';
    const fits = options.map((option): Fit => {
      const { unit, params, decl } = option.symbol;
      const { lambda, anyArity } = decl.extra ?? {};
      if (!anyArity && params.length !== passed.length) return 'no';
      const differs = params.some((param, i) => {
        // The type of a lambda's bare parameter waits on this very answer.
        if (decl.typeParams || param.decl.rest || unit.facts.terms[param.decl.type ?? -1]?.[0] === 'parameter')
          return false;
        const [ours, theirs] = [overloads.typeOf(param, option), passed[i] ?? UNTYPED];
        if (isTypeVariable(theirs)) return false;
        return (lambda ? this.subtypes.equal(ours, theirs) : this.subtypes.fits(theirs, ours)) === 'no';
      });
      if (differs) return 'no';
      if (lambda === undefined) return isVoid(option) === isVoid(invoke) ? 'maybe' : 'no';
      return (isVoid(invoke) ? lambda === 'value' : lambda === 'void' && !decl.extra?.async) ? 'no' : 'yes';
    });
    return anyOf(fits);
  }
}

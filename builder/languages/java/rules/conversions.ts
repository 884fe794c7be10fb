import { capitalized } from '../../../common/capitalized.ts';
import {
  type Bound,
  type Fit,
  type Instance,
  instanceOf,
  isTypeVariable,
  type Linker,
  type Sym,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { ARRAY } from '../front/place.ts';

export const OBJECT = 'java.lang.Object';

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];
export const BOXES: ReadonlyMap<string, string> = new Map([
  ...['boolean', 'byte', 'short', 'long', 'float', 'double'].map(
    (primitive) => [primitive, `java.lang.${capitalized(primitive)}`] as const,
  ),
  ['char', 'java.lang.Character'],
  ['int', 'java.lang.Integer'],
]);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));

const isFinal = ({ decl }: Sym): boolean => /\bfinal\b/.test(decl.signature ?? '');
const widens = (from: string, to: string): boolean =>
  from === to || (from !== 'boolean' && WIDENING.indexOf(to) > WIDENING.indexOf(from === 'char' ? 'short' : from));

/** The keyword of a primitive value. The linker holds a primitive as an outside type keyed by that keyword. */
export const primitiveOf = (value: Value): string | undefined =>
  value.kind === 'external' && BOXES.has(value.key) ? value.key : undefined;

/** Java's rules for which value may be passed where. */
export class Conversions {
  constructor(private readonly linker: Linker) {}

  is(value: Value, key: string): boolean {
    return value.kind === 'instance' && this.linker.keys.base(value.symbol) === key;
  }

  boxed(value: Value): Value {
    const key = value.kind === 'external' ? BOXES.get(value.key) : undefined;
    const box = key && this.linker.library(key);
    return box ? instanceOf(box) : value;
  }

  /** The type of an arithmetic expression. */
  promoted(operands: readonly Value[], from: Unit): Value {
    const kinds = operands.map((operand) => this.unboxed(operand));
    if (kinds.includes('boolean')) return this.linker.literal('boolean', from);
    if (!kinds.includes('double') && kinds.includes(undefined)) return UNTYPED;
    return this.linker.literal(['double', 'float', 'long'].find((kind) => kinds.includes(kind)) ?? 'int', from);
  }

  /** Whether passing the argument boxes or unboxes it, which Java tries only when no overload fits without that. */
  converts(argument: Value, parameter: Value): boolean | undefined {
    if (argument.kind === 'unknown' || (argument.kind === 'external' && !argument.instance)) return undefined;
    if (argument.kind === 'union')
      return argument.options.some(primitiveOf) ? undefined : primitiveOf(parameter) !== undefined;
    return !primitiveOf(argument) !== !primitiveOf(parameter);
  }

  fits(argument: Value, parameter: Value, from: Unit): Fit | undefined {
    const wanted = primitiveOf(parameter);
    if (argument.kind === 'union' || parameter.kind === 'union') return undefined;
    if (argument.kind === 'nothing') return wanted ? 'no' : 'yes';
    if (argument.kind === 'function' || argument.kind === 'type') return this.fitsFunction(argument, parameter);
    const isKnown = argument.kind === 'instance' || (argument.kind === 'external' && argument.instance);
    if (wanted) {
      const given = this.unboxed(argument);
      return given ? (widens(given, wanted) ? 'yes' : 'no') : isKnown ? 'no' : 'maybe';
    }
    if (this.is(parameter, OBJECT)) return 'yes';
    if (!isKnown) return undefined;
    const { overloads } = this.linker;
    if (primitiveOf(argument)) return overloads.fits(this.boxed(argument), parameter, from);
    if (parameter.kind !== 'instance') return this.cannotInherit(argument, parameter) ? 'no' : undefined;
    if (isTypeVariable(parameter)) return this.fitsVariable(argument, parameter, from);
    if (this.is(parameter, ARRAY) && this.is(argument, ARRAY) && argument.kind === 'instance') {
      const [given = UNTYPED, taken = UNTYPED] = [argument.args[0], parameter.args[0]];
      if (given.kind === 'unknown' || taken.kind === 'unknown') return 'maybe';
      return primitiveOf(given) === primitiveOf(taken) ? overloads.fits(given, taken, from) : 'no';
    }
    const isJdkError = argument.kind === 'external' && /^java\..*(?:Exception|Error)$/.test(argument.key);
    if (isJdkError && this.is(parameter, 'java.lang.Throwable')) return 'yes';
    const { symbol } = parameter;
    if (!symbol.unit.library || (argument.kind === 'instance' && this.linker.types.inherits(argument.symbol, symbol)))
      return undefined;
    // The stubs state every relation among themselves, and nothing extends a final class.
    return isFinal(symbol) || this.isClosed(argument) ? 'no' : 'maybe';
  }

  /** Whether an argument whose ancestors are all known cannot be of an outside type, unless that type is the JDK's. */
  private cannotInherit(argument: Value, parameter: Value): boolean {
    if (parameter.kind !== 'external' || argument.kind !== 'instance') return false;
    return this.isClosed(argument) && (!parameter.key.startsWith('java.') || isFinal(argument.symbol));
  }

  /** Whether all the ancestors of a type are known. */
  isClosed(type: Value): boolean {
    return type.kind === 'instance' && this.linker.types.ancestry(type.symbol).every(({ kind }) => kind === 'instance');
  }

  private fitsVariable(argument: Value, { symbol }: Instance, from: Unit): Fit {
    if (argument.kind === 'instance' && this.linker.types.inherits(argument.symbol, symbol)) return 'yes';
    // A class's type parameter is fixed by the receiver, and only a method's or a constructed class's is inferred.
    const bounds = this.linker.types.ancestry(symbol).filter((bound) => !isTypeVariable(bound));
    const fits = bounds.map((bound) => this.linker.overloads.fits(argument, bound, from));
    if (fits.includes('no')) return 'no';
    return fits.includes('maybe') || symbol.parent?.decl.kind === 'type' ? 'maybe' : 'yes';
  }

  private fitsFunction(argument: Value, parameter: Value): Fit {
    if (primitiveOf(parameter)) return 'no';
    if (parameter.kind !== 'instance' || isTypeVariable(parameter)) return 'maybe';
    if (!parameter.symbol.decl.abstract) return 'no';
    const wanted = this.linker.calls.asFunction(parameter)?.options[0];
    if (!wanted) return this.isClosed(parameter) ? 'no' : 'maybe';
    const given = argument.kind === 'function' ? argument.options : [];
    const arity = wanted.symbol.params.length;
    const extra = given[0]?.symbol.decl.extra;
    // A Kotlin lambda states only how it takes its parameters, and fits with a result or without.
    const lambda = extra?.lambda ?? extra?.lambdaParams;
    if (lambda === undefined) {
      const mayTake = given.some(
        ({ symbol: { params, decl } }) =>
          params.length === arity || (!decl.static && params.length === arity - 1) || params.at(-1)?.decl.rest,
      );
      return mayTake || given.length === 0 ? 'maybe' : 'no';
    }
    const result = this.linker.calls.returnOf(wanted);
    const isVoid = result.kind === 'external' && result.key === 'void';
    const params = given[0]?.symbol.params ?? [];
    if (params.length !== arity || lambda === (isVoid ? 'value' : 'void')) return 'no';
    return params.some((param, i) => this.contradicts(param, wanted, i)) ? 'no' : 'yes';
  }

  /** Whether a lambda spells out another class for a parameter than the interface has there. */
  private contradicts({ unit, decl: { type = -1 } }: Sym, wanted: Bound, index: number): boolean {
    const param = wanted.symbol.params[index];
    if (!param || unit.facts.terms[type]?.[0] !== 'type') return false;
    const [ours, theirs] = [this.linker.evaluate(unit, type), this.linker.evaluate(param.unit, param.decl.type ?? -1)];
    return (
      ours.kind === 'instance' && theirs.kind === 'instance' && !isTypeVariable(theirs) && ours.symbol !== theirs.symbol
    );
  }

  private unboxed(value: Value): string | undefined {
    return value.kind === 'instance' ? UNBOXED.get(this.linker.keys.base(value.symbol)) : primitiveOf(value);
  }
}

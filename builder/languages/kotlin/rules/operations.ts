// Evaluates the `op` terms that Kotlin's front end writes: loops, destructuring, smart casts, delegates and operators.
import { NONE, Space } from '../../../facts/facts.ts';
import {
  type Bound,
  instanceOf,
  type Linker,
  NOTHING,
  receiverType,
  type Semantics,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { ARRAY } from '../../java/front/place.ts';
import type { Conversions } from '../../java/rules/conversions.ts';
import { callableOf, type Reference, referenced } from './references.ts';

const ENTRY = 'java.util.Map.Entry';

export function operations(linker: Linker, conversions: Conversions): NonNullable<Semantics['operate']> {
  const argsAs = (value: Value, key: string): readonly Value[] | undefined => {
    const symbol = linker.library(key);
    return symbol && linker.types.viewAs(value, symbol)?.args;
  };

  const element = (of: Value): Value | undefined => {
    const [pair, entry] = [argsAs(of, 'java.util.Map'), linker.library(ENTRY)];
    if (pair && entry) return instanceOf(entry, pair);
    return (argsAs(of, 'java.lang.Iterable') ?? argsAs(of, ARRAY) ?? argsAs(of, 'kotlin.sequences.Sequence'))?.[0];
  };

  const component = (of: Value, index: number, from: Unit): Value | undefined => {
    if (of.kind !== 'instance') return undefined;
    const { unit, decl } = of.symbol;
    if (!/^[a-z ]*\bdata /.test(decl.signature ?? ''))
      return argsAs(of, ENTRY)?.[index] ?? element(of) ?? linker.calls.invoke(of, `component${index + 1}`, from);
    const primary = unit.facts.terms[unit.bindings(decl.members ?? NONE, CONSTRUCTOR)[0]?.[2] ?? NONE];
    const name = primary?.[0] === 'decl' ? unit.symbol(primary[1]).params[index]?.decl.name : undefined;
    const property = name && linker.members.find(of, name, Space.value, from);
    return property ? linker.settle(property) : undefined;
  };

  const arithmetic = (operands: readonly Value[], method: string, from: Unit): Value => {
    const [first = UNTYPED] = operands;
    if (first.kind === 'external') return conversions.promoted(operands, from);
    if (first.kind !== 'instance') return UNTYPED;
    const isKept = conversions.is(first, 'java.lang.String') || (first.symbol.unit.library && element(first));
    return isKept ? first : (linker.calls.invoke(first, method, from) ?? UNTYPED);
  };

  /** A smart cast has the members of both types, and only one can be kept. */
  const narrowed = (type: Value, value: Value): Value => {
    if (value.kind !== 'instance' || value.symbol.unit.library) return type;
    return type.kind === 'instance' && !linker.types.inherits(value.symbol, type.symbol) ? type : value;
  };

  return (name, operands, text = '', from) => {
    const [first = UNTYPED, second = UNTYPED] = operands;
    const expected = (): Bound | undefined => linker.calls.asFunction(first)?.options[0];
    const reference = (): Reference => {
      const gap = text.indexOf(' ');
      return { holder: first, scope: Number(text.slice(0, gap)), name: text.slice(gap + 1), from };
    };
    switch (name) {
      case 'receiver': {
        const wanted = expected();
        if (first.kind === 'instance') return NOTHING;
        return wanted ? (receiverType(linker, wanted) ?? NOTHING) : undefined;
      }
      case 'it':
        return expected()?.symbol.params.length === 0 ? NOTHING : linker.calls.parameterType(first, 0);
      case 'innermost':
        return first.kind === 'nothing' ? second : first;
      case 'narrowed':
        return narrowed(first, second);
      case 'delegated':
        return (
          argsAs(first, 'kotlin.Lazy')?.[0] ??
          (first.kind === 'instance' ? linker.calls.invoke(first, 'getValue', from) : undefined)
        );
      case 'referenced':
        return linker.instantiate(first);
      case 'reference':
        return referenced(linker, reference(), second);
      case 'callable':
        return callableOf(linker, reference());
      case 'element':
        return element(first);
      case 'component':
        return component(first, Number(text), from);
      case '+':
        return arithmetic(operands, 'plus', from);
      case 'arithmetic':
        return arithmetic(operands, text, from);
      default:
        return undefined;
    }
  };
}

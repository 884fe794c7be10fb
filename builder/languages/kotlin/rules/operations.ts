// Evaluates the `op` terms that Kotlin's front end writes: loops, destructuring, smart casts, delegates and operators.
import { NONE, Space } from '../../../facts/facts.ts';
import {
  type Bound,
  callAt,
  Inference,
  instanceOf,
  isGuess,
  type Linker,
  LOCAL_VALUE,
  NOTHING,
  OVERLOAD,
  receiverType,
  type Semantics,
  UNTYPED,
  type Unit,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { ARRAY } from '../../java/front/place.ts';
import type { Conversions } from '../../java/rules/conversions.ts';
import { elementOf } from '../../java/rules/references.ts';
import { calledName } from '../front/vocabulary.ts';
import type { Resolved } from './calls.ts';
import { callableOf, type Reference, referenced } from './references.ts';

const ENTRY = 'java.util.Map.Entry';
const RECEIVERS_OWN = unknown("the lambda's receiver may declare it");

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

  /** The property of a data class that destructuring takes at a position. */
  const destructured = (of: Value, index: number, from: Unit): Value | undefined => {
    if (of.kind !== 'instance' || !/^[a-z ]*\bdata /.test(of.symbol.decl.signature ?? '')) return undefined;
    const { unit, decl } = of.symbol;
    const primary = unit.facts.terms[unit.bindings(decl.members ?? NONE, CONSTRUCTOR)[0]?.[2] ?? NONE];
    const name = primary?.[0] === 'decl' ? unit.symbol(primary[1]).params[index]?.decl.name : undefined;
    return name ? linker.members.find(of, name, Space.value, from) : undefined;
  };

  const component = (of: Value, index: number, from: Unit): Value | undefined => {
    if (of.kind !== 'instance') return undefined;
    const property = destructured(of, index, from);
    if (property) return linker.settle(property);
    return argsAs(of, ENTRY)?.[index] ?? element(of) ?? linker.calls.invoke(of, `component${index + 1}`, from);
  };

  /** The property that a named argument sets, as those of a constructor or of `copy` do. Any other is a parameter. */
  const argument = (sought: string, from: Unit): Value => {
    const gap = sought.indexOf(' ');
    const call = callAt(from, Number(sought.slice(0, gap)));
    if (!call) return UNTYPED;
    const { value, options } = linker.calls.callee(call);
    if (value.kind === 'unknown') {
      const name = calledName(from.facts.terms, call.id);
      return name === undefined || name === 'copy' || /^\p{Lu}/u.test(name) ? value : LOCAL_VALUE;
    }
    if (options.length === 0) return value.kind === 'type' && !value.symbol.unit.library ? OVERLOAD : LOCAL_VALUE;
    const meanings = options.map(({ symbol }) => {
      const property = symbol.params.find(({ decl }) => decl.name === sought.slice(gap + 1))?.decl.extra?.standsFor;
      return property === undefined ? undefined : linker.denote(symbol.unit, property);
    });
    if (meanings.every((each) => !each)) return LOCAL_VALUE;
    return (meanings.length === 1 && meanings[0]) || OVERLOAD;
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
    if (type.kind !== 'instance' || linker.types.inherits(value.symbol, type.symbol)) return value;
    // After `is Success`, a `Result<User>` is a `Success<User>`.
    const { typeParams } = type.symbol;
    const inference = new Inference(linker, typeParams);
    inference.unify(linker.types.viewAs(linker.types.generic(type.symbol), value.symbol) ?? UNTYPED, value);
    return { ...type, args: typeParams.map((param, i) => inference.found.get(param) ?? type.args[i] ?? UNTYPED) };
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
      case 'assigned': {
        // In `TextView().apply { text = title }`, a `text` of the tree is hidden if the receiver has one too.
        const [id, property = ''] = text.split(' ');
        const [inSight, own] = [
          linker.denote(from, Number(id)),
          linker.members.find(first, property, Space.value, from),
        ];
        return inSight.kind === 'variable' && first.kind !== 'nothing' && own && isGuess(own) ? RECEIVERS_OWN : inSight;
      }
      case 'invoked': {
        const call = callAt(from, Number(text));
        const resolved: Resolved | undefined = call && linker.calls.callee(call);
        return resolved?.invoked ?? LOCAL_VALUE;
      }
      case 'destructured':
        return destructured(first, Number(text), from) ?? LOCAL_VALUE;
      case 'argument':
        return operands.length ? elementOf(linker, first, text, from) : argument(text, from);
      case '+':
        return arithmetic(operands, 'plus', from);
      case 'arithmetic':
        return arithmetic(operands, text, from);
      default:
        return undefined;
    }
  };
}

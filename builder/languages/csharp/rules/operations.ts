// Finds the types that C#'s operators, `await`, indexing and `foreach` give.
import { Space } from '../../../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  type Linker,
  LOCAL_VALUE,
  type Semantics,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { INDEXER } from '../front/place.ts';
import { type Conversions, isSpan } from './conversions.ts';
import type { Namespaces } from './namespaces.ts';
import { isTyped, isValueType, libraryName, unwrapped } from './subtypes.ts';

const SEQUENCE = 'System.Collections.Generic.IEnumerable`1';
const SEQUENCES = [SEQUENCE, 'System.Collections.Generic.IAsyncEnumerable`1'];

export function operations(
  linker: Linker,
  namespaces: Namespaces,
  conversions: Conversions,
): NonNullable<Semantics['operate']> {
  const awaited = (value: Value): Value | undefined =>
    value.kind === 'instance' && /Task`1$/.test(libraryName(value)) ? value.args[0] : undefined;
  const property = (of: Value, name: string, from: Unit): Value | undefined => {
    const found = linker.members.find(of, name, Space.value, from);
    return found?.kind === 'external' ? EXTERNAL_RESULT : found && linker.settle(found);
  };
  const element = (of: Value): Value | undefined =>
    isSpan(of) && of.kind === 'instance'
      ? of.args[0]
      : SEQUENCES.map((name) => namespaces.resolve(name))
          .map((type) => (type.kind === 'type' ? linker.types.viewAs(of, type.symbol)?.args[0] : undefined))
          .find(Boolean);
  const item = (of: Value, index: number, from: Unit): Value => {
    if (of.kind !== 'instance') return of.kind === 'unknown' ? of : UNTYPED;
    if (libraryName(of).endsWith('KeyValuePair`2')) return of.args[index] ?? UNTYPED;
    const primary =
      of.symbol.decl.label === 'Record'
        ? of.symbol.members.find(({ decl }) => decl.kind === 'function' && !decl.label)
        : undefined;
    return property(of, primary?.params[index]?.decl.name ?? '', from) ?? UNTYPED;
  };

  return (name, [first = UNTYPED, second = UNTYPED], text, from) => {
    switch (name) {
      case '=':
      case 'ref':
      case 'out':
      case 'in':
        return first;
      case 'whole':
        return first.kind === 'type' ? { ...first, symbol: namespaces.whole(first.symbol) } : first;
      case 'using':
        return namespaces.namespace('key' in first ? `${first.key}.*` : '?.*');
      case 'constructs':
        if (first.kind === 'external') return first.instance ? { kind: 'external', key: first.key } : EXTERNAL_RESULT;
        return first.kind === 'instance' ? { kind: 'type', symbol: first.symbol, args: first.args } : undefined;
      case 'base': {
        const [base = UNTYPED] = first.kind === 'instance' ? linker.types.basesOf(first.symbol) : [];
        return base.kind === 'instance' ? { ...base, kind: 'type' } : UNTYPED;
      }
      case '+':
        return (
          [first, second].find((operand) => libraryName(operand) === 'System.String') ??
          conversions.promoted(first, second, from)
        );
      case 'arithmetic':
        return conversions.promoted(first, second, from);
      case 'coalesce':
        if (unwrapped(second) === second && unwrapped(first) !== first) return unwrapped(first);
        if (!isTyped(first)) return unionOf([first, second]);
        if (conversions.fits(second, first) === 'yes') return first;
        return isTyped(second) && conversions.fits(first, second) === 'yes' ? second : unionOf([first, second]);
      case 'unary':
        // A type of the tree may overload the operator to give any other type.
        return first.kind === 'instance' && !first.symbol.unit.library && first.symbol.decl.label !== 'Enum'
          ? UNTYPED
          : first;
      case 'nullable': {
        const wrapper = namespaces.resolve('System.Nullable`1');
        return isValueType(first) ? linker.instantiate(wrapper, [first]) : first;
      }
      case 'record':
        // The named arguments of any other type's constructor are only parameters.
        return first.kind === 'unknown' || (first.kind === 'instance' && first.symbol.decl.label === 'Record')
          ? first
          : LOCAL_VALUE;
      case 'nonnull':
        return unwrapped(first);
      case 'added': {
        const add = linker.members.find(first, 'Add', Space.method, from);
        return add?.kind === 'function' ? linker.calls.parameterType(add, 0) : element(first);
      }
      case 'select': {
        const queryable = namespaces.resolve('System.Linq.IQueryable`1');
        const isQuery = queryable.kind === 'type' && linker.types.viewAs(first, queryable.symbol);
        // Any type with a `Select` method can be queried, and then the result is whatever that method gives.
        if (!element(first)) return UNTYPED;
        return linker.instantiate(isQuery ? queryable : namespaces.resolve(SEQUENCE), [second]);
      }
      case 'slice':
        return first;
      case 'index':
        return property(first, INDEXER, from) ?? UNTYPED;
      case 'element':
        return text === undefined ? element(first) : item(first, Number(text), from);
      case 'await':
        return awaited(first);
      case 'awaited':
        return awaited(first) ?? first;
      case 'returned': {
        const method = linker.calls.asFunction(first)?.options[0];
        return method ? linker.calls.returnOf(method) : UNTYPED;
      }
      default:
        return undefined;
    }
  };
}

// Evaluates the front end's `op` terms: ranging, indexing and arithmetic.
import type { Operation } from '../../../facts/facts.ts';
import {
  EXPRESSION,
  EXTERNAL_RESULT,
  instanceOf,
  type Linker,
  LOCAL_VALUE,
  substitute,
  UNTYPED,
  type Value,
} from '../../../link/api.ts';
import { isExported } from '../front/vocabulary.ts';
import { embeddedIn, underlying } from './selection.ts';

/** The key (`which` is 0) or the value that `range` gives. For a channel, both are its element. */
function ranged(linker: Linker, value: Value, which: 0 | 1): Value {
  let shape = underlying(linker, value);
  if (shape.kind === 'instance' && shape.symbol.decl.abstract) shape = embeddedIn(linker, shape)[0] ?? shape;
  if (shape.kind === 'unknown') return shape;
  if (shape.kind === 'function') return linker.calls.parameterType(linker.calls.parameterType(shape, 0), which);
  if (shape.kind !== 'instance' || !shape.symbol.unit.library)
    return shape.kind === 'external' ? EXTERNAL_RESULT : EXPRESSION;
  const { name } = shape.symbol.decl;
  if (name === 'mapping') return shape.args[which] ?? UNTYPED;
  return ((which === 1 || name === 'channel') && shape.args[0]) || EXPRESSION;
}

/** Evaluates `a[b]`. After a generic function or type, the brackets give type arguments and not an index. */
function indexed(linker: Linker, value: Value, keys: readonly Value[]): Value {
  const args = keys.map((key) => linker.instantiate(key));
  if (value.kind === 'type') return { ...value, args };
  if (value.kind !== 'function') return ranged(linker, value, 1);
  const params = value.options[0]?.symbol.typeParams.slice(0, args.length) ?? [];
  return substitute(value, new Map(params.map((param, i) => [param, args[i] ?? UNTYPED])));
}

/** Whether a composite literal of this type takes `name` for a value, as a map's does, and not for a field. */
export function takesAsKey(linker: Linker, type: Value, name: string): boolean {
  const shape = underlying(linker, type);
  if (shape.kind === 'external') return !isExported(name);
  return shape.kind === 'instance' && shape.symbol.unit.path === 'builtin.go';
}

export function operate(
  linker: Linker,
  name: Operation,
  [value = UNTYPED, ...rest]: readonly Value[],
  text: string | undefined,
): Value {
  if (value.kind === 'unknown') return value;
  switch (name) {
    case 'qualifier':
      return value.kind === 'module' || (value.kind === 'external' && !value.instance) ? LOCAL_VALUE : EXPRESSION;
    case 'key':
      return ranged(linker, value, 0);
    case 'element':
      return text === undefined ? ranged(linker, value, 1) : EXTERNAL_RESULT;
    case 'index':
      return indexed(linker, value, rest);
    case 'slice':
    case '<<':
    case '>>':
      return value;
    case 'typeParameter': {
      const param = value.kind === 'type' ? value.symbol.typeParams[Number(text)] : undefined;
      return param ? instanceOf(param) : UNTYPED;
    }
  }
  // Both operands have one type, unless one is an untyped constant.
  return value.kind === 'instance' && value.symbol.unit.path === 'builtin.go' ? (rest[0] ?? value) : value;
}

// Evaluates the operations of `front/vocabulary.ts`, and indexing.
import { type Operation, Space } from '../../../facts/facts.ts';
import {
  callAt,
  EXPRESSION,
  type Linker,
  NO_USE,
  operate,
  optionsOf,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { selfInBlock, yielded } from './blocks.ts';
import { arrayOf, classOf } from './calls.ts';

const isOutside = (value: Value | undefined, key: string): value is Value & { kind: 'external' } =>
  value?.kind === 'external' && !!value.instance && value.key === key;

/** The tree's own method of a name, such as `[]` or `each`. */
function ownMethod(linker: Linker, of: Value, name: string, from: Unit): (Value & { kind: 'function' }) | undefined {
  const method = linker.members.find(of, name, Space.method, from);
  return method?.kind === 'function' && !method.options[0]?.symbol.unit.library ? method : undefined;
}

/** An instance of a class. If `held` is known to be of that class already, it says more. */
function instanceOf(linker: Linker, type: Value, held: Value | undefined): Value {
  const fitting = optionsOf(held ?? UNTYPED).filter(
    (each) => each.kind === 'instance' && type.kind === 'type' && linker.types.inherits(each.symbol, type.symbol),
  );
  if (fitting.length) return unionOf(fitting);
  return type.kind === 'type' || type.kind === 'external' ? linker.instantiate(type) : UNTYPED;
}

export function applyOperation(
  linker: Linker,
  name: Operation,
  [first = UNTYPED, second]: readonly Value[],
  text: string | undefined,
  from: Unit,
): Value | undefined {
  switch (name) {
    case 'class':
      return classOf(first);
    case 'instance':
      return instanceOf(linker, first, second);
    case 'above':
      return first.kind === 'type' ? { ...first, super: true } : first;
    case 'operator':
      return ownMethod(linker, first, text ?? '', from) ?? NO_USE;
    case 'blockSelf':
    case 'yielded': {
      const [id = -1, index = 0] = (text ?? '').split(' ').map(Number);
      const call = callAt(from, id);
      if (!call) return UNTYPED;
      return name === 'yielded' ? yielded(linker, call, index) : selfInBlock(linker, call, first);
    }
    case 'element':
      return isOutside(first, 'Array') ? (first.args?.[0] ?? UNTYPED) : undefined;
    case 'index': {
      const own = ownMethod(linker, first, '[]', from)?.options[0];
      if (own) return linker.calls.returnOf(own);
      return isOutside(second, 'Integer') ? operate('element', [first], undefined, from) : undefined;
    }
    case '+':
      if (isOutside(first, 'Array') && second)
        return arrayOf(unionOf([first, second].map((list) => operate('element', [list], undefined, from))));
      return isOutside(first, 'String') ? first : EXPRESSION;
    default:
      return undefined;
  }
}

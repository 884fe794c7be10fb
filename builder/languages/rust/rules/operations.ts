import { type Operation, Space } from '../../../facts/facts.ts';
import {
  bindingsOf,
  CYCLE,
  EXPRESSION,
  EXTERNAL_RESULT,
  instanceOf,
  type Linker,
  LOCAL_VALUE,
  MAX_NESTING,
  NOTHING,
  substitute,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { itemsOf } from './fit.ts';
import type { Traits } from './traits.ts';

const isStandard = (value: Value): boolean => value.kind === 'instance' && value.symbol.unit.library;
const isKnown = ({ kind }: Value): boolean => kind !== 'unknown' && kind !== 'nothing';

/**
 * Merges two partly known forms of one type: `Vec<?>` and `Vec<u8>` give `Vec<u8>`. Where they differ, the first wins.
 */
function merged(first: Value, second: Value | undefined, depth = 0): Value {
  if (!second || depth > MAX_NESTING) return first;
  if (second.kind === 'nothing') return first;
  if (!isKnown(first)) return isKnown(second) || first.kind === 'nothing' || first === CYCLE ? second : first;
  if (first.kind === 'tuple' && second.kind === 'tuple')
    return { kind: 'tuple', items: first.items.map((item, i) => merged(item, second.items[i], depth + 1)) };
  if (first.kind !== 'instance' || second.kind !== 'instance' || first.symbol !== second.symbol) return first;
  const args = first.symbol.typeParams.map((_, i) => merged(first.args[i] ?? UNTYPED, second.args[i], depth + 1));
  return { ...first, args };
}

/** Evaluates the `op` terms of the front end. */
export class Operations {
  constructor(
    private readonly linker: Linker,
    private readonly traits: Traits,
  ) {}

  apply(name: Operation, operands: readonly Value[], text: string, from: Unit): Value {
    const [first = UNTYPED, second = UNTYPED] = operands;
    if (name === 'either') return operands.reduce((known, next) => merged(known, next), NOTHING);
    if (first.kind === 'unknown') return first;
    switch (name) {
      case 'as':
      case 'borrowed':
        return first;
      // The `fs` of `fs::read` is a use only where it is the tree's own.
      case 'qualifier':
        return first.kind === 'external' || (first.kind === 'module' && first.parts[0]?.unit.library)
          ? LOCAL_VALUE
          : first;
      case 'refine':
        return merged(first, second);
      case 'associate':
        return this.associate(first, text, second);
      case 'field':
        return this.field(first, second, text, from);
      case 'filled':
        return this.filled(first, operands.slice(1));
      case 'element':
        return (text && itemsOf(first)?.at(Number(text))) || this.through(first, 'Item', 'std::iter::IntoIterator');
      case 'await':
        return this.through(first, 'Output', 'std::future::IntoFuture');
      case 'index':
        return this.is(second, 'std::ops::Range') && isStandard(first)
          ? first
          : this.through(first, 'Output', 'std::ops::Index');
      case 'try':
        return first.kind === 'instance' && isStandard(first) ? (first.args[0] ?? UNTYPED) : EXTERNAL_RESULT;
      case 'deref':
      case 'deref again':
        return this.dereferenced(first, name === 'deref');
      case '+':
      case 'arithmetic':
        return isStandard(first) ? first : EXPRESSION;
      default:
        return EXPRESSION;
    }
  }

  private is(value: Value, key: string): boolean {
    return value.kind === 'instance' && value.symbol === this.linker.library(key);
  }

  private through(value: Value, name: string, trait: string): Value {
    for (const step of this.traits.derefs(value)) {
      const found = step.kind === 'unknown' ? step : this.traits.associated(step, name, trait);
      if (found) return found;
    }
    return value.kind === 'external' ? EXTERNAL_RESULT : UNTYPED;
  }

  /**
   * Evaluates `*value`. Terms drop references, so the first `*` is taken to remove a `&`, except on a standard type.
   */
  private dereferenced(value: Value, isFirst: boolean): Value {
    if (this.is(value, 'std::primitive::pointer') && value.kind === 'instance') return value.args[0] ?? UNTYPED;
    const [, target] = this.traits.derefs(value);
    return target && (!isFirst || isStandard(value)) && !this.is(value, 'std::vec::Vec') ? target : value;
  }

  private associate(trait: Value, name: string, type: Value): Value {
    if (trait.kind !== 'instance') return trait;
    const bindings = bindingsOf(this.linker, trait);
    return {
      ...trait,
      args: trait.symbol.typeParams.map((param) =>
        param.decl.name === name && param.decl.extra ? type : (bindings.get(param) ?? UNTYPED),
      ),
    };
  }

  /** A field of `value`, which a pattern says is of the struct or variant `shape`. */
  private field(shape: Value, value: Value, name: string, from: Unit): Value {
    if (shape.kind === 'type') {
      const named = this.linker.instantiate(shape);
      return this.linker.settle(this.linker.members.find(merged(named, value), name, Space.value, from) ?? UNTYPED);
    }
    const variant = shape.kind === 'function' ? shape.options[0]?.symbol : undefined;
    const field = /^-?\d/.test(name)
      ? variant?.params.at(Number(name))
      : variant?.params.find(({ decl }) => decl.name === name);
    if (!variant?.parent || !field) return shape.kind === 'external' ? EXTERNAL_RESULT : UNTYPED;
    const holder = merged(
      instanceOf(variant.parent),
      [...this.traits.derefs(value)].find((step) => step.kind === 'instance' && step.symbol === variant.parent),
    );
    const type = substitute(
      this.linker.evaluate(field.unit, field.decl.type ?? -1),
      holder.kind === 'instance' ? bindingsOf(this.linker, holder) : new Map(),
    );
    return type === UNTYPED && value.kind === 'unknown' ? value : type;
  }

  /** Infers the element type of a collection that began empty, from the arguments of the first call that adds to it. */
  private filled(collection: Value, added: readonly Value[]): Value {
    if (collection.kind !== 'instance' || !isStandard(collection)) return collection;
    return merged(collection, instanceOf(collection.symbol, added.slice(-collection.symbol.typeParams.length)));
  }
}

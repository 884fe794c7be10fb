import { type Operation, Space } from '../../../facts/facts.ts';
import {
  EXPRESSION,
  EXTERNAL_RESULT,
  type Instance,
  isTypeVariable,
  type Linker,
  mapOptions,
  NOTHING,
  optionsOf,
  type Typed,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { isClass } from './calls.ts';
import { derivesFrom, isRoot } from './inheritance.ts';
import { keywordOf, setterOf } from './keywords.ts';

const OPERATORS: Record<string, string | undefined> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '//': '__floordiv__',
  '%': '__mod__',
  '**': '__pow__',
  '@': '__matmul__',
  '&': '__and__',
  '|': '__or__',
  '^': '__xor__',
  '<<': '__lshift__',
  '>>': '__rshift__',
  'unary-': '__neg__',
  'unary+': '__pos__',
  'unary~': '__invert__',
};

/** Outside types whose `__enter__` gives the object itself, by convention. This only ever names a stand-in. */
const ENTERS_ITSELF = /(?:Client|Session|Executor|Pool|Connection)$/;

const isBuiltin = (value: Value): boolean => value.kind === 'instance' && value.symbol.unit.library;

/** What Python's operators and protocols give. */
export class Operations {
  constructor(private readonly linker: Linker) {}

  apply(name: Operation, [value = UNTYPED, ...rest]: readonly Value[], text: string | undefined, from: Unit): Value {
    if (name === 'variable') {
      const isOwn = value.kind === 'type' && value.symbol.decl.kind !== 'typeParameter';
      return isOwn ? this.linker.instantiate(value) : (rest[0] ?? UNTYPED);
    }
    if (name === 'keyword') return keywordOf(this.linker, value, text ?? '', from);
    if (name === 'setter') return setterOf(this.linker, value, text ?? '', from);
    if (value.kind === 'unknown' || value.kind === 'nothing') return value;
    switch (name) {
      case 'class':
        if (value.kind === 'external') return value.instance ? { ...value, instance: false } : EXTERNAL_RESULT;
        return value.kind === 'instance' ? { ...value, kind: 'type' } : EXPRESSION;
      case 'instance':
        return this.instance(value, from);
      case 'narrow':
        return this.narrow(value, rest[0] ?? UNTYPED);
      case 'exclude':
        return optionsOf(rest[0] ?? UNTYPED).some((type) => this.isA(value, type)) ? NOTHING : value;
      case 'await':
        return this.argumentAs(value, 'typing.Awaitable') ?? EXTERNAL_RESULT;
      case 'enter':
      case 'aenter':
        return this.enter(value, name === 'aenter', from);
      case 'element':
        return this.element(value, text, from);
      case 'index':
        return this.index(value, rest, text, from);
      case 'slice':
        if (value.kind === 'tuple') return this.linker.tupleType(value.items, from);
        return isBuiltin(value) ? value : this.call(value, '__getitem__', from, -1);
    }
    if (name === '|' && value.kind === 'type') return { kind: 'tuple', items: [value, ...rest] };
    // `2 * x` and `'a' + x` are the right operand's to answer, if it is one of the tree's own.
    if (isBuiltin(value) && name !== '%' && rest[0]?.kind === 'instance' && !isBuiltin(rest[0])) return EXPRESSION;
    return this.call(value, OPERATORS[name] ?? name, from);
  }

  /**
   * What a special method returns. `which` picks an overload: by custom the first takes an item and the last a slice.
   */
  call(receiver: Value, name: string, from: Unit, which = 0): Value {
    return mapOptions(receiver, (option) => {
      if (option.kind === 'unknown') return option;
      const member = option.kind === 'instance' && this.linker.members.find(option, name, Space.any, from);
      if (!member) return option.kind === 'external' ? EXTERNAL_RESULT : EXPRESSION;
      const method = member.kind === 'function' ? member.options.at(which) : undefined;
      return method ? this.linker.calls.returnOf(method) : EXTERNAL_RESULT;
    });
  }

  private instance(classes: Value, from: Unit): Value {
    if (classes.kind === 'tuple')
      return unionOf(classes.items.map((item) => mapOptions(item, (type) => this.instance(type, from))));
    return classes.kind === 'type' || classes.kind === 'external' ? this.linker.instantiate(classes) : EXPRESSION;
  }

  private isA(value: Value, type: Value): boolean {
    if (type.kind === 'external') return value.kind === 'external' && value.key === type.key;
    return type.kind === 'instance' && this.linker.types.viewAs(value, type.symbol) !== undefined;
  }

  /** Narrows a value to a type. Options that are of the type already are kept, since they are more exact than it. */
  private narrow(type: Value, value: Value): Value {
    const options = optionsOf(value);
    const kept = options.filter((option) => this.isA(option, type));
    const wider = options.some(
      (option) =>
        !kept.includes(option) &&
        (this.isA(type, option) || isTypeVariable(option) || (option.kind === 'instance' && isRoot(option.symbol))),
    );
    return kept.length && !wider ? unionOf(kept) : type;
  }

  private argumentAs(value: Value, key: string): Value | undefined {
    const base = this.linker.library(key);
    return base && this.linker.types.viewAs(value, base)?.args[0];
  }

  private enter(manager: Value, isAsync: boolean, from: Unit): Value {
    if (manager.kind === 'external' && manager.instance && ENTERS_ITSELF.test(manager.key)) return manager;
    if (!isAsync) return this.call(manager, '__enter__', from);
    return mapOptions(this.call(manager, '__aenter__', from), (each) => this.apply('await', [each], undefined, from));
  }

  /** A NamedTuple's fields, in order. */
  private fieldsOf(value: Instance, from: Unit): Value[] | undefined {
    if (!derivesFrom(this.linker, value.symbol, 'typing.NamedTuple')) return undefined;
    return value.symbol.members
      .filter(({ decl }) => decl.label === 'Field' && decl.type !== undefined)
      .map(({ decl }) => this.linker.members.find(value, decl.name, Space.any, from) ?? UNTYPED);
  }

  private element(value: Value, position: string | undefined, from: Unit): Value {
    if (value.kind === 'tuple') return position ? (value.items.at(Number(position)) ?? UNTYPED) : unionOf(value.items);
    if (value.kind === 'type') return this.enumMember(value) ?? EXPRESSION;
    if (value.kind !== 'instance') return EXTERNAL_RESULT;
    const fields = position ? this.fieldsOf(value, from) : undefined;
    if (fields) return this.linker.settle(fields.at(Number(position)) ?? UNTYPED);
    const isAsync = this.linker.members.find(value, '__aiter__', Space.any, from)?.kind === 'function';
    const iterator = this.call(value, isAsync ? '__aiter__' : '__iter__', from);
    return mapOptions(iterator, (each) => {
      const item = this.argumentAs(each, isAsync ? 'typing.AsyncIterable' : 'typing.Iterable');
      if (item) return item;
      if (!isAsync) return this.call(each, '__next__', from);
      return this.apply('await', [this.call(each, '__anext__', from)], undefined, from);
    });
  }

  private enumMember(type: Typed<'type'>): Value | undefined {
    return derivesFrom(this.linker, type.symbol, 'enum.Enum') ? this.linker.instantiate(type) : undefined;
  }

  private index(value: Value, keys: readonly Value[], position: string | undefined, from: Unit): Value {
    if (value.kind === 'type')
      return this.enumMember(value) ?? { ...value, args: keys.map((key) => this.linker.instantiate(key)) };
    // `Rows = QuerySet[Row]` gives an outside class its type arguments.
    if (value.kind === 'external' && isClass(value) && keys.every(({ kind }) => kind === 'type'))
      return this.linker.instantiate(
        value,
        keys.map((key) => this.linker.instantiate(key)),
      );
    const isTuple = value.kind === 'tuple' || (value.kind === 'instance' && position && this.fieldsOf(value, from));
    return isTuple ? this.element(value, position, from) : this.call(value, '__getitem__', from);
  }
}

// Evaluates the operations of PHP's terms: arrays and what iterates, narrowing, and the methods that strings name.
import type { Operation } from '../../../facts/facts.ts';
import {
  CYCLE,
  EXPRESSION,
  isGuess,
  isTypeVariable,
  type Linker,
  mapOptions,
  NO_USE,
  NOTHING,
  optionsOf,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { Sought } from '../front/vocabulary.ts';
import { type Hierarchy, isOfTree } from './hierarchy.ts';
import { isArray, isPlain } from './members.ts';

/** An outside class of such a name is taken to hold what its last type argument says. */
const CONTAINER = /(?:Collection|Iterator|Paginator|List)(?:Interface)?$/;

const MOCK = /^(?:PHPUnit\.Framework\.MockObject|Mockery)\./;

const isShape = (value: Value): boolean =>
  value.kind === 'instance' && value.symbol.decl.kind === 'type' && !value.symbol.decl.extra;

export class Operations {
  constructor(
    private readonly linker: Linker,
    private readonly hierarchy: Hierarchy,
  ) {}

  operate(
    name: Operation,
    [first, second = UNTYPED]: readonly Value[],
    text: string | undefined,
    from: Unit,
  ): Value | undefined {
    if (!first) return undefined;
    if (first === CYCLE) return CYCLE;
    switch (name) {
      case 'php:array':
        return this.linker.literal('list', from, [first]);
      case 'php:put':
        if (first.kind !== 'nothing' && first.kind !== 'tuple' && !isArray(first)) return first;
        return this.linker.literal('list', from, [unionOf([this.element(first, undefined, from), second])]);
      case '+':
        if (first.kind !== 'tuple' && !isArray(first)) return first;
        return unionOf([first, second]);
      case 'element':
        return this.element(first, text, from);
      case 'index':
        return this.index(first, text, from);
      case 'php:class':
        if (first.kind === 'instance' && !isPlain(first)) return { ...first, kind: 'type' };
        if (first.kind === 'external' && !isPlain(first)) return { ...first, instance: false };
        return first.kind === 'type' || first.kind === 'nothing' ? first : EXPRESSION;
      case 'php:is':
        return mapOptions(second, (type) => this.narrowed(first, type));
      case 'php:isNot':
        return optionsOf(second).some((type) => type.kind !== 'unknown' && this.hierarchy.isA(first, type))
          ? NOTHING
          : first;
      case 'php:documented':
        return this.documented(first, second);
      case 'php:callable':
        return first.kind === 'unknown' ? first : this.method(first, text, from);
      case 'php:mocked':
        return this.mocked(first, text, from);
      case 'php:heir': {
        const made = first.kind === 'type' ? this.method(first, '__construct', from) : NO_USE;
        const owner = made.kind === 'function' ? made.options[0]?.symbol.parent : undefined;
        return owner && !owner.unit.library && first.kind === 'type' && owner !== first.symbol ? first : NO_USE;
      }
      case 'php:named':
        return this.promoted(first, text, from);
      default:
        return undefined;
    }
  }

  /** `Collection<Foo>` leaves out the type of the keys, which comes first. */
  instantiate(type: Value, args: readonly Value[]): Value | undefined {
    if (type.kind === 'module' || isPlain(type)) return UNTYPED;
    const [key, value] = type.kind === 'type' && args.length === 1 ? type.symbol.typeParams : [];
    return value && /^T?K(?:ey)?$/.test(key?.decl.name ?? '')
      ? this.linker.instantiate(type, [UNTYPED, ...args])
      : undefined;
  }

  private argumentAs(value: Value, key: string): Value | undefined {
    const base = this.linker.library(key);
    const item = base && this.linker.types.viewAs(value, base)?.args[1];
    return item?.kind === 'unknown' ? undefined : item;
  }

  /** One item, as `foreach` gives it, or at a position, as destructuring does. */
  private element(of: Value, position: string | undefined, from: Unit, depth = 0): Value {
    if (of.kind === 'unknown' || of.kind === 'nothing') return of;
    if (position !== undefined) return this.index(of, position, from);
    if (of.kind === 'tuple') return unionOf(of.items);
    if (of.kind === 'instance' && isArray(of)) return of.args[0] ?? UNTYPED;
    if (isPlain(of)) return NOTHING;
    if (of.kind === 'instance' && isShape(of))
      return unionOf(of.symbol.members.map(({ decl }) => this.index(of, decl.name, from)));
    const outside = this.linker.types
      .ancestryOf(of)
      .find((base) => base.kind === 'external' && CONTAINER.test(base.key));
    const stated =
      this.argumentAs(of, 'Traversable') ?? (outside?.kind === 'external' ? outside.args?.at(-1) : undefined);
    if (stated || of.kind !== 'instance' || depth > 2) return stated ?? UNTYPED;
    const iterator = this.linker.calls.invoke(of, 'getIterator', from);
    if (iterator && !isGuess(iterator))
      return mapOptions(iterator, (each) => this.element(each, undefined, from, depth + 1));
    return this.resultOf(of, 'current', from);
  }

  private index(of: Value, key: string | undefined, from: Unit): Value {
    if (of.kind === 'tuple' && key !== undefined) return of.items[Number(key)] ?? NOTHING;
    if (isShape(of) && key !== undefined)
      return this.linker.settle(this.linker.members.find(of, key, Sought.property, from) ?? UNTYPED);
    if (of.kind !== 'instance' || isArray(of) || isShape(of)) return this.element(of, undefined, from);
    return this.argumentAs(of, 'ArrayAccess') ?? this.resultOf(of, 'offsetGet', from);
  }

  private resultOf(of: Value, name: string, from: Unit): Value {
    const method = this.linker.members.find(of, name, Sought.function, from);
    return method?.kind === 'function' && method.options[0] ? this.linker.calls.returnOf(method.options[0]) : UNTYPED;
  }

  /** An object that passes a test for an unrelated interface keeps its own members too. */
  private narrowed(value: Value, type: Value): Value {
    if (type.kind === 'unknown') return value;
    if (this.hierarchy.isA(value, type)) return value;
    const isOpen = type.kind === 'instance' && type.symbol.decl.abstract;
    return isOpen && isOfTree(value) && !this.hierarchy.isA(type, value) ? unionOf([type, value]) : type;
  }

  /** PHP checks the declared type and not the docblock, so a docblock may only make the type more exact. */
  private documented(documented: Value, declared: Value): Value {
    if (documented.kind === 'unknown') return declared;
    if (
      isPlain(documented) ||
      isTypeVariable(documented) ||
      (documented.kind !== 'instance' && documented.kind !== 'external')
    )
      return documented;
    const fits = (type: Value): boolean =>
      this.hierarchy.isA(documented, type) || (!isOfTree(type) && !isPlain(type) && isOfTree(documented));
    return declared.kind === 'unknown' || isShape(documented) || optionsOf(declared).some(fits) ? documented : declared;
  }

  private method(holder: Value, name: string | undefined, from: Unit): Value {
    const found =
      holder.kind === 'nothing' ? undefined : this.linker.members.find(holder, name ?? '', Sought.function, from);
    return found?.kind === 'function' ? found : NO_USE;
  }

  /** A mock is an intersection with the class that it stands for, and its expectations carry that as their argument. */
  private mocked(receiver: Value, name: string | undefined, from: Unit): Value {
    if (receiver.kind === 'unknown') return receiver;
    const parts = this.hierarchy.parts(receiver);
    const mock = parts.find((part) => MOCK.test(part.kind === 'instance' ? this.linker.keys.base(part.symbol) : ''));
    if (mock?.kind !== 'instance') return NO_USE;
    const [mocked = NOTHING] = parts.length > 1 ? parts.filter((part) => part !== mock) : mock.args;
    return mocked.kind === 'unknown' ? mocked : mapOptions(mocked, (type) => this.method(type, name, from));
  }

  /** `new Point(x: 1)` sets the property that the constructor promotes. Any other named argument is a local's name. */
  private promoted(callee: Value, name: string | undefined, from: Unit): Value {
    if (callee.kind !== 'type') return NO_USE;
    const field = this.linker.members.find(callee, name ?? '', Sought.property, from);
    const made = this.method(callee, '__construct', from);
    const { startLine = 0, endLine = 0 } = (made.kind === 'function' && made.options[0]?.symbol.decl) || {};
    const line = field?.kind === 'variable' ? (field.symbol.decl.line ?? -1) : -1;
    return field && line >= startLine && line <= endLine ? field : NO_USE;
  }
}

import { type Operation, Space } from '../../../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  type Instance,
  instanceOf,
  isTypeVariable,
  type Linker,
  MAX_NESTING,
  mapOptions,
  NOTHING,
  optionsOf,
  substitute,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { INDEX_SIGNATURE } from '../front/vocabulary.ts';

const OUTSIDE_PROPS: Value = { kind: 'external', key: 'react.ComponentProps', instance: true };

/** Evaluates the front end's `op` terms, such as `await` and indexing, and utility types such as `ReturnType`. */
export class Operations {
  constructor(private readonly linker: Linker) {}

  apply(
    name: Operation,
    [value = UNTYPED, other = UNTYPED]: readonly Value[],
    text: string,
    from: Unit,
  ): Value | undefined {
    switch (name) {
      case 'await':
        return this.awaited(value);
      case 'async': {
        const promise = this.linker.library('Promise');
        return promise && instanceOf(promise, [this.awaited(value)]);
      }
      case 'element':
        return this.element(value);
      case 'index':
        return this.indexed(value, from);
      case 'returns':
        return this.returned(value);
      case '+':
        return [value, other].find((side) => this.viewAs(side, 'String')) ?? (value.kind === 'unknown' ? value : other);
      case 'options':
        return value.kind === 'external' && !value.instance && !value.opaque ? this.linker.instantiate(value) : other;
      case 'tagged':
        return this.excludes(value, text, from) ? NOTHING : value;
      case 'receiver':
        return this.receiver(value);
      case 'this':
        return value.kind === 'instance' && !value.symbol.unit.library && !isTypeVariable(value) ? value : other;
      case 'instanceof':
      case '!instanceof':
        return this.narrowed(other, this.instance(value), name === 'instanceof');
      case 'guarded':
      case '!guarded':
        return this.guarded(other, value, name === 'guarded');
      default:
        return undefined;
    }
  }

  /** What `new` makes of a class, or of a plain function. */
  instance(type: Value, args: readonly Value[] = []): Value {
    return mapOptions(type, (option) => {
      if (option.kind !== 'function') return this.linker.instantiate(option, args);
      const symbol = option.options[0]?.symbol;
      return symbol && !symbol.decl.abstract ? instanceOf(symbol) : this.returned(option);
    });
  }

  /** Computes a utility type. One whose operand is still a type variable stays as it is, until an alias fills that in. */
  utility(type: Value): Value {
    if (type.kind !== 'instance' || !type.symbol.unit.library) return type;
    const [{ name }, [operand = UNTYPED]] = [type.symbol.decl, type.args];
    if (name === 'ReturnType' && isTypeVariable(operand)) return type;
    if (name === 'Awaited') return this.awaited(operand);
    if (name === 'ReturnType') return mapOptions(operand, (option) => this.returned(option));
    if (name === 'InstanceType') return operand.kind === 'instance' ? UNTYPED : this.instance(operand);
    return type;
  }

  /** Computes React's `ComponentProps` and Storybook's `ArgsOf`. Undefined for any other type. */
  props(type: Value, from: Unit): Value | undefined {
    const name = type.kind === 'instance' && type.symbol.unit.library && type.symbol.decl.name;
    if (type.kind !== 'instance' || (name !== 'ComponentProps' && name !== 'ArgsOf')) return undefined;
    const { members, calls } = this.linker;
    const [given = UNTYPED] = type.args;
    const named = name === 'ArgsOf' && given.kind === 'instance' && members.find(given, 'component', Space.value, from);
    const component = named ? this.linker.settle(named) : given;
    if (calls.asFunction(component)) return calls.parameterType(component, 0);
    // A package's component may be generic in what it is given, but its props have the names that the package chose.
    const isOutside = component.kind === 'external' ? !component.opaque && !component.instance : false;
    return isOutside || this.viewAs(component, 'String') ? OUTSIDE_PROPS : UNTYPED;
  }

  returned(value: Value): Value {
    const options = this.linker.calls.asFunction(value)?.options;
    if (!options) return value.kind === 'unknown' ? value : UNTYPED;
    return unionOf(options.map((option) => this.linker.calls.returnOf(option)));
  }

  awaited(value: Value, depth = 0): Value {
    return mapOptions(value, (option) => {
      const promise = depth < MAX_NESTING ? this.viewAs(option, 'Promise') : undefined;
      return promise ? this.awaited(promise.args[0] ?? UNTYPED, depth + 1) : option;
    });
  }

  /** The type of a function type's `this` parameter. */
  private receiver(value: Value): Value {
    const [option] = this.linker.calls.asFunction(value)?.options ?? [];
    const term = option?.symbol.decl.extra?.receiver;
    if (!option || typeof term !== 'number') return value.kind === 'unknown' ? value : UNTYPED;
    return substitute(this.linker.evaluate(option.symbol.unit, term), option.bindings);
  }

  /** Whether a type rules out a tag such as `kind circle`, by declaring that member as one of other strings. */
  private excludes(type: Value, tag: string, from: Unit): boolean {
    const [name = ''] = tag.split(' ', 1);
    const member = type.kind === 'instance' ? this.linker.members.find(type, name, Space.value, from) : undefined;
    if (member?.kind !== 'variable') return false;
    const { terms } = member.symbol.unit.facts;
    const stated = terms[member.symbol.decl.type ?? -1];
    const options = stated?.[0] === 'union' ? stated[1].map((id) => terms[id]) : [stated];
    return options.every((option) => option?.[0] === 'string' && `${name} ${option[1]}` !== tag);
  }

  private viewAs(value: Value, key: string): Instance | undefined {
    const type = this.linker.library(key);
    return type && this.linker.types.viewAs(value, type);
  }

  private element(value: Value): Value {
    if (value.kind === 'unknown' || value.kind === 'nothing') return value;
    if (value.kind === 'external') return EXTERNAL_RESULT;
    return this.viewAs(value, 'Iterable')?.args[0] ?? (this.viewAs(value, 'String') ? value : UNTYPED);
  }

  private indexed(value: Value, from: Unit): Value {
    if (value.kind !== 'instance' || this.viewAs(value, 'Array')) return this.element(value);
    const signature = this.linker.members.find(value, INDEX_SIGNATURE, Space.value, from);
    return signature?.kind === 'variable' ? this.linker.settle(signature) : UNTYPED;
  }

  /**
   * Keeps the options of a value that passed (or failed) a type test. If none is known to pass, the value has the
   * tested type.
   */
  private narrowed(value: Value, type: Value, passed: boolean): Value {
    const isOfType = (option: Value): boolean =>
      optionsOf(type).some((each) => each.kind === 'instance' && this.linker.types.viewAs(option, each.symbol));
    const kept = optionsOf(value).filter((option) => isOfType(option) === passed);
    if (!passed) return kept.length ? unionOf(kept) : value;
    const subtypes = optionsOf(type).filter((each) =>
      optionsOf(value).some(
        (option) => !isOfType(option) && option.kind === 'instance' && this.linker.types.viewAs(each, option.symbol),
      ),
    );
    return kept.length ? unionOf([...kept, ...subtypes]) : type;
  }

  private guarded(value: Value, guard: Value, passed: boolean): Value {
    const symbol = this.linker.calls.asFunction(guard)?.options[0]?.symbol;
    const term = symbol?.decl.extra?.guarded;
    if (!symbol || typeof term !== 'number') return value;
    const type = this.linker.evaluate(symbol.unit, term);
    if (optionsOf(type).some(isTypeVariable) || type.kind === 'function') return value;
    const open = (option: Value): Value =>
      option.kind === 'instance' && symbol.decl.typeParams
        ? { ...option, args: option.args.map(() => UNTYPED) }
        : option;
    return this.narrowed(value, mapOptions(type, open), passed);
  }
}

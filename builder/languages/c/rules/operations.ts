import { Space } from '../../../facts/facts.ts';
import type { Linker } from '../../../link/linker.ts';
import type { Unit } from '../../../link/unit.ts';
import { EXPRESSION, EXTERNAL_RESULT, mapOptions, UNTYPED, unionOf, type Value } from '../../../link/values.ts';
import { isClass, isEnum, numberOf } from './overloads.ts';

const MAX_ARROWS = 4;

export const primitive = (key: string): Value => ({ kind: 'external', key, instance: true });

/** What the operators give, built in or overloaded as members. */
export class Operations {
  constructor(private readonly linker: Linker) {}

  apply(
    name: string,
    [value = UNTYPED, other = UNTYPED]: readonly Value[],
    text: string | undefined,
    from: Unit,
  ): Value {
    if (value.kind === 'unknown') return value;
    switch (name) {
      case 'enclosing':
        return value.kind === 'module' ? value : this.linker.instantiate(value);
      case 'class':
        return value.kind === 'type' || isClass(value) ? { ...value, kind: 'type' } : UNTYPED;
      case '->':
        return this.arrow(value, from, MAX_ARROWS);
      case 'deref':
        return value.kind === 'function' ? value : this.target(value, 'operator*', 0, from);
      case 'index':
        return this.target(value, 'operator[]', 1, from);
      case 'element':
        if (value.kind === 'tuple') return unionOf(value.items);
        return mapOptions(this.invoke(value, 'begin', 0, from), (start) => this.target(start, 'operator*', 0, from));
      case 'binding':
        return this.binding(value, Number(text), from);
      case 'sign':
        return numberOf(value) ? primitive('number') : EXPRESSION;
    }
    const isNumber = (operand: Value): boolean => numberOf(operand) !== undefined || isEnum(operand);
    if (numberOf(value)) return isNumber(other) ? primitive('number') : EXPRESSION;
    if (value.kind === 'tuple') return isNumber(other) ? value : EXPRESSION;
    return this.invoke(value, name.replace('binary', 'operator'), 1, from);
  }

  private invoke(receiver: Value, name: string, arity: number, from: Unit): Value {
    if (receiver.kind === 'unknown') return receiver;
    const member =
      receiver.kind === 'instance' ? this.linker.members.find(receiver, name, Space.value, from) : undefined;
    if (member?.kind !== 'function')
      return receiver.kind === 'external' || member?.kind === 'external' ? EXTERNAL_RESULT : UNTYPED;
    const fitting = member.options.filter(({ symbol }) => symbol.params.length === arity);
    return fitting.length ? unionOf(fitting.map((option) => this.linker.calls.returnOf(option))) : EXPRESSION;
  }

  private target(value: Value, operator: string, arity: number, from: Unit): Value {
    return value.kind === 'tuple' ? unionOf(value.items) : this.invoke(value, operator, arity, from);
  }

  private arrow(value: Value, from: Unit, depth: number): Value {
    if (value.kind === 'tuple') return unionOf(value.items);
    if (depth === 0 || value.kind === 'unknown') return value.kind === 'unknown' ? value : EXPRESSION;
    return mapOptions(this.invoke(value, 'operator->', 0, from), (next) => this.arrow(next, from, depth - 1));
  }

  private binding(value: Value, position: number, from: Unit): Value {
    if (!isClass(value)) return EXPRESSION;
    if (value.symbol.unit.library) return value.args[position] ?? EXTERNAL_RESULT;
    const field = value.symbol.members.filter(({ decl }) => decl.label === 'Field')[position];
    const member = field && this.linker.members.find(value, field.decl.name, Space.value, from);
    return member ? this.linker.settle(member) : UNTYPED;
  }
}

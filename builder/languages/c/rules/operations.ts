import { type Operation, Space } from '../../../facts/facts.ts';
import {
  EXPRESSION,
  EXTERNAL_RESULT,
  type Linker,
  LOCAL_VALUE,
  mapOptions,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { constnessOf, doubted, forReceiver, targetsWithin, withConstness, within } from './constness.ts';
import { isClass, isEnum, numberOf, primitive } from './kinds.ts';
import type { Templates } from './templates.ts';

const MAX_ARROWS = 4;
/** Numbers that arithmetic takes as an `int`. */
const PROMOTED = /^(?:zero|bool|(?:(?:un)?signed )?(?:char|short)|u?int(?:8|16)_t)$/;

/** Numbers of one type that is no smaller than `int` keep it, and a `double` outranks any integer. */
function arithmetic(a: string | undefined, b: string | undefined): Value {
  const [ours, theirs] = [a, b].map((name = 'number') => (PROMOTED.test(name) ? 'int' : name)) as [string, string];
  const keeps = (wide: string, other: string): boolean =>
    wide === 'double'
      ? other !== 'number' && other !== 'long double'
      : /^(?:float|(?:unsigned )?(?:int|long|long long)|size_t|u?int(?:32|64)_t)$/.test(wide) &&
        (other === wide || other === 'int');
  return primitive(keeps(ours, theirs) ? ours : keeps(theirs, ours) ? theirs : 'number');
}

/** Finds the type that an operator gives, whether it is built in or overloaded as a member. */
export class Operations {
  constructor(
    private readonly linker: Linker,
    private readonly templates: Templates,
  ) {}

  apply(name: Operation, operands: readonly Value[], text: string | undefined, from: Unit): Value {
    const [value = UNTYPED, other = UNTYPED] = operands;
    if (value.kind === 'unknown') return value;
    switch (name) {
      case 'enclosing':
        return value.kind === 'module' ? value : this.templates.select(this.linker.instantiate(value), from, true);
      case 'const':
        return withConstness(value, 'yes');
      case 'const target':
        return targetsWithin(value, 'yes');
      case 'copy':
        return constnessOf(value) ? withConstness(value, undefined) : value;
      case 'doubt':
        return value.kind === 'tuple' ? value : withConstness(value, 'maybe');
      case 'as':
        return withConstness(value, other.kind === 'instance' ? constnessOf(other) : 'maybe');
      case 'either':
        return this.either(value, other);
      // The initialiser of a field of any other type constructs nothing, and its write has a site of its own.
      case 'class':
        return value.kind === 'type' || isClass(value) ? { ...value, kind: 'type' } : LOCAL_VALUE;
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
        return numberOf(value) ? arithmetic(numberOf(value), 'int') : EXPRESSION;
    }
    const isNumber = (operand: Value): boolean => numberOf(operand) !== undefined || isEnum(operand);
    const isShift = name === 'binary<<' || name === 'binary>>';
    if (numberOf(value))
      return isNumber(other) ? arithmetic(numberOf(value), isShift ? 'int' : numberOf(other)) : EXPRESSION;
    // Text added to a `std::string` is one, whichever comes first.
    if (name === 'binary+' && value.kind === 'tuple' && isClass(other) && other.symbol.unit.library)
      return withConstness(other, undefined);
    if (value.kind === 'tuple') return isNumber(other) ? value : EXPRESSION;
    return this.invoke(value, name.replace('binary', 'operator'), 1, from);
  }

  /** `a ? b : c` is constant if either arm is. */
  private either(a: Value, b: Value): Value {
    const targetOf = (value: Value): Value => (value.kind === 'tuple' ? (value.items[0] ?? value) : value);
    const arms = [a, b].filter((arm) => arm.kind !== 'external' || arm.key !== 'nullptr');
    const both = unionOf(arms);
    return new Set(arms.map((arm) => constnessOf(targetOf(arm)))).size > 1 ? doubted(both, true) : both;
  }

  private invoke(receiver: Value, name: string, arity: number, from: Unit): Value {
    if (receiver.kind === 'unknown') return receiver;
    const member =
      receiver.kind === 'instance' ? this.linker.members.find(receiver, name, Space.value, from) : undefined;
    if (member?.kind !== 'function')
      return receiver.kind === 'external' || member?.kind === 'external' ? EXTERNAL_RESULT : UNTYPED;
    const fitting = forReceiver(member.options.filter(({ symbol }) => symbol.params.length === arity));
    const results = fitting.map((option) => this.linker.calls.returnOf(option));
    return results.length ? results.reduce((a, b) => this.either(a, b)) : EXPRESSION;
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
    if (value.symbol.unit.library) return within(value.args[position] ?? EXTERNAL_RESULT, constnessOf(value));
    const field = value.symbol.members.filter(({ decl }) => decl.label === 'Field')[position];
    const member = field && this.linker.members.find(value, field.decl.name, Space.value, from);
    return member ? this.linker.settle(member) : UNTYPED;
  }
}

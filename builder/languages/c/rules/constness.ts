// A value carries its own `const`, so that `const` passes through typedefs, templates and pointers as their types do.
import {
  type Bindings,
  type Bound,
  type Constness,
  MAX_NESTING,
  mapOptions,
  type Sym,
  type Value,
} from '../../../link/api.ts';

export const constnessOf = (value: Value | undefined): Constness | undefined =>
  value && 'constant' in value ? value.constant : undefined;

/** A pointer's own constness is not kept: only that of its target chooses anything. */
export const withConstness = (value: Value, constant: Constness | undefined): Value =>
  mapOptions(value, (option) =>
    option.kind === 'instance' || option.kind === 'type' || option.kind === 'external'
      ? { ...option, constant }
      : option,
  );

/** A part of something constant is constant too. */
export const within = (value: Value, whole: Constness | undefined): Value =>
  whole
    ? mapOptions(value, (option) => (constnessOf(option) === 'yes' ? option : withConstness(option, whole)))
    : value;

export const targetsWithin = (value: Value, whole: Constness | undefined): Value =>
  value.kind === 'tuple'
    ? { ...value, items: value.items.map((item) => targetsWithin(item, whole)) }
    : within(value, whole);

/** Marks each `const` in a value as uncertain. With `always`, so is a missing one on the value or its target. */
export function doubted(value: Value, always: boolean, depth = 0): Value {
  if (depth > MAX_NESTING) return value;
  return mapOptions(value, (option) => {
    if (option.kind === 'tuple')
      return { ...option, items: option.items.map((item) => doubted(item, always, depth + 1)) };
    const args = option.kind === 'instance' && option.args.map((arg) => doubted(arg, false, depth + 1));
    const inner = args ? { ...option, args } : option;
    return always || constnessOf(option) ? withConstness(inner, 'maybe') : inner;
  });
}

/** The object that a member was found on. After `using Base::f` it is not bound to the member's own class. */
export function receiverOf({ bindings }: Pick<Bound, 'bindings'>): Value | undefined {
  for (const [{ decl }, value] of bindings) if (decl.kind === 'type') return value;
  return undefined;
}

/** What a field holds, seen through the object that it was found on. */
export function fieldValue({ decl }: Sym, declared: Value, bindings: Bindings): Value {
  const whole = decl.extra?.unbound ? undefined : constnessOf(receiverOf({ bindings }));
  return decl.extra?.array ? targetsWithin(declared, whole) : within(declared, whole);
}

/** Where two methods differ only in `const`, keeps the one that suits the receiver. */
export function forReceiver(options: readonly Bound[]): Bound[] {
  const isConstant = ({ symbol }: Bound): boolean => symbol.decl.extra?.constant === true;
  return options.filter((option) => {
    const receiver = receiverOf(option);
    const constant = constnessOf(receiver);
    if (!receiver || constant === 'maybe' || isConstant(option) === (constant === 'yes')) return true;
    const otherSuffix = isConstant(option)
      ? option.symbol.decl.suffix?.replace(/\)const(&?)$/, ')$1')
      : option.symbol.decl.suffix?.replace(/\)(&?)$/, ')const$1');
    return !options.some((other) => other.symbol.decl.suffix === otherSuffix && other !== option);
  });
}

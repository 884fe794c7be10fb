// Compares an argument's type with a parameter's, to choose among the impls of one trait, such as several `From`.
import { type Fit, MAX_NESTING, UNTYPED, type Value } from '../../../link/api.ts';

/** The items of a tuple, which an impl for it sees as the arguments of a type. */
export function itemsOf(value: Value): readonly Value[] | undefined {
  if (value.kind === 'tuple') return value.items;
  const isTuple = value.kind === 'instance' && value.symbol.unit.library && value.symbol.decl.name === 'tuple';
  return isTuple ? value.args : undefined;
}

export const isConcrete = (value: Value): boolean =>
  value.kind === 'tuple' ||
  (value.kind === 'external'
    ? value.instance === true
    : value.kind === 'instance' && value.symbol.decl.kind === 'type' && !value.symbol.decl.abstract);

/**
 * Says `no` if the types certainly differ. It never says `yes`, since terms drop references and impls may differ in
 * those alone.
 */
export function fits(argument: Value, parameter: Value, depth = 0): Fit {
  // A unit struct is a value too.
  if (argument.kind === 'type' && !argument.symbol.decl.typeParams && argument.symbol.decl.label === 'Struct')
    return fits({ ...argument, kind: 'instance' }, parameter, depth);
  if (depth > MAX_NESTING || !isConcrete(argument) || !isConcrete(parameter)) return 'maybe';
  const [given, taken] = [itemsOf(argument), itemsOf(parameter)];
  if (given || taken) {
    const alike = given?.every((item, i) => fits(item, taken?.[i] ?? UNTYPED, depth + 1) !== 'no');
    return alike && given?.length === taken?.length ? 'maybe' : 'no';
  }
  // An outside type may be an alias, and may go by several paths.
  if (argument.kind !== 'instance' || parameter.kind !== 'instance') {
    const hasOwn = [argument, parameter].some((value) => value.kind === 'instance' && !value.symbol.unit.library);
    return hasOwn ? 'no' : 'maybe';
  }
  const differs = argument.args.some((arg, i) => fits(arg, parameter.args[i] ?? UNTYPED, depth + 1) === 'no');
  return argument.symbol === parameter.symbol && !differs ? 'maybe' : 'no';
}

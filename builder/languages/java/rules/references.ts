// What a method reference, or the name of an annotation's element, means.
import { Space } from '../../../facts/facts.ts';
import {
  accepts,
  type Bound,
  type Linker,
  LOCAL_VALUE,
  NO_MEMBER,
  NO_USE,
  namedTarget,
  parameterFor,
  type Unit,
  type Value,
} from '../../../link/api.ts';

/** Whether a function can be called with values of these types. */
export function takesValues(linker: Linker, option: Bound, given: readonly Value[], from: Unit): boolean {
  const args = given.map((_, position) => ({ term: -1, position }));
  const fits = (type: Value, position: number): boolean => {
    const param = parameterFor(option.symbol, { position });
    if (!param || param.decl.rest) return true;
    return linker.overloads.fits(type, linker.overloads.typeOf(param, option), from) !== 'no';
  };
  return accepts(option.symbol, args) && given.every(fits);
}

interface Reference {
  /** The methods of that name, nearest first, or the constructors. */
  overloads: Value;
  /** What stands before the `::`. */
  holder: Value;
  /** The functional interface that the reference is given for. */
  expected: Value;
  constructs: boolean;
}

/** The overloads that a method reference may mean. */
export function referenced(linker: Linker, { overloads, holder, expected, constructs }: Reference, from: Unit): Value {
  const all = overloads.kind === 'function' ? overloads.options : [];
  const visible = constructs
    ? all.filter(({ symbol }) => holder.kind === 'type' && symbol.parent === holder.symbol && !symbol.unit.library)
    : all.filter(
        (option, i) =>
          !all
            .slice(0, i)
            .some((nearer) => nearer.symbol.parent !== option.symbol.parent && linker.overloads.hides(nearer, option)),
      );
  // With no written constructor, `Type::new` uses the type alone, which has a site of its own.
  if (visible.length === 0) return constructs ? LOCAL_VALUE : overloads;
  const wanted = linker.calls.asFunction(expected)?.options[0];
  const given = wanted?.symbol.params.map((param) => linker.overloads.typeOf(param, wanted));
  const fitting = visible.filter((option) => {
    const takesReceiver = holder.kind === 'type' && !constructs && !option.symbol.decl.static;
    return (
      given &&
      given.length >= Number(takesReceiver) &&
      takesValues(linker, option, given.slice(Number(takesReceiver)), from)
    );
  });
  return { kind: 'function', options: fitting.length ? fitting : visible };
}

/** The element that `name = value` sets in an annotation. That of an outside annotation is nothing of the tree. */
export function elementOf(linker: Linker, annotation: Value, name: string, from: Unit): Value {
  if (annotation.kind === 'unknown') return annotation;
  // An annotation inherits nothing, so the element of an outside one is that annotation's own.
  const outside = namedTarget(linker, annotation);
  if (outside.kind === 'external') return { kind: 'external', key: `${outside.key}.${name}`, opaque: true };
  if (annotation.kind !== 'type') return NO_USE;
  return linker.members.find(linker.instantiate(annotation), name, Space.method | Space.value, from) ?? NO_MEMBER;
}

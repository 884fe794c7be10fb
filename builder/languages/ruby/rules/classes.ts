// What frameworks ask about a tree's classes.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { instanceOf, type Linker, type Sym, type Unit, type Value } from '../../../link/api.ts';

/** The class or module of the tree that a value is, or is an instance of. */
export const classIn = (value: Value | undefined): Sym | undefined =>
  (value?.kind === 'type' || value?.kind === 'instance') && !value.symbol.unit.library ? value.symbol : undefined;

/** Every opening of a named class or module in these files. */
export const openingsIn = (units: readonly Unit[]): Sym[] =>
  units.flatMap((unit) =>
    unit.library
      ? []
      : unit.facts.decls.flatMap(({ kind, label }, id) => (kind === 'type' && label ? unit.symbol(id) : [])),
  );

/** The class of exactly this full name, as a file's program has it. */
export function classNamed(linker: Linker, name: string, from: Unit): Sym | undefined {
  const [first = '', ...rest] = name.replace(/^::/, '').split('::');
  let found = from.semantics.global(first, Space.type, from, NONE);
  for (const segment of rest) found = found && linker.members.find(found, segment, Space.type, from);
  return found?.kind === 'type' ? classIn(found) : undefined;
}

/** A class and those of its ancestors that the tree declares, nearest first. */
export const lineageOf = (linker: Linker, type: Sym): Sym[] =>
  linker.types.ancestry(type).flatMap((each) => classIn(each)?.whole ?? []);

/** Whether a class has an ancestor outside the tree whose name fits. */
export const inheritsFrom = (linker: Linker, type: Sym | undefined, name: RegExp): boolean =>
  !!type && linker.types.ancestry(type).some((each) => each.kind === 'external' && name.test(each.key));

/** The one method of the tree that a value of a look-up stands for. */
export function ownMethod(found: Value | undefined): Sym | undefined {
  const symbol = found?.kind === 'function' ? found.options[0]?.symbol : undefined;
  return symbol?.unit.library ? undefined : symbol;
}

/** The tree's method that an instance of a class has under a name. */
export const methodOf = (linker: Linker, type: Sym | undefined, name: string): Sym | undefined =>
  type && ownMethod(linker.members.find(instanceOf(type), name, Space.method, type.unit));

/** Whether a term is `self`, as it stands for the receiver of a bare call in a method, a class's body or a block. */
export function isSelf(unit: Unit, id: TermId): boolean {
  const term = unit.facts.terms[id];
  if (term?.[0] === 'cast') return isSelf(unit, term[1]);
  return term?.[0] === 'self' || (term?.[0] === 'op' && term[1] === 'class');
}

/** The name of the constant outside the tree that a term is, or the empty string. */
export function outsideConstant(linker: Linker, unit: Unit, id: TermId): string {
  const term = unit.facts.terms[id];
  const value = term?.[0] === 'name' || term?.[0] === 'member' ? linker.denote(unit, id) : undefined;
  return value?.kind === 'external' ? value.key : '';
}

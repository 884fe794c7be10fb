// The look-ups by which PHP's frameworks find the classes and methods that strings and conventions name.
import { instanceOf, type Linker, type Sym, type Unit, type Value } from '../../../link/api.ts';
import { Sought } from '../front/vocabulary.ts';

/** The class of the tree that a value names, or is an instance of. */
export const classOf = (value: Value | undefined): Sym | undefined =>
  (value?.kind === 'type' || value?.kind === 'instance') && !value.symbol.unit.library ? value.symbol : undefined;

/** The class of the tree with this full name, which may be spelled with backslashes or with dots. */
export function classNamed(linker: Linker, name: string, from: Unit): Sym | undefined {
  const parts = name.split(/[\\.]/).filter(Boolean);
  const namespace: Value = { kind: 'module', key: parts.slice(0, -1).join('.'), parts: [] };
  return classOf(linker.members.find(namespace, parts.at(-1) ?? '', Sought.class, from));
}

/** A member that a class declares or inherits within the tree. No magic method and no framework is asked. */
export function memberOf(linker: Linker, type: Sym | undefined, name: string, space: number): Sym | undefined {
  for (const base of type ? linker.types.ancestry(type) : []) {
    const owner = classOf(base);
    const bound = owner?.unit.bindings(owner.decl.members ?? -1, name).find(([, mask]) => mask & space);
    const term = bound && owner?.unit.facts.terms[bound[2]];
    const member = term?.[0] === 'decl' ? owner?.unit.symbol(term[1]) : undefined;
    if (member && !member.decl.extra?.phpMagic) return member;
  }
  return undefined;
}

export const methodOf = (linker: Linker, type: Sym | undefined, name: string): Sym | undefined =>
  memberOf(linker, type, name, Sought.function);

/** The nearest type outside the tree whose name matches, among those that a value or a class is or inherits from. */
export function outsideBase(linker: Linker, value: Value, name: RegExp): { args?: readonly Value[] } | undefined {
  if (value.kind === 'external') return !value.opaque && name.test(value.key) ? value : undefined;
  if (value.kind !== 'type' && value.kind !== 'instance') return undefined;
  const isWanted = (base: Value): boolean => base.kind === 'external' && name.test(base.key);
  if (!linker.types.ancestry(value.symbol).some(isWanted)) return undefined;
  const base = linker.types.ancestryOf(instanceOf(value.symbol, value.args)).find(isWanted);
  return base?.kind === 'external' ? base : undefined;
}

/** Every named class of these files. */
export const classesIn = (units: readonly Unit[]): Sym[] =>
  units.flatMap((unit) =>
    unit.library ? [] : unit.facts.decls.flatMap(({ label }, id) => (label === 'Class' ? unit.symbol(id) : [])),
  );

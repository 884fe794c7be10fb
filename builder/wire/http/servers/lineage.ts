// What a controller or a view inherits from its base types: methods, and their annotations.
import { lastName } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';

/** A type and the types of the tree that it inherits from, nearest first. */
export const lineageOf = ({ flow }: Reader, type: Sym): Sym[] =>
  flow.linker.types
    .ancestry(type)
    .flatMap((each) => (each.kind === 'instance' && !each.symbol.unit.library ? [each.symbol] : []));

/** Each method of a type that has or inherits an annotation, with that annotation and the methods that it overrides. */
export function* annotatedMethods<T>(
  reader: Reader,
  type: Sym,
  read: (method: Sym) => T | undefined,
  members = lineageOf(reader, type).flatMap((each) => each.members),
): Iterable<[Sym, T, versions: Sym[]]> {
  const methods = members.filter(({ decl }) => decl.kind === 'function');
  const alike = (a: Sym, b: Sym): boolean =>
    a === b || (a.parent !== b.parent && a.decl.name === b.decl.name && a.params.length === b.params.length);
  const seen = new Set<Sym>();
  for (const method of methods) {
    if (seen.has(method)) continue;
    const versions = methods.filter((other) => alike(method, other));
    for (const version of versions) seen.add(version);
    const found = versions.map(read).find((each) => each !== undefined);
    if (found !== undefined) yield [method, found, versions];
  }
}

/** The methods that a class declares or inherits within the tree, each name once. */
export function methodsOf(reader: Reader, type: Sym): Sym[] {
  const all = lineageOf(reader, type).flatMap(({ members }) => members);
  return all.filter(
    (member, i) => member.decl.kind === 'function' && all.findIndex(({ decl }) => decl.name === member.decl.name) === i,
  );
}

/** The last names of a class's bases outside the tree. */
export const outsideBases = ({ flow }: Reader, type: Sym): string[] =>
  flow.linker.types.ancestry(type).flatMap((each) => {
    if (each.kind === 'external') return lastName(each.key);
    return each.kind === 'instance' && each.symbol.unit.library ? each.symbol.decl.name : [];
  });

// Annotations on methods, as a controller inherits them from its base types.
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

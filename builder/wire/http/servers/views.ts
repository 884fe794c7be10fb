// Class-based views, as Python's frameworks have them.

import { lastName } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { lineageOf } from './lineage.ts';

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

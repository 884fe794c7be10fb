// Class-based views, as Python's frameworks have them.

import { lastName, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Route, VERBS } from '../model/framework.ts';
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

/** A route for each method of a class that is named after an HTTP method. */
export const viewRoutes = (reader: Reader, type: Sym, route: Omit<Route, 'method'>): (Route & { method: Val })[] =>
  methodsOf(reader, type)
    .filter(({ decl }) => (VERBS as readonly string[]).includes(decl.name))
    .map((handler) => ({ ...route, method: text(handler.decl.name), handler }));

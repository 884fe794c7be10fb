import { NONE, type ScopeId } from '../../../facts/facts.ts';
import { type Linker, optionsOf, type Unit, type Value } from '../../../link/api.ts';

export interface Level {
  /** Everything that the name means at this level. */
  found: Value[];
  /** What `this` is, where the level is that of an implicit receiver. */
  receiver?: Value;
}

/**
 * The meanings of a name, one level for each scope and implicit receiver, innermost first. Kotlin takes the first level
 * at which a call fits.
 */
export function* levelsOf(
  linker: Linker,
  unit: Unit,
  from: ScopeId,
  name: string,
  spaces: readonly number[],
): Generator<Level> {
  const all = (find: (space: number) => Value | undefined): Value[] =>
    spaces.flatMap((space) => {
      const value = find(space);
      return value ? optionsOf(value) : [];
    });
  const { scopes } = unit.facts;
  for (let scope = from; scope >= 0; scope = scopes[scope]?.parent ?? -1) {
    const bound = all((space) => linker.scopes.bound(unit, scope, name, space));
    if (bound.length) yield { found: bound };
    const sources = (scopes[scope]?.opens ?? [])
      .filter((id) => !linker.isBusy(unit, id))
      .map((id) => linker.evaluate(unit, id))
      .filter(({ kind }) => kind !== 'nothing');
    const found = sources.flatMap((source) => all((space) => linker.members.find(source, name, space, unit)));
    const [only] = sources;
    if (only) yield { found, receiver: sources.length === 1 && only.kind !== 'module' ? only : undefined };
  }
  yield { found: all((space) => unit.semantics.global(name, space, unit, NONE)) };
}

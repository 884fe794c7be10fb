import { type ScopeId, Space } from '../facts/facts.ts';
import type { Linker } from './linker.ts';
import type { Unit } from './unit.ts';
import { AMBIGUOUS, NO_MEMBER, same, UNDECLARED, unionOf, type Value } from './values.ts';

/** Whether a value is a guess, which counts only if nothing declares the name for certain. */
export const isGuess = (value: Value): boolean =>
  value.kind === 'unknown' || (value.kind === 'external' && value.guessed === true);

const eitherGuess = (known: Value | undefined, next: Value): Value => {
  if (!known) return next;
  if (known.kind === 'unknown') return known;
  return same(known, next) ? known : AMBIGUOUS;
};

const binds = (module: Value, name: string): boolean =>
  module.kind === 'module' &&
  module.parts.some(({ unit, decl }) => decl.members !== undefined && unit.bindings(decl.members, name).length > 0);

/** Functions of one name overload each other; anything else is one of several. */
export function combine(values: readonly Value[]): Value | undefined {
  if (values.length < 2) return values[0];
  if (!values.every((value) => value.kind === 'function')) return unionOf(values);
  const options = values.flatMap((value) => value.options);
  return {
    kind: 'function',
    options: options.filter((option, i) => options.findIndex(({ symbol }) => symbol === option.symbol) === i),
  };
}

/** The state of the look-up that is under way. The linker starts a fresh one for each term. */
export interface Lookup {
  /** The wildcards that the look-up has been through, which ends a circle of wildcard imports. */
  visited: Set<string> | undefined;
}

export class Scopes {
  constructor(
    private readonly linker: Linker,
    private readonly lookup: Lookup,
  ) {}

  /** Looks for a name from a scope outwards, and then among the globals. */
  lexical(unit: Unit, from: ScopeId, name: string, space: number): Value {
    const { scopes } = unit.facts;
    let guess: Value | undefined;
    for (let scope = from; scope >= 0; scope = scopes[scope]?.parent ?? -1) {
      const bound = this.bound(unit, scope, name, space);
      if (bound) return bound;
      const opened = this.opened(unit, scope, name, space);
      if (opened && !isGuess(opened)) return opened;
      if (opened) guess = eitherGuess(guess, opened);
    }
    const global = unit.semantics.global(name, space, unit, from);
    if (global && !isGuess(global)) return global;
    return (global ? eitherGuess(guess, global) : guess) ?? UNDECLARED;
  }

  /** Looks for a name in one scope and in its wildcards. */
  within(unit: Unit, scope: ScopeId, name: string, space: number): Value | undefined {
    return this.bound(unit, scope, name, space) ?? this.opened(unit, scope, name, space);
  }

  /** Looks among one scope's own bindings. `isStatic` keeps only the static members of a type, or only the others. */
  bound(unit: Unit, scope: ScopeId, name: string, space: number, isStatic?: boolean): Value | undefined {
    const bindings = unit.bindings(scope, name);
    if (bindings.length === 0) return undefined;
    const values: Value[] = [];
    const standing =
      bindings.length > 1 &&
      unit.semantics.standing?.(
        unit,
        bindings.flatMap(([, mask, id]) => (mask & space ? id : [])),
      );
    for (const [, mask, id] of bindings) {
      if (standing && !standing.includes(id)) continue;
      // An import does not find itself: `from . import x` in a package's own file means the submodule.
      if (!(mask & space) || this.linker.isBusy(unit, id)) continue;
      if (isStatic !== undefined) {
        const term = unit.facts.terms[id];
        if (term?.[0] === 'decl' && (unit.facts.decls[term[1]]?.static ?? false) !== isStatic) continue;
      }
      const value = this.linker.denote(unit, id);
      if (value !== NO_MEMBER || !unit.semantics.sparseImports) values.push(value);
    }
    return combine(values);
  }

  private opened(unit: Unit, scope: ScopeId, name: string, space: number): Value | undefined {
    const opens = unit.facts.scopes[scope]?.opens;
    if (!opens) return undefined;
    const visit = `${unit.path}\0${scope}\0${space}\0${name}`;
    if (this.lookup.visited?.has(visit)) return undefined;
    const outer = this.lookup.visited;
    this.lookup.visited = (outer ?? new Set<string>()).add(visit);
    const found: Value[] = [];
    let guess: Value | undefined;
    // An outside name that an opened module imports by name is likelier meant than what another wildcard may bring.
    let imported: Value | undefined;
    for (const id of unit.semantics.standing?.(unit, opens) ?? opens) {
      if (this.linker.isBusy(unit, id)) continue;
      const source = this.linker.evaluate(unit, id);
      if (unit.semantics.opened?.(source, name, unit, space) === false) continue;
      const member = this.linker.members.find(source, name, space, unit);
      if (!member) continue;
      if (!isGuess(member)) found.push(member);
      else if (member.kind === 'external' && binds(source, name)) imported = eitherGuess(imported, member);
      // A type that nothing declares is far likelier an import's than a member of an unseen base.
      else if (source.kind !== 'instance' || space !== Space.type) guess = eitherGuess(guess, member);
    }
    this.lookup.visited = outer;
    return combine(found) ?? imported ?? guess;
  }
}

import { Space } from '../../../facts/facts.ts';
import {
  identityOf,
  instanceOf,
  type Linker,
  type Relation,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';

/** Bases that add no members, and so hide none. */
const MARKERS = new Set(['abc.ABC', 'typing.Generic', 'typing.Protocol', 'builtins.object']);

export function basesOf(linker: Linker, symbol: Sym, written: Value[]): Value[] {
  const root = linker.library('builtins.object');
  const bases = written.filter((base) => base.kind !== 'external' || !MARKERS.has(base.key));
  if (!root || symbol === root || symbol.decl.kind !== 'type') return bases;
  const rooted = bases.some((base) => base.kind === 'instance');
  return rooted ? bases : [...bases, instanceOf(root)];
}

/**
 * Python's method resolution order (C3): repeatedly take the first head of an ancestry that is in no other ancestry's
 * tail. Where no order is consistent, which the interpreter refuses, the first head is taken.
 */
export function linearize(ancestries: (readonly Value[])[]): Value[] {
  if (ancestries.length < 2) return [...(ancestries[0] ?? [])];
  const root = ancestries.flat().find((value) => value.kind === 'instance' && isRoot(value.symbol));
  const withoutRoot = (ancestry: readonly Value[]): Value[] =>
    ancestry.filter((value) => !root || identityOf(value) !== identityOf(root));
  let remaining = [...ancestries, ancestries.flatMap((ancestry) => ancestry.slice(0, 1))].map(withoutRoot);
  const order: Value[] = [];
  for (;;) {
    const heads = remaining.flatMap((ancestry) => ancestry.slice(0, 1));
    const waiting = new Set(remaining.flatMap((ancestry) => ancestry.slice(1).map(identityOf)));
    const next = heads.find((head) => !waiting.has(identityOf(head))) ?? heads[0];
    if (!next) return root ? [...order, root] : order;
    order.push(next);
    remaining = remaining.map((ancestry) => ancestry.filter((value) => identityOf(value) !== identityOf(next)));
  }
}

/**
 * A field replaces the field or the property of that name in a base, and a property replaces such a field. What the base
 * reads through `self` may so be the subclass's.
 */
export function* overriddenFields(linker: Linker, units: readonly Unit[]): Generator<Relation> {
  function* inFile(unit: Unit): Generator<[Sym, Sym]> {
    for (const [id, { kind, label, name, parent }] of unit.facts.decls.entries()) {
      if (kind !== 'variable' || !label || !unit.facts.decls[parent]?.bases?.length || name === '__slots__') continue;
      const bases = { ...linker.types.generic(unit.symbol(parent)), super: true };
      const base = linker.members.find(bases, name, Space.any, unit);
      if (base?.kind !== 'variable' || base.symbol.unit.library || base.symbol.decl.name !== name) continue;
      // A framework may answer with the class's own field, as Django does for a model's.
      if (base.symbol === unit.symbol(id)) continue;
      if (label === 'Field' || base.symbol.decl.label === 'Field') yield [unit.symbol(id), base.symbol];
    }
  }
  for (const [from, to] of linker.passes.over('fields', units, inFile))
    yield { type: 'OVERRIDES', from, to, by: 'inheritance' };
}

export const isRoot = ({ unit, decl }: Sym): boolean => unit.library && decl.name === 'object';

export function derivesFrom(linker: Linker, symbol: Sym, key: string): boolean {
  const base = linker.library(key);
  return base !== undefined && linker.types.inherits(symbol, base);
}

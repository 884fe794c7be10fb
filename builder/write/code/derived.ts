// Edges that no call site states: from a method to its overrides, and between a type and its constructors.
import { CONSTRUCTS, DISPATCHES } from '../../../src/format/code/schema.ts';
import { type Numbering, rowAt } from './numbering.ts';
import type { Pair } from './pairs.ts';

type Targets = (id: number) => number[];

/** The methods that a method overrides, directly or not. */
function basesOf(id: number, overridden: Targets): number[] {
  const bases = new Set([id]);
  for (const base of bases) for (const farther of overridden(base)) bases.add(farther);
  return [...bases].slice(1);
}

/** A type's constructors, its own or inherited. With several bases, which are inherited depends on the language. */
function constructorsRunBy(id: number, constructors: Targets, extended: Targets): number[] {
  const line = new Set([id]);
  for (const type of line) {
    const [own, bases] = [constructors(type), extended(type)];
    if (own.length) return own;
    if (bases.length === 1) line.add(bases[0] as number);
  }
  return [];
}

/** Each pair says that calling its source may run its target. */
export function derivedPairs(numbering: Numbering, outgoing: readonly Pair[][], edgeTypes: readonly string[]): Pair[] {
  const along = (...names: string[]): Targets => {
    const types = names.map((name) => edgeTypes.indexOf(name));
    return (id) => (outgoing[id] ?? []).filter(({ type }) => types.includes(type)).map(({ dst }) => dst);
  };
  const [overridden, extended, members] = [along('OVERRIDES'), along('EXTENDS'), along('HAS_METHOD', 'CONTAINS')];
  const constructors: Targets = (id) => members(id).filter((member) => rowAt(numbering, member)[3] === 'Constructor');
  const pairs: Pair[] = [];
  const add = (src: number, type: string, dst: number): void => {
    pairs.push({ src, type: edgeTypes.indexOf(type), dst, flags: 0, first: 0, sites: 0 });
  };
  for (const [id, , , label] of numbering.declared) {
    if (label === 'Module') continue;
    for (const base of basesOf(id, overridden)) add(base, DISPATCHES, id);
    for (const own of new Set(constructors(id))) add(own, CONSTRUCTS, id);
    for (const run of new Set(constructorsRunBy(id, constructors, extended))) add(id, CONSTRUCTS, run);
  }
  return pairs;
}

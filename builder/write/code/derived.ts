// Edges that no call site states: from a method to its overrides, and between a type and its constructors.
import { remembered } from '../../../src/common/collections.ts';
import { CONSTRUCTS, DISPATCHES, MEMBERSHIP } from '../../../src/format/code/schema.ts';
import type { EdgeTable } from '../../graph/edge-table.ts';
import { type Numbering, rowAt } from './numbering.ts';

export type DerivedPair = [src: number, type: number, dst: number];

type Targets = (id: number) => number[];

const NONE: number[] = [];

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

/** Each pair says that calling its source may run its target. They are sorted. `edges` join numbered nodes. */
export function derivedPairs(
  table: EdgeTable,
  edges: Int32Array,
  numbering: Numbering,
  edgeTypes: readonly string[],
): DerivedPair[] {
  type Links = Map<number, Set<number>>;
  const [overrides, extensions, made]: [Links, Links, Links] = [new Map(), new Map(), new Map()];
  const linksOfShape = table.shapes.map(({ type }) =>
    type === 'OVERRIDES' ? overrides : type === 'EXTENDS' ? extensions : MEMBERSHIP.includes(type) ? made : null,
  );
  const { ids } = numbering;
  for (let at = 0; at < edges.length; at++) {
    const edge = edges[at] as number;
    const links = linksOfShape[table.shape[edge] as number];
    if (!links) continue;
    const dst = ids[table.dst[edge] as number] as number;
    if (links !== made || rowAt(numbering, dst)[3] === 'Constructor')
      remembered(links, ids[table.src[edge] as number] as number, () => new Set()).add(dst);
  }
  const along =
    (links: Links): Targets =>
    (id) =>
      links.has(id) ? [...(links.get(id) as Set<number>)] : NONE;
  const [overridden, extended, constructors] = [along(overrides), along(extensions), along(made)];
  const [dispatches, constructs] = [edgeTypes.indexOf(DISPATCHES), edgeTypes.indexOf(CONSTRUCTS)];
  const pairs: DerivedPair[] = [];
  for (const id of new Set([...overrides.keys(), ...extensions.keys(), ...made.keys()])) {
    if (id >= numbering.firstStandIn || rowAt(numbering, id)[3] === 'Module') continue;
    for (const base of basesOf(id, overridden)) pairs.push([base, dispatches, id]);
    for (const own of constructors(id)) pairs.push([own, constructs, id]);
    for (const run of constructorsRunBy(id, constructors, extended)) pairs.push([id, constructs, run]);
  }
  return pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
}

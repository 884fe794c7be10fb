// Finds the call paths among the symbols that `explore` shows.

import { oneLine, placeOf } from '../../answer/rows.ts';
import { groupBy, pluck } from '../../common/collections.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { idsOfStep, type Marks } from '../../query/walk/rows.ts';
import { membersOf, type Step, stepsFrom, throughMark, throughOf } from '../../query/walk/steps.ts';
import { readNodes } from '../../snapshot/code/nodes.ts';
import type { Documents } from '../../snapshot/search/read.ts';
import type { ShownSymbol } from './sources.ts';

/** Names are often asked together to learn how one leads to the other, so the walk from them goes further. */
const [HOPS, NAMED_HOPS] = [2, 5];
const [MAX_FRONTIER, NAMED_FRONTIER, MAX_PATHS] = [40, 150, 8];

export type Call = Marks & {
  from: string;
  to: string;
  /** `CALLS`, or the type of a framework's hop. */
  type: string;
  file: string | null;
  line: number | null;
};

/** The calls that lead from one of `starts` to another of `ends`, shortest first. */
async function walk(
  snapshot: Snapshot,
  documents: Documents,
  starts: number[],
  ends: Set<number>,
  far: boolean,
): Promise<Step[][]> {
  const { firstStandIn } = codeMeta(snapshot);
  const paths: Step[][] = [];
  let ways = new Map<number, Step[]>(starts.map((id) => [id, []]));
  const met = new Set([...starts, ...ends]);
  for (let hop = 0; hop < (far ? NAMED_HOPS : HOPS) && ways.size > 0; hop++) {
    const next = new Map<number, Step[]>();
    for (const step of await stepsFrom(snapshot, ways.keys())) {
      const path = [...(ways.get(step.src) ?? []), step];
      if (step.through?.kind === 'construction' && ends.has(step.through.id)) continue;
      if (ends.has(step.dst) && step.dst !== path[0]?.src) paths.push(path);
      else if (step.dst < firstStandIn && met.size < met.add(step.dst).size) next.set(step.dst, path);
    }
    if (far && paths.length) break;
    // A path through a helper that everything uses explains little.
    const narrow = [...next].sort(([a], [b]) => documents.uses(a) - documents.uses(b));
    ways = new Map(narrow.slice(0, far ? NAMED_FRONTIER : MAX_FRONTIER));
  }
  return paths;
}

/** Call paths among the shown symbols, those between named ones first. */
export async function pathsAmong(
  snapshot: Snapshot,
  documents: Documents,
  shown: readonly ShownSymbol[],
): Promise<Call[][]> {
  const symbols = shown.filter(({ node }) => node.id < codeMeta(snapshot).firstStandIn);
  const ids = symbols.map(({ node }) => node.id);
  const named = symbols.flatMap((each) => (each.named ? each.node : [])).slice(0, 4);
  const fromNamed = named.map(async (node) => {
    const others = new Set(named.filter(({ name }) => name !== node.name).map(({ id }) => id));
    if (others.size === 0) return [];
    const members = (await membersOf(snapshot, node)).filter((id) => !others.has(id)).slice(0, NAMED_FRONTIER);
    return (await walk(snapshot, documents, [node.id, ...members], others, true)).slice(0, 2);
  });
  const found = (await Promise.all([...fromNamed, walk(snapshot, documents, ids, new Set(ids), false)])).flat();
  const distinct = [...groupBy(found, (path) => `${path[0]?.src} ${path.at(-1)?.dst}`).values()];
  const paths = distinct.map(([first]) => first as Step[]).slice(0, MAX_PATHS);
  const nodeAt = await readNodes(snapshot, paths.flat().flatMap(idsOfStep), pluck(symbols, 'node'));
  return paths.map((path) =>
    path.map((step) => ({
      from: nodeAt(step.src).key,
      to: nodeAt(step.dst).key,
      type: step.type,
      file: nodeAt(step.src).file,
      line: step.lines[0] ?? null,
      through: throughOf(step, nodeAt),
      inferred: step.inferred,
    })),
  );
}

export function pathRow(path: readonly Call[]): string {
  const hops = path.map(({ to, type, through, inferred, ...site }) => {
    const marks = [
      type !== 'CALLS' && type,
      `at ${placeOf(site)}`,
      through?.kind === 'dispatch' && throughMark(through),
      inferred && 'inferred',
    ];
    return `→ ${oneLine(to)} [${marks.filter(Boolean).join('; ')}]`;
  });
  return [oneLine(path[0]?.from ?? ''), ...hops].join(' ');
}

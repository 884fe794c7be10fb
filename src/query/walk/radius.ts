// A symbol's radius is all that reaches it through edges, and so all that a change to it may break.
import { slices } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { RUNNING, type Step, stepsInto } from './steps.ts';

/** Budgets count work, since the Worker's clock stands still between reads. */
const MAX_REACHED = 30_000;
const MAX_STEPS = 300_000;
const NODES_PER_READ = 2_000;

/** A node of the radius (`src`), with the edge that reached it. */
export interface Reached extends Step {
  distance: number;
}

export interface Radius {
  /** The nodes by distance, then by id: production code before tests. The seeds are not among them. */
  reached: Reached[];
  /** `depth`: farther nodes may exist. `budget`: the last distance is incomplete. */
  endedBy: 'exhaustion' | 'depth' | 'budget';
}

/** Of several edges from one node, a call or a hop says the most and an import the least. */
const rankOf = ({ type, through, binding, route }: Step): number =>
  binding ? 4 : route || RUNNING.includes(type) ? (through ? 1 : 0) : type === 'IMPORTS' ? 3 : 2;

/** Everything that reaches the seeds within `depth` edges, a frontier at a time. */
export async function walkRadius(
  snapshot: Snapshot,
  seeds: readonly number[],
  depth: number,
  stepsTo = (ids: readonly number[]): Promise<Step[]> => stepsInto(snapshot, ids, false),
): Promise<Radius> {
  const listed = new Set(seeds);
  const expanded = new Set(seeds);
  let reached: Reached[] = [];
  let frontier = [...listed];
  let work = 0;
  for (let distance = 1; distance <= depth && frontier.length; distance++) {
    const found = new Map<number, Step>();
    const next: number[] = [];
    let spent = false;
    frontier.sort((a, b) => a - b);
    for (const part of slices(frontier, NODES_PER_READ)) {
      spent = work > MAX_STEPS || listed.size + found.size > MAX_REACHED;
      if (spent) break;
      for (const step of await stepsTo(part)) {
        work++;
        const known = found.get(step.src);
        if (!listed.has(step.src) && (!known || rankOf(step) < rankOf(known))) found.set(step.src, step);
        if (!step.binding && expanded.size < expanded.add(step.src).size) next.push(step.src);
      }
    }
    for (const id of found.keys()) listed.add(id);
    reached = reached.concat([...found.values()].sort((a, b) => a.src - b.src).map((step) => ({ ...step, distance })));
    if (spent) return { reached, endedBy: 'budget' };
    frontier = next;
  }
  return { reached, endedBy: frontier.length ? 'depth' : 'exhaustion' };
}

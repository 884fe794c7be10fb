import { slices } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type KeepDerived, type Step, stepsFrom, stepsInto } from './steps.ts';

export const MAX_VISITED = 20_000;
export const MAX_HOPS = 40;
export const NODES_PER_READ = 2_000;

/** What a search may follow: the steps of requests beside the recorded edges, and which overrides. */
export interface Ways {
  requests: readonly Step[];
  keep?: KeepDerived;
}

/** One end of a search: each node that it has met, with the step that leads back towards its seeds. */
export class SearchEnd {
  readonly met: Map<number, Step | undefined>;
  frontier: number[];
  hops = 0;

  constructor(
    private readonly snapshot: Snapshot,
    seeds: readonly number[],
    private readonly forward: boolean,
    private readonly ways: Ways,
  ) {
    this.met = new Map(seeds.map((id) => [id, undefined]));
    this.frontier = [...this.met.keys()];
  }

  async advance(): Promise<void> {
    const next: number[] = [];
    for (const part of slices(this.frontier, NODES_PER_READ)) {
      for (const step of await this.stepsOf(part)) {
        const id = this.forward ? step.dst : step.src;
        if (this.met.has(id)) continue;
        this.met.set(id, step);
        next.push(id);
      }
    }
    this.frontier = next.sort((a, b) => a - b);
    this.hops++;
  }

  private async stepsOf(ids: readonly number[]): Promise<Step[]> {
    const { snapshot, forward, ways } = this;
    const recorded = await (forward ? stepsFrom(snapshot, ids, ways.keep) : stepsInto(snapshot, ids, true, ways.keep));
    const own = new Set(ids);
    return [...recorded, ...ways.requests.filter(({ src, dst }) => own.has(forward ? src : dst))];
  }

  /** The steps between a node and the seeds, in the order of the calls. */
  stepsAt(id: number): Step[] {
    const steps: Step[] = [];
    for (let step = this.met.get(id); step; step = this.met.get(this.forward ? step.src : step.dst)) steps.push(step);
    return this.forward ? steps.reverse() : steps;
  }
}

export interface PathSearch {
  /** Where the path starts, and its calls. Undefined where none was found. */
  path?: { start: number; steps: Step[] };
  /** The search stopped at its budget, so a path may exist. */
  ranOut: boolean;
  callees: SearchEnd;
  callers: SearchEnd;
}

/** The shortest call path from any of `from` to any of `to`. It grows from both ends, the narrower first. */
export async function shortestPath(
  snapshot: Snapshot,
  from: readonly number[],
  to: readonly number[],
  ways: Ways,
): Promise<PathSearch> {
  const [callees, callers] = [new SearchEnd(snapshot, from, true, ways), new SearchEnd(snapshot, to, false, ways)];
  for (let grown = callees; ; ) {
    const meeting = grown.frontier.find((id) => callees.met.has(id) && callers.met.has(id));
    if (meeting !== undefined) {
      const steps = [...callees.stepsAt(meeting), ...callers.stepsAt(meeting)];
      return { path: { start: steps[0]?.src ?? meeting, steps }, ranOut: false, callees, callers };
    }
    if (grown.frontier.length === 0) return { ranOut: false, callees, callers };
    if (callees.hops + callers.hops >= MAX_HOPS || callees.met.size + callers.met.size > MAX_VISITED) {
      return { ranOut: true, callees, callers };
    }
    grown = callees.frontier.length <= callers.frontier.length ? callees : callers;
    await grown.advance();
  }
}

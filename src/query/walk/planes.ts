// Searches for a path that leaves its plane. In each plane it follows calls, and between planes the matched requests:
//
//     web: submit → post  ⇒  POST /orders  ⇒  api: create → save
//
// All planes advance by one step in each round, so the first path that is found is a shortest one.
import { groupBy, slices } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readWire } from '../../snapshot/code/wire.ts';
import { Matcher } from '../wire/match.ts';
import { FakeFilter } from './fakes.ts';
import { MAX_HOPS, MAX_VISITED, NODES_PER_READ } from './path.ts';
import { requestStep } from './requests.ts';
import { type Step, stepsFrom } from './steps.ts';

export type Place = { snapshot: Snapshot; id: number };

/** A step whose `src` is a node of `from`, and whose `dst` is one of `to`. */
export type Crossing = { step: Step; from: Snapshot; to: Snapshot };

export interface PathAcross {
  steps?: Crossing[];
  /** The search stopped at its budget, so a path may exist. */
  ranOut: boolean;
}

const keyOf = (plane: string, id: number): string => `${id} ${plane}`;

export async function pathAcross(
  planes: readonly Snapshot[],
  starts: readonly Place[],
  end: Place,
): Promise<PathAcross> {
  const wires = await Promise.all(planes.map(async (each) => ({ ...(await readWire(each)), plane: each.plane })));
  const matcher = new Matcher(wires);
  const requests = groupBy(matcher.requests, ({ plane, id }) => keyOf(plane, id));
  const named = new Map(planes.map((each) => [each.plane, each]));
  async function stepsOf(from: Snapshot, ids: readonly number[]): Promise<Crossing[]> {
    const calls = await stepsFrom(from, ids, new FakeFilter(from).keep);
    const sent = ids.flatMap((id) => requests.get(keyOf(from.plane, id)) ?? []).map((each) => matcher.match(each));
    return [
      ...calls.map((step) => ({ step, from, to: from })),
      ...sent.flatMap(({ request, routes }) =>
        routes.map((route) => ({ step: requestStep(request, route), from, to: named.get(route.plane) as Snapshot })),
      ),
    ];
  }

  const met = new Map<string, Crossing | undefined>(
    starts.map(({ snapshot, id }) => [keyOf(snapshot.plane, id), undefined]),
  );
  const goal = keyOf(end.snapshot.plane, end.id);
  let frontier = [...starts];
  for (let hops = 0; !met.has(goal); hops++) {
    if (frontier.length === 0) return { ranOut: false };
    if (hops >= MAX_HOPS || met.size > MAX_VISITED) return { ranOut: true };
    const parts = slices(frontier, NODES_PER_READ);
    frontier = [];
    for (const part of parts) {
      const byPlane = [...groupBy(part, ({ snapshot }) => snapshot)];
      const found = await Promise.all(
        byPlane.map(([from, own]) =>
          stepsOf(
            from,
            own.map(({ id }) => id),
          ),
        ),
      );
      for (const crossing of found.flat()) {
        const key = keyOf(crossing.to.plane, crossing.step.dst);
        if (met.has(key)) continue;
        met.set(key, crossing);
        frontier.push({ snapshot: crossing.to, id: crossing.step.dst });
      }
    }
  }
  const steps: Crossing[] = [];
  for (let at = met.get(goal); at; at = met.get(keyOf(at.from.plane, at.step.src))) steps.unshift(at);
  return { steps, ranOut: false };
}

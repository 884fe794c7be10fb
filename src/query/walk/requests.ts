// A request to a route of its own repository is a step to that route's handler. No table holds these steps: they are
// matched when a walk needs them, by the same rules as `wire`.
import { groupBy } from '../../common/collections.ts';
import { protocolOf, type WireSite } from '../../format/endpoint.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readServed, readWire } from '../../snapshot/code/wire.ts';
import { matchAll, spell } from '../wire/match.ts';
import { Network } from '../wire/network.ts';
import { hasVariableName, isHop, withName } from '../wire/queue.ts';
import type { RouteReach } from './routes.ts';
import { type Step, stepsInto } from './steps.ts';

const REQUESTS = 'requests';

export function requestStep(request: WireSite, route: WireSite, dst = route.id): Step {
  const lines = request.line === null ? [] : [request.line];
  const flags = { inferred: false, pinned: false, binding: false };
  return { src: request.id, type: REQUESTS, dst, lines, ...flags, route: spell(route), protocol: protocolOf(route) };
}

export async function requestSteps(snapshot: Snapshot): Promise<Step[]> {
  const matches = matchAll([{ ...(await readWire(snapshot)), plane: snapshot.plane }]);
  return matches.flatMap(({ request, routes }) =>
    routes.filter((route) => !isHop(request, route)).map((route) => requestStep(request, route)),
  );
}

/** What a plane serves, as answers name it. Its manifests are read only if a queue's name is a variable. */
export async function namedServed(snapshot: Snapshot): Promise<WireSite[]> {
  const served = await readServed(snapshot);
  if (!served.some(hasVariableName)) return served;
  const { plane } = snapshot;
  const network = new Network([{ ...(await readWire(snapshot)), plane }]);
  return served.map((site) => withName({ ...site, plane }, network));
}

/** Gives every step into some nodes, requests included. Those are matched only once a walk meets one of `served`. */
export function withRequests(
  snapshot: Snapshot,
  served: readonly WireSite[],
  reach: RouteReach,
): (ids: readonly number[]) => Promise<Step[]> {
  const handlers = new Set(served.map(({ id }) => id));
  let byHandler: Promise<Map<number, Step[]>> | undefined;
  return async (ids) => {
    if (ids.some((id) => handlers.has(id)))
      byHandler ??= requestSteps(snapshot).then((steps) => groupBy(steps, ({ dst }) => dst));
    const [recorded, requests] = await Promise.all([stepsInto(snapshot, ids, false), byHandler]);
    return reach.stepsInto(ids, recorded, (id) => requests?.get(id) ?? []);
  };
}

/** What a radius that holds these endpoints cannot know. `across` says that other planes were read. */
export function servedNotes(served: readonly WireSite[], across: boolean): string[] {
  const cure = across ? '' : ' Pass across for those in other repositories.';
  return served.some(({ test }) => !test) ? [`Its routes may have callers whose requests were not read.${cure}`] : [];
}

import { append, groupBy } from '../../common/collections.ts';
import { routeOf, type WireSite } from '../../format/endpoint.ts';
import { isBinding } from '../../format/queue.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { askPeers, peersOf, type Reach, unreadNotes } from '../../query/across/peers.ts';
import type { Requester } from '../../query/across/radius.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { requestStep } from '../../query/walk/requests.ts';
import type { Step } from '../../query/walk/steps.ts';
import { Matcher, spell } from '../../query/wire/match.ts';
import { Network } from '../../query/wire/network.ts';
import type { PlaneSite, PlaneWire } from '../../query/wire/protocol.ts';
import { withName } from '../../query/wire/queue.ts';
import { declarationsOf, innermostAt } from '../../snapshot/code/files.ts';
import { readWire } from '../../snapshot/code/wire.ts';
import { MAX_FILES } from './change.ts';

type Caller = Pick<Requester, 'key' | 'file' | 'line' | 'test'> & { plane: string };

export type RouteChange = {
  change: 'added' | 'removed';
  route: string;
  /** The handler, on the side that has it. */
  key: string;
  file: string | null;
  line: number | null;
  /** The requests that reach it, or for a removed route those that still would. */
  callers: Caller[];
};

export interface Routes {
  served: WireSite[];
  /** This plane's requests into its own routes. One into a removed route ends at the negated id of its old handler. */
  steps: Step[];
  changes: RouteChange[];
  matcher: Matcher;
  /** The requests that are still made to removed routes. */
  broken: Hit[];
  /** Requests in tests that reach no route, any of which may be meant for an affected one. */
  unmatchedInTests: number;
  notes: string[];
}

const servedBy = ({ sites }: PlaneWire): WireSite[] =>
  sites.filter((site) => site.side === 'serves' && !site.test && !isBinding(site));

export type Hit = { request: PlaneSite; route: PlaneSite };
type SitesByRoute = Map<string, WireSite[]>;
type Matched = { matcher: Matcher; hits: Hit[]; missed: PlaneSite[] };

/** The requests of `asking` and of the others, with the routes of `serving` that they reach. */
function hitsOn(serving: PlaneWire, asking: PlaneWire, others: readonly PlaneWire[]): Matched {
  const sites = [
    ...serving.sites.filter(({ side }) => side === 'serves'),
    ...asking.sites.filter(({ side }) => side === 'requests'),
  ];
  const matcher = new Matcher([{ ...serving, sites }, ...others]);
  const matches = matcher.requests.map((request) => matcher.match(request));
  return {
    matcher,
    hits: matches.flatMap(({ request, routes }) =>
      routes.filter(({ plane }) => plane === serving.plane).map((route) => ({ request, route })),
    ),
    missed: matches.flatMap(({ request, routes }) => (routes.length || matcher.isThirdParty(request) ? [] : request)),
  };
}

/** Two services of a plane may serve the same route, so a route is known by its service too. */
type RouteId = (site: WireSite) => string;

/** The routes that `wire` has and `other` lacks. */
function onlyIn(wire: PlaneWire, other: PlaneWire, idOf: RouteId): SitesByRoute {
  const shared = new Set(servedBy(other).map(idOf));
  const own = servedBy(wire).filter((site) => !shared.has(idOf(site)));
  return groupBy(own, idOf);
}

/** Names routes by the services that both commits have, so that a service that is new or has moved changes no route. */
function routeIds(now: PlaneWire, before: PlaneWire): RouteId {
  const services = now.services?.filter(({ folder }) => before.services?.some((each) => each.folder === folder));
  const network = new Network([{ ...now, services }]);
  return (site) => `${routeOf(site)}\0${network.serviceOf({ plane: now.plane, file: site.file })?.folder ?? ''}`;
}

function changesOf(
  change: RouteChange['change'],
  routes: SitesByRoute,
  hits: readonly Hit[],
  idOf: RouteId,
): RouteChange[] {
  const byRoute = groupBy(hits, ({ route }) => idOf(route));
  return [...routes].map(([id, sites]) => {
    const requests = [...new Set(byRoute.get(id)?.map(({ request }) => request))].sort((a, b) => +a.test - +b.test);
    const callers = requests.map(({ plane, symbol: key, file, line, test }) => ({ plane, key, file, line, test }));
    const site = sites[0] as WireSite;
    return { change, route: spell(site), key: site.symbol, file: site.file, line: site.line, callers };
  });
}

/** What the walk needs of routes and, given the earlier snapshot, the routes that came and went. */
export async function routesOf(asked: Asked, earlier: Snapshot | undefined, reach: Reach | undefined): Promise<Routes> {
  const { plane } = asked.snapshot;
  const now = { ...(await readWire(asked.snapshot)), plane };
  const before = earlier ? { ...(await readWire(earlier)), plane } : now;
  const idOf = routeIds(now, before);
  const [added, removed] = [onlyIn(now, before, idOf), onlyIn(before, now, idOf)];
  const group = reach && added.size + removed.size ? await peersOf(asked, reach) : undefined;
  const replies = group ? await askPeers(group, { routes: true }) : [];
  const others = replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name }));
  const { matcher, hits, missed } = hitsOn(now, now, others);
  const broken = removed.size ? hitsOn(before, now, others).hits.filter(({ route }) => removed.has(idOf(route))) : [];
  const isOwn = ({ request }: Hit): boolean => request.plane === plane;
  return {
    served: servedBy(now).map((site) => withName({ ...site, plane }, matcher.network)),
    steps: [
      ...hits.filter(isOwn).map(({ request, route }) => requestStep(request, route)),
      ...broken.filter(isOwn).map(({ request, route }) => requestStep(request, route, -route.id)),
    ],
    changes: [...changesOf('removed', removed, broken, idOf), ...changesOf('added', added, hits, idOf)],
    matcher,
    broken,
    unmatchedInTests: missed.filter(
      (request) => request.test && request.plane === plane && !broken.some((hit) => hit.request.id === request.id),
    ).length,
    notes: group ? unreadNotes(group) : [],
  };
}

/** For each node, the routes that it declares and whose handlers lie elsewhere, as in `router.get('/x', check, handler)`. */
export async function declaredRoutes(
  snapshot: Snapshot,
  served: readonly WireSite[],
): Promise<Map<number, WireSite[]>> {
  const files = [...new Set(served.flatMap(({ file }) => file ?? []))].slice(0, MAX_FILES);
  const declared = await declarationsOf(snapshot, files);
  const routes = new Map<number, WireSite[]>();
  for (const site of served) {
    const node = innermostAt(declared.get(site.file ?? '') ?? [], site.line ?? 0);
    if (node && node.id !== site.id) append(routes, node.id, site);
  }
  return routes;
}

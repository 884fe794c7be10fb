import { compareText, groupBy, remembered } from '../../common/collections.ts';
import { parseAddress } from '../../format/address.ts';
import {
  ANY_METHOD,
  below,
  fillVariables,
  HOLE,
  type PrefixRule,
  plainVersion,
  protocolOf,
  routeOf,
  segmentsOf,
} from '../../format/endpoint.ts';
import { Gateways, type SearchPath } from './gateways.ts';
import { preferred } from './hosts.ts';
import type { Destination, Network, PlaneService, Reached, Search } from './network.ts';
import { PathTree } from './path-tree.ts';
import type { Match, NearMiss, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';

/** The longest prefix that is tried, in segments. One that a gateway adds or removes is rarely longer. */
const MAX_PREFIX_LENGTH = 3;

const API_PREFIX = /^\/api(\/v\d+)?$/;
const COMMON_PATH =
  /^\/$|^(\/(api|actuator|q|-))?\/_*(health(z|y|_?check)?|(ready|live)z?|(readi|live)ness|ping|status|metrics)(\/(ready|live|(readi|live)ness))?$/i;

const pathOf = (segments: readonly string[]): string => `/${segments.join('/')}`;
const fileOf = ({ plane, file }: PlaneSite): string => `${plane}\0${file}`;
const isStated = (segment: string): boolean => segment !== HOLE;

/** A request's path holds that of its base URL's default, which gives way to the path of the base that is deployed. */
function segmentsAt({ path, address = '' }: PlaneSite, destination: Destination | undefined): string[] | undefined {
  if (!destination || (destination.host === HOLE && destination.prefix.length === 0))
    return path ? segmentsOf(path) : undefined;
  const rest = below(path, pathOf(parseAddress(fillVariables(address)).prefix));
  return rest ? [...destination.prefix, ...rest] : segmentsOf(path);
}

const isFromPage = ({ file, dropped }: PlaneSite, destination: Destination | undefined): boolean =>
  (destination ? destination.host : dropped) === undefined &&
  /\.([cm]?[jt]sx?|vue|svelte|astro|html?)$/i.test(file ?? '');

/** A test's own application serves that test alone, and a test client asks its own repository. */
function canReach(request: PlaneSite, route: PlaneSite): boolean {
  if (route.method !== request.method && route.method !== ANY_METHOD && request.method !== ANY_METHOD) return false;
  if (route.test) return request.plane === route.plane && request.file === route.file;
  return !request.inProcess || request.plane === route.plane;
}

/** A request that names no version may reach any. */
function hasVersion(route: PlaneSite, request: PlaneSite, segments: readonly string[]): boolean {
  const segment = segments[route.versionAt ?? -1];
  const asked = segment === undefined ? request.versions?.[0] : /\d[\w.-]*$/.exec(segment)?.[0];
  return !route.versions || asked === undefined || route.versions.includes(plainVersion(asked));
}

/** A request reaches the routes whose paths fit it most closely: `/orders/new` before `/orders/{}`. */
class HttpMatcher implements RequestMatcher {
  private readonly exact = new PathTree<PlaneSite>();
  private readonly anyCase = new PathTree<PlaneSite>();
  private readonly serving: Set<PlaneService>;
  private readonly gateways: Gateways;
  private readonly catchAlls: PlaneSite[];
  private readonly prefixedRoots: PlaneSite[];
  private readonly hosts: Set<string>;
  private readonly rules: { rule: PrefixRule; statedBy: string }[];
  private readonly byFile: Map<string, PlaneSite[]>;
  private readonly matched = new Map<string, Match[]>();
  private suffixes: PathTree<{ route: PlaneSite; prefix: string }> | undefined;

  constructor(
    private readonly routes: readonly PlaneSite[],
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    this.serving = new Set(routes.flatMap((route) => (route.test ? [] : network.holdersOf(route))));
    const requests = planes.flatMap(({ plane, sites }) =>
      sites.flatMap((site) => (site.side === 'requests' && protocolOf(site) === 'http' ? { ...site, plane } : [])),
    );
    this.byFile = groupBy(requests, fileOf);
    this.gateways = new Gateways(planes, network);
    this.catchAlls = routes.filter(
      ({ rest, dropped, path, method }) =>
        rest && !dropped && path === `/${HOLE}` && /^(POST|PUT|PATCH|DELETE)$/.test(method),
    );
    this.prefixedRoots = routes.filter(
      ({ dropped, path, rest }) => dropped && !rest && !segmentsOf(path).some(isStated),
    );
    this.hosts = new Set(planes.flatMap(({ hosts }) => hosts.map((host) => host.toLowerCase())));
    this.rules = planes
      .flatMap(({ plane, prefixes }) => prefixes.map((rule) => ({ rule, statedBy: plane })))
      .sort((a, b) => segmentsOf(b.rule.from).length - segmentsOf(a.rule.from).length);
    for (const route of this.routes) {
      const segments = segmentsOf(route.anyCase ? route.path.toLowerCase() : route.path);
      // A catch-all at the root, such as a page's fallback, would claim every request of every service.
      // So would a route that states nothing below a prefix that is unknown.
      if ((route.rest || route.dropped) && !segments.some(isStated)) continue;
      (route.anyCase ? this.anyCase : this.exact).add(segments, route.rest ?? false, route);
    }
  }

  isThirdParty(request: PlaneSite): boolean {
    const { host, address } = request;
    if (address === undefined) return host !== undefined && !this.hosts.has(host);
    return this.network
      .destinationsOf(address, request)
      .every((each) => each.place.kind === 'third-party' && this.gateways.at(each).length === 0);
  }

  match(request: PlaneSite): Match {
    const match = this.matchInFile(request);
    return this.isAnyones(match) ? { ...match, routes: [] } : match;
  }

  /** One base leads to one service. Where a path fits several, the other requests of its file say which. */
  private matchInFile(request: PlaneSite): Match {
    const match = this.matchAlone(request);
    if (match.decidedBy !== 'path' || this.servicesOf(match).length < 2) return match;
    const others = remembered(this.matched, fileOf(request), () =>
      (this.byFile.get(fileOf(request)) ?? []).map((each) => this.matchAlone(each)),
    );
    // A line that asks each of several bases does not ask one service by two of them.
    const claimed = others.flatMap((other) =>
      other.request.line === request.line && other.decidedBy === 'address' ? this.servicesOf(other) : [],
    );
    const isSameBase = ({ request: { address, dropped } }: Match): boolean =>
      address === request.address && dropped === HOLE && request.dropped === HOLE;
    const sole = others
      .filter(isSameBase)
      .map((other) => this.servicesOf(other))
      .filter(({ length }) => length === 1)
      .flat();
    const meant = sole.length > 1 && new Set(sole).size === 1 ? sole[0] : undefined;
    const routes = match.routes.filter((route) => !claimed.includes(this.network.serviceOf(route)));
    return { ...match, routes: preferred(routes, (route) => !!meant && this.network.serviceOf(route) === meant) };
  }

  private servicesOf({ routes }: Match): (PlaneService | undefined)[] {
    return [...new Set(routes.map((route) => this.network.serviceOf(route)))];
  }

  /** A request reaches all that it does in any environment. A match by the path alone counts only if no address gives one. */
  private matchAlone(request: PlaneSite): Match {
    const { address } = request;
    if (address === undefined && this.isThirdParty(request)) return { request, routes: [] };
    const destinations = address === undefined ? [undefined] : this.network.destinationsOf(address, request);
    const best = preferred(
      destinations.map((destination) => ({ ...this.matchAt(request, destination), address: destination?.address })),
      ({ routes }) => routes.length > 0,
      ({ decidedBy }) => decidedBy !== 'path',
    );
    return { request, ...best[0], routes: [...new Set(best.flatMap(({ routes }) => routes))] };
  }

  private matchAt(request: PlaneSite, destination: Destination | undefined): Omit<Match, 'request'> {
    const segments = segmentsAt(request, destination);
    if (!segments) return { routes: [] };
    for (const { rule, statedBy } of request.inProcess ? [] : this.rules) {
      const rest = below(pathOf(segments), rule.from);
      if (!rest || destination?.place.kind === 'third-party') continue;
      const covered = ({ plane }: PlaneSite): boolean =>
        rule.plane === undefined ? statedBy === plane || statedBy === request.plane : rule.plane === plane;
      // The host of a request that needs a rule is the gateway's, and says nothing of the service behind it.
      const routes = this.closest(request, [...segmentsOf(rule.to), ...rest], covered);
      if (routes.length) return { routes, rule, decidedBy: 'path' };
    }
    const searchPath: SearchPath = (path, allowed) => this.closest(request, path, allowed);
    const way = request.inProcess ? undefined : isFromPage(request, destination) ? 'page' : destination;
    const forwarded = way && this.gateways.forward(request, way, segments, searchPath);
    if (forwarded) return forwarded;
    const search: Search = (allowed) => searchPath(segments, allowed);
    const reached = this.network.reach(request, destination, search);
    if (reached.decidedBy === 'address') return reached.routes.length ? reached : this.caught(request, destination);
    const own = this.inOwnService(request, destination, search);
    const routes = own ?? this.elsewhere(request, destination, reached.routes);
    const isOpen = !own && !request.inProcess && (destination?.place.kind ?? 'unknown') === 'unknown';
    const guessed = isOpen && this.gateways.guess(request, segments, searchPath, routes);
    if (guessed) return guessed;
    return { routes: routes.filter((route) => !this.mayMeanApi(request, route)), decidedBy: own ? 'caller' : 'path' };
  }

  /** The root and a health check tell no service from another. A root below an unknown prefix may be the one that is meant. */
  private isAnyones({ request, routes, decidedBy }: Match): boolean {
    if (decidedBy !== 'path' || !COMMON_PATH.test(request.path)) return false;
    const rivals = request.path === '/' ? this.prefixedRoots.filter((route) => canReach(request, route)) : [];
    return new Set([...routes, ...rivals].map((route) => this.network.serviceOf(route) ?? route.plane)).size > 1;
  }

  /** A catch-all at the root takes a request only where the address names its service, and it states a method that no page has. */
  private caught(request: PlaneSite, destination: Destination | undefined): Reached {
    const takes = (route: PlaneSite): boolean => route.method === request.method && canReach(request, route);
    return this.network.reach(request, destination, (allowed) => this.catchAlls.filter(takes).filter(allowed));
  }

  /** A test client stays in its service. A page's relative URL, and a test's of no known host, go there if they can. */
  private inOwnService(
    request: PlaneSite,
    destination: Destination | undefined,
    search: Search,
  ): PlaneSite[] | undefined {
    const holders = this.network.holdersOf(request).filter((service) => this.serving.has(service));
    const mayStay = request.test
      ? (destination?.place.kind ?? 'unknown') === 'unknown'
      : isFromPage(request, destination);
    if (holders.length === 0 || !(request.inProcess || mayStay)) return undefined;
    const isOwn = this.network.isIn(holders);
    const own = search((route) => route.test || isOwn(route));
    return request.inProcess || own.some(({ path }) => path === '/' || segmentsOf(path).some(isStated))
      ? own
      : undefined;
  }

  /** A service that passes a request on under the same path does not call itself, where another service fits too. */
  private elsewhere(request: PlaneSite, destination: Destination | undefined, routes: PlaneSite[]): PlaneSite[] {
    const own = this.network.serviceOf(request);
    if (!own || request.test || isFromPage(request, destination)) return routes;
    return preferred(routes, (route) => this.network.serviceOf(route) !== own);
  }

  /**
   * `${base}/tags` fits a page at `/tags` that states no method. Where the same plane also serves that request below
   * `/api`, the unknown base more likely ends in `/api`, so the page is no match and the other route is a near miss.
   */
  private mayMeanApi(request: PlaneSite, page: PlaneSite): boolean {
    if (request.dropped !== HOLE || page.method !== ANY_METHOD) return false;
    const longer = this.routeSuffixes().find(segmentsOf(request.path));
    const belowApi = longer.filter(({ item }) => API_PREFIX.test(item.prefix)).map(({ item }) => item.route);
    return belowApi.some(
      (route) => route.plane === page.plane && route.method !== ANY_METHOD && canReach(request, route),
    );
  }

  /** For a request that reaches nothing: the routes whose paths differ from its own by a prefix alone. */
  nearMisses(request: PlaneSite): NearMiss[] {
    const segments = segmentsOf(request.path);
    if (this.isThirdParty(request) || !segments.some(isStated)) return [];
    const mayMean = (route: PlaneSite): boolean =>
      request.address === undefined || this.network.narrow(request, [route]).routes.length > 0;
    const longer = this.routeSuffixes()
      .find(segments)
      .filter(({ item }) => canReach(request, item.route) && mayMean(item.route));
    const misses = longer
      .filter(({ rank }) => rank === longer[0]?.rank)
      .map(({ item }) => ({ route: item.route, from: '/', to: item.prefix }));
    for (let cut = 1; cut <= MAX_PREFIX_LENGTH && !misses.length && isStated(segments[cut - 1] ?? HOLE); cut++) {
      const suffix = segments.slice(cut);
      const routes = this.closest(request, suffix, ({ path, rest }) => !rest && isStated(segmentsOf(path)[0] ?? HOLE));
      misses.push(...routes.filter(mayMean).map((route) => ({ route, from: pathOf(segments.slice(0, cut)), to: '/' })));
    }
    return misses;
  }

  private closest(
    request: PlaneSite,
    segments: readonly string[],
    allowed: (route: PlaneSite) => boolean,
  ): PlaneSite[] {
    const bare = segments.at(-1)?.replace(/(?<=.)\.(?:[a-z]+|\{\})$/, '');
    const byFormat = bare && bare !== segments.at(-1) ? this.exact.find([...segments.slice(0, -1), bare]) : [];
    const plain = [...this.exact.find(segments), ...this.anyCase.find(segments.map((each) => each.toLowerCase()))];
    const fitting = [
      ...plain,
      ...byFormat.filter(({ item }) => item.anyFormat && !plain.some((each) => each.item === item)),
    ]
      .filter(({ item }) => allowed(item) && canReach(request, item) && hasVersion(item, request, segments))
      .sort((a, b) => Number(b.item.test) - Number(a.item.test) || compareText(a.rank, b.rank));
    // A request of unknown method may be any of them, and each has a closest route of its own.
    const rivals = groupBy(fitting, ({ item }) => (request.method === ANY_METHOD ? item.method : ''));
    return [...rivals.values()].flatMap((all) =>
      all.filter(({ item, rank }) => rank === all[0]?.rank && item.test === all[0].item.test).map(({ item }) => item),
    );
  }

  /** Routes by what is left of their paths once a short prefix is cut off. */
  private routeSuffixes(): PathTree<{ route: PlaneSite; prefix: string }> {
    if (this.suffixes) return this.suffixes;
    this.suffixes = new PathTree();
    for (const route of this.routes) {
      const segments = segmentsOf(route.path);
      for (let cut = 1; cut <= MAX_PREFIX_LENGTH && isStated(segments[cut - 1] ?? HOLE); cut++) {
        if (route.rest || !isStated(segments[cut] ?? HOLE)) continue;
        this.suffixes.add(segments.slice(cut), false, { route, prefix: pathOf(segments.slice(0, cut)) });
      }
    }
    return this.suffixes;
  }
}

export const http: Protocol = {
  spell: routeOf,
  matcher: (routes, planes, network) => new HttpMatcher(routes, planes, network),
};

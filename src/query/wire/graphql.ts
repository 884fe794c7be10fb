// A top-level field reaches the resolver of that name in the service that its operation is sent to.
import { groupBy } from '../../common/collections.ts';
import { routeOf } from '../../format/endpoint.ts';
import type { Destination, Network, Reached } from './network.ts';
import type { Match, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';

const GATEWAY = /router|gateway|nginx|envoy|traefik|kong|caddy|haproxy/;

const callOf = ({ plane, file, line }: PlaneSite): string => `${plane}\0${file}\0${line}`;

class GraphqlMatcher implements RequestMatcher {
  private readonly byField: Map<string, PlaneSite[]>;
  private readonly calls: Map<string, PlaneSite[]>;

  constructor(
    private readonly served: readonly PlaneSite[],
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    this.byField = groupBy(served, routeOf);
    const requests = planes.flatMap(({ plane, sites }) =>
      sites.flatMap((site) => (site.protocol === 'graphql' && site.side === 'requests' ? { ...site, plane } : [])),
    );
    this.calls = groupBy(requests, callOf);
  }

  match(request: PlaneSite): Match {
    const named = (request.path && this.byField.get(routeOf(request))) || [];
    const resolvers = named.filter(({ test }) => !test);
    // A test's own schema serves that file alone, and a test with no address asks its own service.
    const inFile = named.filter(({ test, plane, file }) => test && plane === request.plane && file === request.file);
    const inService = resolvers.filter((site) => this.serverOf(site) === this.serverOf(request));
    const own = inFile.length || !request.test || request.address ? inFile : inService;
    if (own.length) return { request, routes: own, decidedBy: 'caller' };
    const destinations = this.destinationsOf(request);
    const all = (destinations.length ? destinations : [undefined]).map((destination) => ({
      ...this.reach(request, destination, resolvers),
      address: destination?.address,
    }));
    const best = all.find(({ routes }) => routes.length) ?? all[0];
    return { request, ...best, routes: [...new Set(all.flatMap(({ routes }) => routes))] };
  }

  nearMisses(): [] {
    return [];
  }

  isThirdParty(request: PlaneSite): boolean {
    const destinations = this.destinationsOf(request);
    return destinations.length > 0 && destinations.every(({ place }) => place.kind === 'third-party');
  }

  private destinationsOf(request: PlaneSite): Destination[] {
    return request.address === undefined ? [] : this.network.destinationsOf(request.address, request);
  }

  private serverOf(site: PlaneSite): string {
    return `${site.plane}\0${this.network.serviceOf(site)?.folder ?? ''}`;
  }

  private reach(request: PlaneSite, destination: Destination | undefined, resolvers: PlaneSite[]): Reached {
    const place = destination?.place;
    // A field's name says too little to stand in for a host that the code states and that nothing else knows.
    if (place?.kind === 'unlisted' && !request.address?.includes('${')) return { routes: [], decidedBy: 'address' };
    // A service with no resolvers, or a stock image such as a router's, hands each field to the service that has it.
    const isGateway =
      place?.kind === 'known'
        ? !this.served.some(this.network.isIn(place.services, place.planes))
        : place?.kind === 'foreign' && place.workloads.some(({ image = '' }) => GATEWAY.test(image));
    const reached = this.network.reach(request, isGateway ? undefined : destination, (allowed) =>
      resolvers.filter(allowed),
    );
    return reached.decidedBy === 'path' ? { ...reached, routes: this.likeliest(request, reached.routes) } : reached;
  }

  /** Of several services that have a field, the one that has the most fields of the same call. A tie is no match. */
  private likeliest(request: PlaneSite, resolvers: PlaneSite[]): PlaneSite[] {
    const fields = (this.calls.get(callOf(request)) ?? []).map((each) => this.byField.get(routeOf(each)) ?? []);
    const countIn = (server: string): number =>
      fields.filter((all) => all.some((site) => this.serverOf(site) === server)).length;
    const [best, next] = [...groupBy(resolvers, (site) => this.serverOf(site))]
      .map(([server, sites]) => ({ sites, count: countIn(server) }))
      .sort((a, b) => b.count - a.count);
    return best && best.count !== next?.count ? best.sites : [];
  }
}

export const graphql: Protocol = {
  spell: routeOf,
  matcher: (served, planes, network) => new GraphqlMatcher(served, planes, network),
};

// A top-level field reaches the resolver of that name in the service that its operation is sent to.
import { groupBy } from '../../common/collections.ts';
import { HOLE, routeOf } from '../../format/endpoint.ts';
import type { Network } from './network.ts';
import type { Match, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';

const LOCAL = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|10\.0\.2\.2|host\.docker\.internal)$/;

const callOf = ({ plane, file, line }: PlaneSite): string => `${plane}\0${file}\0${line}`;

class GraphqlMatcher implements RequestMatcher {
  private readonly byField: Map<string, PlaneSite[]>;
  private readonly servers: Set<string>;
  private readonly calls: Map<string, PlaneSite[]>;
  private readonly hosts: Set<string>;

  constructor(
    served: readonly PlaneSite[],
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    this.byField = groupBy(served, routeOf);
    this.servers = new Set(served.filter(({ test }) => !test).map((site) => this.serverOf(site)));
    this.hosts = new Set(planes.flatMap(({ hosts }) => hosts.map((host) => host.toLowerCase())));
    const requests = planes.flatMap(({ plane, sites }) =>
      sites
        .filter(({ protocol, side }) => protocol === 'graphql' && side === 'requests')
        .map((site) => ({ ...site, plane })),
    );
    this.calls = groupBy(requests, callOf);
  }

  match(request: PlaneSite): Match {
    const named = (request.path && this.byField.get(routeOf(request))) || [];
    const own = named.filter(({ test, plane, file }) => test && plane === request.plane && file === request.file);
    const all = named.filter(({ test }) => !test);
    const routes = own.length ? own : this.hostsOf(request).flatMap((host) => this.at(host, request, all));
    return { request, routes: [...new Set(routes)] };
  }

  nearMisses(): [] {
    return [];
  }

  isThirdParty(request: PlaneSite): boolean {
    return this.hostsOf(request).every(
      (host) => host.includes('.') && !this.isKnown(host) && !this.network.servicesAt(host).length,
    );
  }

  private isKnown(host: string): boolean {
    return host === HOLE || this.hosts.has(host);
  }

  private hostsOf(request: PlaneSite): string[] {
    return this.network.expand(request.address ?? HOLE, request).map((url) => {
      const host = /^(?:\w+:)?\/\/([^/:?]+)/.exec(url)?.[1]?.toLowerCase() ?? HOLE;
      return LOCAL.test(host) || host.endsWith(HOLE) ? HOLE : host;
    });
  }

  private serverOf(site: PlaneSite): string {
    return `${site.plane}\0${this.network.serviceOf(site)?.folder ?? ''}`;
  }

  private at(host: string, request: PlaneSite, resolvers: PlaneSite[]): PlaneSite[] {
    if (this.isKnown(host)) return this.likeliest(request, resolvers);
    const services = this.network.servicesAt(host).map(({ plane, folder }) => `${plane}\0${folder}`);
    if (services.length === 0) return resolvers.filter(({ plane }) => plane === host);
    // A service with no resolvers is a gateway, which hands each field to the service that has it.
    if (!services.some((each) => this.servers.has(each))) return this.likeliest(request, resolvers);
    return resolvers.filter((site) => services.includes(this.serverOf(site)));
  }

  /** Of several services that have a field, the one that has the most fields of the same call. A tie is no match. */
  private likeliest(request: PlaneSite, resolvers: PlaneSite[]): PlaneSite[] {
    const byServer = groupBy(resolvers, (site) => this.serverOf(site));
    if (request.test && byServer.has(this.serverOf(request))) return byServer.get(this.serverOf(request)) ?? [];
    const fields = (this.calls.get(callOf(request)) ?? []).map((each) => this.byField.get(routeOf(each)) ?? []);
    const ranked = [...byServer]
      .map(([server, sites]) => ({
        sites,
        count: fields.filter((all) => all.some((site) => this.serverOf(site) === server)).length,
      }))
      .sort((a, b) => b.count - a.count);
    return ranked[0] && ranked[0].count !== ranked[1]?.count ? ranked[0].sites : [];
  }
}

export const graphql: Protocol = {
  spell: routeOf,
  matcher: (served, planes, network) => new GraphqlMatcher(served, planes, network),
};

import { groupBy } from '../../common/collections.ts';
import { routeOf } from '../../format/endpoint.ts';
import { bestOrigins, stubSourceOf } from '../../format/rpc.ts';
import type { Network } from './network.ts';
import type { Match, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';
import { lacksPackage, originOf, RpcPackages, shortNameOf } from './rpcs.ts';

/** The services that gRPC itself defines, such as the health check, which nearly every server has. */
const STANDARD = /^grpc\.(health|reflection|channelz)\./;

/** A call reaches the handlers of its package, service and method. Its address chooses among them. */
class GrpcMatcher implements RequestMatcher {
  private readonly byName: Map<string, PlaneSite[]>;
  private readonly packages: RpcPackages;

  constructor(
    private readonly served: readonly PlaneSite[],
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    this.byName = groupBy(served, shortNameOf);
    this.packages = new RpcPackages(planes);
  }

  match(request: PlaneSite): Match {
    const namesakes = request.path ? (this.byName.get(shortNameOf(request)) ?? []) : [];
    const handlers = this.inPackage(request, namesakes);
    // A test's own server serves that test alone.
    const own = handlers.filter(({ test, plane, file }) => test && plane === request.plane && file === request.file);
    const real = handlers.filter(({ test }) => !test);
    return own.length ? { request, routes: own, decidedBy: 'caller' } : { request, ...this.addressed(request, real) };
  }

  nearMisses(): [] {
    return [];
  }

  isThirdParty(request: PlaneSite): boolean {
    const all = request.address === undefined ? [] : this.network.destinationsOf(request.address, request);
    return all.length > 0 && all.every(({ place }) => place.kind === 'third-party');
  }

  private inPackage(request: PlaneSite, namesakes: readonly PlaneSite[]): PlaneSite[] {
    const [name, other] = this.packages.of(request);
    if (other !== undefined) return [];
    if (name !== undefined) return namesakes.filter((handler) => this.isIn(handler, name, request));
    // No plane has the caller's .proto, so what the handlers' own stubs say has to do.
    const unrivalled = namesakes.flatMap((handler) => {
      const [known, rival] = this.packages.of(handler);
      const isRefused = known !== undefined && this.packages.isDeclared(handler, known);
      return rival !== undefined || isRefused ? [] : { ...originOf(handler), handler };
    });
    const best = bestOrigins(stubSourceOf(request.via), unrivalled);
    const origins = new Set(best.map((each) => (lacksPackage(each.handler) ? each.handler.via?.stubs : each.package)));
    return origins.size === 1 ? best.map(({ handler }) => handler) : [];
  }

  private isIn(handler: PlaneSite, name: string, request: PlaneSite): boolean {
    const packages = this.packages.of(handler);
    if (packages.length || this.packages.isDeclared(handler, name)) return packages.join() === name;
    return bestOrigins(stubSourceOf(handler.via), [originOf(request)]).length > 0;
  }

  private addressed(request: PlaneSite, handlers: PlaneSite[]): Omit<Match, 'request'> {
    const { network } = this;
    const reached = network.narrow(request, handlers);
    if (reached.decidedBy === 'address' && reached.routes.length) return reached;
    const home = network.serviceOf(request);
    const own = reached.routes.filter((each) => each.plane === request.plane && network.serviceOf(each) === home);
    const isStandard = STANDARD.test(request.path);
    if (own.length && (request.test || isStandard)) return { ...reached, routes: own, decidedBy: 'caller' };
    if (isStandard) return { ...reached, routes: [] };
    if (reached.routes.length || this.isThirdParty(request)) return reached;
    // A host that serves no gRPC at all is a proxy, as Envoy is for a browser. Behind it, only a sole implementation is certain.
    const isProxy = network.narrow(request, this.served).routes.length === 0 || reached.decidedBy === 'path';
    const holders = new Set(handlers.map((each) => network.serviceOf(each) ?? each.plane));
    return isProxy && holders.size === 1 ? { ...reached, routes: handlers, decidedBy: 'path' } : reached;
  }
}

export const grpc: Protocol = {
  spell: routeOf,
  matcher: (served, planes, network) => new GrpcMatcher(served, planes, network),
};

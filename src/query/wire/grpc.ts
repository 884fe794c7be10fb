import { groupBy } from '../../common/collections.ts';
import { HOLE, routeOf } from '../../format/endpoint.ts';
import { bestOrigins, stubSourceOf } from '../../format/rpc.ts';
import type { Network } from './network.ts';
import type { Match, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';
import { lacksPackage, originOf, RpcPackages, shortNameOf } from './rpcs.ts';

/** The services that gRPC itself defines, such as the health check, which nearly every server has. */
const STANDARD = /^grpc\.(health|reflection|channelz)\./;
const LOCAL = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|)$/;

/** The host of a target such as `dns:///cart:7070` or `http://cart`. */
function hostOf(target: string): string | undefined {
  const host = /^(?:[\w+]+:\/\/\/?|dns:)?([^:/]*)/.exec(target)?.[1]?.toLowerCase() ?? '';
  return LOCAL.test(host) || host.includes(HOLE) ? undefined : host;
}

/** A call reaches the handlers of its package, service and method. Its address chooses among them. */
class GrpcMatcher implements RequestMatcher {
  private readonly byName: Map<string, PlaneSite[]>;
  private readonly packages: RpcPackages;

  constructor(
    served: readonly PlaneSite[],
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
    return { request, routes: own.length ? own : this.addressed(request, real) };
  }

  nearMisses(): [] {
    return [];
  }

  isThirdParty(): boolean {
    return false;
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

  private addressed(request: PlaneSite, handlers: PlaneSite[]): PlaneSite[] {
    const { network } = this;
    const hosts = request.address ? network.expand(request.address, request).flatMap((each) => hostOf(each) ?? []) : [];
    const services = hosts.flatMap((host) => network.servicesAt(host));
    const isAt = (handler: PlaneSite): boolean =>
      services.some(
        (service) =>
          service === network.serviceOf(handler) ||
          (service.plane === handler.plane && service.sources.some((folder) => handler.file?.startsWith(`${folder}/`))),
      );
    const chosen = handlers.filter((handler) => (services.length ? isAt(handler) : hosts.includes(handler.plane)));
    if (chosen.length) return chosen;
    // A host that implements no such method may be a proxy, so only a method that every server has needs its host.
    if (!STANDARD.test(request.path)) return request.test ? (this.beside(request, handlers) ?? handlers) : handlers;
    return (!hosts.length && this.beside(request, handlers)) || [];
  }

  /** The handlers in the caller's own service, if there are any. */
  private beside(request: PlaneSite, handlers: readonly PlaneSite[]): PlaneSite[] | undefined {
    const home = this.network.serviceOf(request);
    const own = handlers.filter((each) => each.plane === request.plane && this.network.serviceOf(each) === home);
    return own.length ? own : undefined;
  }
}

export const grpc: Protocol = {
  spell: routeOf,
  matcher: (served, planes, network) => new GrpcMatcher(served, planes, network),
};

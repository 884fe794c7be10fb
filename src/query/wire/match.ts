import { remembered } from '../../common/collections.ts';
import { type EndpointName, type ProtocolName, protocolOf } from '../../format/endpoint.ts';
import { isBinding } from '../../format/queue.ts';
import { graphql } from './graphql.ts';
import { grpc } from './grpc.ts';
import { http } from './http.ts';
import { Network } from './network.ts';
import type { Match, NearMiss, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';
import { queue, withName } from './queue.ts';

const PROTOCOLS: Record<ProtocolName, Protocol> = { http, grpc, graphql, queue };

export const spell = (endpoint: EndpointName): string => PROTOCOLS[protocolOf(endpoint)].spell(endpoint);

/** Matches the requests of some planes with what those planes serve, each by the rules of its own protocol. */
export class Matcher implements RequestMatcher {
  readonly served: PlaneSite[];
  readonly requests: PlaneSite[];
  readonly network: Network;
  private readonly matchers = new Map<ProtocolName, RequestMatcher>();

  constructor(private readonly planes: readonly PlaneWire[]) {
    this.network = new Network(planes);
    const sites = planes.flatMap(({ plane, sites }) => sites.map((site) => withName({ ...site, plane }, this.network)));
    this.served = sites.filter((site) => site.side === 'serves' && !isBinding(site));
    this.requests = sites.filter(({ side }) => side === 'requests');
  }

  match(request: PlaneSite): Match {
    return this.matcherOf(request).match(request);
  }

  nearMisses(request: PlaneSite): NearMiss[] {
    return this.matcherOf(request).nearMisses(request);
  }

  isThirdParty(request: PlaneSite): boolean {
    return this.matcherOf(request).isThirdParty(request);
  }

  private matcherOf(request: PlaneSite): RequestMatcher {
    const name = protocolOf(request);
    return remembered(this.matchers, name, () => {
      const served = this.served.filter((site) => protocolOf(site) === name);
      return PROTOCOLS[name].matcher(served, this.planes, this.network);
    });
  }
}

/** Every request of these planes, with the served endpoints that it reaches. */
export function matchAll(planes: readonly PlaneWire[]): Match[] {
  const matcher = new Matcher(planes);
  return matcher.requests.map((request) => matcher.match(request));
}

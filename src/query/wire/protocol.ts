// What a protocol tells the verbs about its endpoints. `match.ts` lists the protocols.
import type { EndpointName, PrefixRule, Wire, WireSite } from '../../format/endpoint.ts';
import type { Network } from './network.ts';

export type PlaneWire = Wire & { plane: string };
export type PlaneSite = WireSite & { plane: string };

/** What chose a match's service: the request's address, the service that the caller lies in, or nothing but the path. */
export type DecidedBy = 'address' | 'caller' | 'path';

export interface Match {
  request: PlaneSite;
  /** The served endpoints that the request reaches, if any. */
  routes: PlaneSite[];
  /** The gateway rule that the match needed. */
  rule?: PrefixRule;
  decidedBy?: DecidedBy;
  /** The request's address with its variables filled. */
  address?: string;
}

/** A served endpoint that the request would reach, were `from` rewritten to `to`. */
export interface NearMiss extends PrefixRule {
  route: PlaneSite;
}

export interface RequestMatcher {
  match(request: PlaneSite): Match;
  /** Asked about a request that reaches nothing. */
  nearMisses(request: PlaneSite): NearMiss[];
  /** Whether a request goes to a service that no plane could hold. */
  isThirdParty(request: PlaneSite): boolean;
}

export interface Protocol {
  /** An endpoint as answers show it. Two endpoints that are spelled alike are taken for the same one. */
  spell(endpoint: EndpointName): string;
  /** `served` holds only this protocol's endpoints. `planes` bring the rules of their edgeplane.toml. */
  matcher(served: readonly PlaneSite[], planes: readonly PlaneWire[], network: Network): RequestMatcher;
}

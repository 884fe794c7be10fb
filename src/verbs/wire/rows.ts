import { append, compareText } from '../../common/collections.ts';
import { HOLE, type PrefixRule, type ProtocolName, protocolOf, type Side } from '../../format/endpoint.ts';
import { type Matcher, spell } from '../../query/wire/match.ts';
import type { DecidedBy, PlaneSite } from '../../query/wire/protocol.ts';

type RouteStatus = 'requested' | 'tests-only' | 'unrequested' | 'unknown-path';
type RequestStatus = 'matched' | 'unmatched' | 'third-party' | 'unknown-url';

export type WireRow = {
  plane: string;
  service: string | null;
  protocol: ProtocolName;
  side: Side;
  method: string;
  path: string;
  symbol: string;
  file: string | null;
  line: number | null;
  test: boolean;
  status: RouteStatus | RequestStatus;
  /** On a request: `<plane> <METHOD> <path>` of each route. */
  reaches?: string[];
  /** On a request: each handler that it reaches, at the handler's own declaration. */
  targets?: { plane: string; service: string | null; file: string | null; line: number | null }[];
  /** On a matched request: `path` where its host is not known, so that any service with such a route may be meant. */
  decidedBy?: DecidedBy;
  /** On a request: its base URL or host, with the variables filled. */
  address?: string;
  host?: string;
  dropped?: string;
  versions?: string[];
  /** The gateway rule that the match needed. */
  rule?: PrefixRule;
  nearMisses?: { route: string; from: string; to: string }[];
};

/** An endpoint with its row, and the endpoints on the other side that it is matched with. */
export interface Entry {
  site: PlaneSite;
  row: WireRow;
  /** Its plane, and its service where that is only a part of the plane: `shop/cart`. */
  place: string;
  others: Entry[];
}

const MAX_NEAR_MISSES = 3;

const nameOf = (route: PlaneSite): string => `${route.plane} ${spell(route)}`;

function targetOf({ network }: Matcher, route: PlaneSite): NonNullable<WireRow['targets']>[number] {
  const { file, line } = route.handler ?? route;
  return { plane: route.plane, service: network.serviceOf(route)?.name ?? null, file, line };
}

function rowOf({ network }: Matcher, site: PlaneSite, status: WireRow['status']): WireRow {
  const { plane, side, method, path, symbol, file, line, test, host, dropped, versions } = site;
  const optional = { ...(host && { host }), ...(dropped && { dropped }), ...(versions && { versions }) };
  const service = network.serviceOf(site)?.name ?? null;
  return {
    plane,
    service,
    protocol: protocolOf(site),
    side,
    method,
    path: site.filled ?? path,
    symbol,
    file,
    line,
    test,
    status,
    ...optional,
  };
}

function placeIn({ network }: Matcher, site: PlaneSite): string {
  const service = network.serviceOf(site);
  return service?.folder ? `${site.plane}/${service.name}` : site.plane;
}

/** A route whose path could not be read fits no request, which does not show that nothing asks for it. */
const unreached = ({ path, dropped }: PlaneSite): RouteStatus =>
  !path || (dropped && path === `/${HOLE}`) ? 'unknown-path' : 'unrequested';

const inOrder = ({ row: a }: Entry, { row: b }: Entry): number =>
  Number(a.test) - Number(b.test) ||
  compareText(a.plane, b.plane) ||
  compareText(a.path, b.path) ||
  compareText(a.method, b.method) ||
  compareText(a.file ?? '', b.file ?? '') ||
  (a.line ?? 0) - (b.line ?? 0);

/** Every route and then every request, each with how it fared. */
export function wireRows(matcher: Matcher): Entry[] {
  const routes = new Map(
    matcher.served.map((site): [PlaneSite, Entry] => [
      site,
      { site, row: rowOf(matcher, site, unreached(site)), place: placeIn(matcher, site), others: [] },
    ]),
  );
  const requests = matcher.requests.map((site): Entry => {
    const { routes: reached, rule, decidedBy, address } = matcher.match(site);
    const missed = matcher.isThirdParty(site) ? 'third-party' : site.path ? 'unmatched' : 'unknown-url';
    const row = {
      ...rowOf(matcher, site, reached.length ? 'matched' : missed),
      reaches: [...new Set(reached.map(nameOf))].sort(),
      targets: reached.map((route) => targetOf(matcher, route)),
      ...(rule && { rule }),
      ...(decidedBy && reached.length > 0 && { decidedBy }),
      ...(address && address !== HOLE && { address }),
    };
    const near = row.status === 'unmatched' ? matcher.nearMisses(site) : [];
    const nearMisses = [
      ...new Map(near.map(({ route, from, to }) => [nameOf(route), { route: nameOf(route), from, to }])).values(),
    ];
    return {
      site,
      row: near.length ? { ...row, nearMisses: nearMisses.slice(0, MAX_NEAR_MISSES) } : row,
      place: placeIn(matcher, site),
      others: reached.map((route) => routes.get(route) as Entry),
    };
  });
  const callers = new Map<Entry, Entry[]>();
  for (const request of requests.sort(inOrder)) for (const route of request.others) append(callers, route, request);
  for (const [route, others] of callers) {
    route.others = others;
    route.row.status = others.every(({ row }) => row.test) ? 'tests-only' : 'requested';
  }
  return [...[...routes.values()].sort(inOrder), ...requests];
}

// Picks the rows that the parameters of a `wire` question ask for.
import {
  ANY_METHOD,
  below,
  HOLE,
  type ProtocolName,
  protocolOf,
  segmentsOf,
  versionsIn,
} from '../../format/endpoint.ts';
import { type Matcher, spell } from '../../query/wire/match.ts';
import type { PlaneSite } from '../../query/wire/protocol.ts';
import type { Entry } from './rows.ts';

export type Filter = (entry: Entry) => boolean;

interface PathQuery {
  method?: string;
  path: string;
  /** A URL is one request. A path is also all that lies below it. */
  isUrl: boolean;
  versions?: string[];
}

/** `/orders/:id`, `GET /orders/7` or a URL; undefined for anything else. */
export function parsePathQuery(name: string): PathQuery | undefined {
  const [, method, origin, rest] =
    /^(?:([A-Za-z]+|\*)\s+)?(https?:\/\/[^/?#]*)?(\/[^?#]*)?(?:[?#].*)?$/.exec(name) ?? [];
  if (origin === undefined && rest === undefined) return undefined;
  const segments = segmentsOf(rest ?? '').map((segment) =>
    /^(:\w+|<.*>|\[.*\]|\*)$/.test(segment) ? HOLE : segment.replace(/\$?\{[^{}]*\}/g, HOLE),
  );
  return {
    method: method?.toUpperCase(),
    path: `/${segments.join('/')}`,
    isUrl: origin !== undefined,
    versions: versionsIn(name),
  };
}

/** The routes that a request would reach if nothing were known of its sender or its host. */
export function routesFitting(
  matcher: Matcher,
  request: Pick<PlaneSite, 'method' | 'path' | 'versions'>,
): readonly PlaneSite[] {
  const nowhere = { plane: '', file: null, line: null, test: false, id: 0, symbol: '' };
  return matcher.match({ ...nowhere, side: 'requests', ...request }).routes;
}

export function byPath(matcher: Matcher, { path, isUrl, versions }: PathQuery, method = ANY_METHOD): Filter {
  const serving = new Set(routesFitting(matcher, { method, path, versions }));
  return ({ site }) =>
    serving.has(site) ||
    (site.path.startsWith('/') && (isUrl ? site.path === path : below(site.path, path) !== undefined));
}

/**
 * Passes the endpoints outside HTTP that a name spells: a topic, a field, or a gRPC service or method with or without its
 * package. The word that answers show before it, such as `KAFKA`, may be given too.
 */
export const byEndpoint =
  (name: string): Filter =>
  ({ site }) => {
    const protocol: string = protocolOf(site);
    if (protocol === 'http' || !site.path) return false;
    const parts = protocol === 'grpc' ? [site.path, site.path.split('/')[0] ?? ''] : [];
    const dotted = (text: string): string => `.${text.replace('/', '.')}`;
    return (
      site.path === name ||
      site.filled === name ||
      spell(site) === name ||
      parts.some((part) => dotted(part).endsWith(dotted(name)))
    );
  };

/** Passes the endpoints of the symbols whose keys end in a name. */
export const byName =
  (name: string): Filter =>
  ({ site: { symbol } }) =>
    symbol.endsWith(name) && /(^|[.#:/])$/.test(symbol.slice(0, -name.length));

/** Passes the endpoints of a symbol and of what it contains. */
export const bySymbol =
  (plane: string, key: string): Filter =>
  ({ site }) =>
    site.plane === plane && site.symbol.startsWith(key) && /^($|[.#]|::)/.test(site.symbol.slice(key.length));

export type Narrowing = { method?: string; protocol?: ProtocolName; service?: string };

/** The entries that pass the filter, with their counterparts, which may lie in other services. */
export function selected(all: readonly Entry[], filter: Filter, { method, protocol, service }: Narrowing): Entry[] {
  const fits: Filter = ({ row }) =>
    (protocol === undefined || row.protocol === protocol) &&
    (method === undefined || (row.protocol === 'http' && [method, ANY_METHOD].includes(row.method)));
  const own = all.filter(
    (entry) => (service === undefined || entry.row.service === service) && filter(entry) && fits(entry),
  );
  const chosen = new Set(own.flatMap((entry) => [entry, ...entry.others.filter(fits)]));
  return all.filter((entry) => chosen.has(entry));
}

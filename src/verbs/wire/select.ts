// Picks the rows that the `name` and `method` of a `wire` question ask for.
import { ANY_METHOD, below, HOLE, segmentsOf, versionsIn } from '../../format/endpoint.ts';
import type { Matcher } from '../../query/wire/match.ts';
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

export function byPath(matcher: Matcher, { path, isUrl, versions }: PathQuery, method = ANY_METHOD): Filter {
  const nowhere = { plane: '', file: null, line: null, test: false, id: 0, symbol: '' };
  const serving = new Set(matcher.match({ ...nowhere, side: 'requests', method, path, versions }).routes);
  return ({ site }) =>
    serving.has(site) || (site.path !== '' && (isUrl ? site.path === path : below(site.path, path) !== undefined));
}

/** Passes the endpoints of a symbol and of what it contains. */
export const bySymbol =
  (plane: string, key: string): Filter =>
  ({ site }) =>
    site.plane === plane && site.symbol.startsWith(key) && /^($|[.#]|::)/.test(site.symbol.slice(key.length));

/** The entries that pass the filter, with their counterparts. */
export function selected(all: readonly Entry[], filter: Filter, method: string | undefined): Entry[] {
  const fits: Filter = ({ site }) => method === undefined || site.method === method || site.method === ANY_METHOD;
  const chosen = new Set(
    all.filter((entry) => filter(entry) && fits(entry)).flatMap((entry) => [entry, ...entry.others.filter(fits)]),
  );
  return all.filter((entry) => chosen.has(entry));
}

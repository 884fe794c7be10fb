import { type StoredEndpoint, UNREAD } from '../../format/code/schema.ts';
import type { Side, Wire, WireRules } from '../../format/endpoint.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { query } from '../../format/sql.ts';

type RouteRow = { side: Side | typeof UNREAD; route: string; id: number; key: string; sites: string };

/** A plane's routes and requests, and the rules of its edgeplane.toml. */
export async function readWire({ sql, meta }: Snapshot): Promise<Wire> {
  const rows = await query<RouteRow>(sql, 'SELECT side, route, id, key, sites FROM routes');
  const sites = rows.flatMap(({ side, route, id, key, sites }) => {
    const [method = '', ...path] = route.split(' ');
    return (JSON.parse(sites) as StoredEndpoint[]).map((site) => ({
      side: side === UNREAD ? ('requests' as const) : side,
      method,
      path: path.join(' '),
      ...site,
      id,
      symbol: key,
    }));
  });
  return { sites, prefixes: [], hosts: [], ...(meta.wire as WireRules | undefined) };
}

import { DECLARES, type StoredEndpoint, UNREAD } from '../../format/code/schema.ts';
import type { Side, Wire, WireRules, WireSite } from '../../format/endpoint.ts';
import { isBinding } from '../../format/queue.ts';
import type { Services } from '../../format/services.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { query } from '../../format/sql.ts';

type RouteRow = { side: Side | typeof UNREAD; route: string; id: number; key: string; sites: string };

const SELECT = 'SELECT side, route, id, key, sites FROM routes';

function sitesOf({ side, route, id, key, sites }: RouteRow): WireSite[] {
  const [method = '', ...path] = route.split(' ');
  return (JSON.parse(sites) as StoredEndpoint[]).map((site) => ({
    side: side === UNREAD ? 'requests' : side,
    method,
    path: path.join(' '),
    ...site,
    id,
    symbol: key,
  }));
}

/** Each endpoint that a plane serves, once for each of its handlers. */
export async function readServed({ sql }: Snapshot): Promise<WireSite[]> {
  const rows = await query<RouteRow>(sql, `${SELECT} WHERE side = 'serves' ORDER BY route, id`);
  return rows.flatMap((row) =>
    sitesOf(row)
      .filter((site) => !isBinding(site))
      .slice(0, 1),
  );
}

/** The methods that a plane's .proto files declare. */
export async function readContracts({ sql }: Snapshot): Promise<NonNullable<Wire['contracts']>> {
  const rows = await query<RouteRow>(sql, `${SELECT} WHERE side = '${DECLARES}'`);
  return rows.map(({ id, key, sites }) => ({ ...JSON.parse(sites), id, symbol: key }));
}

export async function readServices({ sql, meta }: Snapshot): Promise<Services> {
  const found: Services = { services: [], workloads: [], gateways: [], subscriptions: [] };
  if (meta.services === undefined) return found;
  const rows = await query<{ kind: keyof Services; json: string }>(sql, 'SELECT kind, json FROM services ORDER BY id');
  for (const { kind, json } of rows) found[kind].push(JSON.parse(json));
  return found;
}

/** A plane's endpoints and services, and the rules of its edgeplane.toml. An older snapshot has no list of services. */
export async function readWire(snapshot: Snapshot): Promise<Wire> {
  const [rows, services, contracts] = await Promise.all([
    query<RouteRow>(snapshot.sql, `${SELECT} WHERE side != '${DECLARES}'`),
    readServices(snapshot),
    readContracts(snapshot),
  ]);
  const rules = snapshot.meta.wire as WireRules | undefined;
  const recorded = snapshot.meta.services !== undefined && services;
  return { sites: rows.flatMap(sitesOf), contracts, ...recorded, prefixes: [], hosts: [], ...rules };
}

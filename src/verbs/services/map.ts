// Sums the matched requests of some planes into links between their services.
import { compareText, groupBy, remembered } from '../../common/collections.ts';
import { type ProtocolName, protocolOf } from '../../format/endpoint.ts';
import type { PlaneFile } from '../../query/wire/layout.ts';
import type { Matcher } from '../../query/wire/match.ts';
import type { PlaneService } from '../../query/wire/network.ts';

/** Requests of production code that reach nothing, by the status that `wire` gives them. */
export type Unlinked = { unmatched: number; unknown: number; thirdParty: number };

export type ServiceRow = {
  plane: string;
  name: string;
  folder: string;
  sources: string[];
  images: string[];
  hosts: string[];
  file: string;
  /** The workloads that run it. Their `plane` is that of the manifests. */
  runs: { plane: string; environment: string; workload: string }[];
  /** How many endpoints it serves. */
  serves: number;
  /** How many of its requests it serves itself. */
  internal: number;
  unlinked: Unlinked;
};

/** `from` or `to` is null for code that lies in no service. `file` and `line` are those of the first request. */
export type Link = {
  fromPlane: string;
  from: string | null;
  toPlane: string;
  to: string | null;
  protocol: ProtocolName;
  count: number;
  file: string | null;
  line: number | null;
};

export type ServiceMap = { rows: ServiceRow[]; links: Link[]; unlinked: Unlinked };

export const noneUnlinked = (): Unlinked => ({ unmatched: 0, unknown: 0, thirdParty: 0 });

const keyOf = ({ fromPlane, from, toPlane, to, protocol }: Link): string =>
  [fromPlane, from, toPlane, to, protocol].join('\0');

function rowOf({ network }: Matcher, service: PlaneService): ServiceRow {
  const { plane, name, folder, sources, images, hosts, file } = service;
  const all = network
    .workloadsOf(service)
    .map(({ plane, environment, name }) => ({ plane, environment, workload: name }));
  const runs = [...groupBy(all, (run) => JSON.stringify(run)).values()].flatMap((same) => same.slice(0, 1));
  return { plane, name, folder, sources, images, hosts, file, runs, serves: 0, internal: 0, unlinked: noneUnlinked() };
}

export function serviceMap(matcher: Matcher): ServiceMap {
  const { network } = matcher;
  const rows = new Map(network.services.map((service) => [service, rowOf(matcher, service)]));
  const rowAt = (site: PlaneFile): ServiceRow | undefined => {
    const service = network.serviceOf(site);
    return service && rows.get(service);
  };
  for (const route of matcher.served) {
    const row = route.test ? undefined : rowAt(route);
    if (row) row.serves++;
  }
  const links = new Map<string, Link>();
  const unlinked = noneUnlinked();
  const requests = matcher.requests
    .filter(({ test }) => !test)
    .sort((a, b) => compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
  for (const request of requests) {
    const { plane, file, line } = request;
    const from = rowAt(request);
    const routes = matcher.match(request).routes.filter(({ test }) => !test);
    if (!routes.length) {
      const why = !request.path ? 'unknown' : matcher.isThirdParty(request) ? 'thirdParty' : 'unmatched';
      unlinked[why]++;
      if (from) from.unlinked[why]++;
    }
    // A request counts once for each service that it reaches, however many handlers that has for it.
    const reached = groupBy(routes, (each) => rowAt(each) ?? each.plane);
    for (const [end, [route]] of reached) {
      // A client that lies beside its server, or in shared code, makes its request for the services that call it.
      const isLent = reached.size === 1 && (!from || from === end);
      const users = (isLent ? (request.usedAt ?? []) : []).flatMap((at) => {
        const row = rowAt({ plane, ...at });
        return row && row !== end ? { row, ...at } : [];
      });
      const senders = [...groupBy(users, ({ row }) => row).values()].flatMap((all) => all.slice(0, 1));
      if (!senders.length && end === (from ?? plane)) {
        if (from) from.internal++;
        continue;
      }
      for (const { row, ...at } of senders.length ? senders : [{ row: from, file, line }]) {
        const ends = {
          fromPlane: plane,
          from: row?.name ?? null,
          toPlane: route?.plane ?? plane,
          to: typeof end === 'string' ? null : end.name,
        };
        const link = { ...ends, protocol: protocolOf(request), count: 0, ...at };
        remembered(links, keyOf(link), () => link).count++;
      }
    }
  }
  return {
    rows: [...rows.values()].sort((a, b) => compareText(a.plane, b.plane) || compareText(a.name, b.name)),
    links: [...links].sort(([a], [b]) => compareText(a, b)).map(([, link]) => link),
    unlinked,
  };
}

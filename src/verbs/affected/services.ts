// Names the services that a change is built into, and those that call what it changed.
import { oneLine } from '../../answer/rows.ts';
import { compareText, groupBy } from '../../common/collections.ts';
import { counted, firstFew } from '../../common/counted.ts';
import type { WireSite } from '../../format/endpoint.ts';
import { type Matcher, spell } from '../../query/wire/match.ts';
import type { PlaneService } from '../../query/wire/network.ts';
import type { PlaneSite } from '../../query/wire/protocol.ts';
import { isUnder } from '../../snapshot/git/trees.ts';
import type { Hit } from './routes.ts';

const ROUTES_NAMED = 4;

/** `files` counts the changed files that it is built from. With none, one of its handlers runs the changed code. */
export type ChangedService = { name: string; folder: string; files: number };

/** A service, or with no `service` other code of a plane, that asks the service `calls` for affected routes. */
export type CallingService = { plane: string; service: string | null; calls: string | null; routes: string[] };

export type ServiceEffects = { changed: ChangedService[]; calling: CallingService[] };

interface Evidence {
  matcher: Matcher;
  home: string;
  files: readonly string[];
  /** The affected routes, and the nodes that run the changed code in their own process. */
  served: readonly WireSite[];
  running: ReadonlySet<number>;
  /** The requests that are still made to removed routes. */
  broken: readonly Hit[];
}

function changedServices({ matcher: { network }, home, files, served, running }: Evidence): ChangedService[] {
  const holdersOf = (file: string | null): PlaneService[] => network.holdersOf({ plane: home, file });
  const holders = files.map(holdersOf);
  const serving = new Set(served.filter(({ id }) => running.has(id)).flatMap(({ file }) => holdersOf(file)));
  return network.services.flatMap((service) => {
    const { plane, name, folder, sources } = service;
    const own = files.filter(
      (file, i) => holders[i]?.includes(service) || sources.some((source) => isUnder(file, source)),
    );
    return plane === home && (own.length || serving.has(service)) ? { name, folder, files: own.length } : [];
  });
}

function callingServices({ matcher, home, served, broken }: Evidence): CallingService[] {
  const { network } = matcher;
  const idOf = (site: WireSite): string => `${site.id} ${spell(site)}`;
  const affected = new Set(served.map(idOf));
  const hits = (affected.size ? matcher.requests : []).flatMap((request) => {
    const routes = matcher.match(request).routes.filter((route) => route.plane === home && affected.has(idOf(route)));
    return routes.map((route) => ({ request, route }));
  });
  const namesAround = (site: PlaneSite): (string | null)[] => {
    const names = network.holdersOf(site).map(({ name }) => name);
    return names.length ? names : [null];
  };
  const links = [...broken, ...hits].flatMap(({ request, route }) => {
    const [callers, servers] = [namesAround(request), namesAround(route)];
    const isOutside = (service: string | null): boolean => request.plane !== home || !servers.includes(service);
    const calls = servers[0] ?? null;
    const outside = request.test ? [] : callers.filter(isOutside);
    return outside.map((service) => ({ plane: request.plane, service, calls, route: spell(route) }));
  });
  const pairs = groupBy(links, ({ plane, service, calls }) => JSON.stringify([calls, plane, service]));
  return [...pairs]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, same]) => {
      const [{ plane, service, calls }] = same as [(typeof links)[number]];
      return { plane, service, calls, routes: [...new Set(same.map(({ route }) => route))].sort() };
    });
}

/** Those who call a changed service come before those who call its callers. */
export function servicesAffected(evidence: Evidence): ServiceEffects {
  const changed = changedServices(evidence);
  const isDirect = ({ calls }: CallingService): number => Number(changed.some(({ name }) => name === calls));
  return { changed, calling: callingServices(evidence).sort((a, b) => isDirect(b) - isDirect(a)) };
}

export const changedServiceRow = ({ name, folder, files }: ChangedService): string =>
  oneLine(`${name}  ${folder || '.'}  [${files ? counted(files, 'file') : 'a handler runs changed code'}]`);

export function callingServiceRow({ plane, service, calls, routes }: CallingService, home: string): string {
  const named = service === null || service === plane ? plane : `${service} in ${plane}`;
  const caller = plane === home ? (service ?? 'code in no service') : named;
  return oneLine(`${caller}  → ${calls ?? home}  ${firstFew(routes, ROUTES_NAMED)}`);
}

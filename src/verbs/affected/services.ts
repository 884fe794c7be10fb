// Names the services that a change is built into, and those that call what it changed.
import { oneLine } from '../../answer/rows.ts';
import { compareText, groupBy } from '../../common/collections.ts';
import { counted, firstFew } from '../../common/counted.ts';
import type { WireSite } from '../../format/endpoint.ts';
import { type Matcher, spell } from '../../query/wire/match.ts';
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
  const around = (file: string | null): string | undefined => network.serviceOf({ plane: home, file })?.folder;
  const folders = files.map(around);
  const serving = new Set(served.filter(({ id }) => running.has(id)).map(({ file }) => around(file)));
  return network.services.flatMap((service) => {
    const { plane, name, folder, sources } = service;
    const own = files.filter((file, i) => folders[i] === folder || sources.some((source) => isUnder(file, source)));
    return plane === home && (own.length || serving.has(folder)) ? { name, folder, files: own.length } : [];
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
  const links = [...broken, ...hits].flatMap(({ request, route }) => {
    const [service = null, calls = null] = [request, route].map((site) => network.serviceOf(site)?.name);
    const isInside = request.plane === home && service === calls;
    return request.test || isInside ? [] : { plane: request.plane, service, calls, route: spell(route) };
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
  const caller = service === null || service === plane ? plane : plane === home ? service : `${service} in ${plane}`;
  return oneLine(`${caller}  → ${calls ?? home}  ${firstFew(routes, ROUTES_NAMED)}`);
}

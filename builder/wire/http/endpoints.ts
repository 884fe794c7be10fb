import { groupBy } from '../../../src/common/collections.ts';
import { ANY_METHOD, type Endpoint, HOLE, plainVersion, routeOf, segmentsOf } from '../../../src/format/endpoint.ts';
import { byDefault } from '../../flow/defaults.ts';
import { asText, HOLE_MARK, literals, only, type Text, texts, type Val } from '../../flow/values.ts';
import { Sym } from '../../link/api.ts';
import { moduleOf } from '../libraries/settings/spring-properties.ts';
import { handlerOf } from '../reading/handlers.ts';
import type { Held, Located, SourceLine } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { type Finding, type HttpLibrary, type Request, type Route, withNamedPath } from './model/framework.ts';
import { routePaths } from './model/paths.ts';
import { addressOf, destinationsOf, methodOf } from './model/urls.ts';
import { crossed, Mounts, stated } from './mounts.ts';

type HeldRoute = Located<Route> & { holder: Sym; inline?: Endpoint['inline'] };

/** Drops the options that have an unlikely (`weak`) hole, unless that would drop them all. */
function likely(options: readonly Text[]): readonly Text[] {
  const firm = options.filter(({ holes }) => !holes.some(({ weak }) => weak));
  return firm.length ? firm : options;
}

const placeKey = ({ owner, line }: SourceLine): string => `${owner.unit.path}\0${line}`;

/** Turns findings into the endpoints of the nodes that hold them. */
export class Endpoints {
  private readonly mounts: Mounts;
  private readonly routes: HeldRoute[] = [];
  private readonly requests: Located<Request>[] = [];
  private readonly named = new Map<string, Set<string>>();

  constructor(
    private readonly reader: Reader,
    frameworks: readonly HttpLibrary[],
  ) {
    this.mounts = new Mounts(reader.flow, frameworks);
  }

  add(finding: Located<Finding>): void {
    const { flow } = this.reader;
    if (finding.kind === 'request') this.requests.push(finding);
    else if (finding.kind === 'route') {
      const { handler, at, method, path } = finding;
      const found = handler instanceof Sym ? handler : handler && handlerOf(flow, handler);
      const inline: Endpoint['inline'] = handler && !found ? [at.line, at.line] : undefined;
      const held = { holder: found ?? at.owner, inline };
      this.routes.push({ ...finding, ...held, method: method && flow.flatten(method), path: flow.flatten(path) });
    } else this.mounts.add(finding);
  }

  /** Call this once every finding is added, since a route's path depends on mounts anywhere in the tree. */
  all(): Held[] {
    const routes = this.routes.map((route) => ({ route, held: this.served(route) }));
    const keyOf = ([{ unit }, end]: Held): string => `${moduleOf(unit)}\0${routeOf(end)}`;
    const declared = new Set(routes.flatMap(({ route, held }) => (route.yields ? [] : held.map(keyOf))));
    const served = routes.flatMap(({ route, held }) =>
      held.length ? held.filter((each) => !route.yields || !declared.has(keyOf(each))) : this.unread(route),
    );
    const asked = this.requests.map((request) => ({ request, held: this.requested(request) }));
    const isRead = ({ held }: { held: Held[] }): boolean => held.some(([, { path }]) => path !== '');
    const read = asked.filter(isRead).map(({ request }) => request);
    const followed = new Set(read.filter(({ fallback }) => !fallback).map(({ at }) => placeKey(at)));
    const known = new Set(read.map(({ at }) => placeKey(at)));
    // A generated sender may lose the method on its way, while the operation that it is given states it.
    const operations = groupBy(
      asked.filter(({ request }) => request.fallback),
      ({ request }) => placeKey(request.at),
    );
    const requests = asked.flatMap((each) => {
      const key = placeKey(each.request.at);
      if (each.request.fallback ? followed.has(key) : !isRead(each) && known.has(key)) return [];
      const [method, other] = new Set(operations.get(key)?.flatMap(({ held }) => held.map(([, end]) => end.method)));
      return each.held.map(
        ([holder, end]): Held => [holder, method && !other && end.method === ANY_METHOD ? { ...end, method } : end],
      );
    });
    return [...served, ...requests];
  }

  private methods(value: Val | undefined): string[] {
    const methods = likely(value ? texts(value.map(asText)) : []).map(({ text }) => methodOf(text));
    return methods.length === 0 || methods.includes(ANY_METHOD) ? [ANY_METHOD] : [...new Set(methods)];
  }

  private place({ owner, line }: SourceLine): Pick<Endpoint, 'file' | 'line' | 'test'> {
    return { file: owner.unit.path, line, test: this.reader.flow.program.isTest(owner) };
  }

  /** A route whose own path is unknown is listed with no literal segment, so that it shows and matches nothing. */
  private unread({ method, at, holder }: HeldRoute): Held[] {
    const route = { side: 'serves', path: `/${HOLE}`, dropped: HOLE, ...this.place(at) } as const;
    return this.methods(method).map((method): Held => [holder, { ...route, method }]);
  }

  private served({ on, method, path, at, holder, anyCase, anyFormat, name, versions, inline }: HeldRoute): Held[] {
    const place = this.place(at);
    // A route whose own path is unknown could be any.
    const own = stated(path).filter((text) => !text.includes(HOLE_MARK) || /[^/\0]/.test(text));
    const all = crossed(on ? this.mounts.pathsOf(on, place.test) : [''], own).flatMap((written) => {
      const at = segmentsOf(written.replace(/^[/\0]+(?=\/)/, '')).findIndex((segment) =>
        segment.includes(':apiVersion}'),
      );
      const versioned = versions?.length && {
        versions: [...new Set(versions.map(plainVersion))].sort(),
        versionAt: at < 0 ? undefined : at,
      };
      return routePaths(written).map((route) => ({ ...route, ...versioned }));
    });
    // A base that is optional adds nothing to the path that is served without it.
    const paths = all.filter(
      ({ path, dropped }) => !dropped || !all.some((other) => !other.dropped && other.path === path),
    );
    if (name) this.named.set(name, new Set([...(this.named.get(name) ?? []), ...paths.map((each) => each.path)]));
    return paths.flatMap((route) =>
      this.methods(method).map(
        (method): Held => [holder, { side: 'serves', method, ...route, ...place, anyCase, anyFormat, inline }],
      ),
    );
  }

  private requested({ method, url, query, at, inProcess }: Located<Request>): Held[] {
    const pathOf = (name: string): string | undefined =>
      this.named.get(name)?.size === 1 ? [...(this.named.get(name) ?? [])][0] : undefined;
    const options = likely(texts(url));
    const destinations = destinationsOf(
      options.map((item) => withNamedPath(byDefault(item).text, pathOf)),
      options.map(addressOf),
    );
    const place = this.place(at);
    const [version, other] = query ? literals(this.reader.flow.members.of(only('object', query), 'api-version')) : [];
    const given = version === undefined || other ? undefined : [plainVersion(version)];
    return destinations.flatMap(({ path, host, dropped, address, versions = given }) =>
      this.methods(path || address ? method : undefined).map((method): Held => {
        const base = inProcess ? { inProcess, test: true } : { host, dropped, address };
        return [at.owner, { side: 'requests', method, path, ...place, ...base, versions }];
      }),
    );
  }
}

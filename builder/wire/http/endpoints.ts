import { compareText, groupBy } from '../../../src/common/collections.ts';
import { ANY_METHOD, type Endpoint, HOLE, plainVersion, routeOf, segmentsOf } from '../../../src/format/endpoint.ts';
import { asText, GAP, literals, only, type Text, texts, type Val } from '../../flow/values.ts';
import type { GraphNode } from '../../graph/graph.ts';
import { Sym } from '../../link/api.ts';
import type { Placed } from './explore.ts';
import { type Framework, type Place, type Request, type Route, withNamedPath } from './framework.ts';
import { handlerOf } from './handlers.ts';
import { crossed, Mounts, stated } from './mounts.ts';
import { routePaths } from './paths.ts';
import type { Reader } from './reader.ts';
import { methodOf, targetsOf } from './urls.ts';

type Held = [holder: Sym, endpoint: Endpoint];

/** Leaves out what rests on a weak hole, where something else is left. */
function likely(options: readonly Text[]): readonly Text[] {
  const firm = options.filter(({ holes }) => !holes.some(({ weak }) => weak));
  return firm.length ? firm : options;
}

const placeKey = ({ owner, line }: Place): string => `${owner.unit.path}\0${line}`;

/** Turns findings into the endpoints of the nodes that hold them. */
export class Endpoints {
  private readonly mounts: Mounts;
  private readonly routes: (Route & { at: Place; holder: Sym })[] = [];
  private readonly requests: (Request & { at: Place })[] = [];
  private readonly named = new Map<string, Set<string>>();

  constructor(
    private readonly reader: Reader,
    frameworks: readonly Framework[],
  ) {
    this.mounts = new Mounts(reader.flow, frameworks);
  }

  add(finding: Placed): void {
    const { flow } = this.reader;
    if (finding.kind === 'request') this.requests.push(finding);
    else if (finding.kind === 'route') {
      const { handler, at, method, path } = finding;
      const holder = (handler instanceof Sym ? handler : handler && handlerOf(flow, handler)) ?? at.owner;
      this.routes.push({ ...finding, holder, method: method && flow.flatten(method), path: flow.flatten(path) });
    } else this.mounts.add(finding);
  }

  /** Writes `serves`, `requests` and `_wire`. */
  record(nodes: ReadonlyMap<Sym, GraphNode>): void {
    const routes = this.routes.map((route) => ({ route, held: this.served(route) }));
    const served = routes.flatMap(({ route, held }) => (held.length ? held : this.unread(route)));
    const asked = this.requests.map((request) => ({ request, held: this.requested(request) }));
    const isRead = ({ held }: { held: Held[] }): boolean => held.some(([, { path }]) => path !== '');
    const placesOf = (fallback: boolean): Set<string> =>
      new Set(
        asked
          .filter((each) => isRead(each) && !!each.request.fallback === fallback)
          .map(({ request }) => placeKey(request.at)),
      );
    const [followed, shaped] = [placesOf(false), placesOf(true)];
    // A generated sender may lose the method on its way, while the operation that it is given states it.
    const operations = groupBy(
      asked.filter(({ request }) => request.fallback),
      ({ request }) => placeKey(request.at),
    );
    const requests = asked.flatMap((each) => {
      const key = placeKey(each.request.at);
      if (each.request.fallback ? followed.has(key) : !isRead(each) && (followed.has(key) || shaped.has(key)))
        return [];
      const [method, other] = new Set(operations.get(key)?.flatMap(({ held }) => held.map(([, end]) => end.method)));
      return each.held.map(
        ([holder, end]): Held => [holder, method && !other && end.method === ANY_METHOD ? { ...end, method } : end],
      );
    });
    const byNode = new Map<GraphNode, Map<string, Endpoint>>();
    for (const [holder, endpoint] of [...served, ...requests]) {
      const node = nodes.get(holder.node);
      if (node) byNode.set(node, (byNode.get(node) ?? new Map()).set(JSON.stringify(endpoint), endpoint));
    }
    for (const [{ properties }, found] of byNode) {
      const all = [...found].sort(([a], [b]) => compareText(a, b)).map(([json]) => JSON.parse(json) as Endpoint);
      properties._wire = all;
      for (const side of ['serves', 'requests'] as const) {
        const routes = all.filter((endpoint) => endpoint.side === side && endpoint.path && !endpoint.host).map(routeOf);
        if (routes.length) properties[side] = [...new Set(routes)];
      }
    }
  }

  private methods(value: Val | undefined): string[] {
    const methods = likely(value ? texts(value.map(asText)) : []).map(({ text }) => methodOf(text));
    return methods.length === 0 || methods.includes(ANY_METHOD) ? [ANY_METHOD] : [...new Set(methods)];
  }

  private place({ owner, line }: Place): Pick<Endpoint, 'file' | 'line' | 'test'> {
    return { file: owner.unit.path, line, test: this.reader.flow.program.isTest(owner) };
  }

  /** A route whose own path is unknown is listed with no literal segment, so that it shows and matches nothing. */
  private unread({ method, at, holder }: Route & { at: Place; holder: Sym }): Held[] {
    const route = { side: 'serves', path: `/${HOLE}`, dropped: HOLE, ...this.place(at) } as const;
    return this.methods(method).map((method): Held => [holder, { ...route, method }]);
  }

  private served({
    on,
    method,
    path,
    at,
    holder,
    anyCase,
    name,
    versions,
  }: Route & { at: Place; holder: Sym }): Held[] {
    const place = this.place(at);
    // A route whose own path is unknown could be any.
    const own = stated(path).filter((text) => !text.includes(GAP) || /[^/\0]/.test(text));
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
      this.methods(method).map((method): Held => [holder, { side: 'serves', method, ...route, ...place, anyCase }]),
    );
  }

  private requested({ method, url, query, at, inProcess }: Request & { at: Place }): Held[] {
    const pathOf = (name: string): string | undefined =>
      this.named.get(name)?.size === 1 ? [...(this.named.get(name) ?? [])][0] : undefined;
    const targets = targetsOf(likely(texts(url)).map(({ text }) => withNamedPath(text, pathOf)));
    const place = this.place(at);
    const [version, other] = query ? literals(this.reader.flow.members.of(only('object', query), 'api-version')) : [];
    const given = version === undefined || other ? undefined : [plainVersion(version)];
    return targets.flatMap(({ path, host, dropped, versions = given }) =>
      this.methods(path ? method : undefined).map((method): Held => {
        const base = inProcess ? { inProcess, test: true } : { host, dropped };
        return [at.owner, { side: 'requests', method, path, ...place, ...base, versions }];
      }),
    );
  }
}

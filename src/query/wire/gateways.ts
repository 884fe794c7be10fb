// Follows a request through gateways. A page asks for /api/docs/search; the nginx that serves the page has the rule
// `location /api/docs/ { proxy_pass http://docs/; }`; so the request is one for /search, and only the service at `docs`
// may serve it. That service may be a gateway in its turn.
import { RE2JS } from 're2js';
import { remembered } from '../../common/collections.ts';
import { folderPrefixOf } from '../../common/paths.ts';
import { isLocal } from '../../format/address.ts';
import { ANY_METHOD, HOLE, segmentsOf } from '../../format/endpoint.ts';
import { type Gateway, type GatewayRule, ITSELF } from '../../format/services.ts';
import { preferred } from './hosts.ts';
import type { Destination, Network, PlaneService, PlaneWorkload, Reached } from './network.ts';
import type { Match, PlaneSite, PlaneWire } from './protocol.ts';

/** Gives the routes that fit a path, among those that pass a test. */
export type SearchPath = (segments: readonly string[], allowed: (route: PlaneSite) => boolean) => PlaneSite[];

type Running = Gateway & { plane: string; services: PlaneService[]; workloads: PlaneWorkload[] };
type Target = Destination & { isGuessed?: boolean };
type Journey = { request: PlaneSite; search: SearchPath; passed: readonly string[] };
/** Where a request ended, with the path that it had there and the rules that took it there. */
type Arrival = Reached & { path: string; rules: GatewayRule[]; services: PlaneService[] };
type Forwarded = Pick<Match, 'routes' | 'rule' | 'decidedBy'>;

const MAX_HOPS = 5;
/** Stands for a path's unknown parts while patterns run, since it fits `\d+` as well as `[^/]+`. */
const ANY_VALUE = '7351902846';
const GROUP = /\$(\d|\{\w+\}|[a-z]\w*)/g;

const pathOf = (segments: readonly string[]): string => `/${segments.join('/')}`;
const segmentsIn = (path: string): string[] => segmentsOf(path.replace(/\?.*/s, '').replaceAll(ANY_VALUE, HOLE));
const shares = <T>(a: readonly T[], b: readonly T[]): boolean => a.some((each) => b.includes(each));
const hasRoutes = ({ routes }: Reached): boolean => routes.length > 0;

/** The prefix that a request lost and the one that it gained, with the rule that changed it or else the first. */
function ruleShown(before: readonly string[], { path, rules }: Arrival): Match['rule'] {
  const rule = rules.find(({ rewrites }) => rewrites.length > 0) ?? (rules[0] as GatewayRule);
  const [from, to] = [[...before], segmentsIn(path)];
  while (from.length && from.at(-1) === to.at(-1)) for (const each of [from, to]) each.pop();
  const [written, writtenAt] = [rule.from, `${rule.file}:${rule.line}`];
  return from.length || to.length
    ? { from: pathOf(from), to: pathOf(to), writtenAt }
    : { from: written, to: written, writtenAt };
}

export class Gateways {
  private readonly all: Running[];
  private readonly patterns = new Map<string, RE2JS | undefined>();
  private readonly fronts = new Map<PlaneService, Running[]>();

  constructor(
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    this.all = planes.flatMap(({ plane, gateways = [] }) =>
      gateways.map((gateway) => {
        const { runBy, file } = gateway;
        // Several projects in one repository may each have a `proxy`.
        const workloads = preferred(
          network.workloads.filter((each) => each.plane === plane && runBy?.includes(each.name)),
          ({ source = '' }) => file.startsWith(folderPrefixOf(source)),
        );
        const named = workloads.length ? [] : (runBy ?? []).flatMap((name) => network.servicesAt(name));
        const services = runBy
          ? [...workloads.flatMap((each) => network.servicesOf(each)), ...named]
          : network.holdersOf({ plane, file });
        return { ...gateway, plane, services, workloads };
      }),
    );
  }

  /** The gateways that an address leads to. Of one program's virtual hosts, those that name the host come first. */
  at({ host = '', port = '', place }: Destination): Running[] {
    const isNamed = ({ hosts }: Running): boolean =>
      hosts.some((each) => (each.startsWith('*') ? host.endsWith(each.slice(1)) : each === host));
    const leadsTo = ({ plane, services, workloads, runBy }: Running): boolean => {
      if (isLocal(host)) {
        const programs = [...services, ...workloads, ...services.flatMap((each) => this.network.workloadsOf(each))];
        return programs.some(({ ports }) => ports?.includes(port));
      }
      if (place.kind === 'known') return shares(services, place.services) || place.planes.includes(plane);
      if (place.kind === 'foreign' && workloads.length) return shares(workloads, place.workloads);
      return place.kind !== 'third-party' && !!runBy?.includes(host.split('.')[0] ?? '');
    };
    const found = this.all.filter((gateway) => (isNamed(gateway) && !isLocal(host)) || leadsTo(gateway));
    return preferred(found, isNamed);
  }

  /**
   * Where the gateways on a request's way send it; undefined if none takes it. A page's relative URL goes to those in
   * front of the page's service, and then to that service's own.
   */
  forward(
    request: PlaneSite,
    destination: Destination | 'page',
    segments: readonly string[],
    search: SearchPath,
  ): Forwarded | undefined {
    if (this.all.length === 0) return undefined;
    const through = (gateways: readonly Running[]): Arrival[] => this.enter(gateways, request, segments, search);
    if (destination !== 'page') {
      const gateways = this.at(destination);
      const servesIt = (): boolean => {
        const own = this.network.reach(request, destination, (allowed) => search(segments, allowed));
        return own.decidedBy === 'address' && hasRoutes(own);
      };
      const arrivals = gateways.length === 0 || servesIt() ? [] : through(gateways);
      // Any program may listen at a port of a developer's machine, so there a gateway rules nothing out.
      return this.settle(segments, isLocal(destination.host ?? '') ? arrivals.filter(hasRoutes) : arrivals);
    }
    const home = this.network.holdersOf(request);
    const isAway = ({ services }: Arrival): boolean => !shares(services, home);
    const outer = through([...new Set(home.flatMap((service) => this.inFrontOf(service)))]).filter(isAway);
    if (outer.some(hasRoutes)) return this.settle(segments, outer);
    if (home.length && search(segments, this.network.isIn(home)).length) return undefined;
    const own = this.all.filter(({ services, plane, runBy }) =>
      home.length ? shares(services, home) : plane === request.plane && !runBy && services.length === 0,
    );
    return this.settle(segments, [...outer, ...through(own).filter((each) => hasRoutes(each) || isAway(each))]);
  }

  /**
   * A request whose host is not known may be meant for any gateway. That is tried where its path alone reaches nothing,
   * and to choose where it reaches several services.
   */
  guess(
    request: PlaneSite,
    segments: readonly string[],
    search: SearchPath,
    byPath: readonly PlaneSite[],
  ): Forwarded | undefined {
    if (new Set(byPath.map((route) => this.network.serviceOf(route) ?? route.plane)).size === 1) return undefined;
    const home = this.network.holdersOf(request);
    const open = this.all.filter(({ forOwnPages, services }) => !forOwnPages || shares(services, home));
    const arrivals = this.enter(open, request, segments, search).filter(
      (each) => hasRoutes(each) && (byPath.length === 0 || each.routes.every((route) => byPath.includes(route))),
    );
    // A catch-all rule says no more of where a request is meant to go than its path does.
    const telling = arrivals.filter(({ rules }) => rules.some(({ from }) => /\w/.test(from.replace(/[{:].*/, ''))));
    const found = this.settle(segments, telling);
    return found && { ...found, decidedBy: 'path' };
  }

  private enter(
    gateways: readonly Running[],
    request: PlaneSite,
    segments: readonly string[],
    search: SearchPath,
  ): Arrival[] {
    const path = pathOf(segments).replaceAll(HOLE, ANY_VALUE);
    return gateways.flatMap((gateway) => this.follow(gateway, path, { request, search, passed: [] }));
  }

  /** Gateways side by side are alternatives, as one for development and one for production are. */
  private settle(segments: readonly string[], arrivals: readonly Arrival[]): Forwarded | undefined {
    const best = preferred(arrivals, hasRoutes, ({ decidedBy }) => decidedBy === 'address');
    const [first] = best;
    if (!first) return undefined;
    const routes = [...new Set(best.flatMap((each) => each.routes))];
    return { routes, rule: ruleShown(segments, first), decidedBy: first.decidedBy };
  }

  private follow(gateway: Running, asked: string, journey: Journey): Arrival[] {
    const { request, search } = journey;
    const key = `${this.all.indexOf(gateway)} ${asked}`;
    if (journey.passed.includes(key) || journey.passed.length >= MAX_HOPS) return [];
    const taken = this.ruleFor(gateway, asked, request.method);
    if (!taken?.rule.target) return [];
    const { rule } = taken;
    const target = this.filled(rule.match, taken.path, taken.rule.target, /\$\d/g);
    const path = rule.rewrites.reduce((before, [pattern, by]) => this.rewritten(before, pattern, by), taken.path);
    const onward = { ...journey, passed: [...journey.passed, key] };
    const arrivals = (): Arrival[] => {
      if (target !== ITSELF)
        return this.destinationsOf(gateway, target).flatMap((destination) =>
          // A host that is taken from the path must be a known one.
          target === rule.target || destination.place.kind === 'known'
            ? this.arrive(gateway, target, destination, path, onward)
            : [],
        );
      const { services } = gateway;
      const routes = search(segmentsIn(path), this.network.isIn(services, services.length ? [] : [gateway.plane]));
      return routes.length
        ? [{ routes, decidedBy: 'address', path, rules: [], services }]
        : this.follow(gateway, path, onward);
    };
    return arrivals().map((arrival) => ({ ...arrival, rules: [rule, ...arrival.rules] }));
  }

  /** A program's own routes come before its rules. */
  private arrive(from: Running, target: string, destination: Target, below: string, journey: Journey): Arrival[] {
    const { request, search } = journey;
    const path = pathOf([...destination.prefix, ...segmentsOf(below)]);
    const reached = this.network.reach({ ...request, address: target }, destination, (allowed) =>
      search(segmentsIn(path), allowed),
    );
    const services = destination.place.kind === 'known' ? destination.place.services : [];
    const here = { ...reached, path, rules: [], services };
    const isServed = hasRoutes(reached) && reached.decidedBy === 'address';
    const next = isServed ? [] : this.at(destination).filter((gateway) => gateway !== from);
    const further = next.flatMap((gateway) => this.follow(gateway, path, journey));
    const all = further.length ? further : [here];
    return destination.isGuessed ? all.map((each) => ({ ...each, decidedBy: 'path' })) : all;
  }

  /** A stored path has lost its trailing slash, so a rule that needs one is given it. */
  private ruleFor({ rules }: Running, asked: string, method: string): { rule: GatewayRule; path: string } | undefined {
    for (const rule of rules) {
      if (rule.methods && method !== ANY_METHOD && !rule.methods.includes(method)) continue;
      const path = [asked, `${asked}/`].find((each) => this.compiled(rule.match)?.matcher(each).find());
      if (path !== undefined) return { rule, path };
    }
    return undefined;
  }

  /** Where no manifest gives a target's variable a value, `${CART_HOST}` is taken to mean a service named `cart`. */
  private destinationsOf({ plane, file, workloads }: Running, target: string): Target[] {
    const lookUp = (address: string): Destination[] =>
      this.network.destinationsOf(address, { plane, file }, workloads.length ? workloads : undefined);
    const stated = lookUp(target);
    const name = /\$\{(\w+?)(?:_(?:SERVICE_)?(?:HOST(?:NAME)?|ADDR(?:ESS)?|UR[LI]|ENDPOINT))\}/.exec(target)?.[1];
    const [first] = stated;
    if (!name || !first || stated.some(({ host }) => host !== HOLE)) return stated;
    const named = lookUp(`http://${name.replaceAll('_', '-')}`).filter(({ place }) => place.kind === 'known');
    return named.length ? named.map((each) => ({ ...each, prefix: first.prefix, isGuessed: true })) : stated;
  }

  private inFrontOf(service: PlaneService): Running[] {
    const sendsTo = (gateway: Running): boolean =>
      !gateway.forOwnPages &&
      !gateway.services.includes(service) &&
      gateway.rules.some(({ target = ITSELF }) =>
        this.destinationsOf(gateway, target).some(
          ({ place }) =>
            place.kind === 'known' && (place.services.includes(service) || place.planes.includes(service.plane)),
        ),
      );
    return remembered(this.fronts, service, () => this.all.filter(sendsTo));
  }

  private rewritten(path: string, pattern: string, by: string): string {
    const found = this.compiled(pattern)?.matcher(path);
    if (!found?.find()) return path;
    return path.slice(0, found.start()) + this.filled(pattern, path, by, GROUP) + path.slice(found.end());
  }

  /** A text with the groups that a pattern finds in a path. A name that is no group, as nginx's `$host`, is unknown. */
  private filled(pattern: string, path: string, text: string, references: RegExp): string {
    const compiled = this.compiled(pattern);
    const found = compiled?.matcher(path);
    if (!compiled || !found?.find()) return text;
    return text.replace(references, (reference) => {
      const name = reference.replace(/\W/g, '');
      const group = /^\d+$/.test(name) ? Number(name) : compiled.namedGroups()[name];
      if (typeof group !== 'number') return ANY_VALUE;
      return group <= found.groupCount() ? (found.group(group) ?? '') : '';
    });
  }

  /** A digest stores only patterns that compile, but another plane's reply may hold any. */
  private compiled(pattern: string): RE2JS | undefined {
    return remembered(this.patterns, pattern, () => {
      try {
        return RE2JS.compile(pattern);
      } catch {
        return undefined;
      }
    });
  }
}

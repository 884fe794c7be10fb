// Joins the services of some planes with their manifests, to say where an address leads. For example, a call site reads
// ORDERS_URL; a workload that runs the caller's image sets it to `http://orders`; another workload answers to that host;
// and its image is built from the folder `orders/`.
import { remembered } from '../../common/collections.ts';
import { type Address, isLocal, parseAddress } from '../../format/address.ts';
import { fillVariables } from '../../format/endpoint.ts';
import { Hosts, isForTests, type Place, preferred } from './hosts.ts';
import { Layout, type PlaneFile, type PlaneService, type PlaneWorkload } from './layout.ts';
import type { DecidedBy, PlaneSite, PlaneWire } from './protocol.ts';

export type { PlaneService, PlaneWorkload };

/** One of the addresses that a request is sent to, with its variables filled, and where that leads. */
export type Destination = Address & { address: string; place: Place };

/** The served endpoints that a request reaches, and what chose them. */
export interface Reached {
  routes: PlaneSite[];
  decidedBy: DecidedBy;
}

/** Gives the endpoints that fit a request, among those that pass a test. */
export type Search = (allowed: (route: PlaneSite) => boolean) => PlaneSite[];

/** `orders.base_url` is set by `ORDERS_BASEURL`, `ORDERS_BASE_URL` or `Orders__BaseUrl`. */
const relaxed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

const FILLERS = /^(micro)?(service|svc|server|api|app|base|url|uri|addr|address|host|endpoint|http|grpc|client)s?$/;

/** What is left of `CART_SERVICE_URL`, `cartservice` and `carts` alike. */
const stemOf = (name: string): string =>
  name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => !FILLERS.test(word))
    .join('')
    .replace(/s?(service)?$/, '');

const PROXY = /gateway|proxy|ingress|nginx|envoy|traefik|kong|caddy/i;

const isAlike = (a: PlaneFile, b: PlaneFile): boolean => a.file?.split('.').at(-1) === b.file?.split('.').at(-1);

export class Network extends Layout {
  private readonly hosts: Hosts;
  /** The services that serve an endpoint or hold a gateway's rules, and the names of the workloads that run such rules. */
  private readonly busy = new Set<PlaneService | string>();
  private readonly keys = new Map<PlaneWorkload | PlaneService, Map<string, string>>();
  private readonly destinations = new Map<string, Destination[]>();

  constructor(planes: readonly PlaneWire[]) {
    super(planes);
    this.hosts = new Hosts(this, planes);
    for (const { plane, sites, gateways = [] } of planes) {
      for (const { file } of [...sites.filter(({ side }) => side === 'serves'), ...gateways])
        for (const service of this.holdersOf({ plane, file })) this.busy.add(service);
      for (const name of gateways.flatMap(({ runBy = [] }) => runBy)) this.busy.add(name);
    }
  }

  /** The services that the manifests give a host, or else those of exactly that name. */
  servicesAt(host: string): PlaneService[] {
    const place = this.hosts.placeOf(host);
    if (place.kind !== 'known') return [];
    return place.planes.length ? this.services.filter(({ plane }) => place.planes.includes(plane)) : place.services;
  }

  /** What a text with variables comes to, in each workload that runs a file. An unknown part is `HOLE`. */
  expand(template: string, site: PlaneFile): string[] {
    return template.includes('${') ? [...new Set(this.filled(template, site).map(({ text }) => text))] : [template];
  }

  /**
   * Where an address that a file states leads, in each environment. One that says nothing, such as a developer's
   * `localhost`, counts only if no other says more. `runBy` are the workloads that read the file, if not its service's.
   */
  destinationsOf(template: string, site: PlaneFile, runBy?: readonly PlaneWorkload[]): Destination[] {
    const key = [site.plane, site.file, template, runBy?.map(({ name }) => name)].join('\0');
    return remembered(this.destinations, key, () => {
      const all = this.filled(template, site, runBy).map(({ text, from }): Destination => {
        const address = parseAddress(text);
        return { ...address, address: text, place: this.hosts.placeOf(address.host, from, site.plane) };
      });
      const keyOf = ({ address, place }: Destination): string =>
        [
          address,
          ...(place.kind === 'known' ? place.services.map(({ plane, name }) => `${plane} ${name}`) : []),
        ].join();
      const telling = preferred(all, ({ place, host }) => place.kind !== 'unknown' || host === undefined);
      return [...new Map(telling.map((each) => [keyOf(each), each])).values()];
    });
  }

  /** Those of some served endpoints that a request's `address` leaves. Any protocol with hosts may use it. */
  narrow(request: PlaneSite, served: readonly PlaneSite[]): Reached & { address?: string } {
    const search: Search = (allowed) => served.filter(allowed);
    if (request.address === undefined) return this.reach(request, undefined, search);
    const all = this.destinationsOf(request.address, request).map((destination) => ({
      ...this.reach(request, destination, search),
      address: destination.address,
    }));
    const best = preferred(
      all,
      ({ routes }) => routes.length > 0,
      ({ decidedBy }) => decidedBy === 'address',
    );
    return { decidedBy: 'path', ...best[0], routes: [...new Set(best.flatMap(({ routes }) => routes))] };
  }

  /** What a search finds where one destination leads. */
  reach(request: PlaneSite, destination: Destination | undefined, search: Search): Reached {
    const { host = '', port } = destination ?? {};
    const place: Place =
      destination && !this.isUnreadProxy(destination.place) ? destination.place : { kind: 'unknown' };
    if (place.kind === 'third-party') return { routes: [], decidedBy: 'address' };
    if (place.kind === 'known')
      return { routes: search(this.isIn(place.services, place.planes)), decidedBy: 'address' };
    const listening = port !== undefined && isLocal(host) ? this.hosts.atPort(port) : [];
    const atPort = listening.length ? search(this.isIn(listening)) : [];
    if (atPort.length) return { routes: atPort, decidedBy: 'address' };
    // A host that the manifests give to another workload, or that they never give, is not one of a service that they name.
    const isRuledOut = place.kind === 'foreign' || (place.kind === 'unlisted' && !request.address?.includes('${'));
    // A program does not call itself by a name that nothing gives it. Code in another language may be another program.
    const isItself = (route: PlaneSite): boolean =>
      place.kind !== 'unknown' &&
      !request.test &&
      isAlike(route, request) &&
      !this.goesBy(this.serviceOf(route), host) &&
      this.holdersOf(request).some((each) => each === this.serviceOf(route));
    const fitting = search((route) => !isItself(route) && !(isRuledOut && this.hasHosts(route)));
    const names =
      place.kind === 'unknown'
        ? [...(request.address?.matchAll(/\$\{([\w.]+)/g) ?? [])].map(([, name = '']) => name)
        : [host];
    // A key such as `ui.endpoints.orders.url` names its service in one of its parts, and may name its reader in another.
    const reader = stemOf(this.serviceOf(request)?.name ?? request.plane);
    const parts = place.kind === 'unknown' ? names.flatMap((name) => name.split('.').slice(1).map(stemOf)) : [];
    const stems = [...names.map(stemOf), ...parts.filter((part) => part !== reader)].filter(Boolean);
    const isNamed = (name: string): boolean => stems.includes(stemOf(name));
    // Each cloud function is a service of its own, so `PAYMENT_URL` may name only the folder above it: `payment/src/check`.
    const routes = preferred(
      fitting,
      (route) => isNamed(this.serviceOf(route)?.name ?? route.plane),
      (route) => names.some((name) => this.goesBy(this.serviceOf(route), name)),
      (route) => !!this.serviceOf(route)?.folder.split('/').some(isNamed),
    );
    // A name leads to one service, so where several fit none is known to be meant.
    const isOpen = place.kind !== 'unknown' && new Set(routes.map((route) => this.serviceOf(route))).size > 1;
    return { routes: isOpen ? [] : routes, decidedBy: 'path' };
  }

  /** The test for what some services or whole planes serve. Code that lies in no service may be a part of any in its plane. */
  isIn(services: readonly PlaneService[], planes: readonly string[] = []): (route: PlaneSite) => boolean {
    return (route) => {
      const holders = this.holdersOf(route);
      const holds = (service: PlaneService): boolean =>
        holders.length ? holders.includes(service) : service.plane === route.plane;
      return planes.includes(route.plane) || services.some(holds);
    };
  }

  /** Whether a name is a service's without the system's own prefix, as `cart-service` is among `shop-cart`, `shop-ui` and `shop-pay`. */
  private goesBy(service: PlaneService | undefined, name: string): boolean {
    const [, prefix, rest] = /^([^-_.]+[-_.])(.+)/.exec(service?.name ?? '') ?? [];
    if (!prefix || !rest || !stemOf(rest) || stemOf(rest) !== stemOf(name)) return false;
    return this.services.filter((each) => each.name.startsWith(prefix)).length * 2 >= Math.max(this.services.length, 6);
  }

  /** A proxy that serves nothing itself and whose rules were not read may pass a request on to any service. */
  private isUnreadProxy(place: Place): boolean {
    const isOne = (...names: string[]): boolean => names.some((name) => PROXY.test(name));
    if (place.kind === 'foreign')
      return place.workloads.every(({ name, image = '' }) => isOne(name, image) && !this.busy.has(name));
    const services = place.kind === 'known' ? place.services : [];
    return (
      services.length > 0 &&
      services.every((service) => isOne(service.name) && !this.busy.has(service) && !this.busy.has(service.name))
    );
  }

  private hasHosts(route: PlaneSite): boolean {
    return this.holdersOf(route).some((service) => this.workloadsOf(service).some(({ hosts }) => hosts.length > 0));
  }

  /** A workload that sets none of the variables, such as a job that migrates a database, counts only if all are so. */
  private filled(
    template: string,
    site: PlaneFile,
    runBy?: readonly PlaneWorkload[],
  ): { text: string; from?: PlaneWorkload }[] {
    const inImage = (name: string): string | undefined => this.variableOf(this.serviceOf(site), name);
    const all = (runBy ?? this.workloadsRunning(site)).map((from) => {
      let isSet = false;
      const text = fillVariables(template, (name) => {
        const value = this.variableOf(from, name);
        isSet ||= value !== undefined;
        return value ?? inImage(name);
      });
      return { text, from, isSet };
    });
    const chosen = preferred(
      all,
      ({ from }) => !isForTests(from),
      ({ isSet }) => isSet,
    );
    return chosen.length ? chosen : [{ text: fillVariables(template, inImage) }];
  }

  /** A name in lower case is a key of a framework's configuration, which a variable of any spelling sets. */
  private variableOf(holder: PlaneWorkload | PlaneService | undefined, name: string): string | undefined {
    const variables = holder?.variables;
    if (!variables) return undefined;
    if (Object.hasOwn(variables, name)) return variables[name];
    if (/[A-Z]/.test(name)) return undefined;
    const byKey = (): Map<string, string> =>
      new Map(Object.entries(variables).map(([key, value]) => [relaxed(key), value]));
    return remembered(this.keys, holder, byKey).get(relaxed(name));
  }
}

// Says where a host leads, as seen from one workload.
import { isLocal, isPublic } from '../../format/address.ts';
import { HOLE } from '../../format/endpoint.ts';
import { indexBy, type Layout, type PlaneService, type PlaneWorkload } from './layout.ts';
import type { PlaneWire } from './protocol.ts';

/** Where a host leads. */
export type Place =
  /** To these services, or to whatever these planes serve. */
  | { kind: 'known'; services: PlaneService[]; planes: string[] }
  /** To workloads whose code is in no service that was found. */
  | { kind: 'foreign'; workloads: PlaneWorkload[] }
  /** To a name that nothing states. */
  | { kind: 'unlisted' }
  | { kind: 'third-party' }
  /** The host is not known, or says nothing, as `localhost` does. */
  | { kind: 'unknown' };

const CLUSTER_DOMAIN = /\.svc(\..*)?$|\.service\.(.*\.)?consul$/;
/** A second label that is not one of these is read as a namespace, as in `orders.shop`, if the first is a known name. */
const TOP_LEVEL = /^([a-z]{2}|com|org|net|edu|gov|dev|app|cloud|info|biz|xyz|tech|site|online|example|test|invalid)$/;
const MAX_ALIASES = 4;

/** Keeps the items that pass each test in turn, unless none does. */
export const preferred = <T>(items: readonly T[], ...tests: ((item: T) => boolean)[]): T[] =>
  tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), [...items]);

export class Hosts {
  private readonly given: Map<string, PlaneWorkload[]>;
  private readonly named: Map<string, PlaneService[]>;
  private readonly planes: Map<string, string>;
  private readonly ports: Map<string, PlaneService[]>;
  /** The hosts that edgeplane.toml says are no third party's. */
  private readonly own: Set<string>;

  constructor(
    private readonly layout: Layout,
    planes: readonly PlaneWire[],
  ) {
    this.given = indexBy(layout.workloads, ({ hosts }) => hosts);
    this.named = indexBy(layout.services, ({ name, hosts }) => [name.toLowerCase(), ...hosts]);
    this.planes = new Map(planes.map(({ plane }) => [plane.toLowerCase(), plane]));
    this.ports = indexBy(layout.services, (service) =>
      [service, ...layout.workloadsOf(service)].flatMap(({ ports = [] }) => ports),
    );
    this.own = new Set(planes.flatMap(({ hosts }) => hosts.map((host) => host.toLowerCase())));
  }

  /** The services that are reached at a port of a developer's machine. */
  atPort(port: string): PlaneService[] {
    return this.ports.get(port) ?? [];
  }

  /** `from` is the workload that asks, if that is known, and `plane` the plane whose code asks. */
  placeOf(host: string | undefined, from?: PlaneWorkload, plane?: string, depth = 0): Place {
    if (host === undefined || host === HOLE || isLocal(host)) return { kind: 'unknown' };
    const names = this.namesIn(host);
    const alias = names.map((name) => from?.aliases && new Map(Object.entries(from.aliases)).get(name)).find(Boolean);
    if (alias && depth < MAX_ALIASES) return this.placeOf(alias, from, plane, depth + 1);
    const workloads = this.workloadsAt(names, from, plane);
    const given = [...new Set(workloads.flatMap((each) => this.layout.servicesOf(each)))];
    if (given.length) return { kind: 'known', services: given, planes: [] };
    const images = workloads.map(({ image = '' }) => image.slice(image.lastIndexOf('/') + 1));
    for (const name of [...names, ...images]) {
      const services = preferred(this.named.get(name) ?? [], (each) => each.plane === plane);
      if (services.length) return { kind: 'known', services, planes: [] };
      const whole = this.planes.get(name);
      if (whole !== undefined) return { kind: 'known', services: [], planes: [whole] };
    }
    if (workloads.length) return { kind: 'foreign', workloads };
    if (this.own.has(host) || (/^[\d.]+$/.test(host) && !isPublic(host))) return { kind: 'unknown' };
    return { kind: isPublic(host) ? 'third-party' : 'unlisted' };
  }

  /** A host and its shorter forms: `orders.shop.svc.cluster.local`, `orders.shop` and `orders`. */
  private namesIn(host: string): string[] {
    const short = host.replace(CLUSTER_DOMAIN, '');
    const [first = '', second = '', ...more] = short.split('.');
    const isInner = !isPublic(host) || short !== host || (more.length === 0 && !TOP_LEVEL.test(second));
    return [...new Set(isInner ? [host, short, first] : [host])];
  }

  /** One name may be given in several environments, projects and namespaces, and the caller's own counts. */
  private workloadsAt(names: readonly string[], from: PlaneWorkload | undefined, plane?: string): PlaneWorkload[] {
    const answering = names.map((name) => this.given.get(name) ?? []);
    const all = answering.find(({ length }) => length > 0) ?? [];
    if (!from)
      return preferred(
        all,
        (each) => !isForTests(each),
        (each) => each.plane === plane,
      );
    return preferred(
      all,
      (each) => each.plane === from.plane && each.source === from.source && each.environment === from.environment,
      ({ environment }) => environment === from.environment,
      (each) => !isForTests(each),
      ({ namespace }) => namespace === from.namespace,
      (each) => each.plane === from.plane,
    );
  }
}

/** In such an environment or variant, hosts and variables often lead to mocks. */
export const isForTests = ({ environment, variant = '' }: PlaneWorkload): boolean =>
  /(^|[._-])(tests?|e2e|ci|mocks?)($|[._-])/i.test(`${environment}.${variant}`);

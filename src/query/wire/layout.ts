// Says which services hold a file, and which workloads run a service, over the planes of one question.
import { append, groupBy, remembered } from '../../common/collections.ts';
import { upFrom } from '../../common/paths.ts';
import type { Service, Workload } from '../../format/services.ts';
import type { PlaneSite, PlaneWire } from './protocol.ts';

export type PlaneService = Service & { plane: string };
export type PlaneWorkload = Workload & { plane: string };
export type PlaneFile = Pick<PlaneSite, 'plane' | 'file'>;

const keyOf = (plane: string, name: string): string => `${plane}\0${name}`;

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');

/** Items by each of their keys. */
export function indexBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) for (const key of new Set(keysOf(item))) append(index, key, item);
  return index;
}

export class Layout {
  readonly services: PlaneService[];
  readonly workloads: PlaneWorkload[];
  private readonly withServices: Set<string>;
  private readonly byFolder: Map<string, PlaneService[]>;
  private readonly bySource: Map<string, PlaneService[]>;
  private readonly holders = new Map<string, { own: PlaneService[]; all: PlaneService[] }>();
  /** A path that every service serves is asked about once for each of them, so that look-up builds no key. */
  private readonly bySite = new WeakMap<PlaneFile, PlaneService[]>();
  private readonly built = new Map<PlaneWorkload, PlaneService[]>();
  private readonly running = new Map<PlaneService, PlaneWorkload[]>();

  constructor(planes: readonly PlaneWire[]) {
    this.services = planes.flatMap(({ plane, services = [] }) => services.map((each) => ({ ...each, plane })));
    this.workloads = planes.flatMap(({ plane, workloads = [] }) => workloads.map((each) => ({ ...each, plane })));
    this.withServices = new Set(this.services.map(({ plane }) => plane));
    this.byFolder = groupBy(this.services, ({ plane, folder }) => keyOf(plane, folder));
    this.bySource = indexBy(this.services, ({ plane, sources }) => sources.map((path) => keyOf(plane, path)));
    const byImage = indexBy(this.services, ({ images }) => images);
    // A service whose images are not known is run by an image of its own name, however that is punctuated.
    const byName = groupBy(
      this.services.filter(({ images }) => images.length === 0),
      ({ name }) => plain(name),
    );
    for (const workload of this.workloads) {
      const { plane, name, folder, image = '' } = workload;
      const inPlace = folder === undefined ? undefined : this.byFolder.get(keyOf(plane, folder));
      const all = inPlace ?? byImage.get(image) ?? byName.get(plain(image.slice(image.lastIndexOf('/') + 1))) ?? [];
      // One image may run several services of a folder, as a server and its worker.
      const named = all.filter((service) => service.name === name || service.workloads?.includes(name));
      this.built.set(workload, named.length ? named : all);
      for (const service of this.servicesOf(workload)) append(this.running, service, workload);
    }
  }

  /** The service whose folder is the nearest around a file, or else the only one that is built from it. */
  serviceOf(site: PlaneFile): PlaneService | undefined {
    const { own, all } = this.around(site);
    return own[0] ?? (all.length === 1 ? all[0] : undefined);
  }

  /** Every service that runs a file: those of its folder, and those that are built from it as a shared source. */
  holdersOf(site: PlaneFile): PlaneService[] {
    const known = this.bySite.get(site);
    if (known) return known;
    const { all } = this.around(site);
    this.bySite.set(site, all);
    return all;
  }

  workloadsOf(service: PlaneService): PlaneWorkload[] {
    return this.running.get(service) ?? [];
  }

  /** The workloads that run a file. A plane with no service, such as a worker's, is run by an image of its own name. */
  workloadsRunning(site: PlaneFile): PlaneWorkload[] {
    if (this.withServices.has(site.plane)) return this.holdersOf(site).flatMap((service) => this.workloadsOf(service));
    return this.workloads.filter(({ image = '' }) => image.slice(image.lastIndexOf('/') + 1) === site.plane);
  }

  servicesOf(workload: PlaneWorkload): PlaneService[] {
    return this.built.get(workload) ?? [];
  }

  private around({ plane, file }: PlaneFile): { own: PlaneService[]; all: PlaneService[] } {
    return remembered(this.holders, keyOf(plane, file ?? ''), () => {
      const keys = upFrom(file ?? '').map((path) => keyOf(plane, path));
      const nearest = keys.findIndex((key) => this.byFolder.has(key));
      const own = this.byFolder.get(keys[nearest] ?? '') ?? [];
      // One service that is built with another's whole folder, as for its types, does not run that service.
      const shared = (nearest < 0 ? keys : keys.slice(0, nearest)).flatMap((key) => this.bySource.get(key) ?? []);
      return { own, all: [...new Set([...own, ...shared])] };
    });
  }
}

// Joins the services of some planes with their manifests, to say where an address leads. For example, a call site reads
// ORDERS_URL; a workload that runs the caller's image sets it to `http://orders`; another workload answers to that host;
// and its image is built from the folder `orders/`.
import { groupBy, remembered } from '../../common/collections.ts';
import { folderOf, upFrom } from '../../common/paths.ts';
import { fillVariables } from '../../format/endpoint.ts';
import type { Service, Workload } from '../../format/services.ts';
import type { PlaneSite, PlaneWire } from './protocol.ts';

export type PlaneService = Service & { plane: string };
export type PlaneWorkload = Workload & { plane: string };

export class Network {
  readonly services: PlaneService[];
  readonly workloads: PlaneWorkload[];
  private readonly byFolder: Map<string, PlaneService[]>;
  private readonly running = new Map<PlaneService, PlaneWorkload[]>();

  constructor(planes: readonly PlaneWire[]) {
    this.services = planes.flatMap(({ plane, services = [] }) => services.map((each) => ({ ...each, plane })));
    this.workloads = planes.flatMap(({ plane, workloads = [] }) => workloads.map((each) => ({ ...each, plane })));
    this.byFolder = groupBy(this.services, ({ plane, folder }) => `${plane}\0${folder}`);
  }

  /** The service whose folder is the nearest around a file. */
  serviceOf({ plane, file }: Pick<PlaneSite, 'plane' | 'file'>): PlaneService | undefined {
    return upFrom(folderOf(file ?? '')).flatMap((folder) => this.byFolder.get(`${plane}\0${folder}`) ?? [])[0];
  }

  workloadsOf(service: PlaneService): PlaneWorkload[] {
    const runs = ({ plane, folder, image = '' }: PlaneWorkload): boolean =>
      folder === undefined ? service.images.includes(image) : plane === service.plane && folder === service.folder;
    return remembered(this.running, service, () => this.workloads.filter(runs));
  }

  /** The services that the manifests give a host, or else those of exactly that name. */
  servicesAt(host: string): PlaneService[] {
    const given = this.services.filter((each) => this.workloadsOf(each).some(({ hosts }) => hosts.includes(host)));
    return given.length ? given : this.services.filter(({ name, hosts }) => name === host || hosts.includes(host));
  }

  /** What a text with variables comes to, in each workload that runs a site's service. An unknown part is `HOLE`. */
  expand(template: string, site: PlaneSite): string[] {
    const service = this.serviceOf(site);
    const settings = service ? this.workloadsOf(service).map(({ variables }) => variables) : [];
    const fill = (variables: Record<string, string>): string =>
      fillVariables(template, (name) => (Object.hasOwn(variables, name) ? variables[name] : undefined));
    return [...new Set((settings.length ? settings : [{}]).map(fill))];
  }
}

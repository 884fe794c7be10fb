// Tells which images a plane builds, and from which of its services.
import { builds, repositoryOf, splitImage } from '../../format/ops/image.ts';
import type { BuildRow } from '../../format/ops/schema.ts';
import type { Service } from '../../format/services.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readServices } from '../../snapshot/code/wire.ts';
import { readBuilds } from '../../snapshot/ops/containers.ts';
import { Network } from '../wire/network.ts';

const lastPartOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const wordsOf = (text: string): string => `-${text.toLowerCase().replace(/[^a-z\d]+/g, '-')}-`;

/** The names by which an image, a tag or a workload may mean a service. */
export const namesOf = ({ name, folder }: Service): string[] => (folder ? [name, lastPartOf(folder), folder] : [name]);

/** Where services share one image, its tag names them: `shop:2.1.0-cart`. `cart-api` is a closer fit than `cart`. */
function namedInTag(services: Service[], tag: string): Service[] {
  const fitOf = (service: Service): number =>
    Math.max(...namesOf(service).map((name) => (wordsOf(tag).includes(wordsOf(name)) ? name.length : 0)));
  const best = Math.max(...services.map(fitOf));
  return services.filter((service) => fitOf(service) === best);
}

export class Builders {
  private constructor(
    private readonly stated: readonly BuildRow[],
    private readonly images: ReadonlyMap<Service, string[]>,
  ) {}

  static async of(snapshot: Snapshot): Promise<Builders> {
    const [stated, services] = await Promise.all([readBuilds(snapshot), readServices(snapshot)]);
    const network = new Network([{ ...services, plane: snapshot.plane, sites: [], prefixes: [], hosts: [] }]);
    const images = network.services.map((service): [Service, string[]] => {
      const run = network.workloadsOf(service).flatMap(({ image }) => image ?? []);
      return [service, [...new Set([...service.images, ...run])]];
    });
    return new Builders(stated, new Map(images));
  }

  /** Every image and name by whose last part `builds` may know an image. */
  names(): string[] {
    const ofServices = [...this.images].flatMap(([{ name }, images]) => [name, ...images]);
    return [...this.stated.map(({ image }) => image), ...ofServices];
  }

  builds(image: string): boolean {
    return this.stated.some((build) => builds(build, image)) || this.servicesOf(image).length > 0;
  }

  /** The services that the repository shows to be built into an image. */
  servicesOf(image: string): Service[] {
    const repository = repositoryOf(image);
    // Skaffold puts a registry before a bare name as it pushes.
    const bare = lastPartOf(repository);
    const pushed = this.stated.some((build) => build.evidence === 'skaffold' && build.image === bare);
    const fits = (own: string): boolean => builds({ image: own }, image) || (pushed && own === bare);
    // A service whose image no file names is pushed under its own name, and never as an official image.
    const isNamesake = ({ name, images }: Service): boolean =>
      images.length === 0 && name === bare && bare !== repository;
    const found = [...this.images].flatMap(([service, own]) => (own.some(fits) || isNamesake(service) ? service : []));
    return namedInTag(found, splitImage(image).tag ?? '');
  }

  /** For an image that is known to come from this repository: the service of its name, or the repository as a whole. */
  likelyServicesOf(image: string): Service[] {
    const all = [...this.images.keys()];
    const name = wordsOf(lastPartOf(repositoryOf(image)));
    const named = all.filter((service) => namesOf(service).some((each) => wordsOf(each) === name));
    return named.length || all.length > 1 ? named : all.filter(({ folder }) => folder === '');
  }
}

// Ties to a service the images whose build names no folder, and those that only the manifests name.
import { groupBy } from '../../../src/common/collections.ts';
import type { Service } from '../../../src/format/services.ts';
import { nameOf } from '../../ops/repository/repository.ts';
import { withoutHoles } from '../../ops/values/unknown.ts';
import type { Evidence } from '../evidence/index.ts';
import { imagesIn, isCode, plain } from './names.ts';

/** Servers that are nearly always someone else's, whatever a folder beside them is called. */
const STOCK =
  /^(?:nginx|envoy|traefik|haproxy|caddy|httpd|redis|valkey|memcached|postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|rabbitmq|kafka|nats|(?:elastic|open)search|grafana|prometheus|jaeger|zipkin|keycloak|minio|node|python)$/;

/** `bases` are the images that the tree's Dockerfiles start from, and that are therefore not its services' own. */
export function tieImages(
  { repository, stacks, builds, settings }: Evidence,
  services: Service[],
  bases: ReadonlySet<string>,
): void {
  const owned = new Set(services.flatMap(({ images }) => images));
  const namesOf = ({ name, folder, hosts }: Service): string[] => [name, nameOf(folder), ...hosts].map(plain);
  const byName = groupBy(
    services.flatMap((service) => [...new Set(namesOf(service))].map((name) => ({ name, service }))),
    ({ name }) => name,
  );
  const named = (image: string): Service | undefined => {
    const all = byName.get(plain(nameOf(image)))?.map(({ service }) => service) ?? [];
    return all.length > 1 ? all.find(({ name }) => plain(name) === plain(nameOf(image))) : all[0];
  };
  const tie = (image: string, service: Service | undefined): void => {
    if (!service || owned.has(image) || bases.has(image)) return;
    owned.add(image);
    service.images.push(image);
  };
  for (const { image, evidence } of builds.filter(({ image }) => !image.includes('*')))
    tie(image, named(image) ?? (services.length === 1 && evidence === 'settings' ? services[0] : undefined));
  const containers = stacks.flatMap(({ resources }) => resources).flatMap(({ containers = [] }) => containers);
  const imagesOf = (some: typeof containers): string[] =>
    some.flatMap(({ image }) => imagesIn(withoutHoles(image.text, '?')));
  // A folder with no code may well be named for the third party's image that it configures.
  const hasCode = ({ folder }: Service): boolean => repository.tree.under(folder).some(isCode);
  const pulled = [...new Set(imagesOf(containers.filter(({ build }) => !build)))];
  for (const image of pulled) {
    const service = STOCK.test(nameOf(image)) ? undefined : named(image);
    if (service && hasCode(service)) tie(image, service);
  }
  // A prefix is the system's own name where it stands before the names of several services: `shop-cart`, `shop-ui`.
  const prefixed = pulled.flatMap((image) =>
    [...image.matchAll(/[-_.](?=[^/]+$)/g)].flatMap(({ index }) => {
      const service = named(image.slice(index + 1));
      return service && hasCode(service) ? { image, service, prefix: image.slice(0, index) } : [];
    }),
  );
  const families = groupBy(prefixed, ({ prefix }) => prefix);
  for (const { image, service, prefix } of prefixed)
    if (families.get(prefix)?.some((other) => other.service !== service)) tie(image, service);
  // A name with no registry or owner that nothing else knows is a developer's own tag, as in `docker build -t tmp`.
  const stated = Object.values(settings.services).flatMap(({ images }) => images.flatMap(imagesIn));
  const known = new Set([...imagesOf(containers), ...builds.map(({ image }) => image), ...stated]);
  for (const service of services)
    service.images = service.images.filter((image) => image.includes('/') || known.has(image));
  // Where one image's tags are the services of several folders, its name says nothing of which is meant.
  const owners = groupBy(
    services.flatMap(({ images, folder }) => images.map((image) => ({ image, folder }))),
    ({ image }) => image,
  );
  const uses = groupBy(
    stacks.flatMap(({ environment, resources }) =>
      resources.flatMap(({ containers = [] }) => containers.map(({ image }) => ({ environment, text: image.text }))),
    ),
    ({ text }) => imagesIn(withoutHoles(text, '?'))[0],
  );
  const isOneBuild = (image: string): boolean => {
    const environments = [...groupBy(uses.get(image) ?? [], ({ environment }) => environment).values()];
    return environments.length > 0 && environments.every((some) => some.every(({ text }) => text === some[0]?.text));
  };
  for (const service of services)
    service.images = service.images.filter(
      (image) => owners.get(image)?.every(({ folder }) => folder === service.folder) || isOneBuild(image),
    );
}

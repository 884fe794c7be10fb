// The corrections of edgeplane.toml, which have the last word.
import { repositoryOf } from '../../../src/format/ops/image.ts';
import type { Service } from '../../../src/format/services.ts';
import { SETTINGS_FILE } from '../../settings/settings.ts';
import type { Evidence } from '../evidence/index.ts';
import type { Packages } from './packages.ts';

const union = (...lists: (readonly string[])[]): string[] => [...new Set(lists.flat())];

/** An entry speaks of the service of its name, or else of the one in its folder, or else adds one. */
export function corrected(
  { repository, settings }: Evidence,
  packages: Packages,
  found: readonly Service[],
): Service[] {
  const { tree } = repository;
  let services = [...found];
  for (const [name, entry] of Object.entries(settings.services)) {
    const report = (reason: string): void => repository.report(SETTINGS_FILE, `services.${name} ${reason}`);
    const isFree = (service: Service): boolean => !Object.hasOwn(settings.services, service.name);
    const known =
      services.find((each) => each.name === name) ??
      services.find((each) => each.folder === entry.folder && isFree(each));
    const folder = entry.folder ?? known?.folder;
    if (folder === undefined) {
      report(
        `names no service that was found (${
          found
            .map((each) => each.name)
            .slice(0, 20)
            .join(', ') || 'there is none'
        }); give its folder`,
      );
      continue;
    }
    if (!tree.under(folder).length) {
      report(`has the folder ${JSON.stringify(folder)}, which is not in the commit`);
      continue;
    }
    for (const path of entry.sources.filter((each) => !tree.has(each) && !tree.under(each).length))
      report(`has the source ${JSON.stringify(path)}, which is not in the commit`);
    if (entry.ignore) {
      services = services.filter((each) => each !== known);
      continue;
    }
    const images = entry.images.map(repositoryOf);
    const hosts = entry.hosts.map((host) => host.toLowerCase());
    for (const other of services.filter((each) => each.folder !== folder)) {
      other.images = other.images.filter((image) => !images.includes(image));
      other.hosts = other.hosts.filter((host) => !hosts.includes(host));
    }
    // What was found in that folder under another name is this service, when the entry moves it there.
    const displaced =
      known && known.folder !== folder ? services.find((each) => each.folder === folder && isFree(each)) : undefined;
    const parts = [known, displaced].filter((each) => each !== undefined);
    const service = {
      name,
      folder,
      sources: union(known?.folder === folder ? known.sources : packages.sourcesOf(folder), entry.sources),
      images: union(images, ...parts.map((each) => each.images)),
      hosts: union(hosts, ...parts.map((each) => each.hosts)),
      workloads: union(...parts.map((each) => each.workloads ?? [])),
      file: SETTINGS_FILE,
    };
    services = known
      ? services.filter((each) => each !== displaced).map((each) => (each === known ? service : each))
      : [...services, service];
  }
  return services;
}

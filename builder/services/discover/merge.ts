// Joins the clues that speak of one service, and names each service.
import { compareText, groupBy } from '../../../src/common/collections.ts';
import { upFrom } from '../../../src/common/paths.ts';
import type { Service } from '../../../src/format/services.ts';
import type { Repository } from '../../ops/repository/repository.ts';
import { storedVariables } from '../evidence/variables.ts';
import type { Clue } from './clue.ts';
import { hostsOf } from './hosts.ts';
import { liesAside, nameOfFolder, plain } from './names.ts';
import type { Packages } from './packages.ts';

/** Such a name says nothing among other repositories, so a repository's only service takes its plane's. */
const PLAIN = /^(?:app|api|web|server|service|backend)$/i;

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];

/** The clues of one folder, by service. The main service is first. */
function processesOf(clues: readonly Clue[]): Clue[][] {
  const groups: Clue[][] = [];
  const keyOf = ({ process = '' }: Clue): string => plain(process);
  for (const clue of clues) {
    const group =
      groups.find((each) => clue.name && each.some(({ name }) => name === clue.name)) ??
      groups.find((each) => clue.started && !clue.workload && each.some(({ started }) => started === clue.started)) ??
      groups.find((each) =>
        each.some((other) => keyOf(other) === keyOf(clue) || (clue.process && plain(other.name ?? '') === keyOf(clue))),
      );
    if (group) group.push(clue);
    else groups.push([clue]);
  }
  const isMain = (group: readonly Clue[]): number => Number(group.some((clue) => !keyOf(clue)));
  return groups.sort((a, b) => isMain(b) - isMain(a));
}

/** Earlier clues are the better judges of a name. */
export function merge(clues: readonly Clue[], repository: Repository, packages: Packages): Service[] {
  const plane = repository.names[0] ?? '';
  const byFolder = groupBy(clues, ({ folder }) => folder);
  const services = [...byFolder].flatMap(([folder, all]) => {
    const groups = processesOf(all);
    const ownHosts = hostsOf(repository, folder);
    const base = nameOfFolder(folder);
    const isOwn = (path: string): boolean =>
      liesAside(`${path}/`) || upFrom(path).includes(folder) || packages.sourcesOf(folder).includes(path);
    return groups.map((group, i): Service => {
      const every = (field: 'images' | 'hosts' | 'sources'): string[] =>
        distinct(group.flatMap((clue) => clue[field] ?? []));
      const process = groups.length > 1 ? group[0]?.process : undefined;
      const names = distinct(group.flatMap(({ name }) => name ?? []));
      // `users-http` and `users-grpc`, both from `users/`, are that service twice over.
      const isRepeated = base !== undefined && names.length > 1 && names.every((name) => name.startsWith(base));
      const stated = isRepeated && !process ? base : names[0];
      const isPlain = [base, stated].every((each) => each === undefined || PLAIN.test(each));
      const isAlone = byFolder.size === 1 && [...packages.files.keys()].every((each) => !each || isOwn(each));
      const isWhole = groups.length === 1 && (!folder || (isPlain && isAlone));
      const name = isWhole
        ? plane
        : (stated ??
          (process
            ? `${base ?? plane}-${process}`
            : (ownHosts.find((host) => plain(base ?? host).includes(plain(host))) ?? base ?? (folder || plane))));
      const paths = new Set([...every('sources'), ...packages.sourcesOf(folder)]);
      paths.delete('');
      const sources = [...paths].filter(
        (path) => !upFrom(path).some((above) => above === folder || (above !== path && paths.has(above))),
      );
      const hosts = distinct([...every('hosts'), ...(i ? [] : ownHosts)]);
      const workloads = distinct(group.flatMap(({ workload }) => workload ?? []));
      const stored = group.toReversed().flatMap(({ variables = [] }) => variables);
      // A value that waits on a build's argument says less than the code's own default.
      const baked = stored.flatMap(([name, value]) => (value.includes('$') ? [] : { name, value }));
      const variables = storedVariables(baked, () => undefined, new Set());
      return {
        name,
        folder,
        sources: sources.sort(),
        images: every('images'),
        hosts,
        workloads,
        ...(Object.keys(variables).length > 0 && { variables }),
        file: group[0]?.file ?? '',
      };
    });
  });
  for (const alike of groupBy(services, ({ name }) => name).values()) {
    const isApart = distinct(alike.map(({ folder }) => folder)).length === alike.length;
    for (const [i, service] of alike.length > 1 ? alike.entries() : [])
      service.name = isApart ? service.folder || service.name : `${service.name}${i ? `-${i + 1}` : ''}`;
  }
  // Configuration that was copied from another service often keeps that one's name.
  const names = new Set(services.map(({ name }) => name));
  for (const service of services)
    service.hosts = service.hosts.filter((host) => host === service.name || !names.has(host));
  return services.sort((a, b) => compareText(a.folder, b.folder));
}

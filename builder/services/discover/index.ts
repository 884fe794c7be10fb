// Finds the folders that a commit builds and runs. Each source gives clues, and those about one folder are merged.
import { groupBy } from '../../../src/common/collections.ts';
import { upFrom } from '../../../src/common/paths.ts';
import type { Service } from '../../../src/format/services.ts';
import type { Repository } from '../../ops/repository/repository.ts';
import type { Evidence } from '../evidence/index.ts';
import { aspire } from './aspire.ts';
import { bazel } from './bazel.ts';
import type { Clue, DockerClue, Source } from './clue.ts';
import { compose } from './compose.ts';
import { dotnet } from './dotnet.ts';
import { narrowed, widened } from './extent.ts';
import { functions } from './functions.ts';
import { hostsOf } from './hosts.ts';
import { tieImages } from './images.ts';
import { jvm } from './jvm.ts';
import { ko } from './ko.ts';
import { merge } from './merge.ts';
import { isExample, liesAside } from './names.ts';
import { nest } from './nest.ts';
import { startedServers } from './node.ts';
import { Packages } from './packages.ts';
import { procfile } from './procfile.ts';
import { servers } from './servers.ts';
import { corrected } from './settings.ts';
import { skaffold } from './skaffold.ts';

/** In the order in which they are trusted to name a service. */
const SOURCES: readonly Source[] = [aspire, compose, skaffold, ko, bazel, procfile, functions];
/** These show that a package can be run, and not that it is run apart from a service around it. */
const APPLICATIONS: readonly Source[] = [jvm, dotnet, nest];

/** Gives each use of a Dockerfile its folder. The parsers are loaded only for a tree that has a Dockerfile. */
async function placed(found: readonly (Clue | DockerClue)[], evidence: Evidence, packages: Packages): Promise<Clue[]> {
  const { repository } = evidence;
  if (!found.some((clue) => 'build' in clue) && !repository.find(/(?:docker|container)file[^/]*$/i).length)
    return found as Clue[];
  const [{ Docker }, { scripts, tilt }, { workflows }] = await Promise.all([
    import('./docker.ts'),
    import('./scripts.ts'),
    import('./workflows.ts'),
  ]);
  const docker = new Docker(repository, packages);
  const stated = [...found, ...[workflows, tilt, scripts].flatMap((source) => source(evidence, packages))];
  const place = (clue: Clue | DockerClue): Clue | Clue[] => ('build' in clue ? (docker.place(clue) ?? []) : clue);
  const used = stated.filter((clue) => 'build' in clue).filter((clue) => docker.place(clue) || clue.workload);
  return [...stated, ...docker.unused(new Set(used.map(({ build }) => build.dockerfile)))].flatMap(place);
}

/** The only application below a built folder is what that build runs, and one that a service takes in is a part of it. */
function withApplications(
  built: readonly Clue[],
  applications: readonly Clue[],
  packages: Packages,
  repository: Repository,
): Clue[] {
  const folders = new Set(built.map(({ folder }) => folder));
  const parts = new Set([...folders].flatMap((folder) => packages.sourcesOf(folder)));
  const apart = applications.filter(
    ({ folder }) => folders.has(folder) || !(parts.has(folder) || isExample(`${folder}/`)),
  );
  const groups = groupBy(apart, ({ folder }) => upFrom(folder).find((above) => folders.has(above)));
  return [
    ...built,
    ...[...groups].flatMap(([folder, some]) =>
      folder === undefined || some.length > 1
        ? some
        : some.map((clue) => ({ ...clue, folder, hosts: hostsOf(repository, clue.folder) })),
    ),
  ];
}

export async function discoverServices(evidence: Evidence): Promise<Service[]> {
  const { repository } = evidence;
  const packages = new Packages(repository);
  const isIgnored = repository.ignores;
  const counts = ({ folder, file }: Clue): boolean => !liesAside(`${folder}/`) && !isIgnored(file);
  const cluesOf = (sources: readonly Source[]): (Clue | DockerClue)[] =>
    sources.flatMap((source) => source(evidence, packages));
  const all = (await placed(cluesOf(SOURCES), evidence, packages)).filter(counts);
  const bases = new Set(all.flatMap(({ bases = [] }) => bases));
  const isBase = (clue: Clue): boolean =>
    clue.images?.some((image) => bases.has(image) && !clue.bases?.includes(image)) ?? false;
  const built = narrowed(
    all.filter((clue) => clue.workload || !isBase(clue)),
    evidence,
  );
  const clues = withApplications(built, (cluesOf(APPLICATIONS) as Clue[]).filter(counts), packages, repository);
  const served = evidence.served.filter((file) => !isIgnored(file));
  const known = [...clues, ...servers(served, packages, clues)];
  const merged = merge(
    widened([...known, ...startedServers(evidence, packages, known)], evidence, packages),
    repository,
    packages,
  );
  const services = corrected(evidence, packages, merged);
  tieImages(evidence, services, bases);
  return services;
}

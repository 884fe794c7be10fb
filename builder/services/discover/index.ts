// Finds the folders that a commit builds and runs. Each source gives clues, and those about one folder are merged.
import type { Service } from '../../../src/format/services.ts';
import type { Evidence } from '../evidence.ts';
import { aspire } from './aspire.ts';
import type { Clue, DockerClue, Source } from './clue.ts';
import { compose } from './compose.ts';
import { tieImages } from './images.ts';
import { merge } from './merge.ts';
import { liesAside } from './names.ts';
import { Packages } from './packages.ts';
import { servers } from './servers.ts';
import { skaffold } from './skaffold.ts';

/** In the order in which they are trusted to name a service. */
const SOURCES: readonly Source[] = [aspire, compose, skaffold];

async function placed(
  found: readonly (Clue | DockerClue)[],
  { repository }: Evidence,
  packages: Packages,
): Promise<Clue[]> {
  const uses = found.filter((clue) => 'build' in clue);
  if (!uses.length && !repository.find(/(?:docker|container)file[^/]*$/i).length) return found as Clue[];
  const docker = new (await import('./docker.ts')).Docker(repository, packages);
  const unused = docker.unused(new Set(uses.map(({ build }) => build.dockerfile)));
  return [...found, ...unused].flatMap((clue) => ('build' in clue ? (docker.place(clue) ?? []) : clue));
}

export async function discoverServices(evidence: Evidence): Promise<Service[]> {
  const { repository } = evidence;
  const packages = new Packages(repository);
  const all = await placed(
    SOURCES.flatMap((source) => source(evidence, packages)),
    evidence,
    packages,
  );
  const bases = new Set(all.flatMap(({ bases = [] }) => bases));
  const isBase = (clue: Clue): boolean =>
    clue.images?.some((image) => bases.has(image) && !clue.bases?.includes(image)) ?? false;
  const clues = all.filter((clue) => !liesAside(`${clue.folder}/`) && (clue.workload || !isBase(clue)));
  const services = merge([...clues, ...servers(evidence, packages, clues)], repository, packages);
  tieImages(evidence, services, bases);
  return services;
}

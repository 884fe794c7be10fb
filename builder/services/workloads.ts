// The containers that the manifests run, each with the hosts that reach it and the variables that it is given.
import { groupBy } from '../../src/common/collections.ts';
import { folderOf, upFrom } from '../../src/common/paths.ts';
import { repositoryOf } from '../../src/format/ops/image.ts';
import type { Service, Workload } from '../../src/format/services.ts';
import { DEFAULT_ENVIRONMENT } from '../ops/stacks/environment.ts';
import type { Container, Resource, Stack } from '../ops/stacks/model.ts';
import { hasHole, withoutDoubts, withoutHoles } from '../ops/values/unknown.ts';
import { aspireWorkloads } from './aspire-variables.ts';
import type { Evidence } from './evidence/index.ts';
import { storedVariables } from './evidence/variables.ts';

interface Placed {
  stack: Stack;
  resource: Resource;
}

const placedIn = (stacks: readonly Stack[]): Placed[] =>
  stacks.flatMap((stack) => stack.resources.map((resource) => ({ stack, resource })));

const keyOf = ({ stack, resource }: Placed, container: Container): string =>
  [stack.source, stack.environment, resource.kind, resource.namespace, resource.name, container.name].join('\0');

const hostsAmong = (names: readonly string[]): string[] => [
  ...new Set(names.map((name) => name.toLowerCase()).filter((name) => /^[\w.-]+$/.test(name))),
];

/** The resources that a workload can see, nearest first. Plain manifests are a stack each, so others' count too. */
function near({ stack, resource }: Placed, all: readonly Placed[] = []): Placed[] {
  const rank = (other: Placed): number =>
    other.stack === stack
      ? 0
      : (other.stack.environment === stack.environment ? 1 : 3) +
        Number(folderOf(other.stack.source) !== folderOf(stack.source));
  const isVisible = (other: Placed): boolean =>
    [stack.environment, DEFAULT_ENVIRONMENT].includes(other.stack.environment) &&
    (!resource.namespace || !other.resource.namespace || resource.namespace === other.resource.namespace);
  return all.filter(isVisible).sort((a, b) => rank(a) - rank(b));
}

const namesOf = ({ name, namespace }: Resource): string[] => (namespace ? [name, `${name}.${namespace}`] : [name]);

/** The folder of the service that a container is built from in place. Two projects may each have an `api`. */
function folderBuilt({ name, build }: Container, services: ReadonlyMap<string, Service[]>): string | undefined {
  const named = build ? (services.get(name) ?? []) : [];
  if (!build || named.length < 2) return named[0]?.folder;
  const around = upFrom(folderOf(build.dockerfile)).find((folder) => named.some((each) => each.folder === folder));
  return around ?? named.find(({ folder }) => upFrom(folder).includes(build.context ?? ''))?.folder;
}

export function workloadsOf(evidence: Evidence, services: readonly Service[]): Workload[] {
  const { stacks, openStacks = [] } = evidence;
  const all = placedIn(openStacks);
  // An image may come from a withheld file, as the ops part stores it. Nothing else here does.
  const rendered = new Map(
    placedIn(stacks).flatMap((each) => each.resource.containers?.map((one) => [keyOf(each, one), one] as const) ?? []),
  );
  const sources = groupBy(
    all.filter(({ resource }) => resource.data),
    ({ resource }) => `${resource.kind} ${resource.name}`,
  );
  const exposed = all.filter(({ resource }) => resource.label === 'Service');
  const selecting = groupBy(exposed, ({ resource }) => resource.selector?.[0]);
  const external = exposed.filter(({ resource }) => resource.network?.aliases?.length);
  const known = new Set([
    ...all.flatMap(({ resource }) => resource.network?.hosts ?? []),
    ...exposed.map(({ resource }) => resource.name),
  ]);
  const byWorkload = new Map<string, Service[]>();
  for (const service of services)
    for (const name of service.workloads ?? []) byWorkload.set(name, [...(byWorkload.get(name) ?? []), service]);

  const workloads = all.flatMap((placed) => {
    const { stack, resource } = placed;
    const { containers = [], podLabels = [], network = {} } = resource;
    if (containers.length === 0 || hasHole(resource.name)) return [];
    const fronts = near(
      placed,
      podLabels.flatMap((label) => selecting.get(label) ?? []),
    )
      .map((each) => each.resource)
      .filter(({ selector = [] }) => selector.every((label) => podLabels.includes(label)));
    // Knative gives a workload its own name.
    const own = resource.kind === 'Service' ? namesOf(resource) : (network.hosts ?? []);
    const hosts = hostsAmong([...own, ...fronts.flatMap(namesOf)]);
    const outer = resource.podLabels
      ? near(placed, external).flatMap((each) => each.resource.network?.aliases ?? [])
      : [];
    const aliases = [...outer.reverse(), ...(network.aliases ?? [])]
      .map(hostsAmong)
      .filter(({ length }) => length === 2);
    const ports = network.ports?.filter((port) => /^\d+$/.test(port)) ?? [];
    const find = (kind: string, name: string): Resource | undefined =>
      near(placed, sources.get(`${kind} ${name}`))[0]?.resource;
    return containers
      .filter(({ note }) => note !== 'init container')
      .map((container): Workload => {
        const whole = rendered.get(keyOf(placed, container)) ?? container;
        const image = repositoryOf(withoutHoles(withoutDoubts(whole.image.text), '?'));
        return {
          name: resource.name,
          environment: stack.environment,
          source: stack.source,
          variant: stack.variant,
          namespace: resource.namespace && !hasHole(resource.namespace) ? resource.namespace : undefined,
          image: image || undefined,
          folder: container.code?.folder ?? folderBuilt(whole, byWorkload),
          hosts,
          aliases: aliases.length ? Object.fromEntries(aliases) : undefined,
          ports: ports.length ? ports : undefined,
          // A listing of a cluster is not in the commit, so its values are not for a snapshot.
          variables: stack.origin ? {} : storedVariables(container.variables ?? [], find, known),
        };
      });
  });
  return [...workloads, ...aspireWorkloads(evidence, services)];
}

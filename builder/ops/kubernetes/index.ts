// Plain manifests, Kustomize, Helm, Argo CD and Flux bring each other in, so they are rendered together.

import { folderOf } from '../../../src/common/paths.ts';
import { isForeign, nameOf, type Repository, resolvePath } from '../repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFile, environmentOfFolder } from '../stacks/environment.ts';
import type { Found, Resource, Stack } from '../stacks/model.ts';
import { outermost } from '../stacks/outermost.ts';
import { get, type Mapping, textAt, textsAt } from '../values/value.ts';
import { argocd } from './gitops/argocd.ts';
import { flux } from './gitops/flux.ts';
import { chartRoots } from './helm/charts.ts';
import { KUSTOMIZATION, kustomizationIn, readKustomization } from './kustomize/kustomization.ts';
import { kustomize } from './kustomize/kustomize.ts';
import { isManifest } from './kustomize/plain.ts';
import { doubtObjects, doubtOf } from './objects/doubt.ts';
import { headerOf, kindOf, objectsIn, resourceOf } from './objects/objects.ts';
import { type Controller, Rendering, type Root } from './objects/rendering.ts';

const CONTROLLERS: readonly Controller[] = [argocd, flux];

function kustomizeRoots(repository: Repository): { roots: Root[]; parts: Set<string> } {
  const files = repository
    .find(KUSTOMIZATION)
    .filter((file) => !textAt(repository.mapping(file), 'apiVersion')?.includes('fluxcd'));
  const parts = new Set<string>();
  const roots = files.flatMap((file): Root[] => {
    const [folder, { spec }] = [folderOf(file), readKustomization(repository, file)];
    // A patch is no manifest of its own, even where nothing uses its kustomization.
    const patches = ['patches', 'patchesStrategicMerge'].flatMap((key) => [get(spec, key)].flat());
    for (const patch of patches) {
      const path = resolvePath(folder, textAt(patch, 'path') ?? textAt(patch) ?? '') ?? '';
      parts.add(path).add(repository.real(path));
    }
    if (kindOf(spec) === 'Component') return [];
    const bases = [...textsAt(spec, 'resources'), ...textsAt(spec, 'bases')].filter((path) => path.startsWith('..'));
    const isOverlay = bases.some((path) => kustomizationIn(repository, resolvePath(folder, path) ?? folder));
    const environment = environmentOfFolder(folder) ?? (isOverlay ? nameOf(folder) : DEFAULT_ENVIRONMENT);
    return [{ tool: 'kustomize', source: file, environment, render: (rendering) => kustomize(rendering, file) }];
  });
  return { roots, parts };
}

/** The stacks of some objects, and of all that the releases among them deploy. */
function expand(
  rendering: Rendering,
  stack: Omit<Stack, 'resources'>,
  objects: readonly Mapping[],
  known: readonly Mapping[],
  trail: readonly string[],
  owner?: Resource,
): Stack[] {
  const resources: Resource[] = [];
  const nested: Stack[] = [];
  const reachable = [...objects, ...known];
  for (const object of objects) {
    const release: Resource = { label: 'Release', ...headerOf(object, stack.source), owner };
    const { kind, namespace, name, at } = release;
    const identity = [kind, namespace, name, at.file].join('/');
    if (trail.includes(identity)) continue;
    const deliveries = rendering.repository.attempt(at.file, () =>
      CONTROLLERS.map((controller) => controller(rendering, object, reachable)).find(Boolean),
    );
    const resource = deliveries ? undefined : resourceOf(object, stack.source);
    if (resource) resources.push({ ...resource, owner });
    for (const [i, { tool, environment = stack.environment, objects: delivered }] of deliveries?.entries() ?? []) {
      rendering.step();
      doubtObjects(delivered, doubtOf(object));
      const inner = { environment, tool, source: at.file };
      if (i === 0) nested.push({ ...inner, resources: [release] });
      for (const deeper of expand(rendering, inner, delivered, reachable, [...trail, identity], release))
        nested.push(deeper);
    }
  }
  const routing = objects.filter((object) => /^(?:Ingress|HTTPRoute|VirtualService)$/.test(kindOf(object)));
  return [{ ...stack, resources, routing }, ...nested];
}

export function kubernetes(repository: Repository): Found {
  const { roots: overlays, parts } = kustomizeRoots(repository);
  const files = repository.tree.paths.filter(
    (path) => !parts.has(path) && !isForeign(path) && isManifest(repository, path),
  );
  const plain = files.map(
    (source): Root => ({
      tool: 'kubernetes',
      source,
      environment: environmentOfFile(source) ?? DEFAULT_ENVIRONMENT,
      render: () => objectsIn(repository.documents(source) ?? []),
    }),
  );
  const sources = files
    .filter((file) => repository.tree.text(file)?.includes('fluxcd.io'))
    .flatMap((file) => objectsIn(repository.documents(file) ?? []))
    .filter((object) => /^(?:GitRepository|OCIRepository|HelmChart|ArtifactGenerator)$/.test(kindOf(object)));
  const rendered = [...plain, ...overlays, ...chartRoots(repository)].map(({ render, ...stack }) => {
    const rendering = new Rendering(repository);
    const stacks = repository.attempt(stack.source, () => expand(rendering, stack, render(rendering), sources, []));
    return { source: stack.source, stacks: stacks ?? [], used: rendering.used };
  });
  return { stacks: outermost(rendered).flatMap(({ stacks }) => stacks) };
}

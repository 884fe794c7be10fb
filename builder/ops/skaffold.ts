// Skaffold builds images, and puts each one's new tag into the manifests as it deploys them.

import picomatch from 'picomatch';
import { remembered } from '../../src/common/collections.ts';
import { folderOf } from '../../src/common/paths.ts';
import { repositoryOf, splitImage } from '../../src/format/ops/image.ts';
import { nameOf, type Repository, resolvePath } from './repository/repository.ts';
import type { Container, Stack } from './stacks/model.ts';
import { doubted, hasHole } from './values/unknown.ts';
import { get, listAt, type Scalar, scalarAt, textsAt, toJson, type Value } from './values/value.ts';

export interface SkaffoldConfig {
  file: string;
  /** The configuration itself, and each of its profiles. */
  parts: Value[];
}

const MANIFEST_LISTS = [
  ['manifests', 'rawYaml'],
  ['manifests', 'kustomize', 'paths'],
  ['deploy', 'kubectl', 'manifests'],
  ['deploy', 'kustomize', 'paths'],
];

export const skaffoldConfigs = (repository: Repository): SkaffoldConfig[] =>
  repository
    .find(/\.ya?ml$/, /apiVersion["']?\s*:\s*["']?skaffold\//)
    .flatMap((file) =>
      (repository.documents(file) ?? []).map((config) => ({ file, parts: [config, ...listAt(config, 'profiles')] })),
    );

export const artifactsOf = (parts: readonly Value[]): Scalar[] =>
  parts.flatMap((part) => listAt(part, 'build', 'artifacts')).flatMap((artifact) => scalarAt(artifact, 'image') ?? []);

/** Tells whether Skaffold would replace an image in a stack. `built` are the images of all configurations. */
function replacer(
  { file, parts }: SkaffoldConfig,
  built: ReadonlySet<string>,
): (stack: Stack, image: string) => boolean {
  const own = new Set(artifactsOf(parts).map(({ text }) => repositoryOf(text)));
  const matcher = (written: readonly string[]): ((source: string) => boolean) => {
    const paths = written.flatMap((path) => resolvePath(folderOf(file), path) ?? []);
    const fits = picomatch(paths.filter(Boolean));
    return (source) => fits(source) || paths.includes(folderOf(source));
  };
  const releases = parts.flatMap((part) =>
    ['manifests', 'deploy'].flatMap((key) => listAt(part, key, 'helm', 'releases')),
  );
  const setsImage = (release: Value): boolean =>
    Boolean(get(release, 'artifactOverrides')) || /\.(?:IMAGE|DIGEST)/.test(toJson(get(release, 'setValueTemplates')));
  const chartsOf = (some: readonly Value[]): string[] => some.flatMap((release) => textsAt(release, 'chartPath'));
  const listed = [
    ...parts.flatMap((part) => MANIFEST_LISTS.flatMap((path) => textsAt(part, ...path))),
    ...chartsOf(releases),
  ];
  const deploys = matcher(listed.length > 0 ? listed : ['k8s/*.yaml']);
  const setsValues = matcher(chartsOf(releases.filter(setsImage)));
  const shortNames = new Set([...built].map(nameOf));
  const holdsNone = new Map<Stack, boolean>();
  const isNamedAlike = (image: string): boolean => shortNames.has(nameOf(repositoryOf(image)));
  return (stack, image) => {
    if (stack.tool === 'helm' && setsValues(stack.source)) {
      // A chart's default may have any name. If none is like a built image's, any of them may be the one that is set.
      const hasNone = (): boolean =>
        !stack.resources.some(({ containers }) => containers?.some((one) => isNamedAlike(one.image.text)));
      return remembered(holdsNone, stack, hasNone) || isNamedAlike(image);
    }
    const { tag, digest } = splitImage(image);
    if (digest) return false;
    return deploys(stack.source) ? built.has(repositoryOf(image)) : !tag && own.has(repositoryOf(image));
  };
}

/**
 * Marks the images that Skaffold replaces: in the manifests that it deploys, each that it builds, whatever the tag, and
 * elsewhere those that have no tag. What Argo CD or Flux deploys never passes through Skaffold.
 */
export function markSkaffoldImages(repository: Repository, stacks: readonly Stack[]): void {
  const configs = skaffoldConfigs(repository);
  const built = new Set(configs.flatMap(({ parts }) => artifactsOf(parts)).map(({ text }) => repositoryOf(text)));
  const replacers = configs.map((config) => ({ file: config.file, replaces: replacer(config, built) }));
  const marked = (stack: Stack, container: Container): Container => {
    const { image } = container;
    const by = hasHole(image.text) ? undefined : replacers.find(({ replaces }) => replaces(stack, image.text));
    return by
      ? { ...container, image: doubted(image, `Skaffold puts in the image that it builds (${by.file})`) }
      : container;
  };
  for (const stack of stacks.filter(({ tool }) => /^(?:kubernetes|kustomize|helm)$/.test(tool))) {
    for (const resource of stack.resources)
      resource.containers &&= resource.containers.map((one) => marked(stack, one));
  }
}

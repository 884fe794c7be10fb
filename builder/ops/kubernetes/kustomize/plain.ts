import { folderOf } from '../../../../src/common/paths.ts';
import { type Repository, relativeTo, within } from '../../repository/repository.ts';
import { clone, type Mapping } from '../../values/value.ts';
import { objectsIn } from '../objects/objects.ts';
import type { Rendering } from '../objects/rendering.ts';
import { KUSTOMIZATION, kustomizationIn } from './kustomization.ts';
import { kustomize } from './kustomize.ts';

const MANIFEST = /\.(?:ya?ml|json)$/;
const VERSIONED = /apiVersion/;

function isInChart(repository: Repository, path: string): boolean {
  for (const { index } of path.matchAll(/(?<=^|\/)(?:templates|crds)\//g)) {
    if (repository.tree.has(`${path.slice(0, index)}Chart.yaml`)) return true;
  }
  return false;
}

/** Whether a file looks like Kubernetes objects. It parses nothing. */
export function isManifest(repository: Repository, path: string): boolean {
  if (!MANIFEST.test(path) || KUSTOMIZATION.test(path)) return false;
  if (!repository.tree.holds(path, VERSIONED) || isInChart(repository, path)) return false;
  const text = repository.tree.text(path) ?? '';
  if (path.endsWith('.json'))
    return /"apiVersion"\s*:\s*"/.test(text) && /"kind"\s*:\s*"/.test(text) && text.includes('"metadata"');
  return /^(?:[ -]{0,4}|\{.*)["']?apiVersion["']?\s*:/m.test(text) && /\bkind["']?\s*:/.test(text);
}

/** The objects of those files that are manifests, as copies that the caller may change. */
export const fileObjects = (rendering: Rendering, paths: readonly string[]): Mapping[] =>
  paths
    .filter((path) => isManifest(rendering.repository, path))
    .flatMap((path) => objectsIn(rendering.documents(path) ?? []).map(clone));

/** The objects in and below a folder, as Flux gathers them: a folder with a kustomization gives what that builds. */
export function folderObjects(rendering: Rendering, folder: string): Mapping[] {
  const { repository } = rendering;
  const file = kustomizationIn(repository, repository.real(folder));
  if (file) return kustomize(rendering, file);
  rendering.step();
  const paths = repository.tree.under(folder);
  const nested = paths.flatMap((path) => /^([^/]+)\//.exec(relativeTo(folder, path))?.[1] ?? []);
  const own = paths.filter((path) => folderOf(path) === folder);
  return [
    ...fileObjects(rendering, own),
    ...[...new Set(nested)].flatMap((name) => folderObjects(rendering, within(folder, name))),
  ];
}

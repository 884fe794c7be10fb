import { folderOf, type Repository, within } from '../repository.ts';
import type { Mapping } from '../value.ts';
import { KUSTOMIZATION, kustomizationIn, kustomize } from './kustomize.ts';
import { objectsIn } from './objects.ts';
import type { Run } from './run.ts';

const MANIFEST = /\.(?:ya?ml|json)$/;

function isInChart(repository: Repository, path: string): boolean {
  for (const { index } of path.matchAll(/(?<=^|\/)(?:templates|crds)\//g)) {
    if (repository.tree.has(`${path.slice(0, index)}Chart.yaml`)) return true;
  }
  return false;
}

/** Whether a file looks like Kubernetes objects. It parses nothing. */
export function isManifest(repository: Repository, path: string): boolean {
  const text = MANIFEST.test(path) && !KUSTOMIZATION.test(path) ? (repository.tree.text(path) ?? '') : '';
  if (!text.includes('apiVersion') || isInChart(repository, path)) return false;
  if (path.endsWith('.json'))
    return /"apiVersion"\s*:\s*"/.test(text) && /"kind"\s*:\s*"/.test(text) && text.includes('"metadata"');
  return /^(?:[ -]{0,4}|\{.*)["']?apiVersion["']?\s*:/m.test(text) && /\bkind["']?\s*:/.test(text);
}

/** The objects in a folder: its kustomization's, if it has one. */
export function folderObjects(
  run: Run,
  folder: string,
  recurses: boolean,
  wanted = (_path: string): boolean => true,
): Mapping[] {
  const { repository } = run;
  const file = kustomizationIn(repository, folder);
  if (file) return kustomize(run, file);
  const paths = repository.under(folder);
  const own = paths.filter((path) => folderOf(path) === folder && wanted(path) && isManifest(repository, path));
  const nested = recurses
    ? paths.flatMap((path) => /^([^/]+)\//.exec(path.slice(folder ? folder.length + 1 : 0))?.[1] ?? [])
    : [];
  return [
    ...own.flatMap((path) => objectsIn(run.documents(path) ?? [])),
    ...[...new Set(nested)].flatMap((name) => folderObjects(run, within(folder, name), true, wanted)),
  ];
}

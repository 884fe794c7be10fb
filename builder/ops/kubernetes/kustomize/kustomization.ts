// A kustomization file: finding it, reading it as strictly as Kustomize does, and editing it as Argo CD and Flux do.
import { posix } from 'node:path';
import { compareText } from '../../../../src/common/collections.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import { type Repository, resolvePath, within } from '../../repository/repository.ts';
import { get, listAt, Mapping, mappingOf, merged, Scalar, textAt, toValue, type Value } from '../../values/value.ts';

export const KUSTOMIZATION = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;

const LISTS = `resources bases components crds images imageTags patches patchesStrategicMerge patchesJson6902 labels
  replacements replicas vars configMapGenerator secretGenerator helmCharts helmChartInflationGenerator configurations
  generators transformers validators buildMetadata`.split(/\s+/);
const FIELDS = `apiVersion kind metadata openapi namespace namePrefix nameSuffix commonLabels commonAnnotations
  sortOptions helmGlobals generatorOptions`
  .split(/\s+/)
  .concat(LISTS);
const IMAGE_FIELDS = ['name', 'newName', 'newTag', 'tagSuffix', 'digest'];

export const kustomizationIn = (repository: Repository, folder: string): string | undefined =>
  ['kustomization.yaml', 'kustomization.yml', 'Kustomization']
    .map((name) => within(folder, name))
    .find((path) => repository.tree.has(path));

/** Kustomize takes a field in any letter case, and refuses one that it does not know. */
function withFields(written: Value, fields: readonly string[], faults: string[]): Mapping {
  if (!(written instanceof Mapping)) {
    faults.push('an entry of images is not keys and values');
    return new Mapping();
  }
  const entries = [...written].map(([key, item]): [string, Value] => {
    const field = fields.find((known) => known.toLowerCase() === key.toLowerCase());
    if (!field) faults.push(`it has the unknown field ${key.slice(0, 40)}`);
    return [field ?? key, item];
  });
  return mappingOf(entries, written.at);
}

function checked(written: Mapping, faults: string[]): Mapping {
  const spec = withFields(written, FIELDS, faults);
  if (spec.size === 0) faults.push('it is empty');
  for (const key of LISTS) if (get(spec, key) && !Array.isArray(get(spec, key))) faults.push(`${key} is not a list`);
  const images = [...listAt(spec, 'images'), ...listAt(spec, 'imageTags')]
    .filter(Boolean)
    .map((entry) => withFields(entry, IMAGE_FIELDS, faults));
  for (const [key, item] of images.flatMap((entry) => [...entry])) {
    if (item instanceof Scalar && item.type !== 'string') faults.push(`the ${key} ${item.text} needs quotes`);
  }
  return spec.set('images', images);
}

/**
 * What a broken kustomization probably brings in, so that none of it is taken for a manifest of its own: the paths that
 * its words name, or failing any, the YAML beside it and the nearest base.
 */
function probableResources(repository: Repository, file: string): string[] {
  const folder = folderOf(file);
  const isResource = (path: string | undefined): boolean =>
    path !== undefined &&
    path !== folder &&
    !KUSTOMIZATION.test(path) &&
    (kustomizationIn(repository, path) !== undefined || (/\.(?:ya?ml|json)$/.test(path) && repository.tree.has(path)));
  const uncommented = repository.tree.text(file)?.replace(/#.*/g, '');
  const words = new Set(uncommented?.match(/[\w.][\w./@+-]*/g));
  const named = [...words].filter((word) => isResource(resolvePath(folder, word)));
  if (named.length > 0) return named;
  const relative = (path: string): string => posix.relative(`/${folder}`, `/${path}`);
  const bases = ['base', '../base', '../../base', '../../../base'].filter((path) =>
    isResource(resolvePath(folder, path)),
  );
  const isOwn = (inner: string): boolean =>
    inner === folder || (!kustomizationIn(repository, inner) && isOwn(folderOf(inner)));
  const beside = repository.tree.under(folder).filter((path) => isResource(path) && isOwn(folderOf(path)));
  return [...bases.slice(0, 1), ...beside.map(relative)];
}

/** With a `fault`, Kustomize would refuse the file, and `spec` is as much of it as could be made out. */
export function readKustomization(repository: Repository, file: string): { spec: Mapping; fault?: string } {
  const written = repository.mapping(file);
  const faults: string[] = [];
  const spec = written ? checked(written, faults) : new Mapping();
  if (written && faults.length === 0) return { spec };
  if (written) repository.report(file, `Kustomize refuses it: ${faults[0]}`);
  if (!get(spec, 'resources') && !get(spec, 'bases') && textAt(spec, 'kind') !== 'Component')
    spec.set('resources', toValue(probableResources(repository, file), { file, line: 1 }));
  return { spec, fault: written ? `Kustomize refuses ${file}: ${faults[0]}` : `${file} could not be read` };
}

/** A generator's `envs` file. Unlike Compose, Kustomize keeps quotes, `$` and a `#` after a value as they are. */
export function readEnvFile(repository: Repository, file: string): Map<string, Scalar> | undefined {
  const lines = repository.text(file)?.split(/\r?\n/);
  const entries = lines?.flatMap((line, i): [string, Scalar][] => {
    const [, name, value = ''] = /^\s*([^#=\s][^=]*)(?:=(.*))?$/s.exec(line) ?? [];
    return name ? [[name, new Scalar(value, 'string', { file: repository.real(file), line: i + 1 })]] : [];
  });
  return entries && new Map(entries);
}

/** Changes a kustomization before it is built. It leaves the one that it is given as it is. */
export type Edit = (spec: Mapping) => Mapping;

/** Names and the namespace replace the kustomization's own, and patches and the like come after its own. */
function withSettings(spec: Mapping, settings: Value): Mapping {
  const result = mappingOf(spec, spec.at);
  for (const key of ['namespace', 'namePrefix', 'nameSuffix', 'commonLabels']) {
    if (get(settings, key) && textAt(settings, key) !== '') result.set(key, merged(get(spec, key), get(settings, key)));
  }
  for (const key of ['patches', 'patchesStrategicMerge', 'patchesJson6902', 'components', 'replicas'])
    result.set(key, [...listAt(spec, key), ...listAt(settings, key)]);
  return result;
}

const nameOfEntry = (entry: Value): string => textAt(entry, 'name') ?? '';

/** Flux puts each of its images in the place of the entry of that name, or else last. */
export const fluxEdit =
  (settings: Value): Edit =>
  (spec) => {
    const images = [...listAt(spec, 'images')];
    for (const entry of listAt(settings, 'images')) {
      const index = images.findIndex((other) => nameOfEntry(other) === nameOfEntry(entry));
      images[index < 0 ? images.length : index] = entry;
    }
    return withSettings(spec, settings).set('images', images);
  };

/**
 * Argo CD runs `kustomize edit set image`, which replaces the entry of that name, keeps those of its fields that are
 * given as `*`, and sorts the entries by name.
 */
export const argoEdit =
  (settings: Value, entries: readonly Mapping[]): Edit =>
  (spec) => {
    if (entries.length === 0) return withSettings(spec, settings);
    const byName = (entry: Value): [string, Value] => [nameOfEntry(entry), entry];
    const own = new Map(listAt(spec, 'images').map(byName).reverse());
    const given = entries.map((entry): [string, Value] => {
      const name = nameOfEntry(entry);
      return [
        name,
        mappingOf([...entry].map(([key, item]) => [key, textAt(item) === '*' ? get(own.get(name), key) : item])),
      ];
    });
    const images = [...new Map([...own, ...given])].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
    return withSettings(spec, settings).set('images', images);
  };

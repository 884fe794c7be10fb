// Renders what an Argo CD Application deploys: its Helm chart, kustomization or folder of manifests.
import picomatch from 'picomatch';
import { folderOf } from '../../../../src/common/paths.ts';
import { splitImage } from '../../../../src/format/ops/image.ts';
import { type Repository, relativeTo, resolvePath, within, withoutCredentials } from '../../repository/repository.ts';
import { environmentInName, environmentOfFile, environmentOfFolder } from '../../stacks/environment.ts';
import { doubted, unknown } from '../../values/unknown.ts';
import {
  get,
  isTrue,
  listAt,
  type Mapping,
  mappingAt,
  merged,
  Scalar,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { renderRelease, setValue } from '../helm/release.ts';
import { argoEdit, KUSTOMIZATION, kustomizationIn } from '../kustomize/kustomization.ts';
import { kustomize } from '../kustomize/kustomize.ts';
import { fileObjects } from '../kustomize/plain.ts';
import { changeImages } from '../kustomize/transform.ts';
import { doubtObjects } from '../objects/doubt.ts';
import { isOfGroup, kindOf, nameOfObject, namespaceOf } from '../objects/objects.ts';
import { type Controller, type Delivery, type Rendering, standIn } from '../objects/rendering.ts';
import { whyUpdated } from '../objects/rewriters.ts';
import { applicationsOf } from './application-set.ts';

/** One source of an Application. */
interface ApplicationSource {
  application: Mapping;
  /** Its settings, with those of the `.argocd-source` files over them. */
  spec: Value;
  /** Undefined where it is not in the commit. */
  folder: string | undefined;
  /** Its Helm values files, as paths in the commit where they are in it. */
  files: string[];
}

/** `old=new:tag` or `name:tag`, as an entry of a kustomization's `images`. */
function imageEntry(written: Scalar): Mapping {
  const [target = '', old] = written.text.split('=').reverse();
  const { name, tag, digest } = splitImage(target);
  return toValue({ name: old ?? name, newName: old && name, newTag: tag, digest }, written.at) as Mapping;
}

const imagesOf = (spec: Value): Scalar[] => listAt(spec, 'kustomize', 'images').filter((one) => one instanceof Scalar);

/** The source that a path such as `$values/prod.yaml` is in. */
function sourceNamedIn(path: string, sources: readonly Value[]): Value | undefined {
  return sources.find((other) => get(other, 'ref') && path.startsWith(`$${textAt(other, 'ref')}/`));
}

function valueFiles(
  repository: Repository,
  spec: Value,
  sources: readonly Value[],
  folder: string | undefined,
): string[] {
  const locate = (written: string): string | undefined => {
    const named = sourceNamedIn(written, sources);
    if (named)
      return repository.isOwnUrl(textAt(named, 'repoURL') ?? '')
        ? resolvePath('', written.replace(/^[^/]*\/+/, ''))
        : undefined;
    if (folder === undefined) return undefined;
    return written.startsWith('/') ? resolvePath('', written.slice(1)) : resolvePath(folder, written);
  };
  return textsAt(spec, 'helm', 'valueFiles').flatMap((written) => {
    const path = locate(written);
    if (path === undefined)
      return folder === undefined && !written.startsWith('$') ? `${written} of the chart` : written;
    // Only a plain path in this commit is known to be missing.
    const isMissing = !repository.tree.has(path) && !/[$*?[\uE000]/.test(path);
    return isMissing && isTrue(get(spec, 'helm', 'ignoreMissingValueFiles')) ? [] : path;
  });
}

function helmObjects(rendering: Rendering, { application, spec, folder, files }: ApplicationSource): Mapping[] {
  const helm = get(spec, 'helm');
  const nameOf = (parameter: Value): string => textAt(parameter, 'name') ?? '';
  const forcesText = (parameter: Value): boolean =>
    isTrue(get(parameter, 'forceString') ?? get(parameter, 'forcestring'));
  // Helm applies every --set, then every --set-string, then every --set-file.
  const parameters = listAt(helm, 'parameters').toSorted((a, b) => Number(forcesText(a)) - Number(forcesText(b)));
  const fromFile = (parameter: Value): Scalar =>
    unknown('', `${nameOf(parameter)} is set from the file ${textAt(parameter, 'path')}`);
  return renderRelease(rendering, {
    chart: textAt(spec, 'chart') ?? textAt(spec, 'path') ?? '',
    version: get(spec, 'chart') ? textAt(spec, 'targetRevision') : undefined,
    folder,
    name: textAt(helm, 'releaseName') || nameOfObject(application),
    namespace: textAt(application, 'spec', 'destination', 'namespace'),
    values: [
      ...files,
      get(helm, 'valuesObject') ?? get(helm, 'values'),
      ...parameters.map((one) => setValue(nameOf(one), get(one, 'value'), forcesText(one))),
      ...listAt(helm, 'fileParameters').map((one) => setValue(nameOf(one), fromFile(one))),
    ],
    at: application.at,
  });
}

/** A directory's files are applied as they are, and no kustomization in it is built. */
function directoryObjects(rendering: Rendering, spec: Value, folder: string): Mapping[] {
  const [include, exclude] = ['include', 'exclude'].map((key) => textAt(spec, 'directory', key));
  const fits = (glob: string, path: string): boolean =>
    picomatch.isMatch(relativeTo(folder, path), glob, { bash: true });
  const paths = rendering.repository.tree
    .under(folder)
    .filter((path) => folderOf(path) === folder || isTrue(get(spec, 'directory', 'recurse')))
    .filter((path) => (!include || fits(include, path)) && !(exclude && fits(exclude, path)));
  const objects = fileObjects(rendering, paths);
  const unbuilt = paths.find((path) => KUSTOMIZATION.test(path));
  doubtObjects(objects, unbuilt && `Argo CD reads ${folder || '.'} as plain files, so ${unbuilt} is not built`);
  return objects;
}

/** A source that has settings for a tool is rendered by that tool. Otherwise its files choose, and Kustomize comes first. */
function objectsOf(rendering: Rendering, source: ApplicationSource): Mapping[] {
  const { repository } = rendering;
  const { application, spec, folder } = source;
  const isSet = (value: Value): boolean =>
    value instanceof Scalar ? !/^(?:false|)$/.test(value.text) : [...(value?.values() ?? [])].some(isSet);
  const stated = ['kustomize', 'helm', 'directory'].find((tool) => isSet(get(spec, tool)));
  if (folder === undefined) {
    if (get(spec, 'chart') || get(spec, 'helm')) return helmObjects(rendering, source);
    const images = imagesOf(spec).map((one) => new Scalar(one.text.replace(/.*=/, ''), 'string', one.at));
    const reason = `${textAt(spec, 'path')} of ${withoutCredentials(textAt(spec, 'repoURL') ?? '')} is not in the commit`;
    return [standIn(nameOfObject(application), images, reason, application.at)];
  }
  const file = kustomizationIn(repository, repository.real(folder));
  const isChart = repository.tree.has(within(folder, 'Chart.yaml'));
  if (isChart && (stated === 'helm' || (!stated && !file))) return helmObjects(rendering, source);
  if (!file || stated === 'directory') {
    const objects = directoryObjects(rendering, spec, folder);
    if (stated && stated !== 'directory')
      doubtObjects(objects, `it has settings for ${stated}, which finds nothing to render in ${folder || '.'}`);
    return objects;
  }
  const settings = mappingAt(spec, 'kustomize') ?? null;
  const components = listAt(settings, 'components').filter(
    (one) =>
      !isTrue(get(settings, 'ignoreMissingComponents')) ||
      kustomizationIn(repository, resolvePath(folder, textAt(one) ?? '') ?? folder),
  );
  const edit = argoEdit(merged(settings, toValue({ components })), imagesOf(spec).map(imageEntry));
  return kustomize(rendering, file, edit);
}

function renderSource(
  rendering: Rendering,
  application: Mapping,
  written: Value,
  sources: readonly Value[],
): Delivery[] {
  const { repository } = rendering;
  const name = nameOfObject(application);
  const [url = '', path, chart] = ['repoURL', 'path', 'chart'].map((key) => textAt(written, key));
  if (path === undefined && chart === undefined) return [];
  const found =
    chart === undefined && repository.isOwnUrl(url) ? resolvePath('', (path ?? '').replace(/^\//, '')) : undefined;
  const folder = found !== undefined && repository.tree.under(found).length > 0 ? found : undefined;
  // Argo CD Image Updater commits its choices to these files. Each is a merge patch, so its lists replace the earlier ones.
  const overrides = (folder === undefined ? [] : ['', `-${name}`])
    .map((end) => within(folder ?? '', `.argocd-source${end}.yaml`))
    .filter((file) => repository.tree.has(file));
  const spec = overrides.reduce<Value>((all, file) => merged(all, repository.mapping(file) ?? all), written);
  const files = valueFiles(repository, spec, sources, folder);
  const objects = objectsOf(rendering, { application, spec, folder, files });
  if (objects.length === 0)
    objects.push(
      standIn(name, [], `${path} holds no manifest that is read here, such as YAML or a chart`, application.at),
    );
  for (const file of overrides) if (!repository.mapping(file)) doubtObjects(objects, `${file} could not be read`);
  const valueSources = textsAt(spec, 'helm', 'valueFiles').flatMap((file) => sourceNamedIn(file, sources) ?? []);
  for (const one of folder === undefined ? valueSources : [written, ...valueSources])
    doubtObjects(objects, repository.revisionDoubt(textAt(one, 'targetRevision')));
  changeImages(objects, (image) => {
    const reason = whyUpdated(application, image.text);
    return reason ? doubted(image, reason) : image;
  });
  if (get(spec, 'plugin')) doubtObjects(objects, 'an Argo CD plugin renders it');
  const named = [name, ...['name', 'namespace'].map((key) => textAt(application, 'spec', 'destination', key))].map(
    (one) => environmentInName(one ?? ''),
  );
  const environment =
    environmentOfFolder(path ?? '') ?? [...files.map(environmentOfFile).reverse(), ...named].find(Boolean);
  return [{ tool: 'argocd', environment, objects }];
}

/** Where two sources give one object, Argo CD applies the later. */
function withoutRepeats(deliveries: readonly Delivery[]): Delivery[] {
  const identity = (object: Mapping): string => [kindOf(object), namespaceOf(object), nameOfObject(object)].join('/');
  const lastSource = new Map(
    deliveries.flatMap(({ objects }, i) => objects.map((object) => [identity(object), i] as const)),
  );
  const stays = (object: Mapping, i: number): boolean =>
    kindOf(object) === 'Unrendered' || lastSource.get(identity(object)) === i;
  return deliveries.map((one, i) => ({ ...one, objects: one.objects.filter((object) => stays(object, i)) }));
}

export const argocd: Controller = (rendering, object) => {
  if (!isOfGroup(object, 'argoproj.io')) return undefined;
  if (kindOf(object) === 'ApplicationSet')
    return [{ tool: 'argocd', objects: applicationsOf(rendering.repository, object) }];
  if (kindOf(object) !== 'Application') return undefined;
  const spec = get(object, 'spec');
  const sources = listAt(
    get(spec, 'sourceHydrator', 'drySource') ?? get(spec, listAt(spec, 'sources').length > 0 ? 'sources' : 'source'),
  );
  return withoutRepeats(sources.flatMap((source) => renderSource(rendering, object, source, sources)));
};

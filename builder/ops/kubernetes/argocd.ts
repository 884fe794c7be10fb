import picomatch from 'picomatch';
import { splitImage } from '../../../src/snapshot/ops/image.ts';
import { environmentInName, environmentOfFile, environmentOfFolder } from '../environment.ts';
import { renderRelease, setValue } from '../helm/release.ts';
import { type Repository, resolvePath, within, withoutCredentials } from '../repository.ts';
import {
  get,
  isTrue,
  listAt,
  type Mapping,
  merged,
  Scalar,
  scalarAt,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../value.ts';
import { parseEmbedded } from '../yaml.ts';
import { applicationsOf } from './application-set.ts';
import { customize } from './kustomize.ts';
import { isOfGroup, kindOf, nameOfObject } from './objects.ts';
import { folderObjects } from './plain.ts';
import { type Controller, type Delivery, type Run, standIn } from './run.ts';
import { doubtImages } from './transform.ts';

/** `old=new:tag` or `name:tag`, as an entry of a kustomization's `images`. */
function imageEntry(written: Scalar): Value {
  const [target = '', old] = written.text.split('=').reverse();
  const { name, tag, digest } = splitImage(target);
  return toValue({ name: splitImage(old ?? target).name, newName: name, newTag: tag, digest }, written.at);
}

function valueFiles(
  repository: Repository,
  source: Value,
  sources: readonly Value[],
  folder: string | undefined,
): string[] {
  const files = textsAt(source, 'helm', 'valueFiles').map((written) => {
    const [, ref, rest = ''] = /^\$([\w-]+)\/(.*)/.exec(written) ?? [];
    const named = sources.find((other) => ref && textAt(other, 'ref') === ref);
    if (named)
      return repository.isOwnUrl(textAt(named, 'repoURL') ?? '') ? (resolvePath('', rest) ?? written) : written;
    if (folder === undefined) return `${written} of the chart`;
    return (written.startsWith('/') ? resolvePath('', written.slice(1)) : resolvePath(folder, written)) ?? written;
  });
  return files.filter((file) => repository.tree.has(file) || !isTrue(get(source, 'helm', 'ignoreMissingValueFiles')));
}

function helmValues(helm: Value, updated: Value): Value[] {
  const inline = scalarAt(helm, 'values');
  const parameters = [...listAt(helm, 'parameters'), ...listAt(updated, 'helm', 'parameters')];
  return [
    get(helm, 'valuesObject') ?? (inline ? (parseEmbedded(inline)[0] ?? null) : get(helm, 'values')),
    ...parameters.map((one) =>
      setValue(
        textAt(one, 'name') ?? '',
        get(one, 'value'),
        isTrue(get(one, 'forceString') ?? get(one, 'forcestring')),
      ),
    ),
  ];
}

function directoryFilter(source: Value, folder: string): (path: string) => boolean {
  const [include, exclude] = ['include', 'exclude'].map((key) => textAt(source, 'directory', key));
  const fits = (glob: string, path: string): boolean =>
    picomatch.isMatch(path.slice(folder ? folder.length + 1 : 0), glob, { bash: true });
  return (path) => (!include || fits(include, path)) && !(exclude && fits(exclude, path));
}

function renderSource(run: Run, application: Mapping, source: Value, sources: readonly Value[]): Delivery[] {
  const { repository } = run;
  const name = nameOfObject(application);
  const [url = '', path, chart, revision] = ['repoURL', 'path', 'chart', 'targetRevision'].map((key) =>
    textAt(source, key),
  );
  if (path === undefined && chart === undefined) return [];
  const found =
    chart === undefined && repository.isOwnUrl(url) ? resolvePath('', (path ?? '').replace(/^\//, '')) : undefined;
  const folder = found !== undefined && repository.under(found).length > 0 ? found : undefined;
  const namespace = textAt(application, 'spec', 'destination', 'namespace');
  // Argo CD Image Updater commits its choices to these files.
  const overrides =
    folder === undefined
      ? []
      : ['', `-${name}`].map((end) => repository.mapping(within(folder, `.argocd-source${end}.yaml`)));
  const updated = overrides.reduce<Value>((all, one) => (one ? merged(all, one) : all), null);
  const written = [...listAt(source, 'kustomize', 'images'), ...listAt(updated, 'kustomize', 'images')].filter(
    (one) => one instanceof Scalar,
  );
  const images = [...new Map(written.map(imageEntry).map((entry) => [textAt(entry, 'name'), entry])).values()];
  const files = valueFiles(repository, source, sources, folder);
  const isChart =
    folder === undefined
      ? chart !== undefined || get(source, 'helm')
      : repository.tree.has(within(folder, 'Chart.yaml'));
  let objects: Mapping[];
  if (isChart) {
    const values = [...files, ...helmValues(get(source, 'helm'), updated)];
    const release = textAt(source, 'helm', 'releaseName') ?? name;
    objects = renderRelease(run, {
      chart: chart ?? path ?? '',
      folder,
      name: release,
      namespace,
      values,
      at: application.at,
    });
  } else if (folder === undefined) {
    const stated = written.map((one) => new Scalar(one.text.replace(/.*=/, ''), 'string', one.at));
    objects = [standIn(name, stated, `${path} of ${withoutCredentials(url)} is not in the commit`, application.at)];
  } else {
    const gathered = folderObjects(
      run,
      folder,
      isTrue(get(source, 'directory', 'recurse')),
      directoryFilter(source, folder),
    );
    objects = customize(run, gathered, merged(get(source, 'kustomize'), toValue({ images })), folder);
  }
  if (folder !== undefined && !repository.isOwnRevision(revision))
    doubtImages(objects, `it follows the revision ${revision}, not this commit`);
  if (get(source, 'plugin')) doubtImages(objects, 'an Argo CD plugin renders it');
  if (folder !== undefined && objects.length === 0) {
    objects = [
      standIn(name, [], `${path} holds no manifest that is read here, such as YAML or a chart`, application.at),
    ];
  }
  const named = [name, textAt(application, 'spec', 'destination', 'name'), namespace].map((one) =>
    environmentInName(one ?? ''),
  );
  const environment =
    environmentOfFolder(path ?? '') ?? [...files.map(environmentOfFile).reverse(), ...named].find(Boolean);
  return [{ tool: 'argocd', environment, objects }];
}

export const argocd: Controller = (run, object) => {
  if (!isOfGroup(object, 'argoproj.io')) return undefined;
  if (kindOf(object) === 'ApplicationSet') return [{ tool: 'argocd', objects: applicationsOf(run.repository, object) }];
  if (kindOf(object) !== 'Application') return undefined;
  const sources = listAt(object, 'spec', get(object, 'spec', 'sources') ? 'sources' : 'source');
  return sources.flatMap((source) => renderSource(run, object, source, sources));
};

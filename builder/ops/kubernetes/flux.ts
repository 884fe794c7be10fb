import { tagPlace } from '../decided.ts';
import { environmentOfFolder } from '../environment.ts';
import { renderRelease, setValue } from '../helm/release.ts';
import { resolvePath } from '../repository.ts';
import { doubted, unknown } from '../unknown.ts';
import {
  get,
  isTrue,
  listAt,
  type Mapping,
  mapScalars,
  type Scalar,
  scalarAt,
  scalarsIn,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../value.ts';
import { interpolate } from '../variables.ts';
import { parseEmbedded } from '../yaml.ts';
import { customize } from './kustomize.ts';
import { isOfGroup, kindOf, nameOfObject } from './objects.ts';
import { folderObjects } from './plain.ts';
import { type Controller, type Run, standIn } from './run.ts';
import { changeImages, doubtImages } from './transform.ts';

const referred = (known: readonly Mapping[], reference: Value): Mapping | undefined =>
  known.find(
    (object) => kindOf(object) === textAt(reference, 'kind') && nameOfObject(object) === textAt(reference, 'name'),
  );

/** A ConfigMap's data. A Secret's is never read. */
const dataOf = (known: readonly Mapping[], reference: Value): Value =>
  kindOf(reference) === 'ConfigMap' ? get(referred(known, reference), 'data') : null;

/** Follows a path of an artifact that an ArtifactGenerator copies together back to its source. */
function copiedFrom(
  known: readonly Mapping[],
  artifact: Value,
  written: string,
): { reference: Value; path: string } | undefined {
  const path = `${resolvePath('', written)}/`;
  const generators =
    kindOf(artifact) === 'ExternalArtifact' ? known.filter((one) => kindOf(one) === 'ArtifactGenerator') : [];
  for (const generator of generators) {
    const made = listAt(generator, 'spec', 'artifacts').find((one) => textAt(one, 'name') === textAt(artifact, 'name'));
    for (const copy of listAt(made, 'copy').toReversed()) {
      const [, alias, from] = /^@([^/]+)\/([^*]*)\*\*$/.exec(textAt(copy, 'from') ?? '') ?? [];
      const to = textAt(copy, 'to')?.replace('@artifact/', '') ?? '';
      const reference = listAt(generator, 'spec', 'sources').find((source) => textAt(source, 'alias') === alias);
      if (reference && path.startsWith(to)) return { reference, path: `./${from}${path.slice(to.length)}` };
    }
  }
  return undefined;
}

/** Where a path of a source lies in the commit, and why the commit may not be what the source holds. */
function locate(
  run: Run,
  known: readonly Mapping[],
  written: Value,
  writtenPath: string,
): { folder?: string; doubt?: string } {
  const { repository } = run;
  const { reference, path } = copiedFrom(known, written, writtenPath) ?? { reference: written, path: writtenPath };
  const source = get(referred(known, reference), 'spec');
  // `flux bootstrap` gives this name to the repository that it is run on.
  const isOwn = source ? repository.isOwnUrl(textAt(source, 'url') ?? '') : textAt(reference, 'name') === 'flux-system';
  const folder = kindOf(reference) === 'GitRepository' && isOwn ? resolvePath('', path.replace(/^\//, '')) : undefined;
  if (folder === undefined || repository.under(folder).length === 0) return {};
  const revision = ['commit', 'name', 'semver', 'tag', 'branch'].map((key) => textAt(source, 'ref', key)).find(Boolean);
  return repository.isOwnRevision(revision)
    ? { folder }
    : { folder, doubt: `it follows the revision ${revision}, not this commit` };
}

function helmRelease(run: Run, object: Mapping, known: readonly Mapping[]): Mapping[] {
  const spec = get(object, 'spec');
  const chart = textAt(spec, 'chart', 'spec', 'chart') ?? textAt(spec, 'chartRef', 'name') ?? '';
  const { folder, doubt } = locate(run, known, get(spec, 'chart', 'spec', 'sourceRef'), chart);
  const files = textsAt(spec, 'chart', 'spec', 'valuesFiles').map((file) => resolvePath('', file) ?? file);
  const unread: Value[] = [];
  const referenced = listAt(spec, 'valuesFrom').flatMap((reference): Value[] => {
    const found = scalarAt(dataOf(known, reference), textAt(reference, 'valuesKey') ?? 'values.yaml');
    const target = textAt(reference, 'targetPath');
    if (target)
      return [
        setValue(target, found ?? unknown(target, `it comes from ${kindOf(reference)} ${textAt(reference, 'name')}`)),
      ];
    if (!found) unread.push(reference);
    return found ? parseEmbedded(found) : [];
  });
  const target = textAt(spec, 'targetNamespace');
  const name = textAt(spec, 'releaseName') ?? [target, nameOfObject(object)].filter(Boolean).join('-');
  const namespace = target ?? textAt(object, 'metadata', 'namespace');
  let objects = renderRelease(run, {
    chart,
    folder,
    name,
    namespace,
    values: [...files, ...referenced, get(spec, 'values')],
    at: object.at,
  });
  if (folder !== undefined && unread.length > 0) {
    // Inline values outrank what could not be read, so a tag that they set stands.
    const inline = new Set(scalarsIn(get(spec, 'values')).map((scalar) => scalar.at));
    const reason = `values from ${kindOf(unread[0] ?? null)} ${textAt(unread[0], 'name')} may change it`;
    changeImages(objects, (image) => (inline.has(tagPlace(image)) ? image : doubted(image, reason)));
  }
  for (const renderer of listAt(spec, 'postRenderers'))
    objects = customize(run, objects, get(renderer, 'kustomize'), folder ?? '');
  if (doubt) doubtImages(objects, doubt);
  return objects;
}

function substitute(objects: readonly Mapping[], postBuild: Value, known: readonly Mapping[]): Mapping[] {
  const references = listAt(postBuild, 'substituteFrom').toReversed();
  const variables = (name: string): Scalar | undefined => {
    const stated = scalarAt(postBuild, 'substitute', name);
    if (stated) return stated;
    const holder = references.find((reference) => !dataOf(known, reference) || get(dataOf(known, reference), name));
    if (!holder) return undefined;
    return (
      scalarAt(dataOf(known, holder), name) ??
      unknown(`\${${name}}`, `${name} may come from ${kindOf(holder)} ${textAt(holder, 'name')}`)
    );
  };
  return objects.map(
    (object) =>
      mapScalars(object, (scalar) => (scalar.text.includes('${') ? interpolate(scalar, variables) : scalar)) as Mapping,
  );
}

function kustomization(run: Run, object: Mapping, known: readonly Mapping[]): Mapping[] {
  const spec = get(object, 'spec');
  const path = textAt(spec, 'path') ?? '';
  const { folder, doubt } = locate(run, known, get(spec, 'sourceRef'), path);
  const reason = `${path || '.'} of ${textAt(spec, 'sourceRef', 'name')} is not in the commit`;
  const gathered =
    folder === undefined ? [standIn(nameOfObject(object), [], reason, object.at)] : folderObjects(run, folder, true);
  const keys = ['images', 'patches', 'namePrefix', 'nameSuffix', ...(folder === undefined ? [] : ['components'])];
  const changes = toValue({
    ...Object.fromEntries(keys.map((key) => [key, get(spec, key)])),
    namespace: get(spec, 'targetNamespace'),
  });
  const objects = customize(run, gathered, changes, folder ?? '');
  if (doubt) doubtImages(objects, doubt);
  if (isTrue(get(spec, 'suspend'))) doubtImages(objects, `the Kustomization ${nameOfObject(object)} is suspended`);
  return get(spec, 'postBuild') ? substitute(objects, get(spec, 'postBuild'), [...objects, ...known]) : objects;
}

export const flux: Controller = (run, object, known) => {
  if (kindOf(object) === 'HelmRelease' && isOfGroup(object, 'helm.toolkit.fluxcd.io')) {
    return [{ tool: 'flux', objects: helmRelease(run, object, known) }];
  }
  if (kindOf(object) !== 'Kustomization' || !isOfGroup(object, 'kustomize.toolkit.fluxcd.io')) return undefined;
  const environment =
    environmentOfFolder(object.at?.file.replace(/[^/]*$/, '') ?? '') ??
    environmentOfFolder(textAt(object, 'spec', 'path') ?? '');
  return [{ tool: 'flux', environment, objects: kustomization(run, object, known) }];
};

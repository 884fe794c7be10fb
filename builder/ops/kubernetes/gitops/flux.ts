// Renders what Flux's Kustomizations and HelmReleases deploy.
import { folderOf } from '../../../../src/common/paths.ts';
import { resolvePath, withoutCredentials } from '../../repository/repository.ts';
import { interpolate } from '../../repository/variables.ts';
import { environmentOfFolder } from '../../stacks/environment.ts';
import { tagPlace } from '../../values/origin.ts';
import { doubted, unknown } from '../../values/unknown.ts';
import {
  get,
  isTrue,
  listAt,
  Mapping,
  mapScalars,
  merged,
  Scalar,
  scalarAt,
  scalarsIn,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { typeOfPlain } from '../../values/yaml.ts';
import { renderRelease, setValue } from '../helm/release.ts';
import { fluxEdit, kustomizationIn } from '../kustomize/kustomization.ts';
import { customize, kustomize } from '../kustomize/kustomize.ts';
import { folderObjects } from '../kustomize/plain.ts';
import { changeImages } from '../kustomize/transform.ts';
import { doubtObjects, doubtOf } from '../objects/doubt.ts';
import { isOfGroup, kindOf, nameOfObject, namespaceOf } from '../objects/objects.ts';
import { type Controller, type Rendering, standIn } from '../objects/rendering.ts';
import { doubtIgnoredObjects } from './source-ignore.ts';

function referred(known: readonly Mapping[], reference: Value): Mapping | undefined {
  const named = known.filter(
    (object) => kindOf(object) === kindOf(reference) && nameOfObject(object) === textAt(reference, 'name'),
  );
  const namespace = textAt(reference, 'namespace');
  return (
    named.find((object) => namespaceOf(object) === namespace) ??
    named.find((object) => !namespace || !namespaceOf(object))
  );
}

/** A reference that names no namespace means that of the object which holds it. */
const heldBy = (holder: Mapping, reference: Value): Value =>
  merged(toValue({ namespace: get(holder, 'metadata', 'namespace') }), reference);

/** A ConfigMap's data, unless it is in doubt. A Secret's is never read. */
function dataOf(known: readonly Mapping[], reference: Value): Value {
  const found = kindOf(reference) === 'ConfigMap' ? referred(known, reference) : undefined;
  return doubtOf(found) ? null : get(found, 'data');
}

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
  rendering: Rendering,
  known: readonly Mapping[],
  written: Value,
  writtenPath: string,
): { folder?: string; doubt?: string; ignored?: string } {
  const { repository } = rendering;
  const { reference, path } = copiedFrom(known, written, writtenPath) ?? { reference: written, path: writtenPath };
  const object = referred(known, reference);
  const source = get(object, 'spec');
  // `flux bootstrap` gives this name to the repository that it is run on.
  const isOwn = source ? repository.isOwnUrl(textAt(source, 'url') ?? '') : textAt(reference, 'name') === 'flux-system';
  const folder = kindOf(reference) === 'GitRepository' && isOwn ? resolvePath('', path.replace(/^\//, '')) : undefined;
  if (folder === undefined || repository.tree.under(folder).length === 0) return {};
  const revision = ['commit', 'name', 'semver', 'tag', 'branch'].map((key) => textAt(source, 'ref', key)).find(Boolean);
  // A GitRepository that states no reference follows master, whatever the default branch is.
  const doubt = doubtOf(object) ?? repository.revisionDoubt(revision ?? (source ? 'master' : 'HEAD'));
  return { folder, doubt, ignored: textAt(source, 'ignore') };
}

/** A release's `chart` and `sourceRef`, which it states itself or takes from the object that its `chartRef` names. */
function chartOf(release: Mapping, known: readonly Mapping[]): Value {
  const reference = heldBy(release, get(release, 'spec', 'chartRef'));
  if (!reference) return get(release, 'spec', 'chart', 'spec');
  const source = get(referred(known, reference), 'spec');
  if (source && kindOf(reference) === 'HelmChart') return source;
  const url = textAt(source, 'url');
  return toValue({
    chart: url ? withoutCredentials(url) : `that the ${kindOf(reference)} ${textAt(reference, 'name')} names`,
    version: get(source, 'ref', 'tag') ?? get(source, 'ref', 'semver'),
  });
}

function helmRelease(rendering: Rendering, object: Mapping, known: readonly Mapping[]): Mapping[] {
  const spec = get(object, 'spec');
  const stated = chartOf(object, known);
  const chart = textAt(stated, 'chart') ?? '';
  const { folder, doubt } = locate(rendering, known, heldBy(object, get(stated, 'sourceRef')), chart);
  const files = textsAt(stated, 'valuesFiles')
    .map((file) => resolvePath('', file) ?? file)
    .filter((file) => rendering.repository.tree.has(file) || !isTrue(get(stated, 'ignoreMissingValuesFiles')));
  // Referenced values come before the inline ones, unless they have a targetPath.
  const [referenced, targeted, unread]: [Value[], Value[], string[]] = [[], [], []];
  for (const reference of listAt(spec, 'valuesFrom')) {
    const found = scalarAt(dataOf(known, heldBy(object, reference)), textAt(reference, 'valuesKey') ?? 'values.yaml');
    const [path, holder] = [textAt(reference, 'targetPath'), `${kindOf(reference)} ${textAt(reference, 'name')}`];
    if (path) {
      const [, quote, inner] = /^(["'])(.*)\1$/s.exec(found?.text ?? '') ?? [];
      const value = inner === undefined ? found : new Scalar(inner, 'string', found?.at);
      targeted.push(setValue(path, value ?? unknown(path, `it comes from ${holder}`), Boolean(quote)));
    } else if (found) referenced.push(found);
    else unread.push(holder);
  }
  const target = textAt(spec, 'targetNamespace');
  let objects = renderRelease(rendering, {
    chart,
    version: textAt(stated, 'version'),
    folder,
    name: textAt(spec, 'releaseName') ?? [target, nameOfObject(object)].filter(Boolean).join('-'),
    namespace: target ?? namespaceOf(object),
    values: [...files, ...referenced, get(spec, 'values'), ...targeted],
    at: object.at,
  });
  if (folder !== undefined && unread.length > 0) {
    // These values outrank what could not be read, so a tag that they set stands.
    const outranking = new Set(scalarsIn([get(spec, 'values'), ...targeted]).map((scalar) => scalar.at));
    const reason = `values from ${unread[0]} may change it`;
    changeImages(objects, (image) => (outranking.has(tagPlace(image)) ? image : doubted(image, reason)));
  }
  for (const renderer of listAt(spec, 'postRenderers'))
    objects = customize(rendering, objects, get(renderer, 'kustomize'), folder ?? '');
  doubtObjects(objects, doubt);
  return objects;
}

function substitute(objects: readonly Mapping[], sync: Mapping, known: readonly Mapping[]): Mapping[] {
  const postBuild = get(sync, 'spec', 'postBuild');
  const references = listAt(postBuild, 'substituteFrom')
    .map((one) => heldBy(sync, one))
    .reverse();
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
  const filled = (scalar: Scalar): Scalar => {
    if (!scalar.text.includes('${')) return scalar;
    // Flux substitutes in YAML that has lost its quotes, so a value that looks like a number becomes one.
    const { text, at, from } = interpolate(scalar, variables);
    return new Scalar(text, typeOfPlain(text), at, from);
  };
  const isLeftAlone = (object: Mapping): boolean =>
    ['labels', 'annotations'].some(
      (key) => textAt(object, 'metadata', key, 'kustomize.toolkit.fluxcd.io/substitute') === 'disabled',
    );
  return objects.map((object) => (isLeftAlone(object) ? object : (mapScalars(object, filled) as Mapping)));
}

function kustomization(rendering: Rendering, object: Mapping, known: readonly Mapping[]): Mapping[] {
  const { repository } = rendering;
  const spec = get(object, 'spec');
  const path = textAt(spec, 'path') ?? '';
  const { folder, doubt, ignored } = locate(rendering, known, heldBy(object, get(spec, 'sourceRef')), path);
  const components = listAt(folder === undefined ? null : spec, 'components').filter(
    (one) =>
      !isTrue(get(spec, 'ignoreMissingComponents')) ||
      kustomizationIn(repository, resolvePath(folder ?? '', textAt(one) ?? '') ?? ''),
  );
  const edit = fluxEdit(merged(spec, toValue({ components, namespace: get(spec, 'targetNamespace') })));
  const file = folder === undefined ? undefined : kustomizationIn(repository, repository.real(folder));
  const reason = `${path || '.'} of ${textAt(spec, 'sourceRef', 'name')} is not in the commit`;
  const gathered = (): Mapping[] =>
    folder === undefined ? [standIn(nameOfObject(object), [], reason, object.at)] : folderObjects(rendering, folder);
  const objects = file
    ? kustomize(rendering, file, edit)
    : customize(rendering, gathered(), edit(new Mapping()), folder ?? '');
  doubtObjects(objects, doubt);
  if (folder !== undefined) doubtIgnoredObjects(repository, objects, ignored);
  return get(spec, 'postBuild') ? substitute(objects, object, [...objects, ...known]) : objects;
}

export const flux: Controller = (rendering, object, known) => {
  const isRelease = kindOf(object) === 'HelmRelease' && isOfGroup(object, 'helm.toolkit.fluxcd.io');
  const isSync = kindOf(object) === 'Kustomization' && isOfGroup(object, 'kustomize.toolkit.fluxcd.io');
  if (!isRelease && !isSync) return undefined;
  const objects = (isRelease ? helmRelease : kustomization)(rendering, object, known);
  if (isTrue(get(object, 'spec', 'suspend')))
    doubtObjects(objects, `the ${kindOf(object)} ${nameOfObject(object)} is suspended`);
  const folders = isSync ? [folderOf(object.at?.file ?? ''), textAt(object, 'spec', 'path') ?? ''] : [];
  return [{ tool: 'flux', environment: folders.map(environmentOfFolder).find(Boolean), objects }];
};

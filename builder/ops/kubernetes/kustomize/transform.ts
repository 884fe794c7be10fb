// What a kustomization does to the objects that it has gathered.
import { RE2JS } from 're2js';
import { joinImage, splitImage } from '../../../../src/format/ops/image.ts';
import { hasHole, hole, reasonIn, unknown } from '../../values/unknown.ts';
import {
  clone,
  get,
  isTrue,
  joined,
  listAt,
  Mapping,
  mappingAt,
  put,
  Scalar,
  scalarAt,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { doubtOf } from '../objects/doubt.ts';
import { kindOf, nameOfObject, namespaceOf, objectsIn } from '../objects/objects.ts';
import { jsonPatch, strategicMerge } from './patch.ts';

/** An object, and the names and namespaces that it had before: a patch may use any of them. */
export interface Item {
  object: Mapping;
  names: string[];
  namespaces: string[];
}

export const itemOf = (object: Mapping): Item => ({ object: clone(object), names: [], namespaces: [] });

const fits = (pattern: string | undefined, ...texts: string[]): boolean =>
  !pattern || texts.includes(pattern) || (/[^\w-]/.test(pattern) && texts.some((text) => RE2JS.matches(pattern, text)));

function fitsLabels(selector: string | undefined, labels: Value): boolean {
  return (selector?.match(/(?:\([^)]*\)|[^,])+/g) ?? []).every((term) => {
    const [, not, key = '', operator, rest = ''] = /^\s*(!?)([\w./-]+)\s*(==?|!=|in\b|notin\b)?(.*)$/.exec(term) ?? [];
    const value = textAt(labels, key);
    if (!operator) return (value === undefined) === Boolean(not);
    const isAmong =
      value !== undefined &&
      rest
        .replace(/[()\s]/g, '')
        .split(',')
        .includes(value);
    return isAmong !== (operator === '!=' || operator === 'notin');
  });
}

function selects(target: Value, { object, names, namespaces }: Item): boolean {
  const [version = '', group = ''] = (textAt(object, 'apiVersion') ?? '').split('/').reverse();
  return (
    fits(textAt(target, 'kind'), kindOf(object)) &&
    (hasHole(version) || (fits(textAt(target, 'group'), group) && fits(textAt(target, 'version'), version))) &&
    fits(textAt(target, 'name'), nameOfObject(object), ...names) &&
    fits(textAt(target, 'namespace'), namespaceOf(object) ?? 'default', ...namespaces) &&
    fitsLabels(textAt(target, 'labelSelector'), get(object, 'metadata', 'labels')) &&
    fitsLabels(textAt(target, 'annotationSelector'), get(object, 'metadata', 'annotations'))
  );
}

function mergeInto(item: Item, patch: Mapping): void {
  const isBuiltIn = !/\..*\//.test(textAt(item.object, 'apiVersion') ?? '');
  const body = clone(patch);
  for (const key of ['apiVersion', 'kind']) body.delete(key);
  for (const key of ['name', 'namespace']) mappingAt(body, 'metadata')?.delete(key);
  item.object = strategicMerge(item.object, body, isBuiltIn) as Mapping;
}

/** Without a target, a patch names its own object. */
function patchesIn(documents: readonly Value[]): Mapping[] {
  const patches = documents.flatMap((document) =>
    get(document, 'items') ? objectsIn([document]) : (mappingAt(document) ?? []),
  );
  if (patches.some((patch) => !kindOf(patch) || !nameOfObject(patch)))
    throw new Error('a patch has no kind or no name');
  return patches;
}

/** Whether Kustomize may have a patch's object though `items` lack it: it is remote, generated, or not read here. */
const mayLack = (items: readonly Item[], patch: Mapping): boolean =>
  /^(?:CustomResourceDefinition|Secret)$/.test(kindOf(patch)) ||
  items.some(({ object }) => kindOf(object) === 'Unrendered' || hasHole(nameOfObject(object)));

/** Applies a patch of either kind, and returns the items that remain. */
export function applyPatch(items: Item[], documents: readonly Value[], target: Value): Item[] {
  if (documents.some((document) => document instanceof Scalar)) throw new Error('a patch holds bare text');
  const [operations] = documents.filter((document) => Array.isArray(document));
  if (operations) {
    if (!target) throw new Error('a JSON patch has no target');
    for (const item of items.filter((one) => selects(target, one))) {
      item.names.push(nameOfObject(item.object));
      jsonPatch(item.object, operations);
    }
    return items;
  }
  const deleted = new Set<Item>();
  for (const patch of target ? documents.filter((document) => document instanceof Mapping) : patchesIn(documents)) {
    const [name, namespace] = ['name', 'namespace'].map((key) => get(patch, 'metadata', key));
    const own = toValue({ kind: get(patch, 'kind'), name, namespace });
    const chosen = items.filter((one) => selects(target ?? own, one));
    if (!target && chosen.length === 0 && !mayLack(items, patch))
      throw new Error(`a patch is for the ${kindOf(patch)} ${nameOfObject(patch)}, which is not there`);
    for (const item of chosen) {
      if (textAt(patch, '$patch') === 'delete') deleted.add(item);
      else mergeInto(item, patch);
    }
  }
  return items.filter((item) => !deleted.has(item));
}

function eachMapping(value: Value, visit: (mapping: Mapping, key: string) => void, key = ''): void {
  if (value === null || value instanceof Scalar) return;
  if (value instanceof Mapping) visit(value, key);
  for (const [name, item] of value.entries()) eachMapping(item, visit, typeof name === 'string' ? name : key);
}

/** Changes the image of every container, wherever its list lies. */
export function changeImages(objects: readonly Mapping[], change: (image: Scalar) => Scalar): void {
  for (const object of objects) {
    eachMapping(object, (mapping, key) => {
      const image = /^(?:containers|initContainers)$/.test(key) ? scalarAt(mapping, 'image') : undefined;
      if (image) mapping.set('image', change(image));
    });
  }
}

/** Changes the texts at the fields that a transformer's configuration names, such as `spec/values/image` of a kind. */
export function changeFields(items: readonly Item[], fields: readonly Value[], change: (text: Scalar) => Scalar): void {
  const visit = (value: Value, [step, ...rest]: readonly string[]): void => {
    if (step === undefined) return;
    if (Array.isArray(value)) for (const item of value) visit(item, [step, ...rest]);
    if (!(value instanceof Mapping)) return;
    const inner = get(value, step);
    if (rest.length === 0 && inner instanceof Scalar) value.set(step, change(inner));
    else visit(inner, rest);
  };
  for (const field of fields) {
    const steps = (textAt(field, 'path') ?? '').split(/(?<!\\)\//).filter(Boolean);
    const path = steps.map((step) => step.replaceAll('\\/', '/').replace(/\[\]$/, ''));
    for (const item of items) if (selects(field, item)) visit(item.object, path);
  }
}

/** One entry of `images`, applied to one image. */
export function rewriteImage(entry: Value, image: Scalar): Scalar {
  const old = splitImage(image.text);
  const name = textAt(entry, 'name');
  if (!name || !(fits(name, old.name) || name === image.text)) return image;
  const [newName, tag, digest, suffix] = ['newName', 'newTag', 'digest', 'tagSuffix']
    .map((key) => scalarAt(entry, key))
    .map((s) => (s?.text ? s : undefined));
  const pinned = tag ?? digest;
  const added = suffix ? suffix.text + hole('', 'Kustomize may add a tagSuffix twice, as version 5.8 does') : '';
  const kept = { tag: old.tag && old.tag + added, digest: old.digest };
  const text = joinImage({
    name: newName?.text ?? old.name,
    ...(pinned ? { tag: tag?.text, digest: digest?.text } : kept),
  });
  return new Scalar(text, 'string', pinned?.at ?? image.at, pinned ? [pinned] : [image]);
}

const REFERS_BY_NAME = new Map([
  ['service', 'Service'],
  ['backendRefs', 'Service'],
  ...['configMap', 'configMapRef', 'configMapKeyRef'].map((key) => [key, 'ConfigMap'] as const),
  ...['secretRef', 'secretKeyRef'].map((key) => [key, 'Secret'] as const),
]);
const NAME_FIELDS = [
  ['serviceName', 'Service'],
  ['secretName', 'Secret'],
  ['claimName', 'PersistentVolumeClaim'],
] as const;

/** Renames the objects, and what refers to them. */
export function rename(items: readonly Item[], prefix: string, suffix: string): void {
  const renamed = items.filter(({ object }) => !/^(?:Namespace|CustomResourceDefinition)$/.test(kindOf(object)));
  const known = new Set(renamed.map(({ object }) => `${kindOf(object)}/${nameOfObject(object)}`));
  const change = (mapping: Mapping, field: string, kind: string | undefined): void => {
    const name = scalarAt(mapping, field);
    if (name && known.has(`${kind}/${name.text}`))
      mapping.set(field, new Scalar(prefix + name.text + suffix, 'string', name.at));
  };
  for (const { object, names } of renamed) {
    names.push(nameOfObject(object));
    change(mappingAt(object, 'metadata') ?? object, 'name', kindOf(object));
    eachMapping(get(object, 'spec'), (mapping, key) => {
      change(mapping, 'name', key === 'scaleTargetRef' ? kindOf(mapping) : REFERS_BY_NAME.get(key));
      for (const [field, kind] of NAME_FIELDS) change(mapping, field, kind);
    });
  }
}

/** The paths that a field path such as `spec.containers.[name=api].image` stands for. */
function pathsOf(value: Value, steps: readonly string[]): string[][] {
  const [step, ...rest] = steps;
  if (step === undefined) return [[]];
  const [, key, wanted] = /^\[(.+?)=(.*)\]$/.exec(step) ?? [];
  const indexes = listAt(value).flatMap((item, i) =>
    !key || fits(wanted, textAt(item, key) ?? '') ? [String(i)] : [],
  );
  const names = key || step === '*' ? indexes : [step.replace(/^\[(.*)\]$/, '$1')];
  return names.flatMap((name) => pathsOf(get(value, name), rest).map((path) => [name, ...path]));
}

const fieldPaths = (object: Value, path: string): string[][] => pathsOf(object, path.match(/\[[^\]]*\]|[^.[]+/g) ?? []);

function replacementValue(items: readonly Item[], replacement: Value): Value {
  const source = get(replacement, 'source');
  if (!source) return get(replacement, 'sourceValue');
  const object = items.find((item) => selects(source, item))?.object ?? null;
  if (kindOf(object) === 'Secret' && textAt(source, 'fieldPath')?.includes('ata.'))
    return unknown('', 'it is copied from a Secret');
  const unsure = doubtOf(object);
  if (unsure) return unknown('', unsure);
  const [path] = fieldPaths(object, textAt(source, 'fieldPath') ?? 'metadata.name');
  const value = path ? get(object, ...path) : null;
  const delimiter = textAt(source, 'options', 'delimiter');
  if (!delimiter || !(value instanceof Scalar))
    return value ?? unknown('', "a replacement's source is not in the commit");
  const piece = value.text.split(delimiter)[Number(textAt(source, 'options', 'index') ?? 0)] ?? '';
  const doubt = reasonIn(value.text);
  return new Scalar(doubt ? piece + hole('', doubt) : piece, 'string', value.at, [value]);
}

function spliced(old: Value, value: Value, options: Value): Value {
  const delimiter = textAt(options, 'delimiter');
  if (!delimiter || !(value instanceof Scalar) || !(old instanceof Scalar)) return clone(value);
  const index = Number(textAt(options, 'index') ?? 0);
  const parts = old.text.split(delimiter).map((text) => new Scalar(text, 'string', undefined, [old]));
  parts.splice(Math.max(index, 0), index < 0 ? 0 : 1, value);
  const delimited = parts.flatMap((part, i) => (i ? [new Scalar(delimiter), part] : [part]));
  return joined(delimited, old.at);
}

export function applyReplacement(items: readonly Item[], replacement: Value): void {
  const value = replacementValue(items, replacement);
  for (const target of listAt(replacement, 'targets')) {
    const isRejected = (item: Item): boolean => listAt(target, 'reject').some((reject) => selects(reject, item));
    for (const { object } of items.filter((item) => selects(get(target, 'select'), item) && !isRejected(item))) {
      for (const path of textsAt(target, 'fieldPaths').flatMap((written) => fieldPaths(object, written))) {
        const old = get(object, ...path);
        if (old || isTrue(get(target, 'options', 'create')))
          put(object, path, spliced(old, value, get(target, 'options')));
      }
    }
  }
}

import { messageOf } from '../../../../src/common/errors.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import { nameOf, resolvePath, within, withoutCredentials } from '../../repository/repository.ts';
import { unknown } from '../../values/unknown.ts';
import {
  get,
  listAt,
  Mapping,
  mappingAt,
  merged,
  put,
  Scalar,
  scalarAt,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { parseEmbedded } from '../../values/yaml.ts';
import { renderRelease } from '../helm/release.ts';
import { doubtObjects, doubtOf } from '../objects/doubt.ts';
import { kindOf, nameOfObject, namespaceOf, objectsIn } from '../objects/objects.ts';
import { type Rendering, standIn } from '../objects/rendering.ts';
import { type Edit, kustomizationIn, readEnvFile, readKustomization } from './kustomization.ts';
import {
  applyPatch,
  applyReplacement,
  changeFields,
  changeImages,
  type Item,
  itemOf,
  rename,
  rewriteImage,
} from './transform.ts';

const HARMLESS_TRANSFORMER = /^(?:Label|Annotations|Namespace|ReplicaCount|Hash)Transformer$/;

const isNamed = ({ object, names }: Item, name: string): boolean => [nameOfObject(object), ...names].includes(name);
const objectsOf = (items: readonly Item[]): Mapping[] => items.map((item) => item.object);

interface Built {
  items: Item[];
  /** The fields that `configurations` say hold images. They count in every kustomization that brings this one in. */
  imageFields: Value[];
}

const nothing = (): Built => ({ items: [], imageFields: [] });

/** One kustomization at work. Its steps come in the order in which Kustomize takes them. */
class Build {
  private readonly folder: string;
  private items: Item[];
  private imageFields: Value[];

  constructor(
    private readonly rendering: Rendering,
    private readonly file: string,
    private readonly spec: Value,
    start: Built,
    private readonly trail: readonly string[],
  ) {
    this.folder = folderOf(file);
    this.items = start.items;
    this.imageFields = start.imageFields;
  }

  result(): Built {
    for (const entry of [...listAt(this.spec, 'resources'), ...listAt(this.spec, 'bases')]) this.gather(entry, false);
    for (const entry of listAt(this.spec, 'configurations')) this.guarded(() => this.configure(entry));
    for (const entry of listAt(this.spec, 'configMapGenerator')) this.generate(entry, 'ConfigMap');
    for (const entry of listAt(this.spec, 'secretGenerator')) this.generate(entry, 'Secret');
    for (const entry of listAt(this.spec, 'helmCharts')) this.inflate(entry);
    for (const entry of listAt(this.spec, 'generators')) this.guarded(() => this.runGenerators(entry));
    for (const entry of listAt(this.spec, 'components')) this.gather(entry, true);
    for (const entry of [...listAt(this.spec, 'patchesStrategicMerge'), ...listAt(this.spec, 'patches')])
      this.patch(entry);
    this.place(get(this.spec, 'namespace'), textAt(this.spec, 'namePrefix'), textAt(this.spec, 'nameSuffix'));
    this.label();
    for (const entry of listAt(this.spec, 'patchesJson6902')) this.patch(entry);
    for (const entry of listAt(this.spec, 'replicas')) {
      const scaled = objectsOf(this.items.filter((item) => isNamed(item, textAt(entry, 'name') ?? '')));
      for (const object of scaled)
        if (get(object, 'spec', 'template')) put(object, ['spec', 'replicas'], get(entry, 'count'));
    }
    for (const entry of listAt(this.spec, 'images')) this.setImage(entry);
    for (const entry of listAt(this.spec, 'replacements')) this.replace(entry);
    for (const entry of listAt(this.spec, 'transformers')) this.guarded(() => this.transform(entry));
    return { items: this.items, imageFields: this.imageFields };
  }

  /** A step that fails might have changed any image. */
  private guarded(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.rendering.repository.report(this.file, messageOf(error));
      doubtObjects(objectsOf(this.items), `${this.file}: ${messageOf(error)}`);
    }
  }

  private read(written: Scalar | undefined): Value[] {
    if (written && /\n|^\s*[[{]/.test(written.text)) return parseEmbedded(written);
    const path = resolvePath(this.folder, written?.text ?? '');
    const documents = path === undefined ? undefined : this.rendering.documents(path);
    if (!documents) throw new Error(`${withoutCredentials(written?.text ?? '')} is broken or not in the commit`);
    return documents;
  }

  private buildNested(file: string, start: Built): Built {
    return buildFile(this.rendering, file, start, [...this.trail, this.file]);
  }

  private configure(entry: Value): void {
    this.imageFields = [...this.imageFields, ...this.read(scalarAt(entry)).flatMap((one) => listAt(one, 'images'))];
  }

  private gather(entry: Value, isComponent: boolean): void {
    const { repository } = this.rendering;
    const written = withoutCredentials(textAt(entry) ?? '');
    const path = resolvePath(this.folder, written);
    const nested = path === undefined ? undefined : kustomizationIn(repository, repository.real(path));
    if (nested && [...this.trail, this.file].includes(nested))
      repository.report(this.file, `${written} leads back to this kustomization`);
    else if (nested) {
      const own = { items: this.items, imageFields: this.imageFields };
      const built = this.buildNested(nested, isComponent ? own : nothing());
      this.items = isComponent ? built.items : [...this.items, ...built.items];
      this.imageFields = [...new Set([...this.imageFields, ...built.imageFields])];
    } else if (path !== undefined && repository.tree.has(path))
      for (const object of objectsIn(this.rendering.documents(path) ?? [])) this.items.push(itemOf(object));
    else {
      const reason = `${written} is not in the commit`;
      repository.report(this.file, reason);
      if (isComponent) doubtObjects(objectsOf(this.items), reason);
      else this.items.push(itemOf(standIn(nameOf(written), [], reason, scalarAt(entry)?.at)));
    }
  }

  private generate(entry: Value, kind: string): void {
    const { repository } = this.rendering;
    const data = new Mapping();
    let doubt: string | undefined;
    for (const written of kind === 'Secret' ? [] : [...textsAt(entry, 'envs'), ...textsAt(entry, 'env')]) {
      const values = readEnvFile(repository, resolvePath(this.folder, written) ?? '');
      if (!values) doubt = `${written} is broken or not in the commit`;
      for (const [key, value] of values ?? []) data.set(key, value);
    }
    for (const literal of kind === 'Secret' ? [] : listAt(entry, 'literals')) {
      const [, key = '', , value = ''] = /^([^=]*)=(["']?)(.*)\2$/s.exec(textAt(literal) ?? '') ?? [];
      data.set(key, new Scalar(value, 'string', scalarAt(literal)?.at));
    }
    for (const written of kind === 'Secret' ? [] : textsAt(entry, 'files')) {
      const [source = '', key = nameOf(source)] = written.split('=').reverse();
      const file = resolvePath(this.folder, source) ?? '';
      const text = /\.ya?ml$/.test(file) ? repository.text(file) : undefined;
      const at = { file: repository.real(file), line: 1 };
      data.set(key, text === undefined ? unknown('', `${source} is not read`) : new Scalar(text, 'string', at));
    }
    const name = textAt(entry, 'name') ?? '';
    const earlier = this.items.find((item) => kindOf(item.object) === kind && isNamed(item, name));
    const behavior = textAt(entry, 'behavior');
    const fresh = toValue({ apiVersion: 'v1', kind, metadata: { name } }, mappingAt(entry)?.at) as Mapping;
    const item = (behavior && earlier) || itemOf(fresh);
    if (item !== earlier) this.items.push(item);
    item.object.set('data', merged(behavior === 'merge' ? get(item.object, 'data') : null, data));
    doubtObjects([item.object], doubt);
  }

  private inflate(entry: Value): void {
    const chart = textAt(entry, 'name') ?? '';
    const home = textAt(entry, 'chartHome') ?? textAt(this.spec, 'helmGlobals', 'chartHome') ?? 'charts';
    const files = [...textsAt(entry, 'valuesFile'), ...textsAt(entry, 'additionalValuesFiles')].map(
      (file) => resolvePath(this.folder, file) ?? file,
    );
    const first = get(entry, 'valuesFile') ? 1 : 0;
    const objects = renderRelease(this.rendering, {
      chart,
      version: textAt(entry, 'version'),
      folder: resolvePath(this.folder, `${home}/${chart}`),
      name: textAt(entry, 'releaseName') ?? 'release-name',
      namespace: textAt(entry, 'namespace') ?? textAt(this.spec, 'namespace'),
      values: [...files.slice(0, first), get(entry, 'valuesInline'), ...files.slice(first)],
      at: mappingAt(entry)?.at,
    });
    this.items.push(...objects.map(itemOf));
  }

  private patch(entry: Value): void {
    this.guarded(() => {
      const inline = scalarAt(entry, 'patch');
      const documents = inline ? parseEmbedded(inline) : this.read(scalarAt(entry, 'path') ?? scalarAt(entry));
      this.items = applyPatch(this.items, documents, get(entry, 'target'));
    });
  }

  private place(namespace: Value, prefix = '', suffix = ''): void {
    for (const { object, namespaces } of namespace ? this.items : []) {
      namespaces.push(namespaceOf(object) ?? 'default');
      put(object, ['metadata', kindOf(object) === 'Namespace' ? 'name' : 'namespace'], namespace);
    }
    if (prefix || suffix) rename(this.items, prefix, suffix);
  }

  private label(): void {
    const common = toValue({ pairs: get(this.spec, 'commonLabels'), includeSelectors: true });
    for (const entry of [...listAt(this.spec, 'labels'), common]) {
      for (const [key, value] of mappingAt(entry, 'pairs') ?? []) {
        for (const object of objectsOf(this.items)) {
          put(object, ['metadata', 'labels', key], value);
          if (textAt(entry, 'includeSelectors') !== 'true') continue;
          if (get(object, 'spec', 'template')) put(object, ['spec', 'template', 'metadata', 'labels', key], value);
          else if (kindOf(object) === 'Service') put(object, ['spec', 'selector', key], value);
        }
      }
    }
  }

  private setImage(entry: Value, fields: readonly Value[] = this.imageFields): void {
    let isUsed = false;
    // A configured field may be a container's image too, which must be rewritten only once.
    const done = new Set<Scalar>();
    const change = (image: Scalar): Scalar => {
      const rewritten = done.has(image) ? image : rewriteImage(entry, image);
      isUsed ||= rewritten !== image;
      if (rewritten !== image) done.add(rewritten);
      return rewritten;
    };
    this.guarded(() => {
      changeImages(objectsOf(this.items), change);
      changeFields(this.items, fields, change);
    });
    const absent = objectsOf(this.items).find((object) => kindOf(object) === 'Unrendered');
    const name = scalarAt(entry, 'name');
    if (isUsed || !absent || !name) return;
    const reason = `${nameOfObject(absent)} is not in the commit, so nothing shows what uses this image`;
    this.items.push(itemOf(standIn(nameOf(name.text), [rewriteImage(entry, name)], reason, name.at)));
  }

  private replace(entry: Value): void {
    this.guarded(() => {
      const path = scalarAt(entry, 'path');
      for (const replacement of path ? this.read(path).flat() : [entry]) applyReplacement(this.items, replacement);
    });
  }

  /** The configurations that an entry of `generators` or `transformers` names: a folder, a file or inline YAML. */
  private pluginsAt(entry: Value): Mapping[] {
    const folder = resolvePath(this.folder, textAt(entry) ?? '') ?? this.folder;
    const nested = kustomizationIn(this.rendering.repository, folder);
    const isFolder = nested && ![...this.trail, this.file].includes(nested);
    return isFolder ? objectsOf(this.buildNested(nested, nothing()).items) : objectsIn(this.read(scalarAt(entry)));
  }

  private runGenerators(entry: Value): void {
    for (const config of this.pluginsAt(entry)) {
      const [kind, name] = [kindOf(config), nameOfObject(config)];
      if (kind === 'HelmChartInflationGenerator') this.inflate(config);
      else if (kind === 'ConfigMapGenerator') this.generate(merged(config, toValue({ name })), 'ConfigMap');
      else if (!/secret|sops/i.test(kind))
        this.items.push(itemOf(standIn(name, [], `the generator ${kind} is not evaluated`, config.at)));
    }
  }

  private transform(entry: Value): void {
    for (const config of this.pluginsAt(entry)) {
      const kind = kindOf(config);
      doubtObjects(objectsOf(this.items), doubtOf(config));
      if (kind === 'ImageTagTransformer') this.setImage(get(config, 'imageTag'), listAt(config, 'fieldSpecs'));
      else if (/^Patch(?:Json6902)?Transformer$/.test(kind)) this.patch(config);
      else if (kind === 'ReplacementTransformer') for (const one of listAt(config, 'replacements')) this.replace(one);
      else if (/^(?:Prefix|Suffix|PrefixSuffix)Transformer$/.test(kind))
        this.place(null, textAt(config, 'prefix'), textAt(config, 'suffix'));
      else if (!HARMLESS_TRANSFORMER.test(kind)) throw new Error(`the transformer ${kind} is not evaluated`);
    }
  }
}

function buildFile(rendering: Rendering, file: string, start: Built, trail: readonly string[], edit?: Edit): Built {
  rendering.step();
  rendering.used.add(file);
  const { spec, fault } = readKustomization(rendering.repository, file);
  const built = new Build(rendering, file, edit?.(spec) ?? spec, start, trail).result();
  if (fault && built.items.length === 0)
    built.items.push(itemOf(standIn(nameOf(folderOf(file)), [], fault, { file, line: 1 })));
  doubtObjects(objectsOf(built.items), fault);
  return built;
}

/** Kustomize reads such an object, for replacements and the like, and does not print it. */
const isLocal = (object: Mapping): boolean =>
  (textAt(object, 'metadata', 'annotations', 'config.kubernetes.io/local-config') ?? 'false') !== 'false';
const printed = ({ items }: Built): Mapping[] => objectsOf(items).filter((object) => !isLocal(object));

/** What `kustomize build` would print for a kustomization file, as objects. */
export const kustomize = (rendering: Rendering, file: string, edit?: Edit): Mapping[] =>
  printed(buildFile(rendering, file, nothing(), [], edit));

/** Applies a kustomization that Flux writes on the fly, where there is none to edit. Its paths are relative to `folder`. */
export function customize(rendering: Rendering, objects: readonly Mapping[], spec: Value, folder: string): Mapping[] {
  const start = { items: objects.map(itemOf), imageFields: [] };
  return printed(new Build(rendering, within(folder, '.'), spec, start, []).result());
}

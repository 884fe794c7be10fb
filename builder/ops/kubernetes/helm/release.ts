import picomatch from 'picomatch';
import { capitalized } from '../../../common/capitalized.ts';
import { nameOf, type Repository, relativeTo, within, withoutCredentials } from '../../repository/repository.ts';
import { isUnknown, reasonIn, unknown } from '../../values/unknown.ts';
import {
  type FileLine,
  joined,
  Mapping,
  mappingAt,
  mappingOf,
  merged,
  put,
  Scalar,
  scalarAt,
  textAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { parseEmbedded } from '../../values/yaml.ts';
import { doubtObjects } from '../objects/doubt.ts';
import { namespaceOf } from '../objects/objects.ts';
import { type Rendering, standIn } from '../objects/rendering.ts';
import { type Chart, isEnabled, loadChart } from './chart.ts';
import { textOf } from './convert.ts';
import { Evaluator, type Methods } from './evaluate.ts';
import { asChartText, Integer, withFloats } from './numbers.ts';
import { objectsOfOutput } from './output.ts';
import { type Node, parseTemplate, type Template } from './parse.ts';

export interface Release {
  /** The chart, as it was named. */
  chart: string;
  /** The version or range that is asked of a chart from a registry. */
  version?: string | undefined;
  /** Where the chart would lie in the commit. */
  folder: string | undefined;
  name: string;
  namespace?: string | undefined;
  /** Paths of files, inline values and YAML inside a scalar, the later winning. */
  values: readonly (string | Value)[];
  at: FileLine | undefined;
}

const chartName = (chart: string, version: string | undefined): string =>
  withoutCredentials(chart) + (version && reasonIn(version) === undefined ? ` ${version}` : '');

/** No template can write this key. It marks `.Files`, and holds its chart's folder. */
const FILES_OF = '\0files';
const parsedTemplates = new WeakMap<Repository, Map<string, Template | undefined>>();

function templateAt(repository: Repository, file: string): Template | undefined {
  const parsed = parsedTemplates.get(repository) ?? new Map<string, Template | undefined>();
  parsedTemplates.set(repository, parsed);
  const parse = (): Template => parseTemplate(repository.source(file) ?? '', { file: repository.real(file), line: 1 });
  if (!parsed.has(file)) parsed.set(file, repository.attempt(file, parse));
  return parsed.get(file);
}

/** Custom resource definitions run nothing, and are long. */
const isSchemaOnly = (text: string): boolean =>
  /^kind: CustomResourceDefinition/m.test(text) && !/^kind: (?!CustomResourceDefinition)|\{\{-? *define/m.test(text);

function fileMethods(repository: Repository, charts: readonly Chart[]): Methods {
  return (receiver, name, [argument]) => {
    if (name === 'AsMap') return receiver;
    if (name === 'AsConfig' || name === 'AsSecrets') return unknown(`.${name}`, 'files are not copied in');
    const folder = textAt(receiver, FILES_OF);
    if (folder === undefined) return undefined;
    const files = charts.find((chart) => chart.folder === folder)?.files ?? [];
    const read = (file: string): Scalar => {
      const text = files.includes(file) ? repository.tree.text(file) : '';
      return text === undefined
        ? unknown(file, `${file} could not be read`)
        : new Scalar(text, 'string', { file: repository.real(file), line: 1 });
    };
    const wanted = textOf(argument);
    if (name === 'Lines') return toValue(read(within(folder, wanted)).text.split('\n'));
    if (name !== 'Glob' || !wanted) return read(within(folder, wanted));
    const fits = picomatch(wanted.replace(/\*\*(?=[^/])/, '**/*'), { dot: true });
    const paths = files.map((path) => [relativeTo(folder, path), path] as const);
    return mappingOf(paths.filter(([relative]) => fits(relative)).map(([relative, path]) => [relative, read(path)]));
  };
}

/** What values say of images by convention. Without the chart, nothing proves that it reads them. */
function imagesInValues(values: Value, key = ''): Scalar[] {
  if (values instanceof Scalar) return key === 'image' && values.text ? [values] : [];
  if (Array.isArray(values)) return values.flatMap((item) => imagesInValues(item, key));
  if (!values) return [];
  const part = (...names: string[]): Scalar | undefined =>
    names.map((one) => scalarAt(values, one)).find((found) => found?.text);
  const [registry, name, tag, digest] = [part('registry'), part('repository', 'repo'), part('tag'), part('digest')];
  if (!/image$/i.test(key) || !(name ?? tag))
    return [...values].flatMap(([inner, item]) => imagesInValues(item, inner));
  const repository = name ?? part('name');
  const parts = [
    ...(registry ? [registry, new Scalar('/')] : []),
    ...(repository ? [repository] : []),
    ...(tag ? [new Scalar(':'), tag] : []),
    ...(digest ? [new Scalar('@'), digest] : []),
  ];
  return [joined(parts, (tag ?? name)?.at)];
}

class ChartRenderer {
  private readonly defined = new Map<string, Node[]>();
  private readonly evaluator: Evaluator;

  constructor(
    private readonly repository: Repository,
    private readonly release: Release,
    private readonly root: Chart,
  ) {
    this.evaluator = new Evaluator(this.defined, fileMethods(repository, this.enabled(root)));
  }

  objects(): Mapping[] {
    const charts = this.enabled(this.root);
    // A parent's definition replaces its dependency's.
    for (const chart of charts.toReversed()) {
      for (const file of this.filesOf(chart).toReversed()) {
        const template = templateAt(this.repository, file);
        for (const [name, nodes] of template?.defined ?? []) this.defined.set(name, nodes);
        if (template) this.defined.set(file, template.nodes);
      }
    }
    const objects = charts.flatMap((chart) => (chart.folder === undefined ? this.absent(chart) : this.render(chart)));
    for (const { at } of this.evaluator.failures)
      this.repository.report(at.file, `line ${at.line} calls fail with the values in the commit`);
    return objects;
  }

  private enabled(chart: Chart): Chart[] {
    const children = chart.dependencies.filter((child) => isEnabled(child, chart, this.root));
    return [chart, ...children.flatMap((child) => this.enabled(child))];
  }

  private filesOf({ folder, files }: Chart): readonly string[] {
    return files
      .filter((file) => file.startsWith(within(folder ?? '', 'templates/')))
      .filter((file) => !/(?:NOTES\.txt|\.md)$/.test(file) && !isSchemaOnly(this.repository.tree.text(file) ?? ''));
  }

  private absent({ name, entry, values }: Chart): Mapping[] {
    const reason = `the chart ${chartName(textAt(entry, 'name') ?? '', textAt(entry, 'version'))} is not in the commit as text`;
    const at = mappingAt(entry)?.at;
    if (at) this.repository.report(at.file, reason);
    return /common|library/.test(name)
      ? []
      : [standIn(`${this.release.name}-${name}`, imagesInValues(values), reason, at)];
  }

  private contextOf(chart: Chart): Mapping {
    const fields = [...chart.metadata].map(([key, item]) => {
      const name = key === 'apiVersion' ? 'APIVersion' : capitalized(key);
      return [name, item instanceof Scalar ? asChartText(item) : item] as const;
    });
    const { name, namespace = 'default' } = this.release;
    return toValue({
      Values: chart.values,
      Chart: mappingOf([
        ['AppVersion', new Scalar('')],
        ...fields,
        ['Name', new Scalar(chart.name)],
        ['IsRoot', toValue(chart === this.root)],
      ]),
      Release: { Name: name, Namespace: namespace, Service: 'Helm', Revision: 1, IsInstall: true, IsUpgrade: false },
      Capabilities: unknown('.Capabilities', "it depends on the cluster's capabilities"),
      Files: { [FILES_OF]: chart.folder },
      Subcharts: mappingOf(chart.dependencies.map((child) => [child.name, this.contextOf(child)])),
    }) as Mapping;
  }

  private render(chart: Chart): Mapping[] {
    if (textAt(chart.metadata, 'type') === 'library') return [];
    const context = this.contextOf(chart);
    return this.filesOf(chart).flatMap((file) => {
      const template = nameOf(file).startsWith('_') ? undefined : templateAt(this.repository, file);
      if (!template) return [];
      const own = toValue({ Name: file, BasePath: within(chart.folder ?? '', 'templates') });
      const dot = mappingOf(context).set('Template', own);
      return this.repository.attempt(file, () => objectsOfOutput(this.evaluator.render(template.nodes, dot))) ?? [];
    });
  }
}

/** The documents of one layer of values, or why they are unknown. */
function readLayer(rendering: Rendering, layer: string | Value): readonly Value[] | string {
  const { repository } = rendering;
  if (typeof layer === 'string') {
    rendering.use(layer);
    return repository.mappings(layer) ?? `${withoutCredentials(layer)} is broken or not in the commit`;
  }
  if (layer instanceof Scalar && isUnknown(layer) && !layer.text.includes(':')) return reasonIn(layer.text) ?? '';
  const file = (layer instanceof Scalar && layer.at?.file) || '.';
  const documents = layer instanceof Scalar ? repository.attempt(file, () => parseEmbedded(layer)) : [layer];
  return documents?.every((one) => one === null || one instanceof Mapping)
    ? documents
    : `the values in ${file} are broken`;
}

/** What `helm template` would print, as objects. A chart that is not in the commit gives a stand-in. */
export function renderRelease(rendering: Rendering, release: Release): Mapping[] {
  const { repository } = rendering;
  const layers = release.values.map((layer) => readLayer(rendering, layer));
  const mappings = layers.flat().filter((one) => one instanceof Mapping);
  const given = withFloats(mappings.reduce<Value>(merged, new Mapping()));
  const { folder, name, namespace, at } = release;
  const file = within(folder ?? '', 'Chart.yaml');
  const isThere = folder !== undefined && repository.tree.has(file);
  const chart = isThere ? repository.attempt(file, () => loadChart(rendering, folder, given)) : undefined;
  const reason = `the chart ${chartName(release.chart, release.version)} ${isThere ? 'could not be read' : 'is not in the commit'}`;
  const objects = chart
    ? new ChartRenderer(repository, release, chart).objects()
    : [standIn(name, imagesInValues(given), reason, at)];
  for (const layer of layers) if (chart && typeof layer === 'string') doubtObjects(objects, layer);
  for (const object of objects)
    if (!namespaceOf(object)) put(object, ['metadata', 'namespace'], toValue(namespace ?? 'default'));
  return objects;
}

/** The values that `--set name=value` stands for. */
export function setValue(name: string, value: Value, forcesText = false): Mapping {
  const path = (name.match(/(?:\\.|[^.[\]\\])+/g) ?? []).map((step) => step.replace(/\\(.)/g, '$1'));
  const values = new Mapping();
  put(values, path, value instanceof Scalar && value.text !== 'null' ? asSet(value, forcesText) : null);
  return values;
}

function asSet({ text, at, from }: Scalar, forcesText: boolean): Scalar {
  if (!forcesText && /^(?:0|[1-9]\d*)$/.test(text)) return new Integer(text, 'number', at, from);
  return new Scalar(text, !forcesText && /^(?:true|false)$/.test(text) ? 'boolean' : 'string', at, from);
}

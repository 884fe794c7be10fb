import { folderOf } from '../../../../src/common/paths.ts';
import { relativeTo, resolvePath, within } from '../../repository/repository.ts';
import {
  clone,
  get,
  isTrue,
  listAt,
  Mapping,
  mappingAt,
  merged,
  put,
  textAt,
  textsAt,
  type Value,
} from '../../values/value.ts';
import type { Rendering } from '../objects/rendering.ts';
import { helmIgnore } from './ignore.ts';
import { withFloats } from './numbers.ts';

export interface Chart {
  /** Undefined for a dependency that is not in the commit. */
  folder: string | undefined;
  /** Its alias, where its parent gave it one. */
  name: string;
  /** The files that Helm loads, as paths in the commit. */
  files: readonly string[];
  metadata: Mapping;
  /** Its entry among its parent's dependencies. */
  entry: Value;
  values: Mapping;
  dependencies: Chart[];
}

function withoutNulls(values: Mapping): Mapping {
  for (const [key, item] of values) {
    if (item === null) values.delete(key);
    else if (item instanceof Mapping) withoutNulls(item);
  }
  return values;
}

/** A chart's files, less those that its `.helmignore` names. */
function filesOf({ repository }: Rendering, folder: string): readonly string[] {
  const file = within(folder, '.helmignore');
  const text = repository.tree.has(file) ? repository.text(file) : '';
  if (text === undefined) throw new Error(`${file} could not be read`);
  const isIgnored = helmIgnore(text);
  return repository.tree.under(folder).filter((path) => !isIgnored(relativeTo(folder, path)));
}

function dependenciesOf(
  rendering: Rendering,
  folder: string,
  metadata: Mapping,
  files: readonly string[],
): { folder: string | undefined; entry: Value }[] {
  const { repository } = rendering;
  const home = within(folder, 'charts');
  const vendored = files.filter(
    (path) => path.startsWith(home) && /^\/[^/_.][^/]*\/Chart\.yaml$/.test(path.slice(home.length)),
  );
  const requirements = repository.mapping(within(folder, 'requirements.yaml'));
  const declared = [...listAt(metadata, 'dependencies'), ...listAt(requirements, 'dependencies')].map((entry) => {
    const local = /^file:\/\/(.*)/.exec(textAt(entry, 'repository') ?? '')?.[1];
    const linked = local && resolvePath(folder, `${local}/Chart.yaml`);
    const file = vendored.find((path) => textAt(repository.mapping(path), 'name') === textAt(entry, 'name')) ?? linked;
    return { folder: file && repository.tree.has(file) ? folderOf(file) : undefined, entry };
  });
  const undeclared = vendored.map(folderOf).filter((path) => !declared.some((one) => one.folder === path));
  return [...declared, ...undeclared.map((path) => ({ folder: path, entry: null }))];
}

/** A chart and its dependencies, each with the values that it sees: its own under those that it is given. */
export function loadChart(
  rendering: Rendering,
  folder: string | undefined,
  given: Value,
  entry: Value = null,
  trail: readonly string[] = [],
  parentFiles: readonly string[] = [],
): Chart {
  rendering.step();
  // Only the outermost .helmignore counts for a chart that lies inside another.
  const inherited = parentFiles.filter((path) => path.startsWith(`${folder}/`));
  const files = folder === undefined || inherited.length > 0 ? inherited : filesOf(rendering, folder);
  const read = (name: string): Mapping => {
    const path = within(folder ?? '', name);
    if (!files.includes(path)) return new Mapping();
    const found = rendering.repository.mapping(path);
    if (!found) throw new Error(`${path} could not be read`);
    rendering.used.add(path).add(within(rendering.repository.real(folder ?? ''), name));
    return found;
  };
  const metadata = read('Chart.yaml');
  if (folder !== undefined && metadata.size === 0)
    throw new Error('Helm finds no Chart.yaml in it: it is empty, or .helmignore leaves it out');
  const values = withFloats(merged(read('values.yaml'), given instanceof Mapping ? given : new Mapping())) as Mapping;
  const name = textAt(entry, 'alias') ?? textAt(entry, 'name') ?? textAt(metadata, 'name') ?? '';
  const dependencies = (folder === undefined ? [] : dependenciesOf(rendering, folder, metadata, files)).map((one) => {
    const path = [...trail, folder ?? ''];
    if (one.folder !== undefined && path.includes(one.folder)) throw new Error(`the chart ${name} depends on itself`);
    const own = one.folder === undefined ? undefined : rendering.repository.mapping(within(one.folder, 'Chart.yaml'));
    const key = textAt(one.entry, 'alias') ?? textAt(one.entry, 'name') ?? textAt(own, 'name') ?? '';
    const valuesOf = (section: string): Mapping => mappingAt(values, section) ?? new Mapping();
    const handed = merged(valuesOf(key), new Mapping([['global', valuesOf('global')]]));
    const child = loadChart(rendering, one.folder, handed, one.entry, path, files);
    values.set(key, child.values);
    return child;
  });
  for (const child of dependencies) importValues(values, child);
  return { folder, name, files, metadata, entry, values: withoutNulls(values), dependencies };
}

function importValues(values: Mapping, child: Chart): void {
  for (const rule of listAt(child.entry, 'import-values')) {
    const source = get(child.values, ...(textAt(rule, 'child') ?? `exports.${textAt(rule)}`).split('.'));
    const target = (textAt(rule, 'parent') ?? '').split('.').filter(Boolean);
    for (const [key, item] of source instanceof Mapping ? source : []) {
      put(values, [...target, key], merged(clone(item), get(values, ...target, key) ?? clone(item)));
    }
  }
}

/** A dependency's first condition that is set decides; failing that, its tags do. */
export function isEnabled(child: Chart, parent: Chart, root: Chart): boolean {
  const conditions = (textAt(child.entry, 'condition') ?? '')
    .split(',')
    .map((path) => get(parent.values, ...path.trim().split('.')));
  const decided = conditions.find(Boolean);
  if (decided) return isTrue(decided);
  const tags = textsAt(child.entry, 'tags').flatMap((tag) => get(root.values, 'tags', tag) ?? []);
  return tags.length === 0 || tags.some(isTrue);
}

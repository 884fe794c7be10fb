import picomatch from 'picomatch';
import { folderOf } from '../../../../src/common/paths.ts';
import { nameOf, type Repository } from '../../repository/repository.ts';
import { unknown } from '../../values/unknown.ts';
import {
  get,
  isTrue,
  joined,
  listAt,
  Mapping,
  mappingAt,
  mappingOf,
  mapScalars,
  merged,
  Scalar,
  scalarAt,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../values/value.ts';
import { Evaluator } from '../helm/evaluate.ts';
import { parseTemplate } from '../helm/parse.ts';
import { doubtObjects } from '../objects/doubt.ts';
import { nameOfObject } from '../objects/objects.ts';
import { standIn } from '../objects/rendering.ts';

const MAX_APPLICATIONS = 2_000;

function pathParameters(folder: string, file?: string): Value {
  const basename = nameOf(folder);
  const basenameNormalized = basename.toLowerCase().replace(/[^a-z0-9.-]/g, '-');
  const [segments, filename] = [folder.split('/'), file && nameOf(file)];
  return toValue({ path: { path: folder, basename, basenameNormalized, segments, filename } });
}

function fromGit(repository: Repository, git: Value): Value[] | undefined {
  if (!repository.isOwnUrl(textAt(git, 'repoURL') ?? '')) return undefined;
  const chosen = (key: string, paths: readonly string[]): string[] => {
    const rules = listAt(git, key).map((rule) => ({
      fits: picomatch(textAt(rule, 'path') || '\0'),
      excludes: isTrue(get(rule, 'exclude')),
    }));
    return paths.filter(
      (path) => rules.some((rule) => rule.fits(path)) && !rules.some((rule) => rule.excludes && rule.fits(path)),
    );
  };
  const folders = new Set<string>();
  for (const path of repository.tree.paths)
    for (let up = folderOf(path); up && !folders.has(up); up = folderOf(up)) folders.add(up);
  const ofFile = (file: string): Value[] =>
    (repository.documents(file) ?? []).flat().map((one) => merged(one, pathParameters(folderOf(file), file)));
  return [
    ...chosen('directories', [...folders]).map((folder) => pathParameters(folder)),
    ...chosen('files', repository.tree.paths).flatMap(ofFile),
  ];
}

/** A parameter by its dotted name, which may be one key or a path. */
function parameterNamed(parameters: Value, name: string): Scalar | undefined {
  const path = name
    .replace(/^path$/, 'path.path')
    .replace(/^path\[(\d+)\]$/, 'path.segments.$1')
    .split('.');
  return scalarAt(parameters, name) ?? scalarAt(parameters, ...path);
}

/** Whether a generator's `selector` keeps a set of parameters. */
function isSelected(selector: Value, parameters: Value): boolean {
  const textNamed = (name = ''): string | undefined => parameterNamed(parameters, name)?.text;
  const holds = (expression: Value): boolean => {
    const [value, operator] = [textNamed(textAt(expression, 'key')), textAt(expression, 'operator') ?? ''];
    const isMet = value !== undefined && (/Exist/.test(operator) || textsAt(expression, 'values').includes(value));
    return isMet !== operator.includes('Not');
  };
  return (
    [...(mappingAt(selector, 'matchLabels') ?? [])].every(([name, wanted]) => textNamed(name) === textAt(wanted)) &&
    listAt(selector, 'matchExpressions').every(holds)
  );
}

function generated(repository: Repository, generator: Value, isGo: boolean): Value[] | undefined {
  if (get(generator, 'list', 'elements'))
    return get(generator, 'list', 'elementsYaml') ? undefined : listAt(generator, 'list', 'elements');
  const values = mappingAt(generator, 'git', 'values');
  const withValues = (own: Value): Value =>
    values ? merged(own, toValue({ values: mapScalars(values, (scalar) => fill(scalar, own, isGo)) })) : own;
  if (get(generator, 'git')) return fromGit(repository, get(generator, 'git'))?.map(withValues);
  const [left, right] = listAt(generator, 'matrix', 'generators').map((one) => parametersOf(repository, one, isGo));
  if (!left || !right || left.length * right.length > MAX_APPLICATIONS) return undefined;
  return left.flatMap((a) => right.map((b) => merged(b, a)));
}

/** The sets of parameters that a generator makes. Undefined for one that asks a cluster or a service. */
const parametersOf = (repository: Repository, generator: Value, isGo: boolean): Value[] | undefined =>
  generated(repository, generator, isGo)?.filter((one) => isSelected(get(generator, 'selector'), one));

/** A generator's own template outranks the set's, except where it leaves a field empty. */
function templateOf(set: Mapping, generator: Value): Mapping {
  const withoutEmpty = (value: Value): Value => {
    if (!(value instanceof Mapping)) return value;
    const filled = [...value].filter(([, item]) => item && textAt(item) !== '');
    return mappingOf(filled.map(([key, item]) => [key, withoutEmpty(item)]));
  };
  const own = ['list', 'git', 'matrix'].map((kind) => mappingAt(generator, kind, 'template')).find(Boolean);
  return merged(mappingAt(set, 'spec', 'template') ?? new Mapping(), withoutEmpty(own ?? new Mapping())) as Mapping;
}

function fill(scalar: Scalar, parameters: Value, isGo: boolean): Scalar {
  const { text, at } = scalar;
  if (!text.includes('{{') || !at) return scalar;
  if (isGo)
    return joined(new Evaluator(new Map(), () => undefined).render(parseTemplate(text, at).nodes, parameters), at);
  const parts = text.split(/(\{\{.*?\}\})/).map((part, i) => {
    if (i % 2 === 0) return new Scalar(part, 'string', at);
    const name = part.slice(2, -2).trim();
    return parameterNamed(parameters, name) ?? unknown(part, `no generator sets ${name}`, at);
  });
  return joined(parts, at);
}

/** The Applications that an ApplicationSet's list, git and matrix generators make. */
export function applicationsOf(repository: Repository, set: Mapping): Mapping[] {
  const isGo = isTrue(get(set, 'spec', 'goTemplate'));
  return listAt(set, 'spec', 'generators').flatMap((generator) => {
    const all = get(set, 'spec', 'templatePatch') ? undefined : parametersOf(repository, generator, isGo);
    if (!all) return [standIn(nameOfObject(set), [], 'its generator or its templatePatch is not evaluated', set.at)];
    const template = templateOf(set, generator);
    const applications = all.map((parameters) => {
      const filled = mapScalars(template, (scalar) => fill(scalar, parameters, isGo)) as Mapping;
      return mappingOf(filled, set.at).set('apiVersion', get(set, 'apiVersion')).set('kind', new Scalar('Application'));
    });
    for (const one of [generator, ...listAt(generator, 'matrix', 'generators')])
      if (get(one, 'git')) doubtObjects(applications, repository.revisionDoubt(textAt(one, 'git', 'revision')));
    return applications;
  });
}

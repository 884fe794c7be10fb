import picomatch from 'picomatch';
import { Evaluator } from '../helm/evaluate.ts';
import { parseTemplate } from '../helm/parse.ts';
import { folderOf, nameOf, type Repository } from '../repository.ts';
import { unknown } from '../unknown.ts';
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
  toValue,
  type Value,
} from '../value.ts';
import { doubtObjects } from './doubt.ts';
import { nameOfObject } from './objects.ts';
import { standIn } from './run.ts';

const MOST_APPLICATIONS = 2_000;

function pathParameters(folder: string, file?: string): Value {
  const basename = nameOf(folder);
  const path = {
    path: folder,
    basename,
    basenameNormalized: basename.toLowerCase().replace(/[^a-z0-9.-]/g, '-'),
    segments: folder.split('/'),
  };
  return toValue({ path: { ...path, filename: file && nameOf(file) } });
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

/** Undefined for a generator that asks a cluster or a service. */
function parametersOf(repository: Repository, generator: Value): Value[] | undefined {
  if (get(generator, 'list', 'elements')) return listAt(generator, 'list', 'elements');
  if (get(generator, 'git')) return fromGit(repository, get(generator, 'git'));
  const [left, right] = listAt(generator, 'matrix', 'generators').map((one) => parametersOf(repository, one));
  if (!left || !right || left.length * right.length > MOST_APPLICATIONS) return undefined;
  return left.flatMap((a) => right.map((b) => merged(b, a)));
}

function fill(scalar: Scalar, parameters: Value, isGo: boolean): Scalar {
  const { text, at } = scalar;
  if (!text.includes('{{') || !at) return scalar;
  if (isGo)
    return joined(new Evaluator(new Map(), () => undefined).render(parseTemplate(text, at).nodes, parameters), at);
  const parts = text.split(/(\{\{.*?\}\})/).map((part, i) => {
    if (i % 2 === 0) return new Scalar(part, 'string', at);
    const name = part.slice(2, -2).trim();
    const path = name
      .replace(/^path$/, 'path.path')
      .replace(/^path\[(\d+)\]$/, 'path.segments.$1')
      .split('.');
    return (
      scalarAt(parameters, name) ?? scalarAt(parameters, ...path) ?? unknown(part, `no generator sets ${name}`, at)
    );
  });
  return joined(parts, at);
}

/** The Applications that an ApplicationSet's list, git and matrix generators make. */
export function applicationsOf(repository: Repository, set: Mapping): Mapping[] {
  const template = mappingAt(set, 'spec', 'template') ?? new Mapping();
  const isGo = isTrue(get(set, 'spec', 'goTemplate'));
  return listAt(set, 'spec', 'generators').flatMap((generator) => {
    const all = get(set, 'spec', 'templatePatch') ? undefined : parametersOf(repository, generator);
    if (!all) return [standIn(nameOfObject(set), [], 'its generator or its templatePatch is not evaluated', set.at)];
    const applications = all.map((parameters) => {
      const filled = mapScalars(template, (scalar) => fill(scalar, parameters, isGo)) as Mapping;
      return mappingOf(
        [...filled, ['apiVersion', get(set, 'apiVersion')], ['kind', new Scalar('Application')]],
        set.at,
      );
    });
    for (const one of [generator, ...listAt(generator, 'matrix', 'generators')])
      if (get(one, 'git')) doubtObjects(applications, repository.revisionDoubt(textAt(one, 'git', 'revision')));
    return applications;
  });
}

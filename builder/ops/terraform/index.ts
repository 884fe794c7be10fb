// Finds the root modules of Terraform, OpenTofu and Terragrunt, and renders each once for each of its environments.
import { append } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import { loadParser, type Parsed } from '../../syntax/syntax.ts';
import { nameOf, type Repository } from '../repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFolder } from '../stacks/environment.ts';
import type { Found, Resource, Stack } from '../stacks/model.ts';
import { outermost } from '../stacks/outermost.ts';
import { unknown } from '../values/unknown.ts';
import { mappingAt, mappingOf, Scalar, type Value } from '../values/value.ts';
import { attributesIn, type Block, blocksIn, valueOfAttribute } from './blocks.ts';
import { localSource, Module, type Plan, syntaxOf } from './module.ts';
import { isOverrideFile, withOverrides } from './overrides.ts';
import { moduleContainers } from './remote-modules.ts';
import { resourcesOf } from './resources.ts';
import { inputsOf, type Unit, unitInput, unitsOf } from './terragrunt.ts';

const AUTOMATIC = /(?:^|\/)(?:terraform|[^/]*\.auto)\.tfvars(?:\.json)?$/;

let parser: Promise<(text: string) => Parsed> | undefined;

/** The values in a file of variables. Undefined if the file is broken. */
function readVariables(plan: Plan, file: string): ReadonlyMap<string, Value> | undefined {
  if (file.endsWith('.json')) return plan.repository.mapping(file);
  const { repository } = plan;
  const root = syntaxOf(repository, plan.parse, file);
  if (!root) return undefined;
  const attributes = attributesIn(root, repository.real(file));
  if (blocksIn(root, file).length > 0)
    return void repository.report(file, 'it has a block, where only NAME = value may stand');
  if (new Map(attributes).size < attributes.length) return void repository.report(file, 'it sets a variable twice');
  const { scope } = new Module(plan, file, () => undefined);
  return new Map(attributes.map(([name, attribute]) => [name, valueOfAttribute(attribute, scope)]));
}

function stackOf(
  plan: Plan,
  files: readonly string[],
  environment: string,
  source: string,
  outer?: (name: string) => Value | undefined,
): Stack {
  const layers = files.map((file) => ({ file, values: readVariables(plan, file) }));
  const input = (name: string): Value | undefined => {
    const layer = layers.findLast(({ values }) => !values || values.has(name));
    if (!layer) return outer?.(name);
    return layer.values ? layer.values.get(name) : unknown(`\${var.${name}}`, `${layer.file} could not be read`);
  };
  return { environment, tool: 'terraform', source, resources: resourcesOf(new Module(plan, plan.root, input)) };
}

const isFirst = (file: string): number => Number(nameOf(file).startsWith('terraform.tfvars'));

/** The files of variables that Terraform reads in a folder unasked, in its order. */
const automaticIn = (folder: string, files: readonly string[]): string[] =>
  files.filter((file) => folderOf(file) === folder && AUTOMATIC.test(file)).sort((a, b) => isFirst(b) - isFirst(a));

/** Terragrunt hands its inputs over as environment variables, which files of variables outrank. */
function stackOfUnit(plan: Plan, unit: Unit, variableFiles: readonly string[]): Stack {
  const { file, source } = unit;
  const environment = environmentOfFolder(folderOf(file)) ?? DEFAULT_ENVIRONMENT;
  if (unit.folder !== undefined) {
    const files = [...new Set([unit.folder, folderOf(file)])].flatMap((folder) => automaticIn(folder, variableFiles));
    return stackOf(plan, files, environment, file, unitInput(plan, unit));
  }
  const [name, at] = [nameOf(folderOf(file)) || 'terragrunt', { file, line: 1 }];
  const body = mappingOf([...(mappingAt(inputsOf(plan, unit)) ?? []), ['source', new Scalar(source)]], at);
  const containers = moduleContainers(body, name);
  const resources: Resource[] =
    containers.length > 0 ? [{ label: 'Workload', kind: 'module', name, at, containers }] : [];
  return { environment, tool: 'terraform', source: file, resources };
}

/** A root module runs once for each file of variables that has to be named, and once without if it can. */
function stacksOf(plan: Plan, variableFiles: readonly string[]): Stack[] {
  const { root, folders } = plan;
  const isOwn = (folder: string): boolean =>
    folder === root || (folder !== '' && !folders.has(folder) && isOwn(folderOf(folder)));
  const own = variableFiles.filter((file) => isOwn(folderOf(file)));
  const automatic = automaticIn(root, own);
  const named = own.filter((file) => !automatic.includes(file) && !/example|sample|backend|secret/.test(nameOf(file)));
  const stacks = named.map((file) => {
    const stem = nameOf(file)
      .replace(/\.tfvars.*/, '')
      .replace(/^terraform[._-]/, '');
    const isGeneric = folderOf(file) !== root && /^(?:terraform|main|vars|variables)$/.test(stem);
    return stackOf({ ...plan }, [...automatic, file], isGeneric ? nameOf(folderOf(file)) : stem, file);
  });
  if (named.length > 0 && !automatic.some(isFirst)) return stacks;
  return [
    stackOf(plan, automatic, environmentOfFolder(root) ?? DEFAULT_ENVIRONMENT, folders.get(root)?.[0]?.at.file ?? root),
    ...stacks,
  ];
}

export async function terraform(repository: Repository): Promise<Found> {
  // OpenTofu reads a .tofu file in place of the .tf file of the same name.
  const files = repository
    .find(/^(?!.*\.terraform\/).*\.(?:tf|tofu)$/)
    .filter((file) => !file.endsWith('.tf') || !repository.tree.has(file.replace(/tf$/, 'tofu')));
  for (const file of repository.find(/\.tf\.json$/, /"(?:resource|module)"\s*:/)) {
    repository.report(file, "only the locals of Terraform's JSON syntax are read");
  }
  if (files.length === 0 && repository.find(/terragrunt\.hcl$/).length === 0) return {};
  parser ??= loadParser('hcl');
  const parseRaw = await parser;
  const parse = (text: string): Parsed => {
    const { root, error } = parseRaw(`${text.replaceAll('\r\n', '\n')}\n`);
    // A block left open is found at the newline added above, on a line that the file does not have.
    const last = (line: string): string => String(Math.min(Number(line), text.trimEnd().split('\n').length));
    return { root, error: error?.replace(/\d+$/, last) };
  };
  const written = new Map<string, Block[]>();
  const jsonOverrides = repository.find(/\.(?:tf|tofu)\.json$/).filter(isOverrideFile);
  const unmerged = new Map(jsonOverrides.map((file) => [folderOf(file), file]));
  // The folders that each folder's links lead to. Their files run with the linking folder's variables, and not alone.
  const linked = new Map<string, string[]>();
  for (const file of files) {
    const [folder, root] = [folderOf(file), syntaxOf(repository, parse, file)];
    const blocks = root && blocksIn(root, file);
    if (!blocks && isOverrideFile(file)) unmerged.set(folder, file);
    written.set(folder, [...(written.get(folder) ?? []), ...(blocks ?? [])]);
    if (repository.real(file) !== file) append(linked, folder, folderOf(repository.real(file)));
  }
  const folders = new Map([...written].map(([folder, blocks]) => [folder, withOverrides(blocks)]));
  const variableFiles = repository.find(/\.tfvars(?:\.json)?$/);
  const isOnlyShared = (folder: string): boolean =>
    !environmentOfFolder(folder) && !variableFiles.some((file) => folderOf(file) === folder);
  const targets = new Set(files.filter((file) => repository.real(file) !== file).map((file) => repository.real(file)));
  const isAllLinked = (folder: string): boolean =>
    files.every((file) => folderOf(file) !== folder || targets.has(file));
  const callsOf = (folder: string): string[] => [
    ...(folders.get(folder)?.flatMap((block) => localSource(repository, block, folder) ?? []) ?? []),
    ...(linked.get(folder)?.filter((other) => isOnlyShared(other) && isAllLinked(other)) ?? []),
  ];
  const reachedFrom = (folder: string): Set<string> => {
    const reached = new Set([folder]);
    for (const one of reached) for (const called of callsOf(one)) reached.add(called);
    return reached;
  };
  const roots = outermost([...folders.keys()].map((source) => ({ source, used: reachedFrom(source) })));
  const units = unitsOf(repository, parse, folders);
  const planIn = (root: string): Plan => ({ repository, parse, folders, unmerged, root, steps: 0 });
  const ofUnits = units.flatMap(
    (unit) => repository.attempt(unit.file, () => stackOfUnit(planIn(unit.folder ?? ''), unit, variableFiles)) ?? [],
  );
  const stacks = roots
    .filter(({ source }) => !units.some((unit) => unit.folder === source))
    .flatMap(({ source: root }) => repository.attempt(root || '.', () => stacksOf(planIn(root), variableFiles)) ?? []);
  return { stacks: [...stacks, ...ofUnits] };
}

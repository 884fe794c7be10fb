// A Terragrunt unit is a folder whose terragrunt.hcl runs a module with `inputs`, which outrank the module's defaults.
import { folderOf } from '../../../src/common/paths.ts';
import { type Repository, resolvePath } from '../repository/repository.ts';
import { isUnknown, taintedBy, unknown } from '../values/unknown.ts';
import { Mapping, type Value } from '../values/value.ts';
import { type Attribute, attributesIn, type Block, blocksIn, sourceOfAttribute, valueOfAttribute } from './blocks.ts';
import { Module, type Plan, syntaxOf } from './module.ts';

export interface Unit {
  file: string;
  /** The module's source as it was written, and its folder if that lies in the commit. */
  source: string;
  folder: string | undefined;
  isBroken: boolean;
  blocks: Block[];
  inputs: Attribute | undefined;
}

function moduleFolder(repository: Repository, file: string, source: string): string | undefined {
  const [, start, rest = ''] = /^(?:\$\{(\w+)\(\)\}\/*)?(.*)$/s.exec(source) ?? [];
  const isFromTop = start === 'get_repo_root' || start === 'get_path_to_repo_root';
  if (start && !isFromTop && start !== 'get_terragrunt_dir') return undefined;
  const path = resolvePath(isFromTop ? '' : folderOf(file), rest || '.');
  return path && repository.real(path);
}

/** `modules` are the folders that hold Terraform files. */
export function unitsOf(repository: Repository, parse: Plan['parse'], modules: Plan['folders']): Unit[] {
  const files = repository.find(/^(?!.*\.terragrunt-cache\/)(?:.*\/)?terragrunt\.hcl$/);
  return files.flatMap((file): Unit[] => {
    const root = syntaxOf(repository, parse, file);
    const blocks = root ? blocksIn(root, file) : [];
    const terraform = blocks.find((block) => block.type === 'terraform');
    // A broken unit still shows which module it runs, whose defaults must not pass for what is deployed.
    const quoted = root
      ? sourceOfAttribute(terraform, 'source')
      : /\bsource\s*=\s*(".*?")/.exec(repository.source(file) ?? '')?.[1];
    const source = quoted?.replace(/^"|"$/g, '') ?? '';
    const found = moduleFolder(repository, file, source);
    const folder = found !== undefined && modules.has(found) ? found : undefined;
    // A file with other units below it and no module of its own holds the settings that they include.
    const isParent = files.some((other) => other !== file && other.startsWith(file.slice(0, -'terragrunt.hcl'.length)));
    if (!source && folder === undefined && isParent) return [];
    const inputs = root && new Map(attributesIn(root, file)).get('inputs');
    return [{ file, source, folder, blocks, isBroken: !root, inputs }];
  });
}

/** A unit's own inputs, worked out with its `locals`. */
export function inputsOf(plan: Plan, { file, blocks, inputs }: Unit): Value {
  const folder = folderOf(file);
  const own = { ...plan, root: folder, folders: new Map([[folder, blocks]]) };
  const { scope } = new Module(own, folder, () => undefined);
  return valueOfAttribute(inputs, scope);
}

/** The value that a unit gives to a variable. Included files are not evaluated, so one that names it leaves it unknown. */
export function unitInput(plan: Plan, unit: Unit): (name: string) => Value | undefined {
  const { repository } = plan;
  const inputs = inputsOf(plan, unit);
  const shared = unit.blocks.some((block) => block.type === 'include')
    ? repository
        .find(/\.hcl$/)
        .filter((file) => !file.endsWith('terragrunt.hcl') || unit.file.startsWith(file.replace(/[^/]*$/, '')))
        .filter((file) => file !== unit.file)
    : [];
  const namesSetIn = (file: string): string[] => repository.tree.text(file)?.match(/[\w-]+(?="?\s*=)/g) ?? [];
  return (name) => {
    const written = `\${var.${name}}`;
    if (unit.isBroken) return unknown(written, `${unit.file} could not be read`);
    if (isUnknown(inputs)) return taintedBy([inputs], written);
    if (inputs instanceof Mapping && inputs.has(name)) return inputs.get(name);
    const setter = shared.find((file) => namesSetIn(file).includes(name));
    return setter ? unknown(written, `${setter} may set ${name}`) : undefined;
  };
}

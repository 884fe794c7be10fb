import { remembered } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { Parsed, Syntax } from '../../syntax/syntax.ts';
import { type Repository, resolvePath } from '../repository/repository.ts';
import { isSecretName, isUnknown, unknown } from '../values/unknown.ts';
import {
  type FileLine,
  get,
  Mapping,
  mappingOf,
  Scalar,
  textAt,
  toJson,
  toValue,
  type Value,
} from '../values/value.ts';
import { attributesIn, type Block, type Instance, instancesOf, sourceOfAttribute, valueOfAttribute } from './blocks.ts';
import { evaluate, type Scope } from './expression.ts';
import { callFunction } from './functions.ts';
import { addressOf, isAddress } from './queues.ts';

const MAX_STEPS = 1_000_000;

/** One run of Terraform in a root module. */
export interface Plan {
  repository: Repository;
  parse(text: string): Parsed;
  /** Each folder's blocks. */
  folders: ReadonlyMap<string, readonly Block[]>;
  /** For each folder that has one, an override file that could not be merged. */
  unmerged: ReadonlyMap<string, string>;
  root: string;
  steps: number;
}

/** A file's syntax. Undefined if the file is absent, or broken, which is reported. */
export function syntaxOf(repository: Repository, parse: Plan['parse'], file: string): Syntax | undefined {
  const text = repository.source(file);
  const parsed = text === undefined ? undefined : parse(text);
  return parsed?.error ? void repository.report(file, parsed.error) : parsed?.root;
}

/** The folder of a `module` block's source, if that lies in the commit. */
export function localSource(repository: Repository, block: Block, folder: string): string | undefined {
  const source = sourceOfAttribute(block, 'source')?.slice(1, -1) ?? '';
  const path = block.type === 'module' && /^\.\.?(?:\/|$)/.test(source) ? resolvePath(folder, source) : undefined;
  return path && repository.real(path);
}

/** A path in an expression. `path.module` starts with a NUL, which marks a path as counted from the top of the commit. */
export const pathIn = ({ root }: Plan, path: string): string | undefined =>
  path.startsWith('\0') ? resolvePath('', `./${path.slice(1)}`) : resolvePath(root, path);

/** One instance of a module. Its variables, locals and outputs are worked out when they are first asked for. */
export class Module {
  readonly blocks: readonly Block[];
  readonly scope: Scope;
  private readonly known = new Map<string, Value>();
  private readonly children = new Map<Block, { module: Module; index: string }[]>();

  constructor(
    readonly plan: Plan,
    readonly folder: string,
    private readonly input: (name: string) => Value | undefined,
    private readonly trail: readonly string[] = [],
  ) {
    this.blocks = plan.folders.get(folder) ?? [];
    this.scope = {
      file: folder,
      bound: new Map(),
      refer: (names) => this.refer(names),
      call: (name, args, written, at) => this.call(name, args, written, at),
      step: () => {
        if (++plan.steps > MAX_STEPS) throw new Error('its expressions and modules do too much work');
      },
    };
  }

  /** An override file of this module, or of one that calls it, that could not be merged. */
  get unmerged(): string | undefined {
    return [...this.trail, this.folder].map((folder) => this.plan.unmerged.get(folder)).find(Boolean);
  }

  /** The instances of a local module that this one calls. Undefined for one from elsewhere. */
  called(block: Block): { module: Module; index: string }[] | undefined {
    const folder = localSource(this.plan.repository, block, this.folder);
    if (folder === undefined || !this.plan.folders.has(folder)) return undefined;
    const trail = [...this.trail, this.folder];
    if (trail.includes(folder)) {
      this.plan.repository.report(block.at.file, `the module ${block.labels[0]} leads back to its caller`);
      return [];
    }
    const { attributes } = block;
    const instantiate = ({ scope, index }: Instance): { module: Module; index: string } => {
      this.plan.steps += 100;
      scope.step();
      const input = (name: string): Value | undefined =>
        attributes.has(name) ? valueOfAttribute(attributes.get(name), scope) : undefined;
      return { module: new Module(this.plan, folder, input, trail), index };
    };
    return remembered(this.children, block, () => instancesOf(block, this.scope).map(instantiate));
  }

  private find(type: string, ...labels: (string | undefined)[]): Block | undefined {
    return this.blocks.find((block) => block.type === type && labels.every((label, i) => block.labels[i] === label));
  }

  private attribute(block: Block | undefined, name: string): Value | undefined {
    const attribute = block?.attributes.get(name);
    return attribute && valueOfAttribute(attribute, this.scope);
  }

  private once(names: readonly string[], work: () => Value | undefined): { value: Value; taken: number } | undefined {
    const key = names.join('.');
    if (!this.known.has(key)) {
      this.known.set(key, unknown(`\${${key}}`, `${key} depends on itself`));
      const value = work();
      if (value === undefined) this.known.delete(key);
      else this.known.set(key, value);
    }
    const value = this.known.get(key);
    return value === undefined ? undefined : { value, taken: names.length };
  }

  private localInJson(name: string): Value | undefined {
    const { repository } = this.plan;
    const files = repository.tree
      .under(this.folder)
      .filter((file) => file.endsWith('.tf.json') && folderOf(file) === this.folder);
    const value = files.map((file) => get(repository.mapping(file), 'locals', name)).find(Boolean);
    return value && !toJson(value).includes('${') ? value : undefined;
  }

  private variable(name: string): Value {
    const block = this.find('variable', name);
    const at = block?.at;
    const isSensitive = isSecretName(name) || textAt(this.attribute(block, 'sensitive')) === 'true';
    if (isSensitive) return unknown(`\${var.${name}}`, `var.${name} is sensitive`, at);
    const given = this.input(name);
    const isUnset = given === undefined || (given === null && textAt(this.attribute(block, 'nullable')) === 'false');
    const value = isUnset ? this.attribute(block, 'default') : given;
    if (value === undefined) return unknown(`\${var.${name}}`, `var.${name} has no value in the repository`, at);
    const type = block?.attributes.get('type');
    return this.withDefaults(value, type?.expression, type?.file ?? '');
  }

  /** Fills in what a type's `optional(type, default)` attributes supply. */
  private withDefaults(value: Value, type: Syntax | undefined, file: string): Value {
    const argumentsOf = (node: Syntax | undefined): Syntax[] =>
      node?.child('function_call')?.child('function_arguments')?.children ?? [];
    const [inner] = argumentsOf(type);
    if (!inner || value === null || value instanceof Scalar) return value;
    if (type?.text.startsWith('optional')) return this.withDefaults(value, inner, file);
    if (Array.isArray(value)) return value.map((item) => this.withDefaults(item, inner, file));
    if (type?.text.startsWith('map'))
      return mappingOf(
        [...value].map(([key, item]) => [key, this.withDefaults(item, inner, file)]),
        value.at,
      );
    const filled = mappingOf(value, value.at);
    const fields = inner.child('collection_value')?.child('object')?.children ?? [];
    for (const field of fields.filter((one) => one.type === 'object_elem')) {
      const [key, declared] = [field.field('key')?.text ?? '', field.field('val')];
      const item = get(value, key) ?? evaluate(argumentsOf(declared)[1], { ...this.scope, file });
      filled.set(key, this.withDefaults(item, declared, file));
    }
    return filled;
  }

  /** One output of a module, or all of them, by instance where it has `count` or `for_each`. */
  private outputsOf(name: string, field: string): { value: Value; taken: number } | undefined {
    const block = this.find('module', name);
    const repeats = block && ['count', 'for_each'].find((key) => block.attributes.has(key));
    const output = (module: Module, label: string): Value | undefined =>
      module.attribute(module.find('output', label), 'value');
    const all = (module: Module): Mapping => {
      const labels = module.blocks.flatMap((one) => (one.type === 'output' ? one.labels : []));
      return mappingOf(labels.map((label) => [label, output(module, label) ?? null]));
    };
    return this.once(['module', name, ...(field && !repeats ? [field] : [])], () => {
      const calls = block && this.called(block);
      if (!calls || (repeats && isUnknown(this.attribute(block, repeats)))) return undefined;
      if (repeats === 'for_each') return mappingOf(calls.map(({ module, index }) => [index.slice(2, -2), all(module)]));
      if (repeats) return calls.map(({ module }) => all(module));
      return calls[0] && (field ? output(calls[0].module, field) : all(calls[0].module));
    });
  }

  private refer([root = '', name = '', field = '', last = '']: readonly string[]): ReturnType<Scope['refer']> {
    if (root === 'var') return this.once([root, name], () => this.variable(name));
    if (root === 'path')
      return { value: new Scalar(`\0${name === 'module' ? this.folder : this.plan.root}`), taken: 2 };
    if (root === 'local') {
      const holds = (block: Block): boolean => block.type === 'locals' && block.attributes.has(name);
      return this.once([root, name], () =>
        this.blocks.some(holds) ? this.attribute(this.blocks.find(holds), name) : this.localInJson(name),
      );
    }
    if (root === 'module') return this.outputsOf(name, field);
    if (root === 'data') {
      const block = name === 'template_file' && last === 'rendered' ? this.find('data', name, field) : undefined;
      const given = (key: string): Value => this.attribute(block, key) ?? null;
      return this.once([root, name, field, last], () => block && this.fill(given('template'), given('vars')));
    }
    if (isAddress(root, field))
      return this.once([root, name, field], () => addressOf(this.attribute(this.find('resource', root, name), 'name')));
    const written = root === 'docker_image' && /^(?:image_id|latest)$/.test(field) ? 'name' : field;
    return this.once([root, name, field], () => this.attribute(this.find('resource', root, name), written));
  }

  private call(name: string, args: Value[], written: string, at: FileLine): Value {
    if (name !== 'file' && name !== 'templatefile') return callFunction(name, args, written, at);
    const named = pathIn(this.plan, textAt(args[0]) ?? '');
    const file = named && this.plan.repository.real(named);
    const isWithheld = file === undefined || /(?:^|\/)\.env|\.(?:tfvars|tfstate|pem|key)$/.test(file);
    const text = isWithheld ? undefined : this.plan.repository.source(file);
    if (file === undefined || text === undefined)
      return unknown(written, 'it reads a file that is withheld or not in the commit', at);
    const content = new Scalar(text, 'string', { file, line: 1 });
    return name === 'file' ? content : this.fill(content, args[1] ?? null);
  }

  private fill(template: Value, variables: Value): Value {
    if (!(template instanceof Scalar) || !template.at) return template;
    this.plan.steps += 1_000;
    const { root } = this.plan.parse(`text = <<END_OF_TEMPLATE\n${template.text}\nEND_OF_TEMPLATE\n`);
    const bound = variables instanceof Mapping ? variables : new Mapping();
    const scope = { ...this.scope, file: template.at.file, shift: template.at.line - 2, bound, refer: () => undefined };
    return evaluate(attributesIn(root, scope.file)[0]?.[1].expression, scope) ?? toValue('');
  }
}

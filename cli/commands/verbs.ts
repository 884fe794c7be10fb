import { type Command, Option } from 'commander';
import { lifetime } from '../../builder/store/lifetime.ts';
import { allowedValues, inputSchemaOf, type ParameterSchema, parseInput } from '../../src/query/ask/input.ts';
import { defaultPlane, EVERYWHERE } from '../../src/query/scope/planes.ts';
import type { Verb } from '../../src/query/scope/verb.ts';
import { verbs } from '../../src/verbs/index.ts';
import {
  environmentToken,
  repositoryPlane,
  type StoreOptions,
  serviceOf,
  storeLocation,
  urlOption,
  withStoreOptions,
} from '../common/options.ts';
import { Service } from '../common/service.ts';
import { type AnswerSource, storeScope, storeSource } from '../common/source.ts';

type Options = StoreOptions & { url?: string; json?: boolean } & Record<string, unknown>;

function helpOf(schema: ParameterSchema): string {
  const ranged = schema.enum || schema.maximum !== undefined;
  const parts = [schema.description, ranged && allowedValues(schema), schema.default && `default ${schema.default}`];
  return parts.filter(Boolean).join('; ');
}

function optionOf(name: string, schema: ParameterSchema, bare = false): Option {
  const flag = `--${name.replaceAll('_', '-')}`;
  if (schema.type === 'boolean') return new Option(flag, helpOf(schema));
  const option = new Option(`${flag} ${bare ? '[value]' : '<value>'}`, helpOf(schema));
  return schema.type === 'array' ? option.argParser((item, items: string[] = []) => [...items, item]) : option;
}

async function sourceOf(options: Options): Promise<AnswerSource> {
  const url = serviceOf(options);
  if (url !== undefined) return new Service(url, environmentToken());
  return storeSource(await storeScope(storeLocation(options)));
}

/** With `--across all`, a verb needs no plane of its own. */
function planeFor(verb: Verb, input: Record<string, unknown>, planes: string[]): string {
  const isForAll = verb.everywhere && input.across === 'all' && planes.length > 1;
  return isForAll && !planes.includes(repositoryPlane())
    ? EVERYWHERE
    : defaultPlane(planes, repositoryPlane, verb.anyPlane);
}

async function answer(verb: Verb, input: Record<string, unknown>, options: Options): Promise<void> {
  // Wrong usage is told first, even where there is no store to ask.
  parseInput(verb, { ...input, plane: options.plane });
  lifetime.isShort = true;
  const source = await sourceOf(options);
  const plane = options.plane ?? planeFor(verb, input, await source.planes());
  const format = options.json ? 'json' : options.markdown ? 'markdown' : 'text';
  const { status, body } = await source.ask(verb, plane, input, format);
  process.stdout.write(`${body}\n`);
  process.exitCode = status === 'not-found' ? 1 : 0;
}

function registerVerb(program: Command, verb: Verb): void {
  const { properties, required = [] } = inputSchemaOf(verb);
  const command = program.command(verb.name).description(verb.description);
  command.summary(verb.description.replace(/(?<=\.) .*/s, ''));
  for (const name of verb.positional) {
    const schema = properties[name] ?? {};
    const spelled = schema.type === 'array' ? `${name}...` : name;
    command.argument(required.includes(name) ? `<${spelled}>` : `[${spelled}]`, helpOf(schema));
  }
  const flags = Object.entries(properties)
    .filter(([name]) => name !== 'plane' && !verb.positional.includes(name))
    .map(([name, schema]) => ({ name, option: optionOf(name, schema, verb.bare?.includes(name)) }));
  for (const { option } of flags) command.addOption(option);
  withStoreOptions(command)
    .addOption(urlOption())
    .option('--json', 'answer in JSON')
    .addOption(new Option('--markdown', 'answer in Markdown, as for a comment').conflicts('json'))
    .action(() => {
      const options = command.opts<Options>();
      const given = [
        ...verb.positional.map((name, i) => [name, command.processedArgs[i]]),
        ...flags.map(({ name, option }) => [name, options[option.attributeName()]]),
      ];
      const input = Object.fromEntries(given.filter(([, value]) => !Array.isArray(value) || value.length));
      return answer(verb, input, options);
    });
}

export function register(program: Command): void {
  // The verb that was named is the only one whose schema need be built.
  const named = verbs.filter(({ name }) => name === process.argv[2]);
  for (const verb of named.length ? named : verbs) registerVerb(program, verb);
}

// Programs are written against every line of surface.txt, so lines are added to it and never changed or taken out.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commands, verbCommands } from '../../cli/commands/index.ts';
import { digestFiles } from '../support/digest.ts';
import { mcpClient, startWorker } from '../support/worker.ts';

const worker = await startWorker((await digestFiles({ 'a.txt': 'a' })).store);

function commandLines(command, path) {
  const args = command.registeredArguments.map((each) => {
    const name = each.name() + (each.variadic ? '...' : '');
    return each.required ? `<${name}>` : `[${name}]`;
  });
  return [
    [path, ...args].join(' '),
    ...command.options.map(({ flags }) => `${path} ${flags}`),
    ...command.commands.flatMap((each) => commandLines(each, `${path} ${each.name()}`)),
  ];
}

async function cli() {
  const program = new Command('edgeplane');
  for (const load of new Set([verbCommands, ...commands.values()])) (await load()).register(program);
  return commandLines(program, 'edgeplane');
}

async function http() {
  const { paths } = await (await worker.get('/openapi.json')).json();
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [] }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [route, ...parameters.filter((each) => each.in === 'query').map(({ name }) => `${route} ?${name}`)];
    }),
  );
}

async function mcp() {
  const { tools } = await (await mcpClient('modern', `${worker.url}/mcp`)).listTools();
  return tools.flatMap(({ name, inputSchema: { properties, required = [] } }) => [
    `tool ${name}`,
    ...Object.entries(properties).flatMap(([key, schema]) => [
      `tool ${name} ${key}${required.includes(key) ? '' : '?'}: ${schema.type}`,
      ...(schema.enum ?? []).map((value) => `tool ${name} ${key} = ${value}`),
    ]),
  ]);
}

function action() {
  const { inputs, outputs } = parse(readFileSync('action.yml', 'utf8'));
  return Object.entries({ input: inputs, output: outputs }).flatMap(([side, all]) =>
    Object.keys(all).map((name) => `action ${side} ${name}`),
  );
}

test('the commands, flags, routes, tools and the Action are as recorded', async () => {
  const lines = [...(await cli()), ...(await http()), ...(await mcp()), ...action()].sort();
  const recorded = readFileSync(new URL('../fixtures/surface.txt', import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  expect(
    recorded.filter((line) => !lines.includes(line)),
    'gone',
  ).toEqual([]);
  expect(
    lines.filter((line) => !recorded.includes(line)),
    'to add to surface.txt',
  ).toEqual([]);
});

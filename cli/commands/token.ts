import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { environmentToken, rootOf, type StoreOptions, storeLocation } from '../common/options.ts';
import { readRecord } from '../setup/state.ts';

// Loaded late, so that showing a token loads no signer.
const manage = (): Promise<typeof import('../tokens/manage.ts')> => import('../tokens/manage.ts');

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const storeOption = (): Option =>
  new Option(
    '--store <store>',
    "the store that the service reads: a folder or s3://bucket/prefix (default: $EDGEPLANE_STORE, else this repository's)",
  );

function findToken(options: StoreOptions): { token: string; from: string } {
  const setup = readRecord(rootOf(process.cwd()));
  if (setup?.token) return { token: setup.token, from: `for ${setup.url}` };
  const given = environmentToken();
  if (given) return { token: given.trim(), from: 'from EDGEPLANE_TOKEN' };
  const file = join(storeLocation(options), 'token');
  if (existsSync(file)) return { token: readFileSync(file, 'utf8').trim(), from: `from ${file}` };
  throw new EdgeplaneError('not-found', 'There is no token here. Run `edgeplane init`, or set EDGEPLANE_TOKEN.');
}

/** Commander gives `--store` and `--plane` to `token` wherever they stand, so its subcommands ask for both commands' flags. */
export function register(program: Command): void {
  const parent = program
    .command('token')
    .description("Show this repository's token, masked; or create, list and revoke named tokens")
    .addOption(storeOption())
    .addOption(new Option('--plane <name>', 'with create, the same as --planes').argParser(collect))
    .option('--unhide', 'print the token itself, and nothing else')
    .action((options: StoreOptions & { unhide?: boolean }) => {
      const { token, from } = findToken(options);
      const masked = `${'*'.repeat(12)}${token.length >= 32 ? token.slice(-4) : ''}  ${from}; --unhide prints it`;
      process.stdout.write(`${options.unhide ? token : masked}\n`);
    });
  parent
    .command('create')
    .description('Create a named token, and print it this once')
    .argument('<name>', 'who or what holds it, as the log will name it')
    .option(
      '--planes <patterns>',
      "planes with commas between them; * is any text, as in 'shop-*' (default: all)",
      collect,
    )
    .option('--level <level>', 'everything, or deployments: deployments and services, with no source', 'everything')
    .option('--expires <when>', 'a time such as 12h or 30d, a date, or never', '90d')
    .addOption(storeOption())
    .option('--json', 'print JSON')
    .action(async (name: string, _, command: Command) => (await manage()).create(name, command.optsWithGlobals()));
  parent
    .command('list')
    .description('List the named tokens, with the expired and the revoked')
    .addOption(storeOption())
    .option('--json', 'print JSON')
    .action(async (_, command: Command) => (await manage()).list(command.optsWithGlobals()));
  parent
    .command('revoke')
    .description('End a named token from its next request')
    .argument('<token>', 'its name, its id, or the token itself')
    .addOption(storeOption())
    .action(async (which: string, _, command: Command) => (await manage()).revoke(which, command.optsWithGlobals()));
}

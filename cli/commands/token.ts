import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { environmentToken, rootOf, type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { readRecord } from '../setup/state.ts';

function findToken(options: StoreOptions): { token: string; from: string } {
  const setup = readRecord(rootOf(process.cwd()));
  if (setup?.token) return { token: setup.token, from: `for ${setup.url}` };
  const given = environmentToken();
  if (given) return { token: given.trim(), from: 'from EDGEPLANE_TOKEN' };
  const file = join(storeLocation(options), 'token');
  if (existsSync(file)) return { token: readFileSync(file, 'utf8').trim(), from: `from ${file}` };
  throw new EdgeplaneError('not-found', 'There is no token here. Run `edgeplane init`, or set EDGEPLANE_TOKEN.');
}

export function register(program: Command): void {
  withStoreOptions(program.command('token'))
    .description("Show this repository's token, masked")
    .option('--unhide', 'print the token itself, and nothing else')
    .action((options: StoreOptions & { unhide?: boolean }) => {
      const { token, from } = findToken(options);
      const masked = `${'*'.repeat(12)}${token.length >= 32 ? token.slice(-4) : ''}  ${from}; --unhide prints it`;
      process.stdout.write(`${options.unhide ? token : masked}\n`);
    });
}

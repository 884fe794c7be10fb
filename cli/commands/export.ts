import { once } from 'node:events';
import { Argument, type Command } from 'commander';
import { slices } from '../../src/common/collections.ts';
import { openRef } from '../../src/query/ask/ask.ts';
import { GraphReader } from '../../src/snapshot/code/export.ts';
import { type StoreOptions, withStoreOptions } from '../common/options.ts';
import { openPlane } from '../common/source.ts';

const LINES_PER_WRITE = 2_000;

async function print(records: readonly unknown[]): Promise<void> {
  for (const slice of slices(records, LINES_PER_WRITE)) {
    const text = slice.map((record) => `${JSON.stringify(record)}\n`).join('');
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}

async function exportLines(what: string, options: StoreOptions & { ref?: string }): Promise<void> {
  const { catalog, ...scope } = await openPlane(options);
  const reader = await GraphReader.open(await openRef(scope, catalog, options.ref));
  if (what === 'calls') await print(await reader.calls());
  else for await (const records of reader.records()) await print(records);
}

export function register(program: Command): void {
  const command = program
    .command('export')
    .description('Print the bound call sites, or the whole code graph, as JSON Lines')
    .addArgument(new Argument('<what>').choices(['calls', 'graph']))
    .option('--ref <ref>', 'a branch, tag or commit that has a snapshot');
  withStoreOptions(command).action(exportLines);
}

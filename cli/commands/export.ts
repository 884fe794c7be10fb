import { once } from 'node:events';
import { Argument, type Command } from 'commander';
import { slices } from '../../src/common/collections.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { openRef } from '../../src/query/ask/ask.ts';
import { GraphReader } from '../../src/snapshot/code/export.ts';
import { entryOf } from '../../src/store/open.ts';
import { type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { openPlane } from '../common/source.ts';

type Flags = StoreOptions & { ref?: string; out?: string };

const LINES_PER_WRITE = 2_000;

async function print(records: readonly unknown[]): Promise<void> {
  for (const slice of slices(records, LINES_PER_WRITE)) {
    const text = slice.map((record) => `${JSON.stringify(record)}\n`).join('');
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}

async function exportLines(what: string, options: Flags): Promise<void> {
  const { catalog, ...scope } = await openPlane(options);
  const reader = await GraphReader.open(await openRef(scope, catalog, options.ref));
  if (what === 'calls') await print(await reader.calls());
  else for await (const records of reader.records()) await print(records);
}

async function exportFile(options: Flags, file: string): Promise<void> {
  const { catalog } = await openPlane(options);
  const { objectsAt } = await import('../../builder/store/location.ts');
  const { writePlainFile } = await import('../../builder/store/plain-file.ts');
  await writePlainFile(objectsAt(storeLocation(options)), entryOf(catalog, options.ref), file).catch((cause) => {
    if (cause instanceof EdgeplaneError) throw cause;
    throw new EdgeplaneError('failure', `cannot write ${file}: ${messageOf(cause)}`, { cause });
  });
}

async function run(what: string, options: Flags): Promise<void> {
  const { out } = options;
  if (what === 'sqlite' && !out) throw new EdgeplaneError('usage', 'export sqlite needs --out FILE.');
  if (what !== 'sqlite' && out !== undefined)
    throw new EdgeplaneError('usage', `--out is for export sqlite; export ${what} prints its lines.`);
  await (out ? exportFile(options, out) : exportLines(what, options));
}

export function register(program: Command): void {
  const command = program
    .command('export')
    .description('Print the bound call sites or the code graph as JSON Lines, or write a snapshot as a SQLite file')
    .addArgument(new Argument('<what>').choices(['calls', 'graph', 'sqlite']))
    .option('--ref <ref>', 'a branch, tag or commit that has a snapshot')
    .option('--out <file>', 'the file that export sqlite writes');
  withStoreOptions(command).action(run);
}

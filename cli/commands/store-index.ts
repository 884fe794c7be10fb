import type { Command } from 'commander';
import { formatSize } from '../../builder/common/size.ts';
import { refreshIndex } from '../../builder/publish/index/refresh.ts';
import { oneLine } from '../../src/answer/rows.ts';
import { counted } from '../../src/common/counted.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { type StoreOptions, storeLocation, storeOption } from '../common/options.ts';
import { storeScope } from '../common/source.ts';
import { showProgress } from '../digest/progress.ts';

type Flags = StoreOptions & { rebuild?: boolean; json?: boolean };

async function run({ rebuild, json, ...flags }: Flags): Promise<void> {
  const location = storeLocation(flags);
  const { store } = await storeScope(location);
  if ((await store.planes()).length === 0) throw new EdgeplaneError('not-found', `${location} holds no plane.`);
  const { progress, clear } = showProgress(process.stderr, process.env);
  const report = await refreshIndex(location, { rebuild, progress }).finally(clear);
  const lines = [
    `indexed ${counted(report.planes, 'plane')} in ${location}: ${report.read} read, ${formatSize(report.written)} written`,
    ...report.skipped.map(({ plane, reason }) => `  left out ${plane}, which questions will read directly: ${reason}`),
  ];
  process.stdout.write(`${json ? JSON.stringify(report) : lines.map(oneLine).join('\n')}\n`);
}

export function register(program: Command): void {
  program
    .command('index')
    .description("Build or refresh a store's index, by which a question to every plane reads only a few")
    .addOption(storeOption())
    .option('--rebuild', 'read every plane again')
    .option('--json', 'print the report as JSON')
    .action(run);
}

import { type Command, InvalidArgumentError } from 'commander';
import { isPublisher } from '../../builder/store/publisher/client.ts';
import type { SyncOptions } from '../../builder/sync/index.ts';
import type { Shard } from '../../builder/sync/members.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { storeLocation } from '../common/options.ts';
import { type OrganisationFlags, organisationsOf, withOrganisations } from '../common/organisations.ts';
import { showProgress } from '../digest/progress.ts';
import { formatSync } from '../publish/sync-report.ts';
import { duration, textBudget } from '../publish/values.ts';

type Flags = OrganisationFlags &
  Partial<SyncOptions> & { timeout?: number; index: boolean; json?: boolean; quiet?: boolean };

function shardOf(text: string): Shard {
  const [number = 0, of = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (number >= 1 && number <= of) return { number, of };
  throw new InvalidArgumentError('It must be I/N, with I from 1 to N, such as 2/8.');
}

async function run(list: string | undefined, flags: Flags): Promise<void> {
  const [store, organisations] = [storeLocation(flags), organisationsOf(flags)];
  if (list === undefined && organisations.length === 0)
    throw new EdgeplaneError('usage', 'Say what to sync: a file of clone URLs or paths, --github or --gitlab.');
  if (isPublisher(store))
    throw new EdgeplaneError(
      'usage',
      'A sync writes every plane, so its store is a folder or s3://BUCKET/PREFIX, not a URL.',
    );
  // Loaded late, so that `--help` does not load the builder.
  const { sync } = await import('../../builder/sync/index.ts');
  const { refreshIndex } = await import('../../builder/publish/index/refresh.ts');
  const shown = showProgress(process.stderr, process.env);
  const progress = flags.quiet ? undefined : shown.progress;
  const rows = await sync({ ...flags, list, store, organisations, timeoutMs: flags.timeout, progress }).finally(
    shown.clear,
  );
  const failures = rows.filter(({ status }) => status === 'failed');
  if (failures.length) process.exitCode = 1;
  const indexing = flags.index && !flags.dryRun ? refreshIndex(store, { progress }).finally(shown.clear) : undefined;
  // What was published is reported even if the index then fails.
  const index = await indexing?.catch(() => undefined);
  if (flags.json) process.stdout.write(`${JSON.stringify({ store, repositories: rows, index })}\n`);
  else if (!flags.quiet) process.stdout.write(formatSync(store, rows, index));
  else if (failures.length) process.stderr.write(formatSync(store, failures, undefined));
  await indexing;
}

export function register(program: Command): void {
  withOrganisations(program.command('sync'), 'sync the repositories of')
    .description('Digest and publish each of many repositories that has moved, and refresh the index')
    .argument('[list]', 'a file of clone URLs or paths, one a line; - is stdin')
    .option('--store <store>', 'a folder or s3://bucket/prefix (default: $EDGEPLANE_STORE, else .edgeplane/ here)')
    .option('--shard <i/n>', 'take only the ith of n shares of the repositories', shardOf)
    .option('--cache <dir>', "keep each repository's facts and base here, so that its next digest is a patch")
    .option('--history-text <size>', 'how much past text to store: a size, all or 0 (default: 64MB)', textBudget)
    .option('--timeout <time>', 'how long one repository may take (default: 1h)', duration)
    .option('--rebuild', 'digest every repository cold, whether or not it has moved')
    .option('--no-index', 'leave the index as it is, as a shard does when a later job refreshes it')
    .option('--dry-run', 'say which repositories have moved, and change nothing')
    .option('--json', 'print the report as JSON')
    .option('--quiet', 'print only failures')
    .action(run);
}

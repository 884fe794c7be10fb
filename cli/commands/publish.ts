import type { Command } from 'commander';
import { type PublishOptions, publish } from '../../builder/publish/publish.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { environmentStore, localStore, type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { openPlane } from '../common/source.ts';
import { showProgress } from '../digest/progress.ts';
import { formatPublish } from '../publish/reports.ts';
import { wholeNumber } from '../publish/values.ts';

type Flags = StoreOptions & Omit<PublishOptions, 'from' | 'catalog'> & { json?: boolean; quiet?: boolean };

async function run(flags: Flags): Promise<void> {
  // $EDGEPLANE_STORE often names the bucket, so that verbs ask it.
  const from = !flags.store && environmentStore() === flags.to ? localStore(process.cwd()) : storeLocation(flags);
  if (!flags.to) throw new EdgeplaneError('usage', '--to is empty. Give it a folder or s3://BUCKET/PREFIX.');
  if (flags.to === from) throw new EdgeplaneError('usage', `${from} is both the store to read and --to.`);
  const { catalog } = await openPlane({ store: from, plane: flags.plane });
  const { progress, clear } = showProgress(process.stderr, process.env);
  const report = await publish({ ...flags, from, catalog, progress: flags.quiet ? undefined : progress }).finally(
    clear,
  );
  if (flags.json) process.stdout.write(`${JSON.stringify(report)}\n`);
  else if (!flags.quiet) process.stdout.write(formatPublish(report));
}

export function register(program: Command): void {
  withStoreOptions(program.command('publish'))
    .description('Copy the last digested snapshot to another store, and move its ref there')
    .requiredOption('--to <store>', 'a folder or s3://bucket/prefix')
    .option('--ref <ref>', 'which snapshot to copy (default: the last one digested)')
    .option('--as <ref>', "BRANCH, refs/tags/TAG or pull/N (default: the CI job's ref, else the digest's)")
    .option('--order <n>', "a number that grows with each push (default: the CI run's id)", wholeNumber)
    .option('--default-branch <name>', "the repository's default branch (default: what CI or origin says)")
    .option('--force', 'upload again, move the ref even backwards, and take over a plane of another repository')
    .option('--json', 'print the report as JSON')
    .option('--quiet', 'print no progress and no report')
    .action(run);
}

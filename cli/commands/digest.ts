import type { Command } from 'commander';
import type { DigestOptions } from '../../builder/digest/index.ts';
import { collect, environmentStore, withStoreOptions } from '../common/options.ts';
import { showProgress } from '../digest/progress.ts';
import { formatReport } from '../digest/report.ts';
import { formatPublish } from '../publish/reports.ts';
import { textBudget } from '../publish/values.ts';

type Flags = DigestOptions & { json?: boolean; quiet?: boolean; embed?: boolean };

async function run(dir: string | undefined, { json, quiet, embed, ...flags }: Flags): Promise<void> {
  // Loaded late, so that `--help` does not load the builder.
  const { digest } = await import('../../builder/digest/index.ts');
  if (embed) flags.embedding = (await import('../../builder/embed/embedding.ts')).embeddingOf(process.env);
  const { progress, clear } = showProgress(process.stderr, process.env);
  const options = { ...flags, dir, store: flags.store || environmentStore(), progress: quiet ? undefined : progress };
  const { isHosted } = await import('../../builder/store/location.ts');
  const bucket = options.store && isHosted(options.store) ? options.store : undefined;
  const sent = bucket && (await (await import('../publish/digest.ts')).digestToBucket(bucket, options).finally(clear));
  const report = sent || (await digest(options).finally(clear));
  if (json) process.stdout.write(`${JSON.stringify(report)}\n`);
  else if (!quiet) process.stdout.write(formatReport(report) + (sent ? formatPublish(sent.published) : ''));
}

export function register(program: Command): void {
  withStoreOptions(program.command('digest'))
    .description('Digest a commit into a snapshot')
    .argument('[dir]', 'a repository or a plain folder (default: the one around the working directory)')
    .option('--rev <rev>', 'the revision to digest (default: HEAD)')
    .option('--rebuild', 'digest cold and store a whole snapshot, whatever the cache holds')
    .option('--force', "write to the plane even if it is another repository's")
    .option('--history-text <size>', 'how much past text to store: a size, all or 0 (default: 64MB)', textBudget)
    .option(
      '--ops <[env=]file>',
      'manifests that a pipeline rendered or a cluster listed; - is stdin (repeatable)',
      collect,
    )
    .option('--scip <file>', "a compiler's SCIP index of this commit, for exact bindings (repeatable)", collect)
    .option('--embed', 'add vectors for search, from $EDGEPLANE_EMBED_URL and $EDGEPLANE_EMBED_MODEL')
    .option('--cache <dir>', 'the folder of the cache of facts and of the base (default: cache/ in the store)')
    .option('--no-checker', 'do not ask the TypeScript checker about the calls that stay open')
    .option('--json', 'print the report as JSON, with every skipped file')
    .option('--quiet', 'print no progress and no report')
    .action(run);
}

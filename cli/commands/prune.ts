import type { Command } from 'commander';
import { Repository } from '../../builder/git/repository.ts';
import { hasIndex, refreshIndex } from '../../builder/publish/index/refresh.ts';
import { unlessDamaged } from '../../builder/publish/lineage.ts';
import { ownsPlane } from '../../builder/publish/owner.ts';
import { readRunning } from '../../builder/publish/prune/deployed.ts';
import { PRUNE_DEFAULTS, type PruneOptions, type PruneReport, prune } from '../../builder/publish/prune/index.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { catalogOf, defaultPlane } from '../../src/query/scope/planes.ts';
import { repositoryPlane, type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { storeScope } from '../common/source.ts';
import { damageMessage, formatPrune } from '../publish/reports.ts';
import { duration, wholeNumber } from '../publish/values.ts';

type Flags = StoreOptions &
  Pick<PruneOptions, 'keep' | 'drop' | 'dryRun'> & { grace?: number; idle?: number; json?: boolean };

async function run(flags: Flags): Promise<void> {
  const { keep, drop, dryRun, grace, idle } = flags;
  const rules = { keep, drop, dryRun, graceMs: grace, idleMs: idle };
  const location = storeLocation(flags);
  const { store, remote } = await storeScope(location);
  const all = await store.planes();
  // A ref's name means something in one plane only.
  const only = flags.plane ?? (drop || all.length < 2 ? defaultPlane(all, repositoryPlane) : undefined);
  const clone = await Repository.open('.').catch(() => undefined);
  const running = await readRunning(location, remote);
  const reports: PruneReport[] = [];
  const skipped: string[] = [];
  for (const plane of only === undefined ? all : [only]) {
    const repository = flags.plane !== undefined || plane === repositoryPlane() ? clone : undefined;
    // One damaged plane must not hold back the others.
    const passOver = (error: unknown): undefined => {
      if (only !== undefined) throw error;
      unlessDamaged(error as EdgeplaneError);
      skipped.push(`${plane} was not pruned. ${messageOf(error)}`);
    };
    const catalog = await catalogOf(store, plane).catch(passOver);
    if (!catalog) continue;
    if (drop && repository && flags.plane === undefined && !(await ownsPlane(repository, store, catalog))) {
      throw new EdgeplaneError(
        'usage',
        `The plane ${plane} belongs to another repository. To drop its refs, name it with --plane.`,
      );
    }
    const report = await prune({ ...rules, store: location, catalog, running, repository }).catch(passOver);
    if (!report) continue;
    reports.push(report);
    if (!flags.json) process.stdout.write(formatPrune(report, dryRun));
  }
  // A prune changes catalogs, and each one that changes is a plane that questions must read.
  if (!dryRun && only === undefined && (await hasIndex(location))) await refreshIndex(location);
  if (flags.json) process.stdout.write(`${JSON.stringify({ dryRun: dryRun ?? false, planes: reports })}\n`);
  const damaged = running.damaged.map(({ message }) => message);
  const faults = [...skipped, ...(damaged.length ? [damageMessage(damaged)] : [])];
  if (faults.length) throw new EdgeplaneError('damaged', faults.join('\n'));
}

export function register(program: Command): void {
  withStoreOptions(program.command('prune'), 'one plane (default: all)')
    .description(
      'Drop closed refs, force-pushed commits, abandoned uploads, and snapshots that are not heads, deployed or recent',
    )
    .option('--keep <n>', `how many of the newest snapshots stay (default: ${PRUNE_DEFAULTS.keep})`, wholeNumber)
    .option('--grace <time>', 'how long objects outlast their place in the catalog (default: 1h)', duration)
    .option('--idle <time>', 'when a pull request that is not pushed to counts as closed (default: 30d)', duration)
    .option('--drop <ref...>', 'refs to drop, such as pull/12, or commits by sha')
    .option('--dry-run', 'say what would happen, and change nothing')
    .option('--json', 'print the report as JSON')
    .action(run);
}

import type { Command } from 'commander';
import { repairCatalog } from '../../builder/publish/store.ts';
import { storedPlanes, type VerifyReport, verify } from '../../builder/publish/verify.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { storeScope } from '../common/source.ts';
import { showProgress } from '../digest/progress.ts';
import { formatVerify } from '../publish/reports.ts';

type Flags = StoreOptions & { quick?: boolean; repair?: boolean; json?: boolean };

async function run({ quick, repair, json, ...flags }: Flags): Promise<void> {
  const location = storeLocation(flags);
  await storeScope(location);
  const planes = flags.plane === undefined ? await storedPlanes(objectsAt(location)) : [flags.plane];
  if (planes.length === 0) throw new EdgeplaneError('not-found', `${location} holds no plane.`);
  const { progress, clear } = showProgress(process.stderr, process.env);
  const reports: VerifyReport[] = [];
  for (const plane of planes) {
    const rebuilt = repair && (await repairCatalog(location, plane));
    const report = { ...(await verify(objectsAt(location), plane, { quick, progress }).finally(clear)), rebuilt };
    reports.push(report);
    if (!json) process.stdout.write(formatVerify(report));
  }
  const ok = reports.every(({ faults }) => faults.length === 0);
  if (json) process.stdout.write(`${JSON.stringify({ ok, planes: reports })}\n`);
  process.exitCode = ok ? 0 : 1;
}

export function register(program: Command): void {
  withStoreOptions(program.command('verify'), 'one plane (default: all)')
    .description("Check a store's catalogs, and each snapshot against its checksum")
    .option('--quick', 'check sizes and guides, and read no snapshot')
    .option('--repair', 'first rebuild a corrupt or missing catalog from what the store holds')
    .option('--json', 'print the report as JSON')
    .action(run);
}

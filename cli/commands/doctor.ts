import type { Command } from 'commander';
import { oneLine } from '../../src/answer/rows.ts';
import {
  environmentStore,
  environmentToken,
  environmentUrl,
  rootOf,
  type StoreOptions,
  storeLocation,
  withStoreOptions,
} from '../common/options.ts';
import { surfaceInUrl } from '../common/service.ts';
import { type Check, Checks } from '../doctor/checks.ts';
import { checkStore, storeHeads } from '../doctor/store.ts';
import { readSetup } from '../setup/state.ts';

const lineOf = ({ ok, name, detail }: Check): string =>
  `${ok ? 'ok  ' : 'FAIL'}  ${name.padEnd(9)}${oneLine(detail)}\n`;

async function run({ json, ...flags }: StoreOptions & { url?: string; json?: boolean }): Promise<void> {
  const given = { url: flags.url ?? environmentUrl(), store: flags.store || environmentStore() };
  // With nothing named, it checks what `init` set up. That token goes to no other address.
  const setup = given.url || given.store ? undefined : readSetup(rootOf(process.cwd()));
  const url = given.url ?? setup?.url;
  const plane = flags.plane ?? (url && surfaceInUrl(url).plane);
  const store = given.store ?? (url ? undefined : storeLocation(flags));
  const checks = new Checks((check) => json || process.stdout.write(lineOf(check)));
  const readable = store !== undefined && (await checkStore(checks, store, plane));
  if (url) {
    const { checkService } = await import('../doctor/service.ts');
    const token = setup?.token ?? environmentToken();
    await checkService(checks, { url, token, plane }, readable ? () => storeHeads(store, plane) : undefined);
  }
  const ok = checks.all.every((check) => check.ok);
  const skipped = url ? !store && 'No store was checked: pass --store.\n' : 'No service was checked: pass --url.\n';
  process.stdout.write(json ? `${JSON.stringify({ ok, checks: checks.all })}\n` : skipped || '');
  process.exitCode = ok ? 0 : 1;
}

export function register(program: Command): void {
  withStoreOptions(program.command('doctor'), 'one plane (default: all)')
    .description('Check a service, its token ($EDGEPLANE_TOKEN) and its store from end to end, and name what is wrong')
    .option('--url <url>', 'the service (default: $EDGEPLANE_URL, else the one that init set up)')
    .option('--json', 'print the checks as JSON')
    .action(run);
}

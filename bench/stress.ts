import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { ensureBuilt } from '../scripts/edge/run.ts';
import { printHeader, wholeNumber } from './report.ts';
import { across } from './stress/across.ts';
import type { Stress } from './stress/checks.ts';
import { digestLimits, fullDisk } from './stress/digest.ts';
import { faults } from './stress/faults.ts';
import { limits } from './stress/limits.ts';
import { load } from './stress/load.ts';
import { patches } from './stress/patches.ts';

const GROUPS: Record<string, (stress: Stress) => Promise<void>> = {
  load,
  across,
  faults,
  limits,
  patches,
  digest: digestLimits,
  disk: fullDisk,
};

async function main(names: string[], { keep, ...sizes }: Omit<Stress, 'scratch'> & { keep?: string }): Promise<void> {
  await ensureBuilt();
  const scratch = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), 'edgeplane-stress-'));
  mkdirSync(scratch, { recursive: true });
  printHeader(['Check', 'Found', '']);
  try {
    for (const [name, run] of Object.entries(GROUPS)) {
      if (names.length === 0 || names.includes(name)) await run({ scratch, ...sizes });
    }
  } finally {
    if (!keep) rmSync(scratch, { recursive: true, force: true });
  }
}

await new Command('npm run stress --')
  .description('Puts the Worker and the digest under load and faults. Corpora are kept in $EDGEPLANE_BENCH_DIR.')
  .addArgument(new Argument('[groups...]', 'default: all').choices(Object.keys(GROUPS)))
  .option('--clients <n>', 'how many ask at once', wholeNumber, 200)
  .option('--requests <n>', 'how many they ask in all', wholeNumber, 20_000)
  .option('--keep <dir>', 'keep the stores here, for the next run')
  .action(main)
  .parseAsync();

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { ensureBuilt } from '../scripts/edge/run.ts';
import { corpusDir } from './corpora.ts';
import { PEER } from './peer.ts';
import { wholeNumber } from './report.ts';
import { effectDigest, smallDigests, sympyDigests, tenfoldDigest } from './speed/digests.ts';
import { cliVerb, coldReads, warmContext, warmExplore } from './speed/reads.ts';
import { startTable } from './speed/table.ts';
import { type Bench, Workspace } from './speed/workspace.ts';

const GROUPS: Record<string, (bench: Bench) => Promise<void>> = {
  small: smallDigests,
  effect: effectDigest,
  sympy: sympyDigests,
  cli: cliVerb,
  warm: warmContext,
  explore: warmExplore,
  cold: coldReads,
  tenfold: tenfoldDigest,
};

async function main(
  names: string[],
  { runs, peer, keep }: { runs: number; peer: boolean; keep?: string },
): Promise<void> {
  if (process.platform !== 'linux') program.error('The benchmark reads /proc, so it needs Linux.');
  if (runs < 1) program.error('--runs must be at least 1.');
  await ensureBuilt();
  const scratch = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), 'edgeplane-speed-'));
  mkdirSync(scratch, { recursive: true });
  const bench: Bench = { runs, peer, scratch, open: (name) => new Workspace(name, corpusDir(name), scratch) };
  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), load ${loadavg()[0]?.toFixed(1)}`;
  console.log(`${machine}, Node ${process.versions.node}. Medians of ${runs}.${peer ? ` Peer: ${PEER.name}.` : ''}\n`);
  startTable();
  try {
    for (const [name, run] of Object.entries(GROUPS)) if (names.length === 0 || names.includes(name)) await run(bench);
  } finally {
    if (!keep) rmSync(scratch, { recursive: true, force: true });
  }
}

const program: Command = new Command('npm run bench --')
  .description(`Times Edgeplane beside ${PEER.name}. Corpora and the peer are kept in $EDGEPLANE_BENCH_DIR.`)
  .addArgument(new Argument('[rows...]', 'default: all').choices(Object.keys(GROUPS)))
  .option('--runs <n>', 'how many runs each median is taken over', wholeNumber, 3)
  .option('--no-peer', 'measure Edgeplane alone')
  .option('--keep <dir>', 'keep the clones and indexes here, for the rows that only read them')
  .action(main);
await program.parseAsync();

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { corpusDir, git, packaged } from '../corpora.ts';
import { type Cost, measure } from './processes.ts';
import { coldContext } from './reads.ts';
import { addRow, median } from './table.ts';
import { type Bench, repeat, Workspace } from './workspace.ts';

interface Costs {
  ours: Cost[];
  peer: Cost[];
}

const COPIES = 10;
/** Modules that others import. One commit changes each. */
const CHANGED = [
  ...['ntheory/primetest', 'core/symbol', 'utilities/iterables', 'polys/polytools', 'matrices/dense'],
  ...['simplify/radsimp', 'geometry/point', 'sets/fancysets', 'printing/precedence', 'series/limits'],
].map((module) => `sympy/${module}.py`);

const medianOf = (costs: readonly Cost[], of: keyof Cost): number => median(costs.map((cost) => cost[of]));

const compared = ({ ours, peer }: Costs, of: keyof Cost): { ours: number; base: number } => ({
  ours: medianOf(ours, of),
  base: medianOf(peer, of),
});

/** The two take turns, so that a drift in the machine's speed falls on both. */
async function coldRuns({ runs, peer }: Bench, workspace: Workspace, ratio: number): Promise<Costs> {
  const costs: Costs = { ours: [], peer: [] };
  await repeat(runs, async () => {
    costs.ours.push(await workspace.coldDigest());
    if (peer) costs.peer.push(await workspace.coldPeerIndex());
  });
  addRow({ measure: `Cold digest of ${workspace.plane}`, unit: 's', ...compared(costs, 'seconds'), ratio });
  addRow({ measure: '… its CPU time', unit: 's', ...compared(costs, 'cpuSeconds') });
  return costs;
}

export async function smallDigests(bench: Bench): Promise<void> {
  for (const [name, { truth }] of Object.entries(packaged)) if (truth) await coldRuns(bench, bench.open(name), 1);
}

export async function effectDigest(bench: Bench): Promise<void> {
  await coldRuns(bench, bench.open('effect'), 0.7);
}

const sympySeconds = new WeakMap<Bench, number>();

export async function sympyDigests(bench: Bench): Promise<void> {
  const sympy = bench.open('sympy');
  const cold = await coldRuns(bench, sympy, 0.4);
  const seconds = medianOf(cold.ours, 'seconds');
  sympySeconds.set(bench, seconds);
  addRow({ measure: '… peak memory of all its processes', unit: 'MB', ...compared(cold, 'megabytes'), ratio: 1 });
  const size = { ours: sympy.snapshotMegabytes(), base: bench.peer ? sympy.peerMegabytes() : undefined };
  addRow({ measure: '… snapshot and guide, source included', unit: 'MB', ...size, ratio: 0.3 });

  const again: Costs = { ours: [], peer: [] };
  const stored: number[] = [];
  for (const path of CHANGED.slice(0, Math.ceil((bench.runs * CHANGED.length) / 3))) {
    const before = sympy.snapshotMegabytes();
    sympy.commitChange(path);
    again.ours.push(await sympy.digest());
    stored.push(sympy.snapshotMegabytes() - before);
    if (bench.peer) again.peer.push(await measure(sympy.peer('sync')));
  }
  const label = `Digest after one more function, in each of ${stored.length} modules`;
  addRow({ measure: label, unit: 's', ...compared(again, 'seconds'), ratio: 2 });
  addRow({ measure: '… stored', unit: 'MB', ours: median(stored), base: size.ours, of: 'cold', ratio: 0.02 });
  await coldContext(sympy, 6, 'patched sympy');
}

/** sympy and nine copies, each renamed throughout so that it imports itself. The comment keeps any two blobs apart. */
function tenfoldRepository(scratch: string): string {
  const [from, to] = [corpusDir('sympy'), join(scratch, 'tenfold.origin')];
  for (const path of git(from, 'ls-files', '-z').split('\0').filter(Boolean)) {
    const text = readFileSync(join(from, path), 'latin1');
    for (let copy = 0; copy < COPIES; copy++) {
      const renamed = (old: string): string => (copy ? old.replace(/\bsympy\b/g, `sympy${copy}`) : old);
      const file = join(to, renamed(path));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, renamed(text) + (path.endsWith('.py') ? `\n# ${copy}\n` : ''), 'latin1');
    }
  }
  git(to, 'init', '-q', '-b', 'main');
  git(to, 'add', '-Af');
  git(to, '-c', 'gc.auto=0', 'commit', '-qm', 'Ten times sympy');
  return to;
}

/** It runs once, whatever `runs` says. */
export async function tenfoldDigest(bench: Bench): Promise<void> {
  const base = sympySeconds.get(bench) ?? (await bench.open('sympy').coldDigest()).seconds;
  const tenfold = new Workspace('tenfold', tenfoldRepository(bench.scratch), bench.scratch);
  const { seconds, megabytes } = await tenfold.coldDigest();
  addRow({ measure: 'Cold digest of ten times sympy', unit: 's', ours: seconds, base, of: 'sympy', ratio: 12 });
  addRow({ measure: '… peak memory of all its processes', unit: 'MB', ours: megabytes, most: 6_144 });
  await coldContext(tenfold, 9);
  tenfold.commitChange(CHANGED[0] as string);
  const again = await tenfold.digest();
  addRow({
    measure: '… after one more function',
    unit: 's',
    ours: again.seconds,
    base: seconds,
    of: 'cold',
    ratio: 0.05,
  });
  addRow({ measure: '… peak memory of all its processes', unit: 'MB', ours: again.megabytes, most: 2_048 });
}

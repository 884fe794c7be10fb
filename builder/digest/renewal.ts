// When a new base is due. Each patch repeats the changes of those before it, so patches grow. A store grows least if a new
// base is written once a patch would cost more than the base and its patches have cost on average.
import type { OpenBase } from '../store/patch.ts';
import { isOnDefault } from './base.ts';
import type { DigestRun } from './run.ts';

/** Past this share of its base, a patch saves too little to make up for the reads that it adds. */
const MAX_SHARE = 0.5;
/** A patch within these shares is always stored. A branch seldom has commits enough to earn back a base of its own. */
const [MIN_SHARE, MIN_SHARE_OF_BRANCH] = [0.05, 0.15];
const KEY = 'patches';
/** The cache keeps two bases. */
const BASES = 2;

/** The patches of one base so far. */
interface Tally {
  base: string;
  count: number;
  bytes: number;
}

const talliesOf = ({ state }: DigestRun): Tally[] => state.getValue<Tally[]>(KEY) ?? [];

const tallyOf = (run: DigestRun, { names: { sha256 } }: OpenBase): Tally =>
  talliesOf(run).find(({ base }) => base === sha256) ?? { base: sha256, count: 0, bytes: 0 };

/** The largest patch that is worth storing, in hundredths of its base. */
export function patchLimit(run: DigestRun, base: OpenBase): number {
  const { count, bytes } = tallyOf(run, base);
  const average = (1 + bytes / base.names.size) / (1 + count);
  const least = isOnDefault(run) ? MIN_SHARE : MIN_SHARE_OF_BRANCH;
  return Math.round(100 * Math.min(MAX_SHARE, Math.max(least, average)));
}

export function countPatch(run: DigestRun, base: OpenBase, size: number): void {
  const own = tallyOf(run, base);
  const others = talliesOf(run).filter((tally) => tally.base !== own.base);
  const counted = { ...own, count: own.count + 1, bytes: own.bytes + size };
  run.state.setValue(KEY, [counted, ...others].slice(0, BASES));
}

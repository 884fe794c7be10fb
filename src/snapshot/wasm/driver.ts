import { EdgeplaneError } from '../../errors.ts';
import type { Leases } from '../../leases.ts';
import { BLOCK_SIZE, blockCount, type Guide, unpackPage } from '../guide.ts';
import type { Row, Sql, Statement } from '../sql.ts';
import type { Engine } from './engine.ts';

const MOST_READ_AHEAD = 16;
const [FEWEST_A_ROUND, MOST_A_ROUND] = [2, 128];

export type BlockMap = Map<number, Uint8Array>;

/** Checked blocks of one snapshot. */
export interface Blocks {
  cached(index: number): Uint8Array | undefined;
  /** Gives every `needed` block or throws, and those of `likely` that came with them. */
  fetch(needed: ReadonlySet<number>, likely: ReadonlySet<number>): Promise<BlockMap>;
}

/** The bytes that unfinished statements keep from being evicted, over all requests. */
export interface Pins {
  leases: Leases;
  mostBytes: number;
}

export interface RangedSnapshot {
  id: string;
  guide: Guide;
  blocks: Blocks;
}

interface Job {
  index: number;
  statement: Statement;
  /** Each block that it has read. It starts again after a miss, and must not then lose an earlier block. */
  pinned: BlockMap;
}

/** Serves a read from the guide or from a block, or else gives the block that is missing. */
function read(
  { guide, blocks }: RangedSnapshot,
  job: Job,
  fetched: BlockMap,
  offset: number,
  target: Uint8Array,
): number | undefined {
  const packed = guide.pages.get(Math.floor(offset / guide.pageSize) + 1);
  if (packed) {
    const page = target.length === guide.pageSize ? target : new Uint8Array(guide.pageSize);
    unpackPage(packed, page);
    if (page !== target) target.set(page.subarray(offset % guide.pageSize).subarray(0, target.length));
    return undefined;
  }
  const index = Math.floor(offset / BLOCK_SIZE);
  const block = job.pinned.get(index) ?? fetched.get(index) ?? blocks.cached(index);
  if (!block) return index;
  job.pinned.set(index, block);
  target.set(block.subarray(offset % BLOCK_SIZE, (offset % BLOCK_SIZE) + target.length));
  return undefined;
}

/** A statement that has read the blocks just before a miss is scanning: the longer its run, the further it will go. */
function readAhead(job: Job, missed: number, blocks: number): number[] {
  let run = 0;
  while (run < MOST_READ_AHEAD && job.pinned.has(missed - run - 1)) run++;
  const length = Math.min(3 * run, MOST_READ_AHEAD - 1, blocks - missed - 1);
  return Array.from({ length }, (_, i) => missed + 1 + i);
}

function pin(pins: Pins, holder: object, jobs: Job[], fetching: number): void {
  const bytes = (new Set(jobs.flatMap(({ pinned }) => [...pinned.keys()])).size + fetching) * BLOCK_SIZE;
  pins.leases.hold(holder, bytes);
  if (pins.leases.total() <= pins.mostBytes) return;
  const limit = `${pins.mostBytes / 2 ** 20} MB`;
  const cause =
    bytes > pins.mostBytes
      ? `This question needs more than ${limit} of the snapshot at once. Narrow it.`
      : `The requests under way hold all ${limit} that the service has for reading. Try again.`;
  throw new EdgeplaneError('unavailable', cause);
}

/** How many blocks a batch may fetch next. Half of the budget is shared out; the rest is for long statements. */
function shareOf({ leases, mostBytes }: Pins): number {
  const share = Math.floor(mostBytes / 2 / BLOCK_SIZE / (leases.holders + 1));
  return Math.max(FEWEST_A_ROUND, Math.min(MOST_A_ROUND, share));
}

/** The driver for the Worker: run every statement, fetch all that they missed together, and run those again. */
export function rangedSql(engine: Engine, snapshot: RangedSnapshot, pins: Pins): Sql {
  const { id, guide } = snapshot;

  function attempt(job: Job, fetched: BlockMap): Row[] | number {
    let missed: number | undefined;
    const pages = {
      id,
      size: guide.size,
      read(offset: number, target: Uint8Array): boolean {
        const missing = read(snapshot, job, fetched, offset, target);
        missed ??= missing;
        return missing === undefined;
      },
    };
    return engine.attempt(pages, job.statement) ?? missed ?? 0;
  }

  async function batch(statements: readonly Statement[]): Promise<Row[][]> {
    const results: Row[][] = [];
    let jobs = statements.map((statement, index): Job => ({ index, statement, pinned: new Map() }));
    let fetched: BlockMap = new Map();
    try {
      for (;;) {
        const [needed, likely, share] = [new Set<number>(), new Set<number>(), shareOf(pins)];
        jobs = jobs.filter((job) => {
          if (needed.size + likely.size >= share) return true;
          const outcome = attempt(job, fetched);
          if (typeof outcome !== 'number') {
            results[job.index] = outcome;
            return false;
          }
          needed.add(outcome);
          for (const index of readAhead(job, outcome, blockCount(guide.size)).slice(0, share)) likely.add(index);
          return true;
        });
        if (jobs.length === 0) return results;
        pin(pins, results, jobs, needed.size + likely.size);
        fetched.clear();
        fetched = await snapshot.blocks.fetch(needed, likely);
      }
    } finally {
      pins.leases.release(results);
    }
  }

  return { batch };
}

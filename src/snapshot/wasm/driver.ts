// Runs SQL on a snapshot that lies in a bucket. SQLite reads synchronously, and a bucket cannot be read so. A statement
// that needs a block which is not in memory therefore fails; the driver fetches the block and starts the statement again.
// What all the statements of a batch missed is fetched together, so a batch costs a round trip for each round:
//
//     round 1   A misses block 7, B misses block 40    fetch 7 and 40
//     round 2   A ends, B misses block 41              fetch 41, and read ahead, since B seems to be scanning
//     round 3   B ends
//
// A statement pins the blocks that it has read, so that the cache cannot drop them and each restart gets further.
// The snapshot's guide carries the inner pages of the B-trees, so most look-ups by key miss only once.
import { BLOCK_SIZE, blockCount, type Guide } from '../../format/guide.ts';
import { type PackedPage, pagesOf, unpackPage } from '../../format/guide-pages.ts';
import type { Row, Sql, Statement } from '../../format/sql.ts';
import type { Engine } from './engine.ts';
import type { Pins } from './pins.ts';

const MAX_READ_AHEAD = 16;

export type BlockMap = Map<number, Uint8Array>;

/** Checked blocks of one snapshot. */
export interface Blocks {
  cached(index: number): Uint8Array | undefined;
  /** Gives every `needed` block or throws, and those of `likely` that came with them. */
  fetch(needed: ReadonlySet<number>, likely: ReadonlySet<number>): Promise<BlockMap>;
}

export interface RangedSnapshot {
  id: string;
  size: number;
  pageSize: number;
  /** A page that is at hand without its block, since a guide carries it. */
  pageAt(number: number): PackedPage | undefined;
  blocks: Blocks;
}

export function wholeSnapshot(id: string, guide: Guide, blocks: Blocks): RangedSnapshot {
  return { id, size: guide.size, pageSize: guide.pageSize, pageAt: (number) => pagesOf(guide).get(number), blocks };
}

interface Job {
  index: number;
  statement: Statement;
  /** The blocks that the statement has read, kept because it starts again after each miss. */
  pinned: BlockMap;
}

interface Round {
  left: Job[];
  needed: Set<number>;
  likely: Set<number>;
}

/** Serves a read from the guide or from a block, or else gives the block that is missing. */
function read(
  { pageSize, pageAt, blocks }: RangedSnapshot,
  job: Job,
  fetched: BlockMap,
  offset: number,
  target: Uint8Array,
): number | undefined {
  const packed = pageAt(Math.floor(offset / pageSize) + 1);
  if (packed) {
    const page = target.length === pageSize ? target : new Uint8Array(pageSize);
    unpackPage(packed, page);
    if (page !== target) target.set(page.subarray(offset % pageSize).subarray(0, target.length));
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
  while (run < MAX_READ_AHEAD && job.pinned.has(missed - run - 1)) run++;
  const length = Math.min(3 * run, MAX_READ_AHEAD - 1, blocks - missed - 1);
  return Array.from({ length }, (_, i) => missed + 1 + i);
}

function attempt(engine: Engine, snapshot: RangedSnapshot, job: Job, fetched: BlockMap): Row[] | number {
  let missed: number | undefined;
  const pages = {
    id: snapshot.id,
    size: snapshot.size,
    read(offset: number, target: Uint8Array): boolean {
      const missing = read(snapshot, job, fetched, offset, target);
      missed ??= missing;
      return missing === undefined;
    },
  };
  return engine.attempt(pages, job.statement) ?? missed ?? 0;
}

const pinnedBy = (jobs: Job[]): Set<number> => new Set(jobs.flatMap(({ pinned }) => [...pinned.keys()]));

/** The driver for the Worker: run every statement, fetch all that they missed together, and run those again. */
export function rangedSql(engine: Engine, snapshot: RangedSnapshot, pins: Pins): Sql {
  /** Runs jobs until they have missed `share` blocks. Returns the unfinished jobs and the blocks to fetch. */
  function round(jobs: Job[], fetched: BlockMap, results: Row[][], share: number): Round {
    const [needed, likely] = [new Set<number>(), new Set<number>()];
    const left = jobs.filter((job) => {
      if (needed.size + likely.size >= share) return true;
      const outcome = attempt(engine, snapshot, job, fetched);
      if (typeof outcome !== 'number') {
        results[job.index] = outcome;
        return false;
      }
      needed.add(outcome);
      for (const index of readAhead(job, outcome, blockCount(snapshot.size)).slice(0, share)) likely.add(index);
      return true;
    });
    return { left, needed, likely };
  }

  /** When the budget is short, a batch lets go of everything and goes on with its first statement, once that fits. */
  async function narrowed(holder: object, { left, needed }: Round): Promise<Round> {
    const first = new Set([...pinnedBy(left.slice(0, 1)), ...[...needed].slice(0, 1)]);
    for (const job of left) job.pinned.clear();
    await pins.waitFor(holder, first.size);
    return { left, needed: first, likely: new Set() };
  }

  async function batch(statements: readonly Statement[]): Promise<Row[][]> {
    const results: Row[][] = [];
    let jobs = statements.map((statement, index): Job => ({ index, statement, pinned: new Map() }));
    let fetched: BlockMap = new Map();
    try {
      for (;;) {
        let next = round(jobs, fetched, results, pins.share(results));
        jobs = next.left;
        if (jobs.length === 0) return results;
        fetched.clear();
        const blocks = pinnedBy(jobs).size + next.needed.size + next.likely.size;
        if (!pins.hold(results, blocks)) next = await narrowed(results, next);
        fetched = await snapshot.blocks.fetch(next.needed, next.likely);
      }
    } finally {
      pins.release(results);
    }
  }

  return { batch };
}

import { EdgeplaneError } from '../../common/errors.ts';
import { Leases, poll } from '../../common/leases.ts';
import { BLOCK_SIZE } from '../../format/guide.ts';

const [MIN_PER_ROUND, MAX_PER_ROUND] = [2, 128];
const MAX_WAIT_MS = 10_000;

/** The budget for blocks that unfinished batches keep from being evicted, over all requests. */
export class Pins {
  private readonly leases = new Leases();
  private readonly most: number;

  constructor(private readonly mostBytes: number) {
    this.most = Math.floor(mostBytes / BLOCK_SIZE);
  }

  /** How many blocks a batch may fetch next. Half of the budget is shared out; the rest is for long statements. */
  share(batch: object): number {
    const others = this.leases.total() - this.leases.amountOf(batch);
    const fair = Math.min(this.most / 2 / (this.leases.holders + 1), this.most / 2 - others, MAX_PER_ROUND);
    return Math.max(MIN_PER_ROUND, Math.floor(fair));
  }

  /** Sets what a batch holds, if there is room for it; if not, it holds nothing. */
  hold(batch: object, blocks: number): boolean {
    this.release(batch);
    if (this.leases.total() + blocks > this.most) return false;
    this.leases.hold(batch, blocks);
    return true;
  }

  release(batch: object): void {
    this.leases.release(batch);
  }

  /** Waits until a batch that holds nothing can hold `blocks`. */
  async waitFor(batch: object, blocks: number): Promise<void> {
    const limit = `${this.mostBytes / 2 ** 20} MB`;
    const refusal = (why: string): EdgeplaneError => new EdgeplaneError('unavailable', why);
    if (blocks > this.most) throw refusal(`This question needs more than ${limit} of the snapshot at once. Narrow it.`);
    if (await poll(() => this.hold(batch, blocks), MAX_WAIT_MS)) return;
    throw refusal(`Other requests hold all ${limit} that the service has for reading. Try again.`);
  }
}

import { slices } from '../../src/common/collections.ts';
import type { VersionReader } from './reader.ts';
import type { Version } from './versions.ts';

const VERSIONS_PER_BATCH = 2_000;

/** Chooses the past versions that fit in `--history-text`. Each version that gets the verdict `text` will be stored. */
export class Budget {
  spent = 0;

  constructor(
    private readonly bytes: number,
    private readonly reader: VersionReader,
  ) {}

  /**
   * Tagged trees come first, newest first, for as long as less than half is spent: old releases must not crowd out last
   * week. Then come `recent`, in their order.
   */
  async spend(tagged: Iterable<Version[]>, recent: readonly Version[]): Promise<void> {
    if (this.bytes === 0) return;
    // With no limit the order does not matter.
    for (const tree of this.bytes === Infinity ? [] : tagged) {
      if (this.spent >= this.bytes / 2) break;
      await this.take(tree);
    }
    await this.take(recent);
  }

  /** Takes versions in order, and stops after the first batch in which one of them does not fit. */
  private async take(versions: readonly Version[]): Promise<void> {
    const wanted = [...new Set(versions)].filter(({ verdict }) => !verdict);
    for (const batch of slices(wanted, VERSIONS_PER_BATCH)) {
      const costs = await this.reader.costs(batch);
      let pending = batch.map((version, i) => ({ version, cost: costs[i] ?? 0 }));
      // What turns out not to be text costs nothing, which leaves room for another round.
      for (let fitting = this.fit(pending); fitting.length; fitting = this.fit(pending)) {
        await this.reader.judge(fitting);
        for (const { verdict } of fitting) if (verdict?.kind === 'text') this.spent += verdict.size ?? 0;
        pending = pending.filter(({ version }) => !version.verdict);
      }
      if (pending.some(({ version }) => !version.verdict)) return;
    }
  }

  private fit(pending: readonly { version: Version; cost: number }[]): Version[] {
    let room = this.bytes - this.spent;
    return pending.flatMap(({ version, cost }) => {
      if (cost > room) return [];
      room -= cost;
      return [version];
    });
  }
}

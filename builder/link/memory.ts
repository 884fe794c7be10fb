import { sum } from '../../src/common/collections.ts';
import { PackedFacts, termCountOf } from '../facts/packed.ts';
import { FORGET, type Unit } from './unit.ts';

/** This many terms take about 1 GB, with their memos. */
const TERMS_AT_ONCE = 4_000_000;
const TERMS_BETWEEN_COUNTS = 100_000;

/** Now and then lets go of every file's terms and memos, so that any tree fits in memory. All linkers share one. */
export class Memory {
  private sinceCount = 0;

  constructor(private readonly units: readonly Unit[]) {}

  /** Called before a pass turns to a file. Linking it unpacks other files too, so the held terms must be counted. */
  makeRoomFor({ facts }: Unit): void {
    this.sinceCount += termCountOf(facts);
    if (this.sinceCount <= TERMS_BETWEEN_COUNTS) return;
    this.sinceCount = 0;
    const packed = this.units.flatMap(({ facts }) => (facts instanceof PackedFacts ? facts : []));
    if (sum(packed.map(({ termsHeld }) => termsHeld)) <= TERMS_AT_ONCE) return;
    for (const unit of this.units) unit[FORGET]();
    for (const each of packed) each.release();
  }
}

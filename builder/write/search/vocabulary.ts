import { termsOfIdentifier } from '../../../src/format/search/words.ts';

const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);
/** A longer run of ASCII letters and digits is data, such as a hash. */
const MAX_IDENTIFIER_LENGTH = 60;
const NO_TERMS: number[] = [];
const decoder = new TextDecoder();

/** Numbers the terms of UTF-8 text. Each identifier is cut and stemmed once, and known again by a 64-bit hash. */
export class Vocabulary {
  readonly terms: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** Open addressing, three numbers a slot: both halves of a hash, and a place in `lists` from 1. */
  private slots = new Int32Array(3 << 12);
  private readonly lists: number[][] = [NO_TERMS];

  /** Calls `visit` with the terms of each identifier between two offsets. */
  scan(bytes: Uint8Array, from: number, to: number, visit: (terms: readonly number[]) => void): void {
    for (let at = from; at < to; at++) {
      if (!IN_WORD[bytes[at] as number]) continue;
      const start = at;
      let low = 0x811c9dc5 | 0;
      let high = 0;
      let seen = 0;
      for (; at < to && IN_WORD[bytes[at] as number]; at++) {
        const byte = bytes[at] as number;
        low = Math.imul(low ^ byte, 0x01000193);
        high = (Math.imul(high, 0x9e3779b1) + byte) | 0;
        seen |= byte;
      }
      const length = at - start;
      if (length < 2 || (seen < 128 && length > MAX_IDENTIFIER_LENGTH)) continue;
      // Of numbers, only those like a status or a port are looked for.
      if (length > 4 && (bytes[start] as number) <= 57) continue;
      const slot = this.slotOf(low, high);
      visit(this.lists[this.slots[slot + 2] || this.add(slot, low, high, bytes.subarray(start, at))] as number[]);
    }
  }

  private slotOf(low: number, high: number): number {
    const { slots } = this;
    const mask = slots.length / 3 - 1;
    for (let i = (low ^ (low >>> 15)) & mask; ; i = (i + 1) & mask) {
      if (slots[3 * i + 2] === 0 || (slots[3 * i] === low && slots[3 * i + 1] === high)) return 3 * i;
    }
  }

  private add(slot: number, low: number, high: number, identifier: Uint8Array): number {
    const list = termsOfIdentifier(decoder.decode(identifier)).map((term) => this.numberOf(term));
    const place = this.lists.push(list) - 1;
    this.slots.set([low, high, place], slot);
    if (6 * place > this.slots.length) this.grow();
    return place;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2]) this.slots.set(old.subarray(at, at + 3), this.slotOf(old[at] as number, old[at + 1] as number));
    }
  }

  private numberOf(term: string): number {
    let number = this.numbers.get(term);
    if (number === undefined) {
      number = this.terms.push(term) - 1;
      this.numbers.set(term, number);
    }
    return number;
  }
}

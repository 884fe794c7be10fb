const SLOT_BITS = 12;

/** Collects the hashes of a text's words. It drops most repeats, so the list stays short and is quick to make. */
export class Hashes {
  private readonly recent = new Int32Array(1 << SLOT_BITS);
  /** An empty slot of `recent` looks like the hash 0, so that one is always listed. */
  private list = [0];

  add(hash: number): void {
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (this.recent[slot] === hash) return;
    this.recent[slot] = hash;
    this.list.push(hash);
  }

  /** Gives the hashes, and starts the next list. */
  end(): Int32Array {
    const hashes = new Int32Array(this.list);
    this.recent.fill(0);
    this.list = [0];
    return hashes;
  }
}

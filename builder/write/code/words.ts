// Finds the lines where a declared name stands as a word that the graph does not explain. A word ends where `git grep -w`
// ends it, at any byte that is no ASCII letter, digit or underscore, so that no line of that search is lost.
// A cold digest has it visit every byte of the repository, so it keeps to typed arrays.
import { Hashes } from './hashes.ts';

const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));
const [NEWLINE, DOLLAR] = [10, 36];

const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) | 0;

/** What the graph explains of one file, and how far the scan of its pieces has come. */
export interface FileScan {
  /** The sorted UTF-16 offsets of the names that are explained. */
  explained: Int32Array;
  /** For a plugin's file: how many occurrences are explained, by `line name`. */
  byLine: Map<string, number> | undefined;
  /** The offset at which the next piece starts. Offsets do not count a BOM. */
  offset: number;
  /** The index of the first explained offset that the scan has not passed. */
  next: number;
}

export class Words {
  /** For each line found so far: the index of the name, the number of the piece, and the line. */
  name: Int32Array;
  piece: Int32Array;
  line: Int32Array;
  size = 0;
  /** The hashes of the words that were scanned, whether or not they are names. */
  readonly seen = new Hashes();
  /** Open addressing by the hash of a name's word, which leaves out the sigils: the hash, and the name's index plus 1. */
  private readonly slots: Int32Array;
  private readonly shift: number;
  /** For each name: the length of its word, whether a sigil stands before that, and its last finding plus 1. */
  private readonly lengths: Int32Array;
  private readonly sigils: Uint8Array;
  private readonly last: Int32Array;

  /** Each name is one for which `isPlainName` holds. `expected` is about how many lines will be found. */
  constructor(
    private readonly names: readonly string[],
    expected = 0,
  ) {
    const room = Math.ceil(1.05 * expected) + 1_024;
    this.name = new Int32Array(room);
    this.piece = new Int32Array(room);
    this.line = new Int32Array(room);
    this.shift = Math.clz32(2 * names.length + 1);
    this.slots = new Int32Array(2 << (32 - this.shift));
    this.lengths = new Int32Array(names.length);
    this.sigils = new Uint8Array(names.length);
    this.last = new Int32Array(names.length);
    names.forEach((name, index) => {
      let hash = 0;
      for (let at = 0; at < name.length; at++) {
        if (!IN_WORD[name.charCodeAt(at)]) continue;
        hash = mix(hash, name.charCodeAt(at));
        (this.lengths[index] as number)++;
      }
      this.sigils[index] = 1 - (IN_WORD[name.charCodeAt(0)] as number);
      let slot = this.slotOf(hash);
      while (this.slots[slot + 1]) slot = (slot + 2) & (this.slots.length - 1);
      this.slots[slot] = hash;
      this.slots[slot + 1] = index + 1;
    });
  }

  /** Scans the next piece of a file. */
  scan(file: FileScan, bytes: Uint8Array, piece: number, firstLine: number): void {
    const { slots, lengths, sigils, seen } = this;
    const [mask, end] = [slots.length - 1, bytes.length];
    let line = firstLine;
    // A byte's offset is its index plus `shift`, which falls with each character of several bytes.
    let shift = file.offset;
    for (let at = 0; at < end; ) {
      let byte = bytes[at++] as number;
      if (IN_WORD[byte] === 0) {
        if (byte === NEWLINE) line++;
        else if (byte >= 0x80) shift += byte >= 0xf0 ? 1 : byte < 0xc0 ? -1 : 0;
        continue;
      }
      const start = at - 1;
      let hash = byte;
      for (; at < end; at++) {
        byte = bytes[at] as number;
        if (IN_WORD[byte] === 0) break;
        hash = mix(hash, byte);
      }
      seen.add(hash);
      for (let slot = this.slotOf(hash); slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
        const index = (slots[slot + 1] as number) - 1;
        if (slots[slot] !== hash || lengths[index] !== at - start) continue;
        const from = start - (sigils[index] as number);
        const hasOffset = isAmong(file, from + shift);
        // What is known of `user$` or `userÉ` says nothing of `user`.
        if (hasOffset && (at === end || (byte !== DOLLAR && byte < 0x80 && !this.hasSuffix(index)))) continue;
        this.judge(file, bytes, index, from, hasOffset, piece, line);
      }
    }
    file.offset = shift + end;
  }

  /** Whether a text whose words have these hashes may hold one of the names. */
  mayBeAmong(hashes: Int32Array): boolean {
    const { slots } = this;
    for (let i = 0; i < hashes.length; i++) {
      for (let slot = this.slotOf(hashes[i] as number); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1))
        if (slots[slot] === hashes[i]) return true;
    }
    return false;
  }

  /** Notes that a name stands on a line. */
  add(index: number, piece: number, line: number): void {
    if (this.size === this.name.length) this.grow();
    this.name[this.size] = index;
    this.piece[this.size] = piece;
    this.line[this.size] = line;
    this.last[index] = ++this.size;
  }

  private slotOf(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1) >>> this.shift) << 1;
  }

  private hasSuffix(index: number): boolean {
    return (this.sigils[index] as number) + (this.lengths[index] as number) < (this.names[index] as string).length;
  }

  /** Notes the line, if the name stands at `from` and nothing explains it. */
  private judge(
    { byLine }: FileScan,
    bytes: Uint8Array,
    index: number,
    from: number,
    hasOffset: boolean,
    piece: number,
    line: number,
  ): void {
    const name = this.names[index] as string;
    if (from < 0 || from + name.length > bytes.length) return;
    for (let i = 0; i < name.length; i++) if (bytes[from + i] !== name.charCodeAt(i)) return;
    if (hasOffset) {
      const after = bytes[from + name.length] ?? 0;
      if (after !== DOLLAR && after < 0x80) return;
    } else if (byLine) {
      const left = byLine.get(`${line} ${name}`);
      if (left) return void byLine.set(`${line} ${name}`, left - 1);
    }
    const last = (this.last[index] as number) - 1;
    if (last < 0 || this.line[last] !== line || this.piece[last] !== piece) this.add(index, piece, line);
  }

  private grow(): void {
    for (const column of ['name', 'piece', 'line'] as const) {
      const wider = new Int32Array(2 * this.size);
      wider.set(this[column]);
      this[column] = wider;
    }
  }
}

function isAmong(file: FileScan, offset: number): boolean {
  const { explained } = file;
  let at = file.next;
  // A sigil puts one name a character before another of the same word, so the offset before is not passed yet.
  while (at < explained.length && (explained[at] as number) < offset - 1) at++;
  file.next = at;
  while (at < explained.length && explained[at] === offset - 1) at++;
  return at < explained.length && explained[at] === offset;
}

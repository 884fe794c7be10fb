// Finds the unexplained words of each file, or takes them from the base. What the base found in a file still holds if the
// file's text and explained offsets are the same, and none of its words is a name that was declared since.
import type { SourceFile } from '../../source/files.ts';
import type { Groups } from '../database/groups.ts';
import { Print } from '../database/print.ts';
import type { Placement } from './text.ts';
import { type FileScan, Words } from './words.ts';

/** What is kept of one file. */
interface Scanned {
  hashes: Int32Array;
  /** Each finding: the index of its name among those that the same digest kept, and its line. */
  names: Int32Array;
  lines: Int32Array;
}

export class Findings {
  readonly words: Words;
  /** Today's index of each of the base's names, or -1; and the names that the base did not look for. */
  private readonly indexes: Int32Array;
  private readonly added: Words;
  private readonly scanned: { print: number; hashes: Int32Array; from: number; to: number }[] = [];

  /** `names` gives each name's index, which is its place in that map. */
  constructor(
    names: ReadonlyMap<string, number>,
    private readonly groups: Groups,
  ) {
    const all = [...names.keys()];
    const earlier = groups.recall<string>('names', 0)?.split(' ') ?? [];
    groups.keep('names', 0, all.join(' '));
    const isKnown = new Uint8Array(all.length);
    this.indexes = new Int32Array(earlier.length);
    for (let i = 0, next = 0; i < earlier.length; i++) {
      const index = all[next] === earlier[i] ? next : (names.get(earlier[i] as string) ?? -1);
      this.indexes[i] = index;
      if (index < 0) continue;
      isKnown[index] = 1;
      next = index + 1;
    }
    this.words = new Words(all, groups.recall<number>('findings', 0));
    this.added = earlier.length ? new Words(all.filter((_, index) => !isKnown[index])) : this.words;
  }

  /** Adds the findings of a file, whose pieces are numbered from `firstPiece` on. */
  add(
    { bytes }: SourceFile,
    placement: Placement,
    known: Pick<FileScan, 'explained' | 'byLine'>,
    firstPiece: number,
  ): void {
    const { words } = this;
    const { explained, byLine } = known;
    const print = new Print()
      .wide(placement.print)
      .ints(explained)
      .json(byLine && [...byLine])
      .end();
    const earlier = this.groups.recall<Scanned>('words', print);
    const from = words.size;
    const holds = earlier && !this.added.mayBeAmong(earlier.hashes);
    if (holds) this.restore(earlier, placement, firstPiece);
    else {
      const offset = bytes?.[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? -1 : 0;
      const scan = { explained, byLine, offset, next: 0 };
      for (const [i, [{ parts }, firstLine, index]] of placement.chunks.entries())
        words.scan(scan, parts[index] as Uint8Array, firstPiece + i, firstLine);
    }
    this.scanned.push({ print, hashes: holds ? earlier.hashes : words.seen.end(), from, to: words.size });
  }

  /** Keeps the findings for a later digest, once all files are added. */
  keep(): void {
    const { name, line, size } = this.words;
    this.groups.keep('findings', 0, size);
    for (const { print, hashes, from, to } of this.scanned)
      this.groups.keep<Scanned>('words', print, {
        hashes,
        names: name.subarray(from, to),
        lines: line.subarray(from, to),
      });
  }

  private restore({ names, lines }: Scanned, { chunks }: Placement, firstPiece: number): void {
    const startOf = (piece: number): number => chunks[piece]?.[1] ?? 2 ** 30;
    for (let at = 0, piece = 0, next = startOf(1); at < names.length; at++) {
      const index = this.indexes[names[at] as number] as number;
      const line = lines[at] as number;
      while (line >= next) next = startOf(++piece + 1);
      if (index >= 0) this.words.add(index, firstPiece + piece, line);
    }
  }
}

// Searches chunks of source text line by line, until a page is full or the work budget is spent.
import type { Snapshot } from '../../format/snapshot.ts';
import { type Piece, readChunks, splitLines } from '../../snapshot/code/text.ts';
import type { LineMatcher } from './match.ts';

/** Work is counted in characters: each one inflated, and each one that a regex reads times its weight. */
export const MAX_WORK = 48_000_000;
/** What may be spent, once the page is full, on making the total exact. */
const COUNTING_WORK = 3_000_000;
const REGEX_COST = 4;
/** The first read is small, since a common word fills its page at once. */
const [FIRST_READ, MAX_READ_LENGTH] = [48, 256];

export const workOf = ({ weight }: LineMatcher, line: string): number => (line.length + 1) * weight * REGEX_COST;

/** A chunk, and a count of lines into it. */
export type Position = [chunk: number, line: number];

export interface Hit {
  piece: Omit<Piece, 'text'>;
  line: number;
  text: string;
  /** Where a search goes on after this hit. */
  next: Position;
}

export interface ScanRequest {
  matcher: LineMatcher;
  chunks: readonly number[];
  selects(path: string): boolean;
  /** Finds the lines of a piece that are left out although its path is selected. */
  skips?(piece: Piece): Promise<(line: number) => boolean>;
  from: Position;
  limit: number;
}

export class Scan {
  readonly hits: Hit[] = [];
  /** How many lines matched, including those past the end of the page. */
  total = 0;
  /** The first line that was not read, where a budget ended the scan. */
  stopped: Position | undefined;
  /** Lines so long that this regex could spend the whole budget on one. */
  readonly tooLong: string[] = [];
  private work = 0;
  private budget = MAX_WORK;

  constructor(private readonly search: ScanRequest) {}

  async run(snapshot: Snapshot): Promise<this> {
    const chunks = this.search.chunks.filter((id) => id >= this.search.from[0]);
    for (let at = 0, size = FIRST_READ; at < chunks.length && !this.spent([chunks[at] as number, 0]); ) {
      const ids = chunks.slice(at, at + size);
      for (const [i, pieces] of (await readChunks(snapshot, ids)).entries()) {
        if (!this.spent([ids[i] as number, 0])) await this.chunk(ids[i] as number, pieces());
      }
      at += size;
      size = this.hits.length === this.search.limit ? FIRST_READ : Math.min(size * 2, MAX_READ_LENGTH);
    }
    return this;
  }

  private spent(position: Position): boolean {
    if (this.work > this.budget) this.stopped ??= position;
    return this.stopped !== undefined;
  }

  private async chunk(id: number, pieces: readonly Piece[]): Promise<void> {
    const { matcher, selects, skips, from } = this.search;
    let passed = 0;
    for (const { text, ...piece } of pieces) {
      this.work += text.length;
      // Positions count only the lines of pieces that may match, which are the same ones on every page.
      if (!selects(piece.path) || !matcher.mayMatch(text)) continue;
      const isSkipped = skips && (await skips({ ...piece, text }));
      for (const [i, line] of splitLines(text).entries()) {
        const at = passed++;
        if ((id === from[0] && at < from[1]) || !matcher.mayMatch(line) || isSkipped?.(piece.firstLine + i)) continue;
        if (this.spent([id, at])) return;
        const cost = workOf(matcher, line);
        if (cost > MAX_WORK) this.tooLong.push(`${piece.path}:${piece.firstLine + i}`);
        else {
          this.work += cost;
          if (matcher.test(line)) this.found({ piece, line: piece.firstLine + i, text: line, next: [id, at + 1] });
        }
      }
    }
  }

  private found(hit: Hit): void {
    const { limit } = this.search;
    if (++this.total <= limit) this.hits.push(hit);
    if (this.total === limit) this.budget = Math.min(this.budget, this.work + COUNTING_WORK);
  }
}

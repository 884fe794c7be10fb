import { pluck } from '../../common/collections.ts';
import type { VersionKind } from '../../format/git/schema.ts';
import { splitLines } from '../../snapshot/code/text.ts';
import type { History } from '../../snapshot/git/history.ts';
import { readTexts, readVersions } from '../../snapshot/git/versions.ts';
import type { LineMatcher } from '../text/match.ts';
import { MAX_WORK, workOf } from '../text/scan.ts';

/** A file's index in the tree, and a count of lines into it. */
type TreePosition = [file: number, line: number];

export interface TreeHit {
  path: string;
  version: number;
  line: number;
  text: string;
  /** Where a search goes on after this hit. */
  next: TreePosition;
}

const FILES_PER_READ = 100;
/** Rebuilding a past version from its run costs about this many characters, beyond its own. */
const WORK_PER_RUN = 10_000;

/** Searches the files of a past tree, which no index narrows, until a page is full or the work budget is spent. */
export class TreeSearch {
  readonly hits: TreeHit[] = [];
  /** How many lines matched, including those past the end of the page. */
  total = 0;
  /** The first line that was not read, where the search ended early. */
  stopped: TreePosition | undefined;
  /** How many files of each kind were passed over, or searched only in part. */
  readonly skipped = new Map<VersionKind | 'redacted' | 'long', number>();

  private work = 0;

  constructor(
    private readonly matcher: LineMatcher,
    private readonly limit: number,
  ) {}

  async run(history: History, files: readonly [string, number][], [first, skip]: TreePosition): Promise<this> {
    for (let start = first; start < files.length && !this.stopped; start += FILES_PER_READ) {
      // Once the page is full, only what has been read is counted.
      if (this.total > this.limit || this.work > MAX_WORK) {
        this.stopped = [start, 0];
        break;
      }
      const batch = files.slice(start, start + FILES_PER_READ);
      const versions = await readVersions(history, pluck(batch, 1));
      const textOf = await readTexts(history, versions);
      for (const [i, { id, kind, redacted, run }] of versions.entries()) {
        if (this.stopped) break;
        if (kind !== 'text' || redacted) this.pass(kind === 'text' ? 'redacted' : kind);
        if (run !== null) this.work += WORK_PER_RUN;
        this.file(batch[i]?.[0] ?? '', id, textOf(id), [start + i, start + i === first ? skip : 0]);
      }
    }
    return this;
  }

  private pass(why: VersionKind | 'redacted' | 'long'): void {
    this.skipped.set(why, (this.skipped.get(why) ?? 0) + 1);
  }

  private file(path: string, version: number, text: string, [file, skip]: TreePosition): void {
    const { matcher } = this;
    this.work += text.length;
    if (!text || !matcher.mayMatch(text)) return;
    for (const [i, line] of splitLines(text).entries()) {
      if (i < skip || !matcher.mayMatch(line)) continue;
      if (this.work > MAX_WORK) {
        this.stopped = [file, i];
        return;
      }
      const cost = workOf(matcher, line);
      if (cost > MAX_WORK) {
        this.pass('long');
        continue;
      }
      this.work += cost;
      if (matcher.test(line) && ++this.total <= this.limit)
        this.hits.push({ path, version, line: i + 1, text: line, next: [file, i + 1] });
    }
  }
}

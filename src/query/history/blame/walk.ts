// Follows one line back through the commits, by the rules of `git blame`. A commit hands the line to its first parent
// that has it unchanged, and is blamed if none has. The walk then goes on from the line that this one replaced.
import { remembered } from '../../../common/collections.ts';
import { ABSENT, CUT, type PathChange } from '../../../format/git/schema.ts';
import { commitById } from '../../../snapshot/git/commits.ts';
import type { History } from '../../../snapshot/git/history.ts';
import { treeAt } from '../../../snapshot/git/trees.ts';
import type { FileVersion } from '../../../snapshot/git/versions.ts';
import { locateFiles } from '../locate.ts';
import { type Lines, LineTracker, type Origin } from './lines.ts';
import { PastFile } from './past-file.ts';

/** A line as a commit has it. `line` counts from 0. */
export interface LineAt {
  commit: number;
  path: string;
  version: number;
  lines: Lines;
  line: number;
}

export type LineEvent = Omit<LineAt, 'lines'> & { text: string; change: Exclude<Origin['change'], 'same'> };

/**
 * Why a walk ended before the commit that added the line, and where the line was last seen. `cut` is the end of the
 * recorded commits, `unreadable` an earlier version with no text, and `limit` and `work` can be continued from there.
 */
export type Stop = { commit: number; path: string; line: number } & (
  | { reason: 'cut' | 'limit' | 'work' }
  | { reason: 'unreadable'; earlier: FileVersion }
);

/** The most lines that one walk compares. */
const MAX_WORK = 4_000_000;

export class LineWalk {
  private readonly files = new Map<string, Promise<PastFile>>();
  private readonly tracker = new LineTracker();
  private work = 0;
  /** The commits that changed the line, newest first. */
  readonly events: LineEvent[] = [];
  /** Whether an older snapshot left it open which commit brought one of the versions passed. */
  guessed = false;

  constructor(private readonly history: History) {}

  file(path: string): Promise<PastFile> {
    return remembered(this.files, path, () => PastFile.read(this.history, path));
  }

  async linesOf(file: PastFile, version: FileVersion, like?: Lines): Promise<Lines> {
    const lines = this.tracker.split(await file.text(version), like);
    this.work += lines.ids.length;
    return lines;
  }

  /** Finds up to `limit` events. The result is undefined if the last of them added the line. */
  async run(start: LineAt, limit: number): Promise<Stop | undefined> {
    for (let at: LineAt | Stop | undefined = start; ; at = await this.step(at)) {
      if (!at || 'reason' in at) return at;
      const { commit, path, line } = at;
      if (this.events.length === limit) return { reason: 'limit', commit, path, line };
      if (this.work > MAX_WORK) return { reason: 'work', commit, path, line };
    }
  }

  /** Passes the commit that brought this version, and gives the line's place before it. */
  private async step(at: LineAt): Promise<LineAt | Stop | undefined> {
    const { path, version, lines, line } = at;
    const file = await this.file(path);
    const change = await file.changeBehind(at.commit, version);
    this.guessed ||= file.guessed;
    if (!change) return { reason: 'cut', commit: at.commit, path, line };
    const [commit] = change;
    let replaced: (LineAt & Pick<LineEvent, 'change'>) | undefined;
    for (const [nth, parent] of this.history.graph.parents(commit).entries()) {
      if (parent === CUT) return { reason: 'cut', commit, path, line };
      const former = await this.inParent(file, change, nth, parent);
      if (!former) continue;
      const holder = former.version === change[2][nth] ? file : await this.file(former.path);
      const earlier = holder.version(former.version);
      if (earlier.kind === 'symlink' || earlier.kind === 'submodule') continue;
      if (earlier.kind !== 'text') return { reason: 'unreadable', commit, path, line, earlier };
      const before = await this.linesOf(holder, earlier, lines);
      const origin = this.tracker.originOf(line, before, lines);
      if (origin.change === 'added') continue;
      const there = { ...former, commit: parent, lines: before, line: origin.line };
      if (origin.change === 'same') return there;
      replaced ??= { ...there, change: origin.change };
    }
    this.events.push({
      commit,
      path,
      version,
      line,
      text: lines.texts[line] ?? '',
      change: replaced?.change ?? 'added',
    });
    return replaced;
  }

  /** The file in one parent of a change, under the name that it had there. */
  private async inParent(
    file: PastFile,
    [commit, after, before, other]: PathChange,
    nth: number,
    parent: number,
  ): Promise<{ path: string; version: number } | undefined> {
    const { history } = this;
    const version = before[nth] ?? ABSENT;
    if (version !== ABSENT) {
      const isRenamed = other !== undefined && (nth === 0 || !(await file.had(version, parent)));
      return { path: isRenamed ? other : file.path, version };
    }
    if (nth === 0) return undefined;
    // Only renames from the first parent are stored. A branch may have forked before one, or be merged into a subfolder.
    const branch = await commitById(history, parent);
    const [renamed] = await locateFiles(history, [file.path], branch, history.graph.parents(commit)[0]);
    if (renamed?.version) return renamed;
    if (before[0] !== ABSENT) return undefined;
    const [path] = [...(await treeAt(history, branch))].find(([, one]) => one === after) ?? [];
    return path === undefined ? undefined : { path, version: after };
  }
}

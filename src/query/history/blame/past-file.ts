// What a walk along one line needs of one path: its changes, and the text of its versions.
import { groupBy, sum } from '../../../common/collections.ts';
import { Lru } from '../../../common/lru.ts';
import { CUT, type PathChange } from '../../../format/git/schema.ts';
import { headTexts } from '../../../snapshot/git/head.ts';
import type { History } from '../../../snapshot/git/history.ts';
import { changesOf, takenAt } from '../../../snapshot/git/trees.ts';
import { type FileVersion, readRuns, readVersions, type StoredRun, unpackRun } from '../../../snapshot/git/versions.ts';
import { ancestorsOf } from '../ancestry.ts';

const RUNS_PER_READ = 48;
/** The characters of unpacked runs that are kept: two of the largest, since a walk passes between branches. */
const OPEN_TEXT = 17 * 2 ** 20;

export class PastFile {
  private readonly byVersion: Map<number, PathChange[]>;
  private readonly runs = new Map<number | null, StoredRun>();
  private readonly open = new Lru<Map<number, string>>(OPEN_TEXT);
  private heads = new Map<string, string>();
  /** Set once an older snapshot has left it open which of several commits brought a version. */
  guessed = false;

  private constructor(
    private readonly history: History,
    readonly path: string,
    changes: readonly PathChange[],
    private readonly taken: ReadonlyMap<number, number>,
    /** By id, newest first. */
    private readonly versions: Map<number, FileVersion>,
  ) {
    this.byVersion = groupBy(changes, ([, version]) => version);
  }

  static async read(history: History, path: string): Promise<PastFile> {
    const [[changes = []], taken] = await Promise.all([
      changesOf(history, [path]),
      takenAt(history, path),
      history.graph.load(),
    ]);
    const ids = new Set(changes.flatMap(([, version, before]) => [version, ...before]));
    const versions = await readVersions(history, [...ids]);
    return new PastFile(history, path, changes, taken, new Map(versions.map((version) => [version.id, version])));
  }

  /** Whether the path got this version in a commit that `commit` contains. */
  async had(version: number, commit: number): Promise<boolean> {
    const reached = await ancestorsOf(this.history, commit);
    return (this.byVersion.get(version) ?? []).some(([id]) => reached[id]);
  }

  /** The change that brought the version that `commit` has. A merge hands over to its first parent with that version. */
  async changeBehind(commit: number, version: number): Promise<PathChange | undefined> {
    const { graph, meta } = this.history;
    let candidates = this.byVersion.get(version) ?? [];
    if (candidates.length > 1 && !meta.messages) {
      const reached = await ancestorsOf(this.history, commit);
      candidates = candidates.filter(([id]) => reached[id]);
      this.guessed ||= candidates.length > 1;
    }
    if (candidates.length < 2 || !meta.messages) return candidates[0];
    const byCommit = new Map(candidates.map((change) => [change[0], change]));
    let id = commit;
    while (id !== CUT && !byCommit.has(id)) id = graph.parents(id)[this.taken.get(id) ?? 0] ?? CUT;
    return byCommit.get(id);
  }

  /** A version that the path has had, or that one of its changes started from. */
  version(id: number): FileVersion {
    return this.versions.get(id) as FileVersion;
  }

  async text(version: FileVersion): Promise<string> {
    const { id, head, run } = version;
    if (run === null ? !this.heads.has(head ?? '') : !this.runs.has(run)) await this.readFrom(version);
    if (run === null) return this.heads.get(head ?? '') ?? '';
    let texts = this.open.get(String(run));
    if (!texts) {
      const stored = this.runs.get(run) as StoredRun;
      texts = new Map(unpackRun(stored, this.heads.get(stored.base ?? '')));
      this.open.set(String(run), texts, sum([...texts.values()].map(({ length }) => length)));
    }
    return texts.get(id) ?? '';
  }

  /** Reads the run of a version and those of the next older ones, since each read is a round trip. */
  private async readFrom(version: FileVersion): Promise<void> {
    const all = [...this.versions.values()];
    const older = all.slice(all.indexOf(version)).filter(({ run }) => run !== null && !this.runs.has(run));
    const wanted = new Set([...new Set(older.map(({ run }) => run))].slice(0, RUNS_PER_READ));
    const readHeads = async (paths: readonly (string | null | undefined)[]): Promise<void> => {
      const lacking = paths.filter((path): path is string => !!path && !this.heads.has(path));
      if (lacking.length)
        this.heads = new Map([...this.heads, ...(await headTexts(this.history.snapshot, [...new Set(lacking)]))]);
    };
    const [runs] = await Promise.all([
      readRuns(
        this.history,
        'git_texts',
        all.filter(({ run }) => wanted.has(run)),
      ),
      readHeads([version.head]),
    ]);
    await readHeads(runs.map(({ base }) => base));
    for (const run of runs) this.runs.set(run.versions[0]?.run ?? null, run);
  }
}

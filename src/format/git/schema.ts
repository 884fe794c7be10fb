/**
 * The tables of a snapshot's history, laid out so that a new commit changes few rows. A commit is stored under its row
 * number (see `CommitRows`). `shared` counts the commits that both it and the default branch contain, and a ref's `place`
 * counts the commits that are older than its own. A run has the number of one of its versions, and a negative `slot`
 * counts from its oldest. Rebases are numbered down from -1, oldest first.
 * A `data` column holds deflated JSON, of the type named beside it.
 */
export const GIT_SCHEMA = `
CREATE TABLE git_commits (
  id INTEGER PRIMARY KEY, sha TEXT NOT NULL, time INTEGER NOT NULL, author TEXT NOT NULL, subject TEXT NOT NULL,
  changed INTEGER NOT NULL, shared INTEGER NOT NULL, ahead INTEGER NOT NULL,
  epoch INTEGER NOT NULL, position INTEGER NOT NULL);
CREATE TABLE git_graph (page INTEGER PRIMARY KEY, data BLOB NOT NULL); -- GraphPage
CREATE TABLE git_messages (page INTEGER PRIMARY KEY, data BLOB NOT NULL); -- MessagePage
CREATE TABLE git_refs (
  name TEXT NOT NULL, kind TEXT NOT NULL, commit_id INTEGER NOT NULL, place INTEGER NOT NULL,
  PRIMARY KEY (name, kind)) WITHOUT ROWID;
CREATE TABLE git_rebases (
  id INTEGER PRIMARY KEY, branch TEXT, time INTEGER NOT NULL, before TEXT, after TEXT NOT NULL, onto TEXT NOT NULL);
CREATE TABLE git_epochs (id INTEGER PRIMARY KEY, first_page INTEGER NOT NULL, data BLOB NOT NULL); -- where each page starts
CREATE TABLE git_trees (page INTEGER PRIMARY KEY, data BLOB NOT NULL); -- TreePage
CREATE TABLE git_paths (path TEXT NOT NULL PRIMARY KEY, changes TEXT NOT NULL); -- PathChange[], newest first
CREATE TABLE git_merges (path TEXT NOT NULL PRIMARY KEY, taken TEXT NOT NULL); -- Taken[]
CREATE TABLE git_versions (
  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, head TEXT, run INTEGER, slot INTEGER,
  encoding TEXT, redacted INTEGER NOT NULL, detail TEXT);
CREATE TABLE git_texts (run INTEGER PRIMARY KEY, base TEXT, data BLOB NOT NULL); -- Delta[]
CREATE TABLE git_outlines (run INTEGER PRIMARY KEY, data BLOB NOT NULL); -- Delta[]
CREATE TABLE git_originals (version INTEGER PRIMARY KEY, bytes BLOB NOT NULL); -- deflated
CREATE TABLE git_names (
  name TEXT NOT NULL, local TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (name, local, path)) WITHOUT ROWID;`;

export const GIT_INDEXES = `
CREATE UNIQUE INDEX git_commits_by_sha ON git_commits (sha);
CREATE INDEX git_refs_by_age ON git_refs (kind, place DESC, name, commit_id);`;

/**
 * The meta key `gitRows`. A commit's id counts from 0, newest first and each before its parents, so it changes with every
 * push. Its row number stays: rows count from the oldest, and a commit that the base lacks is added at the end, however
 * old it is. If rows 0 to 4 are in the base, and a merge (6) brings a commit (5) that is older than 3 and 4:
 *
 *     id    0  1  2  3  4  5  6
 *     row   6  4  3  5  2  1  0      ranges: [6, 1], [4, 2], [5, 1], [2, 3]
 */
export type CommitRows = {
  /** The row numbers in the order of the ids, as ranges that count down. */
  ranges: [top: number, count: number][];
  /** How many commits the default branch contains. */
  defaultCommits: number;
};

/** The meta key `git`. A folder that is no repository has none. */
export type GitMeta = {
  /** The id of the snapshot's commit. */
  head: number;
  /** The branch that `behind` counts against. Null where the clone shows none, and then it is the snapshot's commit. */
  defaultBranch: string | null;
  defaultTip: number;
  commits: number;
  /** How many of the commits the snapshot's own commit contains. */
  headCommits: number;
  branches: number;
  tags: number;
  rebases: number;
  shallow: boolean;
  /** Commits past the limit were left out. */
  truncated: boolean;
  /** What the clone could not give: a partial clone's `trees` or `blobs`, or a damaged one's `objects`. */
  lacks?: 'trees' | 'blobs' | 'objects';
  /** Whether edited files were followed through renames. Git cannot do that where it lacks the blobs. */
  renames: boolean;
  /** Whether the tables `git_messages` and `git_merges` exist. Format 1 has neither. */
  messages?: boolean;
  /** `--history-text` in bytes; null for `all`. */
  textBudget: number | null;
  textBytes: number;
  storedVersions: number;
  unstoredVersions: number;
  /** A parser was stopped on a past version, so another digest may give other bytes. */
  timedOut: boolean;
};

/** The names of `remote` refs keep their `origin/`. */
export type RefKind = 'tag' | 'branch' | 'remote';

/** A parent that a shallow clone or the limit on commits left out. */
export const CUT = -1;
export const COMMITS_PER_GRAPH_PAGE = 2_048;
/**
 * Pages are filled from the oldest commit on, and each lists its commits newest first. For each commit: its time less that
 * of the one before it in the page, then how many ids further on each parent is (0 for `CUT`).
 */
export type GraphPage = number[][];

export const MESSAGES_PER_PAGE = 128;
/** Page n holds the commits from row n × `MESSAGES_PER_PAGE` on, with null for a row that no commit has. */
export type MessagePage = ([author: string, message: string] | null)[];

/** The version of a path that does not exist. */
export const ABSENT = 0;

/**
 * Commits have a second order, their `position` in a walk along first parents, in which a path's version
 * changes only at a few steps. An epoch is a range of positions that starts from a whole tree. Each entry is a path,
 * then pairs of a position and the version from there on. Paths are in UTF-16 order.
 */
export type TreePage = [path: string, ...steps: number[]][];

/**
 * `before` has the version in each parent. `other` is the path that this one was renamed from, or, where `version` is
 * `ABSENT`, to. A merge is listed only where it differs from all its parents.
 */
export type PathChange = [commit: number, version: number, before: number[], other?: string];

/**
 * A merge that took a path's version from another parent than its first, with that parent's index. It is stored only where
 * several commits brought that version, as a revert or a cherry-pick does, since it then tells which of them counts.
 */
export type Taken = [commit: number, parent: number];

/** What a version of a file holds. An `unstored` one is beyond `--history-text`, and has no row. */
export type VersionKind =
  'text' | 'unstored' | 'binary' | 'huge' | 'withheld' | 'symlink' | 'submodule' | 'lfs' | 'missing';

/** A path's version at a position. `steps` are pairs of a position and a version, from index `first` on. */
export function versionAtPosition(steps: readonly (string | number)[], position: number, first = 0): number {
  let low = 0;
  for (let high = (steps.length - first) / 2; low < high; ) {
    const middle = (low + high) >> 1;
    if ((steps[first + 2 * middle] as number) <= position) low = middle + 1;
    else high = middle;
  }
  return low ? (steps[first + 2 * low - 1] as number) : ABSENT;
}

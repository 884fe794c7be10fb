// Reads how a base numbered its history, so that a digest over it can keep those numbers. No text is taken from a base.
import { append, groupBy } from '../../src/common/collections.ts';
import { CUT, type PathChange, type TreePage, versionAtPosition } from '../../src/format/git/schema.ts';
import { inflateJson, query, type Sql } from '../../src/format/sql.ts';
import type { CommitRecord } from './commits.ts';
import type { Place } from './timeline.ts';

export interface BaseEpoch {
  firstPage: number;
  /** The path at which each of its pages starts. */
  starts: string[];
}

/** With no base, each map is empty. */
export interface BaseHistory {
  /** The commits, by sha. */
  commits: Map<string, Place & { row: number }>;
  epochs: Map<number, BaseEpoch>;
  /** The changes of each path, as they are stored. A commit at which the history is now cut brings its whole tree. */
  changes: Map<string, PathChange[]>;
  /** The stored size of each run that starts from nothing, by the run's number, which is that of its newest version. */
  runs: Map<number, number>;
}

/** One JSON value is read far faster than many rows. */
async function rowsOf<Row>(base: Sql, columns: string, table: string): Promise<Row[]> {
  const [all] = await query<{ list: string }>(
    base,
    `SELECT json_group_array(json_array(${columns})) list FROM ${table}`,
  );
  return JSON.parse(all?.list ?? '[]') as Row[];
}

/** The cut of a shallow clone moves on with each push, and the commit there then seems to add every file. */
async function addCutTrees(base: Sql, history: BaseHistory, list: readonly CommitRecord[]): Promise<void> {
  const cuts = list.flatMap(({ sha, parents }) => (parents[0] === CUT && history.commits.get(sha)) || []);
  for (const [epoch, commits] of groupBy(cuts, (commit) => commit.epoch)) {
    const { firstPage = 0, starts = [] } = history.epochs.get(epoch) ?? {};
    const text = 'SELECT data FROM git_trees WHERE page >= ?1 AND page < ?1 + ?2';
    const pages = await query<{ data: Uint8Array }>(base, text, firstPage, starts.length);
    for (const entry of pages.flatMap(({ data }) => inflateJson<TreePage>(data))) {
      for (const { row, position } of commits)
        append(history.changes, entry[0], [row, versionAtPosition(entry, position, 1), []]);
    }
  }
}

export async function readBaseHistory(base: Sql | undefined, list: readonly CommitRecord[]): Promise<BaseHistory> {
  const history: BaseHistory = { commits: new Map(), epochs: new Map(), changes: new Map(), runs: new Map() };
  if (!base || !(await query(base, "SELECT 1 FROM meta WHERE key = 'gitRows'")).length) return history;
  const commits = await rowsOf<[string, number, number, number]>(base, 'sha, id, epoch, position', 'git_commits');
  for (const [sha, row, epoch, position] of commits) history.commits.set(sha, { row, epoch, position });
  const epochs = await query<{ id: number; first_page: number; data: Uint8Array }>(base, 'SELECT * FROM git_epochs');
  for (const { id, first_page, data } of epochs)
    history.epochs.set(id, { firstPage: first_page, starts: inflateJson(data) });
  history.changes = new Map(await rowsOf<[string, PathChange[]]>(base, 'path, json(changes)', 'git_paths'));
  history.runs = new Map(await rowsOf<[number, number]>(base, 'run, length(data)', 'git_texts WHERE base IS NULL'));
  await addCutTrees(base, history, list);
  return history;
}

// Reads which version of each file a past commit had, and which commits changed a path.

import { pluck } from '../../common/collections.ts';
import { ABSENT, type PathChange, type Taken, type TreePage, versionAtPosition } from '../../format/git/schema.ts';
import { inflateJson, query, queryEach } from '../../format/sql.ts';
import { runsOf } from '../code/nodes.ts';
import type { Commit } from './commits.ts';
import type { History } from './history.ts';

/** Whether `path` is `under` or lies in that folder. The empty folder is the root. */
export const isUnder = (path: string, under: string): boolean =>
  under === '' || path === under || path.startsWith(`${under}/`);

/** The files of a commit, each with its version, from the pages that may hold a path with one of `prefixes`. */
async function readPages(
  { snapshot }: History,
  commit: Commit,
  prefixes: readonly string[],
): Promise<[string, number][]> {
  const text = 'SELECT first_page, data FROM git_epochs WHERE id = ?';
  const [epoch] = await query<{ first_page: number; data: Uint8Array }>(snapshot.sql, text, commit.epoch);
  if (!epoch) return [];
  const pages = inflateJson<string[]>(epoch.data).flatMap((first, i, firsts) => {
    const next = firsts[i + 1];
    const holds = (prefix: string): boolean =>
      first.startsWith(prefix) || (first < prefix && (next === undefined || next > prefix));
    return prefixes.some(holds) ? [[epoch.first_page + i]] : [];
  });
  const rows = await queryEach<{ data: Uint8Array }>(snapshot.sql, 'SELECT data FROM git_trees WHERE page = ?', pages);
  return rows
    .flat()
    .flatMap(({ data }) => inflateJson<TreePage>(data))
    .map((entry): [string, number] => [entry[0], versionAtPosition(entry, commit.position, 1)])
    .filter(([, version]) => version !== ABSENT);
}

/** Each path's version at a commit, in path order: the file `under`, all below that folder, or by default everything. */
export async function treeAt(history: History, commit: Commit, under = ''): Promise<Map<string, number>> {
  const entries = await readPages(history, commit, [under]);
  return new Map(entries.filter(([path]) => isUnder(path, under)));
}

/** The versions of those of `paths` that a commit has. */
export async function filesAt(
  history: History,
  commit: Commit,
  paths: readonly string[],
): Promise<Map<string, number>> {
  const wanted = new Set(paths);
  return new Map((await readPages(history, commit, paths)).filter(([path]) => wanted.has(path)));
}

/** For each path, the commits on any branch that changed it, newest first. */
export async function changesOf({ snapshot, layout }: History, paths: readonly string[]): Promise<PathChange[][]> {
  const text = 'SELECT changes FROM git_paths WHERE path = ?';
  const rows = await queryEach<{ changes: string }>(snapshot.sql, text, paths);
  return rows.map(([row]) => {
    const changes = JSON.parse(row?.changes ?? '[]') as PathChange[];
    for (const change of changes) change[0] = layout.idOf(change[0]);
    return changes;
  });
}

/** The index of the parent that each merge took a path from, by the merge's id, as far as `Taken` records it. */
export async function takenAt({ snapshot, layout, meta }: History, path: string): Promise<Map<number, number>> {
  const text = 'SELECT taken FROM git_merges WHERE path = ?';
  const [row] = meta.messages ? await query<{ taken: string }>(snapshot.sql, text, path) : [];
  return new Map((JSON.parse(row?.taken ?? '[]') as Taken[]).map(([commit, parent]) => [layout.idOf(commit), parent]));
}

/** The first `limit` paths that a folder has ever held. */
export async function pathsEverUnder({ snapshot }: History, folder: string, limit: number): Promise<string[]> {
  const text = "SELECT path FROM git_paths WHERE path > ?1 || '/' AND path < ?1 || '0' ORDER BY path LIMIT ?2";
  return (await query<{ path: string }>(snapshot.sql, text, folder, limit)).map(({ path }) => path);
}

/** The most paths that `commitsChanging` reads of one folder, and of all. */
const [MAX_PATHS_OF_FOLDER, MAX_PATHS] = [20_000, 60_000];

/** For each file or folder, the ids of the commits on any branch that changed it. One of too many paths is left out. */
export async function commitsChanging(
  { snapshot: { sql }, layout }: History,
  paths: readonly string[],
): Promise<Map<string, Set<number>>> {
  const rowsOf = `SELECT json_group_array(rowid) AS ids FROM (SELECT rowid FROM git_paths WHERE path = ?1 UNION ALL
    SELECT rowid FROM git_paths WHERE path > ?1 || '/' AND path < ?1 || '0' LIMIT ${MAX_PATHS_OF_FOLDER + 1})`;
  let room = MAX_PATHS;
  const wanted = (await queryEach<{ ids: string }>(sql, rowsOf, paths)).flatMap(([row], i) => {
    const ids = JSON.parse(row?.ids ?? '[]') as number[];
    if (ids.length > Math.min(room, MAX_PATHS_OF_FOLDER)) return [];
    room -= ids.length;
    return [{ path: paths[i] as string, runs: runsOf(ids) }];
  });
  const commitsOf = `SELECT DISTINCT change.value->>0 AS id FROM git_paths, json_each(git_paths.changes) AS change
    WHERE git_paths.rowid IN (SELECT value FROM json_each(?))`;
  const found = await queryEach<{ id: number }>(sql, commitsOf, pluck(wanted, 'runs').flat());
  const idsOf = (rows: { id: number }[][]): Set<number> => new Set(rows.flat().map(({ id }) => layout.idOf(id)));
  return new Map(wanted.map(({ path, runs }) => [path, idsOf(found.splice(0, runs.length))]));
}

// Reads the commits, refs and rebases of a snapshot's history.
import { pluck } from '../../common/collections.ts';
import type { RefKind } from '../../format/git/schema.ts';
import { query, queryEach } from '../../format/sql.ts';
import type { History } from './history.ts';

export interface Commit {
  id: number;
  sha: string;
  /** The committer's time, as RFC 3339 in UTC. */
  committedAt: string;
  author: string;
  subject: string;
  /** How many paths differ from its first parent. */
  changed: number;
  /** As `git rev-list --count <this>..<default branch>`, over the commits that the plane holds. */
  behind: number;
  /** As `git rev-list --count <default branch>..<this>`: 0 when the default branch contains it. */
  ahead: number;
  epoch: number;
  position: number;
}

export interface Ref {
  name: string;
  kind: RefKind;
  commit: Commit;
}

export type Rebase = { branch: string | null; at: string; before: string | null; after: string; onto: string };

const timestamp = (column: string): string => `strftime('%Y-%m-%dT%H:%M:%SZ', ${column}, 'unixepoch')`;
const MAX_PREFIX_MATCHES = 10;

/** For each key, the commits that the clause `where` selects with it. */
async function commitsWhere(
  { snapshot, layout }: History,
  where: string,
  keys: readonly (string | number)[],
): Promise<Commit[][]> {
  const text = `SELECT id, sha, ${timestamp('time')} AS committedAt, author, subject, changed,
    ${layout.behind} AS behind, ahead, epoch, position FROM git_commits WHERE ${where}`;
  const found = await queryEach<Commit>(snapshot.sql, text, keys);
  return found.map((rows) => rows.map((row) => ({ ...row, id: layout.idOf(row.id) })));
}

export const commitsById = async (history: History, ids: readonly number[]): Promise<Commit[]> =>
  (await commitsWhere(history, 'id = ?', ids.map(history.layout.rowOf))).flat();

export const commitById = async (history: History, id: number): Promise<Commit> =>
  (await commitsById(history, [id]))[0] as Commit;

/** For each prefix of hex digits, the commits that start with it: none, one, or up to ten. */
export function commitsByPrefix(history: History, prefixes: readonly string[]): Promise<Commit[][]> {
  return commitsWhere(
    history,
    `sha >= ?1 AND sha < ?1 || 'g' ORDER BY sha LIMIT ${MAX_PREFIX_MATCHES}`,
    prefixes.map((prefix) => prefix.toLowerCase()),
  );
}

type RefRow = Omit<Ref, 'commit'> & { commit_id: number };

async function withCommits(history: History, rows: readonly RefRow[]): Promise<Ref[]> {
  const commits = (await commitsWhere(history, 'id = ?', pluck(rows, 'commit_id'))).flat();
  return rows.map(({ name, kind }, i) => ({ name, kind, commit: commits[i] as Commit }));
}

/** For each exact kind and name, the ref if there is one. */
export async function refsByName(
  history: History,
  names: readonly (readonly [RefKind, string])[],
): Promise<(Ref | undefined)[]> {
  const text = 'SELECT * FROM git_refs WHERE kind = ? AND name = ?';
  const rows = await queryEach<RefRow>(history.snapshot.sql, text, names);
  const refs = (await withCommits(history, rows.flat())).values();
  return rows.map((found) => (found.length ? refs.next().value : undefined));
}

/** The refs of a kind whose commits are newest. */
export async function newestRefs(history: History, kind: RefKind, limit: number): Promise<Ref[]> {
  const text = `SELECT name, kind, commit_id FROM git_refs WHERE kind = ? ORDER BY ${history.layout.newestRef}, name LIMIT ?`;
  return withCommits(history, await query<RefRow>(history.snapshot.sql, text, kind, limit));
}

export function newestRebases({ snapshot }: History, limit: number): Promise<Rebase[]> {
  const text = `SELECT branch, ${timestamp('time')} AS at, before, after, onto FROM git_rebases ORDER BY id LIMIT ?`;
  return query<Rebase>(snapshot.sql, text, limit);
}

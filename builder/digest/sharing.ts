// Whether a snapshot may share its base. A base stays in the store for as long as any of its patches, and is uploaded
// with the first of them, so it must hold nothing that the snapshot would not hold if it were stored whole. `prune`
// relies on this: it judges a patch by the patch's own history, and the base goes with the last patch.
import { query, queryEach, type Sql } from '../../src/format/sql.ts';
import { isAncestor } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';

type File = { path: string; oid: string; kind: string; redacted: number };

/** What is compared of two snapshots. */
export interface Holdings {
  commit: string;
  /** The commits of its branches and tags, and its own. */
  tips: string[];
  files: File[];
  /** The ids of the past versions that are withheld, and of the others that have a row. */
  withheld: number[];
  open: number[];
}

const isGuarded = ({ kind, redacted }: File): boolean => kind === 'withheld' || !!redacted;

export async function holdingsOf(sql: Sql, commit: string): Promise<Holdings> {
  const files = await query<File>(sql, 'SELECT path, oid, kind, redacted FROM files');
  const hasHistory = (await query(sql, "SELECT 1 FROM meta WHERE key = 'git'")).length > 0;
  if (!hasHistory) return { commit, tips: [commit], files, withheld: [], open: [] };
  const tips = await query<{ sha: string }>(sql, 'SELECT sha FROM git_refs JOIN git_commits ON id = commit_id');
  const versionsOf = async (condition: string): Promise<number[]> => {
    const [row] = await query<{ ids: string }>(
      sql,
      `SELECT json_group_array(id) AS ids FROM git_versions WHERE ${condition}`,
    );
    return JSON.parse(row?.ids ?? '[]') as number[];
  };
  return {
    commit,
    tips: [...new Set([commit, ...tips.map(({ sha }) => sha)])],
    files,
    withheld: await versionsOf("kind = 'withheld'"),
    open: await versionsOf("kind != 'withheld'"),
  };
}

/** A file that is withheld or redacted now, and whose text the base may have under this name or another. */
function newlyGuarded(before: Holdings, now: Holdings): File | undefined {
  const byPath = new Map(before.files.map((file) => [file.path, file]));
  const open = new Set(before.files.filter((file) => file.kind === 'text' && !file.redacted).map(({ oid }) => oid));
  return now.files.filter(isGuarded).find(({ path, oid, kind }) => {
    const former = byPath.get(path);
    if (kind === 'withheld') return former?.kind !== 'withheld';
    return former?.redacted ? open.has(oid) && former.oid !== oid : former?.kind === 'text' || open.has(oid);
  });
}

export interface Finished {
  sql: Sql;
  commit: string;
  repository: Repository | undefined;
}

/** Why a finished draft must be stored whole, if it must. */
export async function whyNotShared(base: Holdings, draft: Finished): Promise<string | undefined> {
  const { sql, commit, repository } = draft;
  if (!repository) return 'a plain folder has no history to show that the text of its base may stay';
  const found = await queryEach(
    sql,
    'SELECT 1 FROM git_commits WHERE sha = ?',
    base.tips.map((sha) => [sha]),
  );
  const lost = base.tips.find((_, i) => !found[i]?.length);
  if (lost) return `the base holds commit ${lost.slice(0, 12)}, which is not in this history, as after a force-push`;
  // A commit that contains the base's is force-pushed away with it. Any other would stay, and keep the base.
  if (!(await isAncestor(repository, base.commit, commit)))
    return `this commit does not contain ${base.commit.slice(0, 12)}, the commit of the base`;
  const now = await holdingsOf(sql, commit);
  const guarded = newlyGuarded(base, now);
  if (guarded) return `${guarded.path} is newly ${guarded.kind === 'withheld' ? 'withheld' : 'redacted'}`;
  const [known, open] = [new Set(base.withheld), new Set(now.open)];
  // An edit of a withheld file adds a withheld version. It is no text of the base, if all of that is still open.
  const isHarmless = now.withheld.every((id) => known.has(id)) || base.open.every((id) => open.has(id));
  return isHarmless ? undefined : 'a past version of a file is newly withheld';
}

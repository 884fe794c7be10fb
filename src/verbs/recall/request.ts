import type { Service } from '../../format/services.ts';
import { compare, type Located, lineageOf } from '../../query/history/lineage.ts';
import type { Unresolved } from '../../query/history/revisions.ts';
import type { Page } from '../../query/past/page.ts';
import { nothingShared } from '../../query/past/revision.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { type Commit, commitById, commitsByPrefix } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';

/** One call of `recall`, with its revisions resolved. */
export interface Recall {
  asked: Asked;
  history: History;
  at: Commit;
  /** The commit that `vs` names, where the comparison starts not there but at its merge base with `at`. */
  fork?: Located;
  /** The `path` parameter; empty for the whole tree. */
  under: string;
  /** The service to whose commits and files a list of changes is narrowed. */
  service?: Service;
  lines: number | undefined;
  cursor: string | undefined;
  /** The same call, from a cursor on. */
  again(cursor: string): string;
  page(size?: number): Page;
  /** The call that recalls `name` at a commit. */
  call(name: string, commit: Commit): string;
}

export interface Lines {
  start: number;
  /** The last line. Without it, the range has as many lines as one answer holds. */
  end?: number;
}

/** What one call compares: `from` with `at`, both of `history`. */
export interface Sides {
  history: History;
  at: Commit;
  from?: Commit;
  /** The `vs` that was asked for, where `from` is not that commit but its merge base with `at`. */
  fork?: Located;
}

export const sameIn = async (history: History, { sha }: Commit): Promise<Commit | undefined> =>
  (await commitsByPrefix(history, [sha]))[0]?.[0];

/** Two trees can be compared only within one snapshot. Where none holds both, the merge base stands in, wanted or not. */
export async function sidesOf(at: Located, vs: Located | undefined, fromBase: boolean): Promise<Sides | Unresolved> {
  const { history, commit } = at;
  if (!vs) return { history, at: commit };
  const [here, there] = await Promise.all([sameIn(history, vs.commit), sameIn(vs.history, commit)]);
  const direct = here
    ? { history, at: commit, from: here }
    : there && { history: vs.history, at: there, from: vs.commit };
  if (direct && !fromBase) return direct;
  const { shared } = await compare(history, await lineageOf(vs, history), commit.id);
  if (shared === undefined) return direct ?? nothingShared(vs.commit.sha, commit.sha);
  const from = await commitById(history, shared);
  return { history, at: commit, from, fork: from.sha === vs.commit.sha ? undefined : vs };
}

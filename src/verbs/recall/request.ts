import type { Located } from '../../query/history/lineage.ts';
import type { Page } from '../../query/past/page.ts';
import type { Asked } from '../../query/scope/verb.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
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

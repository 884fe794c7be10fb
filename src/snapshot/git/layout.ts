// Readers number commits from 0, newest first. Format 1 stored them so, and each new commit changed every row. Later
// formats store them as `CommitRows` describes. All that differs between the two is here.
import { COMMITS_PER_GRAPH_PAGE, type CommitRows } from '../../format/git/schema.ts';
import type { Meta } from '../../format/snapshot.ts';

export interface Layout {
  /** The number under which the tables store a commit. */
  rowOf(id: number): number;
  idOf(row: number): number;
  /** SQL for how far a row of `git_commits` is behind the default branch. */
  behind: string;
  /** SQL that orders `git_refs` by their commits, newest first. */
  newestRef: string;
  /** The row of `git_graph` that holds a commit. */
  graphPageOf(id: number): number;
  /** Whether the first time in a row of `git_graph` counts from the last of the row before, and not from 0. */
  chainsTimes: boolean;
}

const FORMAT_1: Layout = {
  rowOf: (id) => id,
  idOf: (row) => row,
  behind: 'behind',
  newestRef: 'commit_id',
  graphPageOf: (id) => Math.floor(id / COMMITS_PER_GRAPH_PAGE),
  chainsTimes: true,
};

export function layoutOf(meta: Meta): Layout {
  const rows = meta.gitRows as CommitRows | undefined;
  if (!rows) return FORMAT_1;
  let size = 0;
  const ranges = rows.ranges.map(([top, count]) => {
    size += count;
    return { top, count, firstId: size - count };
  });
  return {
    rowOf(id) {
      const range = ranges.find(({ firstId, count }) => id >= firstId && id < firstId + count);
      return range ? range.top - (id - range.firstId) : -1;
    },
    idOf(row) {
      const range = ranges.find(({ top, count }) => row <= top && row > top - count);
      return range ? range.firstId + (range.top - row) : -1;
    },
    behind: `${Number(rows.defaultCommits)} - shared`,
    newestRef: 'place DESC',
    graphPageOf: (id) => Math.floor((size - 1 - id) / COMMITS_PER_GRAPH_PAGE),
    chainsTimes: false,
  };
}

// The answer of `snippet` for a folder, and the paths that it suggests for a name that is no path.
import type { Finding } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import { editDistance, toleranceOf } from '../../query/names/spelling.ts';
import { callAgain, Pager } from '../../query/scope/cursor.ts';
import type { Asked } from '../../query/scope/verb.ts';
import type { FolderEntry } from '../../snapshot/code/files.ts';
import { readChunkPaths } from '../../snapshot/code/text.ts';

const FIRST_ENTRIES = 400;
const NEAR_PATHS = 8;

function entryRow({ name, kind, size }: FolderEntry): string {
  if (kind === 'folder') return `${oneLine(name)}/  ${counted(size, 'file')}`;
  return `${oneLine(name)}  ${counted(size, 'byte')}${kind === 'text' ? '' : `  [${kind}]`}`;
}

export function listingOf(asked: Asked, path: string, all: FolderEntry[], cursor: string | undefined): Finding {
  const folder = `${path || '.'}/`;
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'snippet', [folder], { cursor: next }));
  const { shown: entries, section } = pager.list('entries', all, FIRST_ENTRIES);
  return {
    status: 'ok',
    data: { path, entries, total: all.length, cursor: pager.finish() },
    sections: section(`${oneLine(folder)} (${counted(all.length, 'entry', 'entries')})`, entryRow),
    notes: [],
  };
}

const baseOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();

/** The text files whose path ends in `path`, and those whose name is spelled nearly so. */
export async function pathsLike({ snapshot }: Asked, path: string): Promise<{ endings: string[]; near: string[] }> {
  const paths = [...new Set((await readChunkPaths(snapshot)).flat())];
  const base = baseOf(path);
  const most = toleranceOf(base.replace(/\.\w+$/, ''));
  const near = paths
    .filter((each) => editDistance(base, baseOf(each), most) <= most)
    .map((each) => ({ each, distance: editDistance(path, each, 12) }))
    .sort((a, b) => a.distance - b.distance);
  return {
    endings: paths.filter((each) => each.endsWith(`/${path}`)),
    near: near.slice(0, NEAR_PATHS).map(({ each }) => each),
  };
}

// Writes each epoch's trees as pages of paths, which start where they did in the base.

import { sum } from '../../src/common/collections.ts';
import type { TreePage } from '../../src/format/git/schema.ts';
import type { SqlValue } from '../../src/format/sql.ts';
import type { Database } from '../write/database/database.ts';
import { Print } from '../write/database/print.ts';
import type { BaseEpoch } from './base.ts';
import { type LazyRow, writeChanged } from './changed.ts';
import type { Numbering } from './numbering.ts';
import { pack } from './pack.ts';
import type { Epoch } from './timeline.ts';

/** Deflated, a page of this many numbers fits one page of the database. */
const NUMBERS_PER_PAGE = 2_000;
/** An epoch's pages are laid out anew once one of them has grown to this size. */
const MAX_NUMBERS_PER_PAGE = 3 * NUMBERS_PER_PAGE;

function startsOf(entries: TreePage): string[] {
  const starts = [''];
  let room = NUMBERS_PER_PAGE;
  for (const entry of entries) {
    if (room <= 0) {
      starts.push(entry[0]);
      room = NUMBERS_PER_PAGE;
    }
    room -= entry.length - 1;
  }
  return starts;
}

function split(entries: TreePage, starts: readonly string[]): TreePage[] {
  const pages = starts.map((): TreePage => []);
  let at = 0;
  for (const entry of entries) {
    while (at + 1 < starts.length && (starts[at + 1] as string) <= entry[0]) at++;
    pages[at]?.push(entry);
  }
  return pages;
}

const isOverfull = (page: TreePage): boolean => sum(page.map((entry) => entry.length - 1)) > MAX_NUMBERS_PER_PAGE;

export async function writeTrees(
  db: Database,
  epochs: ReadonlyMap<number, Epoch>,
  numbering: Numbering,
  base: ReadonlyMap<number, BaseEpoch>,
): Promise<void> {
  const directory: SqlValue[][] = [];
  const rows: LazyRow[] = [];
  let nextPage = 0;
  for (const [id, epoch] of epochs) {
    const entries: TreePage = [...epoch.keys()]
      .sort()
      .map((path) => [path, ...(epoch.get(path) ?? []).map((step, i) => (i % 2 ? numbering.version(step) : step))]);
    const earlier = base.get(id);
    const starts = earlier && !split(entries, earlier.starts).some(isOverfull) ? earlier.starts : startsOf(entries);
    nextPage = Math.max(nextPage, earlier?.firstPage ?? 0);
    directory.push([id, nextPage, pack(starts)]);
    for (const page of split(entries, starts))
      rows.push({ key: nextPage++, print: new Print().json(page).end(), build: () => [pack(page)] });
  }
  await db.insertBound('git_epochs', directory);
  await writeChanged(db, 'git_trees', 'page', rows);
}

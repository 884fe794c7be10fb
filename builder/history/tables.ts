// Writes the rows of the history tables, which src/format/git/schema.ts describes.

import { deflateRawSync } from 'node:zlib';
import { slices } from '../../src/common/collections.ts';
import { indexedName } from '../../src/format/git/declarations.ts';
import { COMMITS_PER_GRAPH_PAGE, CUT, type GraphPage, type TreePage } from '../../src/format/git/schema.ts';
import type { SqlValue } from '../../src/format/sql.ts';
import type { Repository } from '../git/repository.ts';
import type { Database } from '../write/database/database.ts';
import type { CommitRecord } from './commits.ts';
import { pack } from './pack.ts';
import type { VersionRun } from './runs.ts';
import type { Epoch } from './timeline.ts';
import type { Version } from './versions.ts';

/** Deflated, a page of this many numbers fits one page of the database. */
const NUMBERS_PER_TREE_PAGE = 2_000;

export async function writeGraph(db: Database, commits: readonly CommitRecord[]): Promise<void> {
  const rows: GraphPage = commits.map(({ time, parents }, id) => [
    time - (commits[id - 1]?.time ?? 0),
    ...parents.map((parent) => (parent === CUT ? 0 : parent - id)),
  ]);
  const pages = slices(rows, COMMITS_PER_GRAPH_PAGE).map((page, id) => [id, pack(page)]);
  await db.insertBound('git_graph', pages);
}

function pagesOf(epoch: Epoch): TreePage[] {
  const pages: TreePage[] = [];
  let room = 0;
  for (const path of [...epoch.keys()].sort()) {
    const steps = epoch.get(path) ?? [];
    if (room <= 0) {
      pages.push([]);
      room = NUMBERS_PER_TREE_PAGE;
    }
    pages.at(-1)?.push([path, ...steps]);
    room -= steps.length;
  }
  return pages;
}

export async function writeTrees(db: Database, epochs: readonly Epoch[]): Promise<void> {
  const directory: SqlValue[][] = [];
  const rows: SqlValue[][] = [];
  for (const [id, epoch] of epochs.entries()) {
    const pages = pagesOf(epoch);
    directory.push([id, rows.length, pack(pages.map((page) => page[0]?.[0] ?? ''))]);
    for (const page of pages) rows.push([rows.length, pack(page)]);
  }
  await db.insertBound('git_epochs', directory);
  await db.insertBound('git_trees', rows);
}

export async function writeVersions(db: Database, all: readonly Version[], runs: readonly VersionRun[]): Promise<void> {
  const places = new Map(
    runs.flatMap(({ versions, packed }, run) =>
      versions.map((version, slot) => [version, { run, slot, problem: packed?.problems[slot] }] as const),
    ),
  );
  // A version with no row is beyond the budget.
  const rows = all.flatMap((version) => {
    if (!version.verdict) return [];
    const { kind, encoding = null, redacted, detail = null } = version.verdict;
    const { run = null, slot = null, problem = detail } = places.get(version) ?? {};
    return [[version.id, kind, version.head?.path ?? null, run, slot, encoding, Number(!!redacted), problem]];
  });
  await db.insert('git_versions', rows);
  await db.insertBound(
    'git_texts',
    runs.flatMap(({ base, packed }, run) => (packed ? [[run, base?.path ?? null, packed.texts]] : [])),
  );
  await db.insertBound(
    'git_outlines',
    runs.flatMap(({ packed }, run) => (packed?.outlines ? [[run, packed.outlines]] : [])),
  );
}

/** Stores the committed bytes of each version that was converted to UTF-8. Those of a redacted file must stay out. */
export async function writeOriginals(db: Database, all: readonly Version[], repository: Repository): Promise<void> {
  const converted = all.filter(({ verdict }) => verdict?.encoding && !verdict.redacted);
  for await (const [{ id }, bytes] of repository.withBytes(converted)) {
    if (bytes) await db.insertBound('git_originals', [[id, deflateRawSync(bytes)]]);
  }
}

/** `paths` has every path of each version that several share. */
export async function writeNames(
  db: Database,
  runs: readonly VersionRun[],
  paths: ReadonlyMap<number, ReadonlySet<string>>,
): Promise<void> {
  const rows = new Set<string>();
  for (const { path, versions, packed } of runs) {
    for (const holder of new Set([path, ...versions.flatMap(({ id }) => [...(paths.get(id) ?? [])])])) {
      for (const local of packed?.locals ?? []) rows.add(JSON.stringify([indexedName(local), local, holder]));
    }
  }
  await db.insert(
    'git_names',
    [...rows].sort().map((row) => JSON.parse(row) as string[]),
  );
}

// Writes the rows of the history tables, which src/format/git/schema.ts describes.

import { deflateRawSync } from 'node:zlib';
import { remembered, slices } from '../../src/common/collections.ts';
import { indexedName } from '../../src/format/git/declarations.ts';
import {
  COMMITS_PER_GRAPH_PAGE,
  CUT,
  type GraphPage,
  type PathChange,
  type Taken,
} from '../../src/format/git/schema.ts';
import type { Repository } from '../git/repository.ts';
import type { Database } from '../write/database/database.ts';
import { Print, printOfBytes } from '../write/database/print.ts';
import type { Archive } from './archive.ts';
import { writeChanged } from './changed.ts';
import type { CommitRecord } from './commits.ts';
import type { Numbering } from './numbering.ts';
import { pack } from './pack.ts';
import type { VersionRun } from './runs.ts';
import type { Version } from './versions.ts';

export async function writeGraph(db: Database, commits: readonly CommitRecord[]): Promise<void> {
  const pageOf = (ids: number[]): GraphPage =>
    ids.toReversed().map((id, i) => {
      const { time, parents } = commits[id] as CommitRecord;
      const elapsed = time - (i ? (commits[id - 1]?.time ?? 0) : 0);
      return [elapsed, ...parents.map((parent) => (parent === CUT ? 0 : parent - id))];
    });
  const pages = slices([...commits.keys()].reverse(), COMMITS_PER_GRAPH_PAGE);
  await db.insertBound(
    'git_graph',
    pages.map((ids, page) => [page, pack(pageOf(ids))]),
  );
}

export async function writePaths(
  db: Database,
  byPath: ReadonlyMap<string, readonly PathChange[]>,
  numbering: Numbering,
): Promise<void> {
  const stored = ([commit, version, before, ...other]: PathChange): PathChange => [
    numbering.commit(commit),
    numbering.version(version),
    before.map(numbering.version),
    ...other,
  ];
  await db.insert(
    'git_paths',
    [...byPath.keys()].sort().map((path) => [path, JSON.stringify(byPath.get(path)?.map(stored))]),
  );
}

export async function writeMerges(
  db: Database,
  byPath: ReadonlyMap<string, readonly Taken[]>,
  numbering: Numbering,
): Promise<void> {
  const stored = ([commit, parent]: Taken): Taken => [numbering.commit(commit), parent];
  await db.insert(
    'git_merges',
    [...byPath.keys()].sort().map((path) => [path, JSON.stringify(byPath.get(path)?.map(stored))]),
  );
}

/**
 * SQLite writes a row over its old pages only if its size is the same, and a patch then holds little more than the bytes
 * that differ. So a run that the budget has shortened keeps its size. Inflating stops before the zeros at its end.
 */
const padded = (data: Uint8Array, size = 0): Uint8Array => (data.length < size ? Buffer.concat([data], size) : data);

export async function writeVersions(
  db: Database,
  all: readonly Version[],
  planned: readonly VersionRun[],
  numbering: Numbering,
  baseSizes: ReadonlyMap<number, number>,
): Promise<void> {
  // A run that starts from the commit's text grows at its newest end, and any other can only shrink at its oldest. Its
  // number is taken from the end that stays.
  const runs = planned
    .flatMap(({ base, versions, packed }) => {
      const fixed = versions.at(base ? -1 : 0);
      return fixed && packed ? { run: numbering.version(fixed.id), base, versions, packed } : [];
    })
    .sort((a, b) => a.run - b.run);
  const places = new Map(
    runs.flatMap(({ run, versions, packed }) =>
      versions.map((version, i) => [version, { run, slot: i - versions.length, problem: packed.problems[i] }] as const),
    ),
  );
  // A version with no row is beyond the budget.
  const inOrder = all.toSorted((a, b) => numbering.version(a.id) - numbering.version(b.id));
  const rows = inOrder.flatMap((version) => {
    if (!version.verdict) return [];
    const { kind, encoding = null, redacted, detail = null } = version.verdict;
    const { run = null, slot = null, problem = detail } = places.get(version) ?? {};
    const id = numbering.version(version.id);
    return [[id, kind, version.head?.path ?? null, run, slot, encoding, Number(!!redacted), problem]];
  });
  await db.insert('git_versions', rows);
  const texts = runs.map(({ run, base, packed }) => ({
    key: run,
    print: new Print().json(base?.path).wide(printOfBytes(packed.texts)).end(),
    build: () => [base?.path ?? null, padded(packed.texts, baseSizes.get(run))],
  }));
  await writeChanged(db, 'git_texts', 'run', texts);
  const outlines = runs.flatMap(({ run, packed: { outlines: data } }) =>
    data ? { key: run, print: printOfBytes(data), build: () => [data] } : [],
  );
  await writeChanged(db, 'git_outlines', 'run', outlines);
}

/** Stores the committed bytes of each version that was converted to UTF-8. Those of a redacted file must stay out. */
export async function writeOriginals(
  db: Database,
  all: readonly Version[],
  repository: Repository,
  archive: Archive,
  numbering: Numbering,
): Promise<void> {
  const converted = all.filter(({ verdict }) => verdict?.encoding && !verdict.redacted);
  const cached = ({ path, oid }: Version): Uint8Array | undefined => archive.read(path).originals.get(oid);
  for await (const [{ path, oid }, bytes] of repository.withBytes(converted.filter((one) => !cached(one)))) {
    if (bytes) archive.edit(path).originals.set(oid, deflateRawSync(bytes));
  }
  for (const version of converted) {
    const bytes = cached(version);
    if (bytes) await db.insertBound('git_originals', [[numbering.version(version.id), bytes]]);
  }
}

/** `paths` has every path of each version that several share. */
export async function writeNames(
  db: Database,
  runs: readonly VersionRun[],
  paths: ReadonlyMap<number, ReadonlySet<string>>,
): Promise<void> {
  const holdersOf = new Map<string, Set<string>>();
  for (const { path, versions, packed } of runs) {
    const holders = new Set([path, ...versions.flatMap(({ id }) => [...(paths.get(id) ?? [])])]);
    for (const local of packed?.locals ?? []) {
      const known = remembered(holdersOf, local, () => new Set());
      for (const holder of holders) known.add(holder);
    }
  }
  const rows = [...holdersOf].flatMap(([local, holders]) => {
    const name = indexedName(local);
    return [...holders].map((holder) => [name, local, holder]);
  });
  await db.insert('git_names', rows);
}

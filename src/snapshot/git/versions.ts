// Reads the past versions of files, whose texts are stored as runs of deltas (see format/git/delta.ts).

import { groupBy, pluck } from '../../common/collections.ts';
import { applyRun, type Delta } from '../../format/git/delta.ts';
import { ABSENT, type VersionKind } from '../../format/git/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, query, queryEach } from '../../format/sql.ts';
import { inflate } from '../../format/zlib.ts';
import { runsOf } from '../code/nodes.ts';
import { headTexts } from './head.ts';
import type { History } from './history.ts';

/** One content of a file. */
export interface FileVersion {
  id: number;
  kind: VersionKind;
  /** A path of the snapshot's own commit that has this version. Its text is then in the code's tables. */
  head: string | null;
  run: number | null;
  /** Its index in the run. A negative one counts from the end. */
  slot: number | null;
  /** The encoding that the text was converted from. */
  encoding: string | null;
  redacted: number;
  /** Why the version is not stored, or was not parsed whole. For a submodule, its commit. */
  detail: string | null;
}

const NO_CONTENT = { head: null, run: null, slot: null, encoding: null, redacted: 0, detail: null };

/** The version of each id other than `ABSENT`, in order. */
export async function readVersions({ snapshot }: History, ids: readonly number[]): Promise<FileVersion[]> {
  const present = ids.filter((id) => id !== ABSENT);
  const text = 'SELECT * FROM git_versions WHERE id IN (SELECT value FROM json_each(?))';
  const rows = new Map(
    (await queryEach<FileVersion>(snapshot.sql, text, runsOf(present))).flat().map((row) => [row.id, row]),
  );
  return present.map((id) => rows.get(id) ?? { id, kind: 'unstored', ...NO_CONTENT });
}

export interface StoredRun {
  base?: string | null;
  data: Uint8Array;
  /** The wanted versions that this run holds. */
  versions: FileVersion[];
}

/** The rows of `table` that hold these versions. */
export async function readRuns(
  { snapshot }: History,
  table: 'git_texts' | 'git_outlines',
  versions: readonly FileVersion[],
): Promise<StoredRun[]> {
  const byRun = [...groupBy(versions, ({ run }) => run)].filter(([run]) => run !== null);
  const rows = await queryEach<StoredRun>(snapshot.sql, `SELECT * FROM ${table} WHERE run = ?`, pluck(byRun, 0));
  return byRun.flatMap(([, held], i) => (rows[i] ?? []).map((row) => ({ ...row, versions: held })));
}

/** The text of each version asked for, by id. */
export function* unpackRun({ data, versions }: StoredRun, base = ''): Generator<[id: number, text: string]> {
  const deltas = inflateJson<Delta[]>(data);
  const ids = new Map(versions.map(({ slot, id }) => [((slot ?? 0) + deltas.length) % deltas.length, id]));
  for (const [slot, text] of applyRun(base, deltas, Math.max(...ids.keys()))) {
    const id = ids.get(slot);
    if (id !== undefined) yield [id, text];
  }
}

/** Texts as committed, with their BOM and line endings. A version that is no stored text reads as empty. */
export async function readTexts(history: History, versions: readonly FileVersion[]): Promise<(id: number) => string> {
  const runs = await readRuns(history, 'git_texts', versions);
  const current = versions.filter(({ kind }) => kind === 'text');
  const paths = [...runs.map(({ base }) => base), ...current.map(({ head }) => head)].filter(
    (path) => typeof path === 'string',
  );
  const heads = await headTexts(history.snapshot, [...new Set(paths)]);
  const texts = new Map(current.map(({ id, head }) => [id, heads.get(head ?? '')]));
  for (const run of runs) for (const [id, text] of unpackRun(run, heads.get(run.base ?? ''))) texts.set(id, text);
  return (id) => texts.get(id) ?? '';
}

/** The committed bytes of a version that was converted to UTF-8, unless it was redacted. */
export async function originalBytes(
  snapshot: Snapshot,
  version: FileVersion,
  text: string,
): Promise<Uint8Array | undefined> {
  if (!version.encoding || version.redacted) return undefined;
  // A snapshot that names this encoding holds no bytes for it, since each character is one byte.
  if (version.encoding === 'latin1') return Uint8Array.from(text, (character) => character.charCodeAt(0));
  const select = 'SELECT bytes FROM git_originals WHERE version = ?';
  const [row] = await query<{ bytes: Uint8Array }>(snapshot.sql, select, version.id);
  return row && inflate(row.bytes);
}

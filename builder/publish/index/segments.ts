// Writes the index's postings. They are a base and one smaller file, so that a refresh rewrites only the smaller and a
// look-up costs two reads. The two are merged once the smaller has grown past a share of the base.
import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sum } from '../../../src/common/collections.ts';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { encodeGuide } from '../../../src/format/guide.ts';
import { INDEX } from '../../../src/format/index/head.ts';
import {
  decodePostings,
  encodePostings,
  POSTINGS_SCHEMA,
  type Posting,
  type PostingsRow,
} from '../../../src/format/index/postings.ts';
import { guideKey } from '../../../src/format/layout.ts';
import type { WritableObjects } from '../../../src/format/objects.ts';
import { FORMAT_VERSION, META_SCHEMA, OLDEST_READER } from '../../../src/format/snapshot.ts';
import { query, type Statement } from '../../../src/format/sql.ts';
import type { Store, StoredSnapshot } from '../../../src/format/store.ts';
import { sha256Of } from '../../common/checksums.ts';
import { buildGuide } from '../../store/guide.ts';
import { createFile } from '../../store/libsql.ts';

const SHARE_OF_BASE = 1 / 4;
const ROWS_AT_ONCE = 256;

/** Postings in the order of their keys, as they are stored. That takes a few bytes for each. */
export type Run = PostingsRow[];

export function runOf(keys: Float64Array, slot: number): Run {
  const slots = [slot];
  function* postings(): Generator<Posting> {
    for (const key of keys) yield [key, slots];
  }
  return [...encodePostings(postings())];
}

async function readRun(store: Store, segment: StoredSnapshot): Promise<Run> {
  const { sql } = await store.open(segment);
  const run: Run = [];
  for (;;) {
    const text = `SELECT * FROM postings WHERE last > ? LIMIT ${ROWS_AT_ONCE}`;
    const rows = await query<PostingsRow>(sql, text, run.at(-1)?.last ?? -1);
    if (rows.length === 0) return run;
    run.push(...rows);
  }
}

/** Each run's slots are higher than those of the runs before it. */
function* merged(runs: readonly Run[]): Generator<Posting, undefined> {
  if (runs.length < 2) {
    yield* decodePostings(runs[0] ?? []);
    return;
  }
  const [early, late] = [merged(runs.slice(0, runs.length >> 1)), merged(runs.slice(runs.length >> 1))];
  let [a, b] = [early.next().value, late.next().value];
  while (a || b) {
    const order = (a?.[0] ?? Infinity) - (b?.[0] ?? Infinity);
    yield a && b && order === 0 ? [a[0], a[1].concat(b[1])] : ((order < 0 ? a : b) as Posting);
    if (order <= 0) a = early.next().value;
    if (order >= 0) b = late.next().value;
  }
}

function* onlyLive(postings: Iterable<Posting>, live: ReadonlySet<number>): Generator<Posting> {
  for (const [key, slots] of postings) {
    const kept = slots.filter((slot) => live.has(slot));
    if (kept.length) yield [key, kept];
  }
}

function* statementsOf(postings: Iterable<Posting>): Generator<Statement> {
  for (const [key, value] of Object.entries({ format: FORMAT_VERSION, oldestReader: OLDEST_READER }))
    yield { sql: 'INSERT INTO meta VALUES (?, ?)', args: [key, JSON.stringify(value)] };
  for (const { last, data } of encodePostings(postings))
    yield { sql: 'INSERT INTO postings VALUES (?, ?)', args: [last, data] };
}

/** The file is stored as a snapshot is, with a guide, so that the same code reads and checks it. */
async function writeSegment(objects: WritableObjects, postings: Iterable<Posting>): Promise<StoredSnapshot> {
  const folder = await mkdtemp(join(tmpdir(), 'edgeplane-index-'));
  try {
    const file = join(folder, 'postings.db');
    await createFile(file, `${META_SCHEMA}; ${POSTINGS_SCHEMA}`, statementsOf(postings));
    const { guide, sha256 } = await buildGuide(file);
    const guideBytes = encodeGuide(guide);
    const names = { key: `${INDEX}postings-${randomUUID()}.db`, guideSha256: sha256Of(guideBytes) };
    await objects.put(guideKey(names), guideBytes);
    async function* chunks(length: number): AsyncGenerator<Uint8Array> {
      yield* createReadStream(file, { highWaterMark: length });
    }
    if (!(await objects.copyIn(names.key, { size: guide.size, chunks })))
      throw new EdgeplaneError('unavailable', `The upload of ${names.key} was aborted. Try again.`);
    const storedAt = new Date().toISOString();
    return { ...names, commit: '', size: guide.size, sha256, format: FORMAT_VERSION, storedAt };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export interface SegmentChange {
  /** The runs of the new slots, in the order of those. */
  added: readonly Run[];
  /** The slots that some plane still has. */
  live: ReadonlySet<number>;
  /** Write a new base in any case, so that nothing of the other slots is left. */
  purge: boolean;
}

export async function nextSegments(
  objects: WritableObjects,
  store: Store,
  present: readonly StoredSnapshot[],
  { added, live, purge }: SegmentChange,
): Promise<StoredSnapshot[]> {
  if (added.length === 0 && !purge) return [...present];
  const [base, recent] = present;
  const runs = [...(recent ? [await readRun(store, recent)] : []), ...added];
  const bytes = sum(runs.flatMap((run) => run.map(({ data }) => data.length)));
  const write = (all: Run[]): Promise<StoredSnapshot> => writeSegment(objects, onlyLive(merged(all), live));
  if (base && !purge && bytes < base.size * SHARE_OF_BASE) return [base, await write(runs)];
  return [await write(base ? [await readRun(store, base), ...runs] : runs)];
}

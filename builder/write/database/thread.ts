// The entry of the thread that writes a snapshot's file, while the main thread links and prepares rows.
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { deflateRawSync } from 'node:zlib';
import { createClient } from '@libsql/client/sqlite3';
import { messageOf } from '../../../src/common/errors.ts';
import type { SqlValue } from '../../../src/format/sql.ts';
import { formatSize } from '../../common/size.ts';
import { LEVEL } from './deflate.ts';
import { attach, merge, type Scope } from './merge.ts';
import { NeighbourLists } from './neighbours.ts';
import { INDEXES, type IndexRow, mendIndex } from './postings.ts';
import { chunks, clean, ROWS_PER_BOUND } from './rows.ts';
import { TrigramIndex } from './trigrams.ts';

type ChunkSizes = [id: number, sizes: number[]];

export type DetailRow = [
  id: number,
  labels: string | null,
  properties: string,
  degrees: string,
  neighbours: string | null,
];

export type Task =
  | { script: string }
  /** A JSON array of rows, each of `width` values. */
  | { target: string; json: string; width: number }
  | { target: string; rows: (readonly SqlValue[])[] }
  /** The next chunks of source, one after another in `text`, with each one's id and the sizes of its parts. */
  | { text: Uint8Array; chunks: ChunkSizes[] }
  /** Writes an inverted index, whose `trigrams` are those of the text that was sent. `isStale` marks the ids to take out of the base's. */
  | { index: 'trigrams'; isStale: Uint8Array | undefined }
  | { index: 'terms'; isStale: Uint8Array | undefined; shelves: IndexRow[] }
  /** Rows of `details`, whose neighbours are still to be deflated. */
  | { details: DetailRow[] }
  | { attach: string }
  | { tables: readonly string[]; scope: Scope }
  | { end: 'rows' | 'all' };

export interface Draft {
  file: string;
  maxBytes: number;
  /** The copy of a base that the rows of `file` are merged into at the end. */
  copy?: string;
}

const { file, maxBytes, copy } = workerData as Draft;
const client = createClient({ url: pathToFileURL(file).href, concurrency: 1 });
const trigrams = new TrigramIndex();
const neighbours = new NeighbourLists();
const scopes = new Map<string, Scope>();

async function insertBound(target: string, rows: readonly (readonly SqlValue[])[]): Promise<void> {
  const places = rows.map((row) => `(${row.map(() => '?').join()})`).join();
  const args = rows.flat().map((value) => {
    if (typeof value === 'string') return clean(value);
    return typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : value;
  });
  await client.execute({
    sql: `INSERT ${target === 'meta' ? 'OR REPLACE ' : ''}INTO ${target} VALUES ${places}`,
    args,
  });
}

function packed(text: Uint8Array, all: readonly ChunkSizes[]): SqlValue[][] {
  let at = 0;
  return all.map(([id, sizes]) => {
    const start = at;
    const parts = sizes.map((size) => {
      at += size;
      return text.subarray(at - size, at);
    });
    trigrams.add(id, parts);
    return [id, deflateRawSync(text.subarray(start, at), { level: LEVEL })];
  });
}

const withNeighbours = (row: DetailRow): SqlValue[] => [...row.slice(0, 4), row[4] && neighbours.deflate(row[4])];

async function writeIndex(table: keyof typeof INDEXES, given: Iterable<IndexRow>, isStale?: Uint8Array): Promise<void> {
  let rows = given;
  if (isStale) {
    const changed = await mendIndex(client, table, given, isStale);
    scopes.set(table, { column: INDEXES[table].column, keys: JSON.stringify(changed.map(([id]) => id)) });
    rows = changed.filter(([, postings]) => postings.length);
  }
  for (const some of chunks(rows, ROWS_PER_BOUND)) await insertBound(table, some);
}

async function perform(task: Task): Promise<void> {
  if ('script' in task) await client.executeMultiple(task.script);
  else if ('rows' in task) await insertBound(task.target, task.rows);
  else if ('text' in task) await insertBound('temp.texts', packed(task.text, task.chunks));
  else if ('index' in task)
    await writeIndex(task.index, 'shelves' in task ? task.shelves : trigrams.rows(), task.isStale);
  else if ('details' in task) await insertBound('details', task.details.map(withNeighbours));
  else if ('attach' in task) await attach(client, task.attach);
  else if ('scope' in task) for (const table of task.tables) scopes.set(table, task.scope);
  else if ('json' in task) {
    const columns = Array.from({ length: task.width }, (_, i) => `value->>${i}`).join();
    await client.execute({ sql: `INSERT INTO ${task.target} SELECT ${columns} FROM json_each(?)`, args: [task.json] });
  } else if (task.end === 'all') client.close();
  else await merge(client, scopes);
  // Over a base, `file` holds only some of the rows.
  if (statSync('end' in task ? (copy ?? file) : file).size > maxBytes) {
    const cure = 'Raise that or use digest.exclude, in edgeplane.toml, or lower --history-text';
    throw new Error(`it has grown past digest.max_snapshot_size (${formatSize(maxBytes)}). ${cure}`);
  }
  // libSQL frees a statement's memory only when the event loop turns.
  await new Promise((resolve) => setImmediate(resolve));
}

let previous: Promise<void> = Promise.resolve();
let failure: string | undefined;
// Each task is answered, in order, with the first failure so far. After one, only the last task is carried out.
parentPort?.on('message', (task: Task) => {
  const isLast = 'end' in task && task.end === 'all';
  previous = previous.then(async () => {
    try {
      if (failure === undefined || isLast) await perform(task);
    } catch (error) {
      failure ??= messageOf(error);
    }
    parentPort?.postMessage(failure);
    if (isLast) parentPort?.close();
  });
});

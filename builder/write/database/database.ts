import { rmSync, writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import type { Json } from '../../../src/common/json.ts';
import { META_SCHEMA } from '../../../src/format/snapshot.ts';
import type { Sql, SqlValue } from '../../../src/format/sql.ts';
import { assetPath } from '../../common/assets.ts';
import { Groups, type KeptGroups, type Key } from './groups.ts';
import { chunks, clean, ROWS_PER_BOUND, ROWS_PER_JSON } from './rows.ts';
import type { Draft, Task } from './thread.ts';

const PAGE_SIZE = 16_384;
/** How many tasks the thread may be behind. */
const MAX_WAITING = 1_000;

/**
 * A snapshot while it is written. Insert each table's rows in key order, and create its indexes afterwards. A thread
 * does the writing, so a failure is thrown by a later call, and by `finish` at the latest.
 */
export class Database {
  private readonly thread: Worker;
  private readonly ended: Promise<void>;
  private waiting = 0;
  private failure: string | undefined;
  private wake: (() => void) | undefined;
  /** Tells which groups of rows differ from the base's. */
  readonly groups: Groups;

  private constructor(
    private readonly draft: Draft,
    /** Reads the base that this snapshot is written over, until `finish`. A cold digest has none. */
    readonly base?: Sql & { close(): void },
    kept?: KeptGroups,
  ) {
    this.groups = new Groups(kept);
    this.thread = new Worker(assetPath('write.js'), { workerData: draft, execArgv: [] });
    const heard = (failure: string | undefined): void => {
      this.waiting--;
      this.failure ??= failure;
      this.wake?.();
    };
    this.thread.on('message', heard).on('error', (error) => heard(error.message));
    this.ended = new Promise((resolve) => this.thread.once('exit', () => resolve()));
  }

  static create(file: string, maxBytes = Infinity): Promise<Database> {
    return Database.start({ file, maxBytes });
  }

  /**
   * Writes over `copy`, a copy of a base. It is used as a new database is: `finish` changes the rows of the copy that
   * differ from those given, and deletes the others. `base` reads the same file, and is closed before that. Without
   * `kept`, which the base's own `groups` gave, every group is written again.
   */
  static async over(
    copy: string,
    base: Sql & { close(): void },
    maxBytes = Infinity,
    kept?: KeptGroups,
  ): Promise<Database> {
    const database = await Database.start({ file: `${copy}.rows`, maxBytes, copy }, base, kept);
    await database.send({ attach: copy });
    return database;
  }

  private static async start(draft: Draft, base?: Database['base'], kept?: KeptGroups): Promise<Database> {
    writeFileSync(draft.file, '');
    const database = new Database(draft, base, kept);
    await database.run(`PRAGMA page_size = ${PAGE_SIZE}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY; ${META_SCHEMA}`);
    return database;
  }

  /** Runs statements that take no arguments. */
  run(script: string): Promise<void> {
    return this.send({ script });
  }

  /**
   * Says that the base's rows of these tables stay, but for those whose `column` is among `stale`. Only such rows are then
   * inserted. Without `stale`, none of the base's rows stays. Each table needs a primary key, and no other unique index.
   */
  async replace(tables: readonly string[], column: string, stale: readonly Key[] | undefined): Promise<void> {
    const keys = stale?.map((key) => (typeof key === 'string' ? clean(key) : key));
    if (keys) await this.send({ tables, scope: { column, keys: JSON.stringify(keys) } });
  }

  /** Inserts rows of text and numbers, the fast way. `target` is a table, with a list of columns if need be. */
  async insert(target: string, rows: Iterable<readonly (string | number | null)[]>): Promise<void> {
    for (const chunk of chunks(rows, ROWS_PER_JSON)) {
      let json = JSON.stringify(chunk);
      if (/\\u(?:0000|d[89a-f])/.test(json)) {
        json = JSON.stringify(chunk, (_, value: unknown) => (typeof value === 'string' ? clean(value) : value));
      }
      await this.send({ target, json, width: chunk[0]?.length ?? 0 });
    }
  }

  /** Inserts JSON arrays of rows, each row of `width` values. An array within a row is stored as its JSON. */
  async insertJson(target: string, width: number, batches: Iterable<string>): Promise<void> {
    for (const json of batches) await this.send({ target, json, width });
  }

  /** Inserts rows that hold blobs or long texts. */
  async insertBound(target: string, all: Iterable<readonly SqlValue[]>): Promise<void> {
    for (const rows of chunks(all, ROWS_PER_BOUND)) await this.send({ target, rows });
  }

  /** Every request reads the whole meta table, so keep each value small. */
  setMeta(key: string, value: Json): Promise<void> {
    return this.insertBound('meta', [[key, JSON.stringify(value)]]);
  }

  /** A new database has each table's pages packed together, which makes its bytes independent of the order of writing. */
  async finish(): Promise<void> {
    this.base?.close();
    await (this.draft.copy ? this.send({ end: 'rows' }) : this.run('VACUUM'));
    await this.close();
    this.check();
  }

  /** Resolves once nothing more will be written to the file. */
  async close(): Promise<void> {
    this.base?.close();
    this.thread.postMessage({ end: 'all' } satisfies Task);
    await this.ended;
    if (this.draft.copy) rmSync(this.draft.file, { force: true });
  }

  async send(task: Task): Promise<void> {
    this.check();
    this.thread.postMessage(task, 'text' in task ? [task.text.buffer as ArrayBuffer] : []);
    if (++this.waiting < MAX_WAITING) return;
    await new Promise<void>((resolve) => {
      const earlier = this.wake;
      this.wake = () => {
        this.wake = undefined;
        earlier?.();
        resolve();
      };
    });
  }

  private check(): void {
    if (this.failure !== undefined) throw new EdgeplaneError('failure', `cannot write the snapshot: ${this.failure}`);
  }
}

// A digest turns one commit into a snapshot. It reads the files, writes the ops, code and history parts, and stores the result.

import { rmSync } from 'node:fs';
import { FORMAT_VERSION, OLDEST_READER } from '../../src/format/snapshot.ts';
import { checkAddressLimit } from '../common/runtime.ts';
import { Pool } from '../parse/pool.ts';
import { readIndex } from '../scip/decode.ts';
import { openFile } from '../store/libsql.ts';
import { Database } from '../write/database/database.ts';
import { release, type Start, startFromBase } from './base.ts';
import { writeCodePart } from './code.ts';
import { startHistory } from './history.ts';
import { readListing, writeOpsPart } from './ops.ts';
import { readAndParse } from './parse.ts';
import type { DigestReport } from './report.ts';
import { begin, type DigestOptions, type DigestRun } from './run.ts';
import { writeServicesPart } from './services.ts';
import { storeDraft } from './storing.ts';

export type { DigestOptions, DigestReport };

const FEW_FILES = 50;

async function writeMeta({ plane, source: { commit, committedAt } }: DigestRun, db: Database): Promise<void> {
  const meta = { format: FORMAT_VERSION, oldestReader: OLDEST_READER, plane, commit, committedAt };
  for (const [key, value] of Object.entries(meta)) await db.setMeta(key, value);
}

async function steps(run: DigestRun, db: Database, start: Start): Promise<Omit<DigestReport, 'seconds'>> {
  const { plane, store, warnings } = run;
  const { commit, ref } = run.source;
  const listings = await Promise.all((run.options.ops ?? []).map(readListing));
  const indexes = await Promise.all((run.options.scip ?? []).map(readIndex));
  await writeMeta(run, db);
  const withHistory = startHistory(run, db);
  const contents = await readAndParse(run);
  // The history part parses what the changed files replaced, and a new process for a few of them costs more than they do.
  if (!start.base || contents.parsed.length - contents.fromCache > FEW_FILES) run.rest();
  const ops = await writeOpsPart(run, db, contents, listings);
  const [{ served, proxies, ...code }, history] = await withHistory(contents.files, () =>
    writeCodePart(run, db, contents, indexes, ops.functions),
  );
  const unread = await writeServicesPart(run, db, contents, ops, { served, proxies });
  run.rest();

  run.progress('storing');
  const { snapshot, reuse } = await storeDraft(run, db, start, ops.listed);
  const { cache } = run.parser;
  cache.trim();
  run.state.trim();
  if (cache.failure) warnings.push(`the facts cache could not be written: ${cache.failure}`);
  else if (run.state.failure)
    warnings.push(`the cache could not keep what the next digest would start from: ${run.state.failure}`);
  const reported = new Set(ops.problems.map(({ path }) => path));
  const skipped = [...code.skipped, ...ops.problems, ...unread.filter(({ path }) => !reported.has(path))];
  return { ...code, skipped, history, plane, commit, ref: ref.name, store, snapshot, reuse, warnings };
}

async function digestWith(options: DigestOptions, pool: Pool): Promise<Omit<DigestReport, 'seconds'>> {
  const run = await begin(options, pool);
  const start = await startFromBase(run);
  // A digest that says that it ran cold rests on nothing of an earlier one.
  if (!start.base) run.state.distrust();
  const { draft, settings } = run;
  const most = settings.digest.max_snapshot_size;
  const db = await (start.base
    ? Database.over(draft, await openFile(draft), most, start.kept)
    : Database.create(draft, most));
  try {
    return await steps(run, db, start);
  } catch (error) {
    // Git may still be reading a long history, for which the process would wait.
    run.source.repository?.stop();
    throw error;
  } finally {
    run.plugins?.close();
    await db.close();
    release(start);
    rmSync(draft, { force: true });
  }
}

/** Digests one commit into a snapshot. The store answers as before until the last step, whatever happens. */
export async function digest(options: DigestOptions = {}): Promise<DigestReport> {
  const started = performance.now();
  checkAddressLimit();
  const pool = options.pool ?? new Pool();
  pool.prepare();
  try {
    return { ...(await digestWith(options, pool)), seconds: (performance.now() - started) / 1000 };
  } finally {
    if (!options.pool) pool.close();
  }
}

// A digest turns one commit into a snapshot. It reads the files, writes the ops, code and history parts, and stores the result.

import { rmSync } from 'node:fs';
import type { GitMeta } from '../../src/format/git/schema.ts';
import { FORMAT_VERSION, OLDEST_READER } from '../../src/format/snapshot.ts';
import { writeHistory } from '../history/write.ts';
import { functionsIn } from '../ops/stacks/model.ts';
import { readIndex } from '../scip/decode.ts';
import type { SourceFile } from '../source/files.ts';
import { openFile } from '../store/libsql.ts';
import { Database } from '../write/database/database.ts';
import { release, type Start, startFromBase } from './base.ts';
import { writeCodePart } from './code.ts';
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

/** Writes the snapshot's history part. The result is null for a folder that is no repository. */
async function writeHistoryPart(run: DigestRun, db: Database, files: readonly SourceFile[]): Promise<GitMeta | null> {
  const { refs, settings, decoder, parser, options } = run;
  const { repository, commit } = run.source;
  if (!repository) return null;
  run.progress('history');
  const progress = (done: number, total: number): void => run.progress('history', { done, total });
  const textBudget = options.historyText;
  return writeHistory(db, { repository, commit, files, refs, settings, decoder, parser, textBudget, progress });
}

async function steps(run: DigestRun, db: Database, start: Start): Promise<Omit<DigestReport, 'seconds'>> {
  const { plane, store, warnings } = run;
  const { commit, ref } = run.source;
  const listings = await Promise.all((run.options.ops ?? []).map(readListing));
  const indexes = await Promise.all((run.options.scip ?? []).map(readIndex));
  await writeMeta(run, db);
  const contents = await readAndParse(run);
  // The history part parses what the changed files replaced, and a new process for a few of them costs more than they do.
  if (!start.base || contents.parsed.length - contents.fromCache > FEW_FILES) run.rest();
  const ops = await writeOpsPart(run, db, contents, listings);
  const { served, proxies, ...code } = await writeCodePart(run, db, contents, indexes, functionsIn(ops.openStacks));
  const unread = await writeServicesPart(run, db, contents.tree, ops, { served, proxies });
  const history = await writeHistoryPart(run, db, contents.files);
  run.rest();

  run.progress('storing');
  const { snapshot, reuse } = await storeDraft(run, db, start, ops.listed);
  const { cache } = run.parser;
  cache.trim();
  run.state.trim();
  if (run.state.failure)
    warnings.push(`the cache could not keep what the next digest would start from: ${run.state.failure}`);
  if (cache.failure) warnings.push(`the facts cache could not be written: ${cache.failure}`);
  const reported = new Set(ops.problems.map(({ path }) => path));
  const skipped = [...code.skipped, ...ops.problems, ...unread.filter(({ path }) => !reported.has(path))];
  return { ...code, skipped, history, plane, commit, ref: ref.name, store, snapshot, reuse, warnings };
}

/** Digests one commit into a snapshot. The store answers as before until the last step, whatever happens. */
export async function digest(options: DigestOptions = {}): Promise<DigestReport> {
  const started = performance.now();
  const run = await begin(options);
  const start = await startFromBase(run);
  const { draft, settings } = run;
  const most = settings.digest.max_snapshot_size;
  const db = await (start.base
    ? Database.over(draft, await openFile(draft), most, start.kept)
    : Database.create(draft, most));
  try {
    return { ...(await steps(run, db, start)), seconds: (performance.now() - started) / 1000 };
  } finally {
    if (!options.pool) run.pool.close();
    run.plugins?.close();
    await db.close();
    release(start);
    rmSync(draft, { force: true });
  }
}

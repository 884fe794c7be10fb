import type { GitMeta } from '../../src/format/git/schema.ts';
import { writeHistory } from '../history/write.ts';
import type { SourceFile } from '../source/files.ts';
import type { Database } from '../write/database/database.ts';
import type { DigestRun } from './run.ts';

/** Writes the snapshot's history part. The result is null for a folder that is no repository. */
export async function writeHistoryPart(
  run: DigestRun,
  db: Database,
  files: readonly SourceFile[],
): Promise<GitMeta | null> {
  const { settings, decoder, parser, options } = run;
  const { repository, commit } = run.source;
  if (!repository) return null;
  run.progress('history');
  const progress = (done: number, total: number): void => run.progress('history', { done, total });
  return writeHistory(db, {
    repository,
    commit,
    files,
    refs: run.refs,
    settings,
    decoder,
    parser,
    textBudget: options.historyText,
    progress,
  });
}

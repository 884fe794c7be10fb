// The history part waits for git and the parsers, and the code part for the checker. So the two are written side by
// side, and each works while the other waits.
import { sum } from '../../src/common/collections.ts';
import type { GitMeta } from '../../src/format/git/schema.ts';
import { readLog } from '../history/log.ts';
import { writeHistory } from '../history/write.ts';
import type { SourceFile } from '../source/files.ts';
import type { Database } from '../write/database/database.ts';
import type { DigestRun } from './run.ts';

/** Linking more source than this needs so much memory that the history waits until it is done. */
const MAX_SIDE_BY_SIDE_BYTES = 50_000_000;

/** Writes the history part while `other` runs. The history is null for a folder that is no repository. */
export type WithHistory = <T>(files: readonly SourceFile[], other: () => Promise<T>) => Promise<[T, GitMeta | null]>;

/** Starts to read the log. */
export function startHistory(run: DigestRun, db: Database): WithHistory {
  const { refs, settings, decoder, parser, state, options } = run;
  const { repository, commit } = run.source;
  if (!repository || !refs) return async (_, other) => [await other(), null];
  const log = readLog(repository, commit, refs, parser.cache, state);
  // A failure is awaited below, and must not count as unhandled until then.
  log.catch(() => {});
  return async (files, other) => {
    let isShown = false;
    const progress = (done: number, total: number): void => {
      if (isShown) run.progress('history', { done, total });
    };
    const input = { repository, commit, files, refs, log, settings, decoder, parser, state, progress };
    const write = (): Promise<GitMeta> => writeHistory(db, { ...input, textBudget: options.historyText });
    const isSmall = sum(files.map(({ size, language }) => (language ? size : 0))) < MAX_SIDE_BY_SIDE_BYTES;
    const early = isSmall ? write() : undefined;
    const settled = early?.catch(() => {});
    const result = await other().catch(async (error: unknown) => {
      // The history must end before the parsers are closed, or it would cache that as its files' fault.
      repository.stop();
      await settled;
      throw error;
    });
    isShown = true;
    run.progress('history');
    return [result, await (early ?? write())];
  };
}

import type { Finding } from '../../answer/answer.ts';
import { historyNotes, NO_HISTORY } from '../../format/git/limits.ts';
import { type History, historyOf } from '../../snapshot/git/history.ts';
import type { Asked } from '../scope/verb.ts';
import { nonAnswer } from './findings.ts';

const NO_RENAMES =
  'The clone lacked past versions to compare, so a file that was renamed and edited at once shows as deleted and added.';

/** Runs a verb on the snapshot's history, and adds the blind spots that all its answers share. */
export async function withHistory({ snapshot }: Asked, run: (history: History) => Promise<Finding>): Promise<Finding> {
  const history = historyOf(snapshot);
  if (!history) return nonAnswer('no-history', NO_HISTORY);
  const finding = await run(history);
  const { meta } = history;
  return { ...finding, notes: [...finding.notes, ...historyNotes(meta), ...(meta.renames ? [] : [NO_RENAMES])] };
}

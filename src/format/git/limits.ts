// The sentences that tell a user what a snapshot's history lacks, and how to get it.
import { present } from '../../common/collections.ts';
import type { GitMeta } from './schema.ts';

const SHALLOW =
  'The snapshot was digested from a shallow clone, so older commits, branches and tags may be missing. Fetch them (`git fetch --unshallow --tags`, or `fetch-depth: 0` for actions/checkout) and digest again.';

export const COMPLETE_CLONE = 'Clone without --filter, or run `git fetch --refetch --no-filter`, and digest again.';

const LACKS: Record<NonNullable<GitMeta['lacks']>, string> = {
  trees: `The snapshot was digested from a partial clone that lacks the trees of past commits (--filter=tree:0), so only its own commit is recorded. ${COMPLETE_CLONE}`,
  blobs: `The snapshot was digested from a partial clone that lacks past versions of files (--filter=blob:none or blob:limit). ${COMPLETE_CLONE}`,
  objects:
    'Git could not read the past commits of the repository that was digested, so only one is recorded. `git fsck` names the damaged objects.',
};

/** The blind spots of a history, one sentence each, for every answer that they limit. */
export function historyNotes({ shallow, truncated, commits, lacks }: GitMeta): string[] {
  const cut = truncated && (!lacks || lacks === 'blobs');
  return present(
    shallow && SHALLOW,
    lacks && LACKS[lacks],
    cut && `Only the newest ${commits} commits are recorded; the repository has more.`,
  );
}

export const NO_HISTORY =
  'This snapshot has no history: it was digested from a folder that is no git repository. Digest a clone instead.';

export const NO_BODIES =
  'This snapshot is from before whole messages were recorded, so it has only the subject of each commit. Digest it again.';

export function beyondText({ textBudget }: GitMeta): string {
  const budget =
    textBudget !== null && textBudget >= 2 ** 20 ? `${Math.round(textBudget / 2 ** 20)} MB` : `${textBudget} bytes`;
  return `beyond the stored text (${budget} of past versions); digest with a larger --history-text, or --history-text all`;
}

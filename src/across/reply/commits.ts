import { releasesOf } from '../../deployed/releases.ts';
import { descendantsOf } from '../../history/ancestry.ts';
import { isUnresolved, resolveRevision } from '../../history/revisions.ts';
import { type Commit, commitsByPrefix } from '../../snapshot/git/commits.ts';
import { type History, historyOf } from '../../snapshot/git/history.ts';
import type { Asked } from '../../verbs/verb.ts';
import type { PeerCommit, Question, Reply } from '../lookup.ts';

/** By id, the commits that contain `sha`. None do where the history lacks it. */
async function marksOf(history: History, sha: string): Promise<Uint8Array> {
  const [[ancestor] = []] = await commitsByPrefix(history, [sha]);
  return ancestor ? descendantsOf(history, ancestor.id) : new Uint8Array();
}

async function commitsNamed({ catalog }: Asked, history: History, revision: string): Promise<Commit[]> {
  const found = await resolveRevision(history, revision, { tags: catalog.tags });
  return isUnresolved(found) ? (found.candidates ?? []) : [found];
}

/** The parts of a reply that the history plane gives. */
export async function commitParts(
  asked: Asked,
  { prefixes, images, revisions, containing }: Question,
): Promise<Pick<Reply, 'prefixes' | 'images' | 'revisions'>> {
  const history = historyOf(asked.snapshot);
  if (!history) return { prefixes: prefixes && [], images: images && [], revisions: revisions && [] };
  const [byPrefix, releases, named, marks] = await Promise.all([
    commitsByPrefix(history, prefixes ?? []),
    releasesOf(history, asked.catalog.tags, images ?? []),
    Promise.all((revisions ?? []).map((revision) => commitsNamed(asked, history, revision))),
    containing === undefined ? undefined : marksOf(history, containing),
  ]);
  const told = ({ id, sha, committedAt, subject, behind, ahead }: Commit): PeerCommit => {
    return { sha, committedAt, subject, behind, ahead, contains: marks && marks[id] === 1 };
  };
  const known = ({ commits }: { commits: PeerCommit[] }): boolean => commits.length > 0;
  return {
    prefixes: prefixes?.map((prefix, i) => ({ prefix, commits: (byPrefix[i] ?? []).map(told) })).filter(known),
    images: images && releases.map(({ image, tag, commit }) => ({ image, tag, commit: told(commit) })),
    revisions: revisions?.map((revision, i) => ({ revision, commits: (named[i] ?? []).map(told) })).filter(known),
  };
}

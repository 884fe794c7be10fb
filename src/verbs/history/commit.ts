// The answer of `history` for one commit: its message, and the files and symbols that it changed.
import type { Finding } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { present } from '../../common/collections.ts';
import { NO_BODIES } from '../../format/git/limits.ts';
import { CUT } from '../../format/git/schema.ts';
import { changesBetween } from '../../query/history/changes.ts';
import type { Located } from '../../query/history/lineage.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { listedChanges } from '../../query/past/changes.ts';
import { commitData, commitRow } from '../../query/past/findings.ts';
import type { Page } from '../../query/past/page.ts';
import { callAgain } from '../../query/scope/cursor.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { type Commit, commitsById } from '../../snapshot/git/commits.ts';
import { readMessages } from '../../snapshot/git/messages.ts';

/** Each file's symbols cost reads, and an import or a reformatting changes thousands of files. */
const MAX_FILES = 100;

/** The lines of a message that its commit's row does not show. */
export function bodyOf({ subject }: Commit, message: string): string[] {
  const [first, ...rest] = message.split('\n');
  const body = first?.trim() === subject ? rest.join('\n').replace(/^\s*\n/, '') : message;
  return body ? body.split('\n').map(oneLine) : [];
}

export async function showCommit(asked: Asked, { history, commit }: Located, page: Page): Promise<Finding> {
  const [messageOf] = await Promise.all([readMessages(history, [commit.id]), history.graph.load(commit.id)]);
  const [, message] = messageOf(commit.id);
  const ids = history.graph.parents(commit.id);
  const parents = await commitsById(
    history,
    ids.filter((id) => id !== CUT),
  );
  const [first] = parents;
  const revisions = first && { at: shortSha(commit.sha), vs: shortSha(first.sha) };
  const cure = revisions ? `${callAgain(asked, 'recall', [], revisions)} compares more` : 'all of them are new';
  const found =
    ids[0] === CUT ? undefined : await changesBetween(history, first, commit, [''], { most: MAX_FILES, cure });
  const changes = found && listedChanges(found, page, '');
  const body = page.start ? [] : bodyOf(commit, message);
  return {
    status: 'ok',
    data: {
      kind: 'commit',
      // The field `commit` of an answer is the snapshot's.
      shown: { ...commitData(commit), message, parents: parents.map(({ sha }) => sha) },
      ...changes?.data,
      cursor: page.next(changes?.longest ?? 0),
    },
    sections: [
      { title: commitRow(commit), items: body },
      { items: parents.map((parent) => `parent  ${commitRow(parent)}`) },
      ...(changes
        ? [{ items: [`${ids.length > 1 ? 'against the first parent, ' : ''}${changes.summary}`] }, ...changes.sections]
        : []),
      {
        items: present(
          revisions && changes?.longest && `the diff of one: ${callAgain(asked, 'recall', ['NAME'], revisions)}`,
        ),
      },
    ],
    notes: [
      ...(changes?.notes ?? ['Its parent is not recorded, so what it changed is not known.']),
      ...present(!history.meta.messages && NO_BODIES),
    ],
  };
}

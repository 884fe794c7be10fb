// The answer of `history` for one line: the commits that changed it, with their whole messages.
import type { Finding, Section } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { pluck, present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { NO_BODIES } from '../../format/git/limits.ts';
import { LineWalk, type Stop } from '../../query/history/blame/walk.ts';
import type { Located } from '../../query/history/lineage.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { commitData, commitRow, nonAnswer, whyNoText, withoutText } from '../../query/past/findings.ts';
import { callAgain } from '../../query/scope/cursor.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { displayed } from '../../snapshot/code/text.ts';
import { type Commit, commitsById } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { readMessages } from '../../snapshot/git/messages.ts';
import { filesAt } from '../../snapshot/git/trees.ts';
import { bodyOf } from './commit.ts';

const SHOWN_LENGTH = 300;
const GUESSED =
  'This file has had the same text twice, and a snapshot of format 1 does not record which one a merge kept, so the newer was taken.';

const plain = (text: string): string => displayed(text.replace(/\n$/, ''));
const quoted = (text: string): string => oneLine(plain(text).trim().slice(0, SHOWN_LENGTH));

/** Why the list ends before the commit that added the line: a reason for programs, and a sentence. */
function endOf(asked: Asked, history: History, stop: Stop, commit: Commit, found: number): [string, string] {
  const place = `${stop.path}:${stop.line + 1}`;
  const sha = shortSha(commit.sha);
  const next = callAgain(asked, 'history', [place], { at: sha });
  if (stop.reason === 'limit') return ['limit', `earlier changes: ${next}`];
  const which = found ? 'What changed it before' : 'Which commit last changed it';
  if (stop.reason === 'work') return ['work', `${which} lies further back than one answer compares; continue: ${next}`];
  const known = `${which} is not known: ${sha} (${commit.committedAt.slice(0, 10)}) or an older one. At ${sha} it was ${place}`;
  if (stop.reason !== 'unreadable')
    return [history.meta.shallow ? 'beyond-shallow' : 'beyond-limit', `${known}, and the recorded commits end there.`];
  const { reason, what } = whyNoText(history, stop.earlier);
  return [reason, `${known}, and the version before that is ${what}.`];
}

/** Undefined where the commit has no such file. `line` counts from 1. */
export async function logOfLine(
  asked: Asked,
  { history, commit: tip }: Located,
  path: string,
  line: number,
  limit: number,
): Promise<Finding | undefined> {
  const walk = new LineWalk(history);
  const [files, file] = await Promise.all([filesAt(history, tip, [path]), walk.file(path)]);
  const id = files.get(path);
  if (id === undefined) return undefined;
  const version = file.version(id);
  const refusal = withoutText(history, path, tip, version);
  if (refusal) return refusal;
  const lines = await walk.linesOf(file, version);
  const text = lines.texts[line - 1];
  if (text === undefined)
    return nonAnswer(
      'absent',
      `${path} has ${counted(lines.texts.length, 'line')} at ${shortSha(tip.sha)}, so it has no line ${line}.`,
    );

  const stop = await walk.run({ commit: tip.id, path, version: id, lines, line: line - 1 }, limit);
  const ids = pluck(walk.events, 'commit');
  const [commits, messageOf] = await Promise.all([
    commitsById(history, stop ? [...ids, stop.commit] : ids),
    readMessages(history, ids),
  ]);
  const last = commits.at(-1) as Commit;
  const [endedBy, ending] = stop ? endOf(asked, history, stop, last, ids.length) : ['added'];
  const events = walk.events.map((event, i) => ({
    ...event,
    commit: commits[i] as Commit,
    message: messageOf(event.commit)[1],
  }));
  const sections = events.flatMap(({ commit, message, change, ...at }, i): Section[] => {
    const title = `${change === 'added' || i ? change : `last ${change}`} by  ${commitRow(commit)}`;
    const left = present((i > 0 || at.path !== path) && `${oneLine(at.path)}:${at.line + 1}  ${quoted(at.text)}`);
    const more = (): string => callAgain(asked, 'history', [shortSha(commit.sha)]);
    return [{ title, items: [...left.map((row) => `as ${row}`), ...bodyOf(commit, message)], more }];
  });
  const changes = events.map(({ commit, message, change, ...at }) => ({
    ...commitData(commit),
    message,
    change,
    file: at.path,
    line: at.line + 1,
    text: plain(at.text),
  }));
  const lastSeen = stop ? { commit: last.sha, file: stop.path, line: stop.line + 1 } : null;
  return {
    status: 'ok',
    data: { line: { file: path, line, text: plain(text), commits: changes, endedBy, lastSeen } },
    sections: [
      { items: [`${oneLine(path)}:${line}  ${quoted(text)}`] },
      ...sections,
      { items: present(ending).map(oneLine) },
    ],
    notes: present(
      text.includes('REDACTED') &&
        version.redacted &&
        'A secret value in this line is withheld, so a commit that changed only that value is missed.',
      !history.meta.messages && NO_BODIES,
      walk.guessed && GUESSED,
    ),
  };
}

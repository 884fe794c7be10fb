// The rows and refusals that the verbs about the past share.

import type { Finding } from '../../answer/answer.ts';
import { oneLine, symbolRow } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import type { Json } from '../../common/json.ts';
import type { Span } from '../../format/git/declarations.ts';
import { beyondText, historyNotes, NO_HISTORY } from '../../format/git/limits.ts';
import type { VersionKind } from '../../format/git/schema.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import { type History, historyOf } from '../../snapshot/git/history.ts';
import type { FileVersion } from '../../snapshot/git/versions.ts';
import { shortSha, type Unresolved } from '../history/revisions.ts';
import type { FileSymbol } from '../history/symbol-log.ts';
import type { Asked } from '../scope/verb.ts';

export type CommitData = { commit: string; committedAt: string; author: string; subject: string };

export const commitData = ({ sha, committedAt, author, subject }: Commit): CommitData => ({
  commit: sha,
  committedAt,
  author,
  subject,
});

export const commitRow = ({ sha, committedAt, author, subject }: Commit): string =>
  oneLine(`${shortSha(sha)}  ${committedAt?.slice(0, 10)}  ${author}  ${subject}`);

export const declarationRow = (name: string, file: string, { label, line, endLine }: Span): string =>
  symbolRow({ key: name, label, file, line, endLine });

/** A name that `history` and `recall` take for exactly this symbol. A past one has no key, so its file names it. */
export const exactName = ({ key, file, local }: FileSymbol): string => key ?? `${file}#${local}`;

export function nonAnswer(reason: string, message: string, more: Partial<Finding> = {}): Finding {
  return {
    status: more.status ?? 'not-found',
    data: { reason, message, ...more.data },
    sections: [{ items: [oneLine(message)] }, ...(more.sections ?? [])],
    notes: more.notes ?? [],
  };
}

/** Asks the caller to choose. `items` are the candidates as text. */
export const choiceOf = (reason: string, message: string, candidates: readonly Json[], items: string[]): Finding =>
  nonAnswer(reason, message, {
    status: 'candidates',
    data: { candidates },
    sections: [{ title: 'candidates', items }],
  });

export function unresolvedFinding({ reason, message, candidates }: Unresolved): Finding {
  if (!candidates) return nonAnswer(reason, message);
  return choiceOf(reason, message, candidates.map(commitData), candidates.map(commitRow));
}

export function candidatesFinding(name: string, candidates: readonly (Span & FileSymbol)[]): Finding {
  const data = candidates.map((one) => {
    const { local, label, file, line, endLine } = one;
    return { name: exactName(one), local, label, file, line, endLine };
  });
  const items = candidates.map((one) => declarationRow(exactName(one), one.file, one));
  const message = `${name} fits ${counted(items.length, 'declaration')}: ask again with one of these names.`;
  return choiceOf('ambiguous-name', message, data, items);
}

const NOT_TEXT: Record<Exclude<VersionKind, 'text' | 'unstored'>, (detail: string | null) => string> = {
  binary: () => 'a binary file, and only text is stored',
  submodule: (commit) => `a submodule, at its commit ${commit}: digest it as a plane of its own`,
  symlink: () => 'a symbolic link, which is not followed',
  lfs: () => 'a Git LFS pointer, and its content is not in the repository',
  withheld: (why) => `withheld (${why}); [secrets] in edgeplane.toml changes the list`,
  huge: (why) => `not stored: ${why}`,
  missing: () =>
    'missing from the clone that was digested; a partial clone (--filter) lacks past versions, so digest a full one',
};

/** Why a version that is no stored text has none: as a reason for programs, and as what the version is. */
export function whyNoText({ meta }: History, { kind, detail }: FileVersion): { reason: string; what: string } {
  if (kind === 'unstored' || kind === 'text') return { reason: 'beyond-stored-text', what: beyondText(meta) };
  return { reason: kind, what: NOT_TEXT[kind](detail) };
}

/** The refusal for a version that has no text to show. */
export function withoutText(history: History, path: string, commit: Commit, version: FileVersion): Finding | undefined {
  if (version.kind === 'text') return undefined;
  const { reason, what } = whyNoText(history, version);
  return nonAnswer(reason, `${path} at ${shortSha(commit.sha)} is ${what}.`, { data: { path } });
}

export const versionNotes = (path: string, { encoding, redacted }: FileVersion): string[] => [
  ...(encoding ? [`${path} was converted from ${encoding}.`] : []),
  ...(redacted ? [`Secret values in ${path} were withheld.`] : []),
];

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

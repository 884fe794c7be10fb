// The notes by which an answer says what it could not see.
import { sum } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { type CodeCounts, codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';

const EXTENSIONS_NAMED = 4;
const UNREAD = { withheld: 'withheld as secret-bearing', huge: 'too large', missing: 'missing from the object store' };
const NOT_PARSED = { unparsed: 'not parsed whole', ...UNREAD };
export const NOT_SEARCHED = {
  ...UNREAD,
  redacted: 'with secret values replaced',
  lfs: 'in Git LFS',
  submodule: 'submodule',
  binary: 'binary',
};

function skippedNote(snapshot: Snapshot, lead: string, words: Record<string, string>): string[] {
  const { skipped } = codeMeta(snapshot).counts;
  const parts = skipped.flatMap(({ kind, count }) => (words[kind] ? [`${count} ${words[kind]}`] : []));
  return parts.length ? [`${lead}: ${parts.join(', ')} (status names them).`] : [];
}

/** Counts the files that no front end reads, such as `1406 .pl, 3 .sh`. */
export function unreadFiles(unread: NonNullable<CodeCounts['unread']>, limit = Infinity): string {
  const named = unread.slice(0, limit).map(({ extension, count }) => `${count} ${extension}`);
  const others = sum(unread.slice(limit).map(({ count }) => count));
  return named.join(', ') + (others ? ` and ${others} more` : '');
}

export function unreadNote(snapshot: Snapshot): string[] {
  const { unread = [] } = codeMeta(snapshot).counts;
  return unread.length
    ? [`Source files with no graph, which grep reads: ${unreadFiles(unread, EXTENSIONS_NAMED)}.`]
    : [];
}

function outlinedNote(snapshot: Snapshot): string[] {
  const { outlined } = codeMeta(snapshot).counts;
  return outlined
    ? [`Files with declarations but no call edges or routes: ${unreadFiles(outlined, EXTENSIONS_NAMED)}.`]
    : [];
}

/** What the graph could not see. */
export const graphNotes = (snapshot: Snapshot): string[] => [
  ...skippedNote(snapshot, 'Files that the graph lacks, whole or in part', NOT_PARSED),
  ...unreadNote(snapshot),
  ...outlinedNote(snapshot),
  ...codeMeta(snapshot).notes,
];

/** What a search of the text could not see. */
export const textNotes = (snapshot: Snapshot): string[] =>
  skippedNote(snapshot, 'Files not searched in full', NOT_SEARCHED);

/** The files that may hold a name and were not searched for it, in few words, since `uses` is as short as grep. */
export function unsearchedNotes(snapshot: Snapshot): string[] {
  const kinds = codeMeta(snapshot).counts.skipped.filter(({ kind }) => Object.hasOwn(UNREAD, kind));
  const parts = kinds.map(({ kind, count }) => counted(count, `${kind} file`));
  return parts.length ? [`Not searched: ${parts.join(', ')}.`] : [];
}

/** The notes for any answer that lists calls. `whole` says that each line that names its symbols has an edge. */
export function callNotes(snapshot: Snapshot, whole = false): string[] {
  if (whole && unsearchedNotes(snapshot).length === 0) return codeMeta(snapshot).notes;
  const { languages } = codeMeta(snapshot).counts;
  const [open, all] = [sum(languages.map((each) => each.unresolved)), sum(languages.map((each) => each.callSites))];
  const why = `${open} of ${all} call sites in this plane are unresolved, and reflection is not seen`;
  return [`Calls listed are a lower bound: ${why}.`, ...graphNotes(snapshot)];
}

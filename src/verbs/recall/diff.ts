// The answer of `recall --vs` for one file or symbol: a unified diff.
import type { Finding } from '../../answer/answer.ts';
import { ABSENT } from '../../format/git/schema.ts';
import { diffLines, type Excerpt, linesOf } from '../../query/history/diff.ts';
import { type FileAt, locateFiles } from '../../query/history/locate.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { exactName, versionNotes, withoutText } from '../../query/past/findings.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import { readTexts, readVersions } from '../../snapshot/git/versions.ts';
import type { Lines, Recall } from './request.ts';
import { type Found, undecided } from './symbol.ts';

interface DiffSide extends FileAt {
  commit: Commit;
  range?: Lines;
}

function excerptOf(text: string, range: Lines | undefined): Excerpt {
  if (!range) return { lines: linesOf(text), first: 1 };
  // Whether a declaration ends its file is no part of it.
  const lines = linesOf(text.endsWith('\n') || !text ? text : `${text}\n`).slice(range.start - 1, range.end);
  return { lines, first: range.start };
}

const label = (side: string, { path, version, commit }: DiffSide): string =>
  `${version === ABSENT ? '/dev/null' : `${side}/${path}`}\t${shortSha(commit.sha)}`;

async function diffOf(recall: Recall, name: string, before: DiffSide, after: DiffSide): Promise<Finding> {
  const { history } = recall;
  const present = [before, after].filter(({ version }) => version !== ABSENT);
  const same = before.version === after.version;
  const versions = same ? [] : await readVersions(history, [before.version, after.version]);
  const notes = new Set<string>();
  for (const [i, version] of versions.entries()) {
    const { path, commit } = present[i] as DiffSide;
    const refusal = withoutText(history, path, commit, version);
    if (refusal) return { ...refusal, notes: [`${path} differs between the two revisions.`] };
    for (const note of versionNotes(path, version)) notes.add(note);
  }
  const textOf = await readTexts(history, versions);
  const { lines, added, removed, coarse } = diffLines(
    excerptOf(textOf(before.version), before.range),
    excerptOf(textOf(after.version), after.range),
  );
  if (coarse)
    notes.add(
      'Too many lines differ to find the shortest diff, so all from the first change to the last shows as replaced.',
    );
  const from = present.length === 2 && before.path !== after.path ? before.path : undefined;
  const changed = lines.length ? 'changed' : from ? 'moved' : 'unchanged';
  const change = before.version === ABSENT ? 'added' : after.version === ABSENT ? 'removed' : changed;
  const all = lines.length ? [`--- ${label('a', before)}`, `+++ ${label('b', after)}`, ...lines] : [];
  const page = recall.page(recall.lines);
  const shown = page.of(all);
  const summary = `${name}  ${change}${from ? ` (${from} → ${after.path})` : ''}${lines.length ? `  +${added} -${removed}` : ''}`;
  const diff = shown.map((line) => `${line}\n`).join('');
  const path = (present.at(-1) ?? after).path;
  const rows = shown.map((line) => line.replace(/\r$/, ''));
  return {
    status: 'ok',
    data: { kind: 'diff', name, path, from, change, added, removed, diff, cursor: page.next(all.length) },
    sections: [{ items: [summary] }, page.section(undefined, rows, all.length)],
    notes: [...notes],
  };
}

/** A file's diff, or undefined where neither revision has the file. */
export async function diffFile(recall: Recall, vs: Commit, path: string, range?: Lines): Promise<Finding | undefined> {
  const { history, at } = recall;
  const locate = async (name: string, commit: Commit, known?: Commit): Promise<FileAt> =>
    (await locateFiles(history, [name], commit, known?.id))[0] as FileAt;
  let after = await locate(path, at);
  const before = await (after.version === ABSENT ? locate(path, vs) : locate(after.path, vs, at));
  if (before.version === ABSENT && after.version === ABSENT) return undefined;
  if (after.version === ABSENT) after = await locate(before.path, at, vs);
  return diffOf(recall, path, { ...before, commit: vs, range }, { ...after, commit: at, range });
}

/** `found` has the symbol's places at the revision and at `vs`, in that order. */
export async function diffSymbol(recall: Recall, vs: Commit, { target, places, notes }: Found): Promise<Finding> {
  const sides: DiffSide[] = [];
  for (const [i, place] of places.entries()) {
    const commit = i ? vs : recall.at;
    const doubt = undecided(recall, place, commit);
    if (doubt) return doubt;
    const [declaration] = place.declarations;
    const range = declaration && { start: declaration.line, end: declaration.endLine };
    sides.push({ path: place.path, version: declaration ? place.version : ABSENT, commit, range });
  }
  const [after, before] = sides as [DiffSide, DiffSide];
  const finding = await diffOf(recall, exactName(target), before, after);
  return { ...finding, notes: [...finding.notes, ...notes] };
}

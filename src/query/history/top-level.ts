import { slices } from '../../common/collections.ts';
import type { History } from '../../snapshot/git/history.ts';
import { type Outline, readOutlines } from '../../snapshot/git/outlines.ts';
import { readTexts, readVersions } from '../../snapshot/git/versions.ts';
import type { ChangedFile } from './changes.ts';

const FILES_AT_ONCE = 100;

/** A line that is blank, or is only a comment in every language that has such a mark. */
const INERT = /^\s*($|\/\/(?!go:|\/ ?<)|#\s|#$|\/\*(?!.*\*\/\s*\S)|\*(\s(?!as\b)|\/\s*$|$))/;

function outside(text: string, { declarations }: Outline): string {
  const lines = text.split(/\r?\n/);
  for (const { line, endLine } of declarations) lines.fill('', line - 1, endLine);
  return lines.filter((line) => !INERT.test(line)).join('\n');
}

/** The paths of the files that changed outside all their declarations: in imports, scripts or inline handlers. */
export async function changedAtTopLevel(history: History, files: readonly ChangedFile[]): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const some of slices(files, FILES_AT_ONCE)) {
    const ids = [...new Set(some.flatMap(({ before, after }) => [before, after]))];
    const [textOf, outlineOf] = await Promise.all([
      readVersions(history, ids).then((versions) => readTexts(history, versions)),
      readOutlines(history, ids),
    ]);
    const outsideOf = (id: number): string => outside(textOf(id), outlineOf(id));
    for (const { path, before, after } of some) if (outsideOf(before) !== outsideOf(after)) paths.add(path);
  }
  return paths;
}

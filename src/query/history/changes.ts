// Compares two commits: which files differ, and which symbols in them.
import { compareText, groupBy, present, slices } from '../../common/collections.ts';
import { firstFew } from '../../common/counted.ts';
import type { Declaration, Span } from '../../format/git/declarations.ts';
import { beyondText } from '../../format/git/limits.ts';
import { ABSENT } from '../../format/git/schema.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { type Outline, readOutlines } from '../../snapshot/git/outlines.ts';
import { isUnder, treeAt } from '../../snapshot/git/trees.ts';
import { readTexts, readVersions } from '../../snapshot/git/versions.ts';
import { type Pair, pairUp } from './pairs.ts';
import { renamedAt } from './paths.ts';

export interface ChangedFile {
  /** The file's path in the newer commit, or in the older one if it was deleted. */
  path: string;
  change: 'added' | 'modified' | 'deleted' | 'renamed';
  from?: string;
  /** The ids of the file's versions in the two commits. */
  before: number;
  after: number;
}

/** A symbol that differs. Its file and lines are from the newer commit, or the older one if it was removed. */
export type ChangedSymbol = Pick<Span, 'local' | 'label' | 'line' | 'endLine'> & {
  /** `moved` has the same text in another file. */
  change: 'added' | 'removed' | 'changed' | 'moved';
  file: string;
  /** The symbol's key in the graph. Known only if `file` has the same content there as in the snapshot's commit. */
  key?: string;
  /** The file that held the symbol before, if that was another file. */
  from?: string;
  /** A container in which only members changed. Those are listed too. */
  membersOnly?: boolean;
};

export interface Changes {
  files: ChangedFile[];
  symbols: ChangedSymbol[];
  /** Changed files whose declarations could not be compared. */
  uncompared: string[];
  notes: string[];
}

const versionsOf = ({ before, after }: ChangedFile): number[] => [before, after];

const MAX_COMPARED_FILES = 2_000;

/** The files that differ between two commits, in path order, with the renames that the commits between them record. */
export async function changedFiles(
  history: History,
  from: Commit | undefined,
  to: Commit,
  under: readonly string[] = [''],
): Promise<ChangedFile[]> {
  const [was, is] = await Promise.all([from ? treeAt(history, from) : new Map<string, number>(), treeAt(history, to)]);
  const gone = new Set([...was.keys()].filter((path) => !is.has(path)));
  const added = gone.size ? [...is.keys()].filter((path) => !was.has(path)).slice(0, MAX_COMPARED_FILES) : [];
  const origins = new Map(
    (await renamedAt(history, added, to.id, (from ?? to).id)).map((origin, i) => [added[i], origin]),
  );
  const files: ChangedFile[] = [];
  for (const [path, after] of is) {
    const origin = origins.get(path);
    const before = was.get(path) ?? ABSENT;
    if (origin !== undefined && gone.delete(origin)) {
      files.push({ path, change: 'renamed', from: origin, before: was.get(origin) ?? ABSENT, after });
    } else if (before !== after) files.push({ path, change: before === ABSENT ? 'added' : 'modified', before, after });
  }
  for (const path of gone) files.push({ path, change: 'deleted', before: was.get(path) ?? ABSENT, after: ABSENT });
  return files
    .filter((file) => under.some((each) => isUnder(file.path, each) || isUnder(file.from ?? file.path, each)))
    .sort((a, b) => compareText(a.path, b.path));
}

interface Placed extends Pair {
  file: string;
  from: string;
  keys: Outline['keys'];
}

/** Joins a declaration that left one file to the only one of that name and text that entered another. */
function joinMoves(placed: readonly Placed[]): Placed[] {
  const identity = ({ before, after }: Placed): string => `${(before ?? after)?.local} ${(before ?? after)?.hash}`;
  const alone = placed.filter(({ before, after }) => !before || !after);
  const joined = new Map<Placed, Placed[]>();
  for (const group of groupBy(alone, identity).values()) {
    const [left, entered] = [group.find(({ before }) => before), group.find(({ after }) => after)];
    if (group.length !== 2 || !left || !entered) continue;
    joined.set(left, []).set(entered, [{ ...entered, before: left.before, from: left.from }]);
  }
  return placed.flatMap((one) => joined.get(one) ?? [one]);
}

function symbolOf({ before, after, file, from, keys }: Placed): ChangedSymbol[] {
  const { local, label, line, endLine } = (after ?? before) as Declaration;
  const place = { local, label, file: after ? file : from, line, endLine, key: keys?.get(local) };
  if (!before || !after) return [{ change: after ? 'added' : 'removed', ...place }];
  const moved = from === file ? undefined : from;
  if (before.hash === after.hash) return moved ? [{ change: 'moved', ...place, from }] : [];
  return [{ change: 'changed', ...place, from: moved, membersOnly: before.ownHash === after.ownHash || undefined }];
}

/**
 * What changed on the way from one commit to another: its files, and the symbols added, removed, changed and moved. With
 * no `from`, all of `to` is new. Symbols are compared in the first `most` files, and a note gives `cure` for the rest.
 */
export async function changesBetween(
  history: History,
  from: Commit | undefined,
  to: Commit,
  under: readonly string[] = [''],
  { most = MAX_COMPARED_FILES, cure = 'narrow it with path' } = {},
): Promise<Changes> {
  const files = await changedFiles(history, from, to, under);
  const compared = files.slice(0, most);
  const outlineOf = await readOutlines(history, compared.flatMap(versionsOf));
  const unstored: string[] = [];
  const unparsed: string[] = [];
  const placed = compared.flatMap(({ path, from: origin = path, before, after }): Placed[] => {
    const [was, is] = [outlineOf(before), outlineOf(after)];
    if (was.state === 'unstored' || is.state === 'unstored') {
      unstored.push(path);
      return [];
    }
    if (was.problem || is.problem) unparsed.push(path);
    if (was.state === 'unparsed' || is.state === 'unparsed') return [];
    return pairUp(was.declarations, is.declarations)
      .map((pair) => ({ ...pair, file: path, from: origin, keys: pair.after ? is.keys : was.keys }))
      .sort((a, b) => ((a.after ?? a.before)?.line ?? 0) - ((b.after ?? b.before)?.line ?? 0));
  });
  const skipped = files.slice(most).map(({ path }) => path);
  const notes = present(
    unstored.length &&
      `The symbols of ${firstFew(unstored, 5)} were not compared: a version is ${beyondText(history.meta)}.`,
    unparsed.length &&
      `A version of ${firstFew(unparsed, 5)} was not parsed whole, so the symbols listed may be wrong or incomplete there.`,
    skipped.length && `Symbols were compared in the first ${most} of ${files.length} changed files; ${cure}.`,
  );
  const uncompared = [...unstored, ...unparsed, ...skipped];
  return { files, symbols: joinMoves(placed).flatMap(symbolOf), uncompared, notes };
}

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
    const ids = [...new Set(some.flatMap(versionsOf))];
    const [textOf, outlineOf] = await Promise.all([
      readVersions(history, ids).then((versions) => readTexts(history, versions)),
      readOutlines(history, ids),
    ]);
    const outsideOf = (id: number): string => outside(textOf(id), outlineOf(id));
    for (const { path, before, after } of some) if (outsideOf(before) !== outsideOf(after)) paths.add(path);
  }
  return paths;
}

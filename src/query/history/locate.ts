// Finds a file or a symbol at a past commit, through renames and moves.
import { pluck } from '../../common/collections.ts';
import { segmentsOf } from '../../format/code/keys.ts';
import { type Declaration, withoutSuffix } from '../../format/git/declarations.ts';
import { ABSENT } from '../../format/git/schema.ts';
import type { Commit } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { type Outline, pastNames, readOutlines } from '../../snapshot/git/outlines.ts';
import { filesAt } from '../../snapshot/git/trees.ts';
import { renamedAt } from './paths.ts';
import { type FileSymbol, symbolLog } from './symbol-log.ts';

export interface FileAt {
  /** The file's path at that commit. */
  path: string;
  version: number;
}

export interface SymbolAt extends FileAt {
  outline: Outline;
  /** Empty where that version does not declare it; several where it had overloads then. */
  declarations: Declaration[];
}

/** Finds files at a commit. A path that the commit lacks is followed through renames from the commit `known`. */
export async function locateFiles(
  history: History,
  paths: readonly string[],
  commit: Commit,
  known = history.meta.head,
): Promise<FileAt[]> {
  const here = await filesAt(history, commit, paths);
  const lacking = paths.filter((path) => !here.has(path));
  const renamed = await renamedAt(history, lacking, known, commit.id);
  const there = lacking.length ? await filesAt(history, commit, renamed) : here;
  return paths.map((asked) => {
    const other = renamed[lacking.indexOf(asked)];
    const path = other !== undefined && there.has(other) ? other : asked;
    return { path, version: here.get(path) ?? there.get(path) ?? ABSENT };
  });
}

function declarationsOf({ declarations }: Outline, local: string): Declaration[] {
  const exact = declarations.filter((one) => one.local === local);
  const plain = withoutSuffix(local);
  return exact.length ? exact : declarations.filter((one) => one.local === plain || withoutSuffix(one.local) === local);
}

async function inTheirFiles(history: History, targets: readonly FileSymbol[], commit: Commit): Promise<SymbolAt[]> {
  const files = await locateFiles(history, pluck(targets, 'file'), commit);
  const outlineOf = await readOutlines(history, pluck(files, 'version'));
  return files.map((file, i) => {
    const outline = outlineOf(file.version);
    return { ...file, outline, declarations: declarationsOf(outline, targets[i]?.local ?? '') };
  });
}

/** Finds a symbol in a file that it has since left. One read first shows whether its whole log is worth reading. */
async function inEarlierHome(history: History, target: FileSymbol, commit: Commit): Promise<SymbolAt | undefined> {
  const namesakes = await pastNames(history, target.local);
  if (!namesakes.some(({ file, local }) => local === target.local && file !== target.file)) return undefined;
  const { homes } = await symbolLog(history, target, history.meta.head);
  const earlier = [...homes].map((file) => ({ file, local: target.local }));
  return (await inTheirFiles(history, earlier, commit)).find(({ declarations }) => declarations.length);
}

/** Following a move reads a file's whole past, so it is done for a few symbols only. */
const MAX_FOLLOWED = 4;

/** Finds symbols at a commit, each by its declaration in that version of its file. */
export async function locateSymbols(
  history: History,
  targets: readonly FileSymbol[],
  commit: Commit,
): Promise<SymbolAt[]> {
  const places = await inTheirFiles(history, targets, commit);
  return Promise.all(
    places.map(async (place, i) => {
      const target = targets[i] as FileSymbol;
      const lost = target.key && i < MAX_FOLLOWED && place.outline.state === 'known' && !place.declarations.length;
      return (lost && (await inEarlierHome(history, target, commit))) || place;
    }),
  );
}

const endsWith = (whole: readonly string[], end: readonly string[]): boolean =>
  end.length <= whole.length && end.every((segment, i) => whole[whole.length - end.length + i] === segment);

function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < Math.min(a.length, b.length) && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/**
 * How well a name fits a past declaration; 0 for not at all. The past has no keys, so what stands before the local name
 * is held against the file's path, its module or its folder. Only a package's name, at the front, may be left over.
 */
function fitOf(name: string, { file, local }: FileSymbol): number {
  const asked = segmentsOf(name);
  const declared = segmentsOf(withoutSuffix(name) === name ? withoutSuffix(local) : local);
  if (endsWith(declared, asked)) return 1;
  if (!endsWith(asked, declared)) return 0;
  const qualifier = asked.slice(0, -declared.length);
  const module = file.replace(/\.[^./]+$/, '');
  const folder = file.replace(/\/?[^/]+$/, '');
  const fits = [file, module, folder].map(segmentsOf).map((place) => {
    const shared = sharedEnd(qualifier, place);
    const rest = place.slice(0, place.length - shared);
    // In a Rust key the crate's name stands where `src` does.
    const whole = shared === qualifier.length || rest.length === 0 || rest.at(-1) === 'src' || shared > 1;
    return whole ? shared : 0;
  });
  return Math.max(...fits);
}

/** The declarations of stored past versions that fit a name best. */
export async function pastTargets(history: History, name: string): Promise<FileSymbol[]> {
  const scored = (await pastNames(history, name)).map((target) => ({ target, fit: fitOf(name, target) }));
  const best = Math.max(1, ...scored.map(({ fit }) => fit));
  return scored.filter(({ fit }) => fit === best).map(({ target }) => target);
}

import { type SymbolJson, symbolJson } from '../../answer/rows.ts';
import { pluck } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type ChangedSymbol, changedAtTopLevel, changesBetween } from '../../query/history/changes.ts';
import { type Step, stepsInto } from '../../query/walk/steps.ts';
import { declarationsOf, innermostAt, pathsUnder } from '../../snapshot/code/files.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import { type Commit, commitById } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { isUnder } from '../../snapshot/git/trees.ts';
import { templatesAmong } from './templates.ts';

export const MAX_FILES = 2_000;

export type ChangedJson = SymbolJson & { change: ChangedSymbol['change'] };

/** What changed, as nodes of the asked snapshot. */
export interface Change {
  files: string[];
  /** The former paths of those of `files` that were renamed. */
  renamedFrom: string[];
  /** Paths that were given and name nothing. */
  unknown: string[];
  /** Files in which the graph knows no code. */
  codeless: string[];
  changed: ChangedJson[];
  seeds: CodeNode[];
  /** The seeds that changed in their own lines, apart from whatever they hold. */
  edited: CodeNode[];
  /** The modules of `files`, for finding who imports them. */
  modules: number[];
  /** The removed symbols, as the earlier commit had them. */
  removed: ChangedSymbol[];
  notes: string[];
}

const isModule = ({ label }: CodeNode): boolean => label === 'Module';

const cutNote = (files: number): string[] =>
  files > MAX_FILES ? [`Only the first ${counted(MAX_FILES, 'file')} were followed; ask again with the others.`] : [];

/** Everything in these files and folders counts as changed. */
export async function changeOfFiles(snapshot: Snapshot, paths: readonly string[]): Promise<Change> {
  const found = await Promise.all(paths.map((path) => pathsUnder(snapshot, path, MAX_FILES + 1)));
  const all = [...new Set(found.flat())];
  const declared = await declarationsOf(snapshot, all.slice(0, MAX_FILES));
  const seeds = [...declared.values()].flat();
  return {
    files: [...declared.keys()],
    renamedFrom: [],
    unknown: paths.filter((_, i) => !found[i]?.length),
    codeless: [...declared].flatMap(([path, nodes]) => (nodes.length ? [] : path)),
    changed: seeds.map((node) => ({ ...symbolJson(node), change: 'changed' })),
    seeds,
    edited: [],
    modules: seeds.filter(isModule).map(({ id }) => id),
    removed: [],
    notes: cutNote(all.length),
  };
}

/** The node of a symbol that an outline placed. */
const nodeFor = (nodes: readonly CodeNode[], { key, label, endLine }: ChangedSymbol): CodeNode | undefined =>
  nodes.find((node) => node.key === key) ??
  innermostAt(
    nodes.filter((node) => node.label === label && node.endLine === endLine),
    endLine,
  );

/** What differs between `base` and the snapshot's commit; with `only`, in those files and folders alone. */
export async function changeSince(history: History, base: Commit, only: readonly string[]): Promise<Change> {
  const { snapshot } = history;
  const whole = await changesBetween(history, base, await commitById(history, history.meta.head));
  const wanted = (path: string): boolean => only.length === 0 || only.some((each) => isUnder(path, each));
  const files = whole.files.filter(({ path, from = path }) => wanted(path) || wanted(from));
  const paths = new Set(files.flatMap(({ path, from = path }) => [path, from]));
  const symbols = whole.symbols.filter(({ file, membersOnly }) => paths.has(file) && !membersOnly);
  const followed = files.slice(0, MAX_FILES);
  const declared = await declarationsOf(snapshot, pluck(followed, 'path'));
  const code = followed.filter(({ path }) => declared.get(path)?.length);
  const modified = code.filter(({ change }) => change === 'modified');
  const topLevel = await changedAtTopLevel(history, modified);

  const templates = await templatesAmong(
    snapshot,
    code.map(({ path }) => path),
  );
  const changes = new Map<CodeNode, ChangedJson['change']>();
  for (const { path, change } of code) {
    const nodes = declared.get(path) ?? [];
    // What could not be compared may all have changed. A file with no module, such as a schema, has no outline to
    // compare, and a template runs as a whole.
    const isWhole = whole.uncompared.includes(path) || !nodes.some(isModule) || templates.has(path);
    const outside = change !== 'modified' || topLevel.has(path);
    const touched = isWhole ? nodes : outside ? nodes.filter(isModule) : [];
    for (const node of touched) changes.set(node, change === 'added' ? 'added' : 'changed');
  }
  const removed = symbols.filter(({ change }) => change === 'removed');
  for (const symbol of symbols) {
    const node = symbol.change !== 'removed' && nodeFor(declared.get(symbol.file) ?? [], symbol);
    if (node) changes.set(node, symbol.change);
  }
  const seeds = [...changes.keys()].sort((a, b) => a.id - b.id);
  const untouched = only.filter((each) => ![...paths].some((path) => isUnder(path, each)));
  const absent = await Promise.all(
    untouched.map(async (path) => ((await pathsUnder(snapshot, path, 1)).length ? [] : path)),
  );
  const hasRemovals = new Set(removed.map(({ file }) => file));
  const altered = new Set([...seeds.map(({ file }) => file), ...hasRemovals]);
  return {
    files: files.map(({ path }) => path),
    renamedFrom: files.flatMap(({ from }) => from ?? []),
    unknown: absent.flat(),
    codeless: followed.map(({ path }) => path).filter((path) => !declared.get(path)?.length && !hasRemovals.has(path)),
    changed: [
      ...removed.map((symbol): ChangedJson => ({ ...symbolJson({ ...symbol, key: symbol.local }), change: 'removed' })),
      ...seeds.map((node): ChangedJson => ({ ...symbolJson(node), change: changes.get(node) ?? 'changed' })),
    ],
    seeds,
    edited: seeds.filter((node) => changes.get(node) === 'changed' && !isModule(node)),
    modules: [...declared].flatMap(([path, nodes]) =>
      altered.has(path) ? nodes.filter(isModule).map(({ id }) => id) : [],
    ),
    removed,
    notes: [...whole.notes, ...cutNote(files.length)],
  };
}

interface Removed {
  /** Each removed symbol's node in the earlier snapshot. */
  nodes: Map<ChangedSymbol, CodeNode>;
  /** From each user that is still there, to the negated id of what it used. */
  steps: Step[];
}

/** No edge of today's graph ends at a removed symbol, so its users are read from the earlier snapshot. */
export async function removedSince(
  earlier: Snapshot,
  snapshot: Snapshot,
  symbols: readonly ChangedSymbol[],
): Promise<Removed> {
  const declared = await declarationsOf(earlier, pluck(symbols, 'file'));
  const nodes = new Map<ChangedSymbol, CodeNode>();
  for (const symbol of symbols) {
    const node = nodeFor(declared.get(symbol.file) ?? [], symbol);
    if (node) nodes.set(symbol, node);
  }
  const uses = await stepsInto(earlier, pluck([...nodes.values()], 'id'), false);
  const userAt = await readNodes(earlier, pluck(uses, 'src'));
  const files = [...new Set(uses.flatMap(({ src }) => userAt(src).file ?? []))].slice(0, MAX_FILES);
  const today = new Map([...(await declarationsOf(snapshot, files)).values()].flat().map(({ key, id }) => [key, id]));
  const steps = uses.flatMap((step): Step[] => {
    const src = today.get(userAt(step.src).key);
    return src === undefined ? [] : [{ ...step, src, dst: -step.dst, lines: [], through: undefined }];
  });
  return { nodes, steps };
}

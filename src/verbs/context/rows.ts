// Lays out the lists of `context` as text, with the lines that use the symbol and without what a row's key already says.

import type { Section } from '../../answer/answer.ts';
import { atLines, oneLine, placeOf } from '../../answer/rows.ts';
import { pluck, present } from '../../common/collections.ts';
import { HOPS, MEMBERSHIP } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { clipped } from '../../query/text/hits.ts';
import { markedRow } from '../../query/walk/rows.ts';
import { CALLABLE } from '../../query/walk/steps.ts';
import { prefetchFiles, readFiles } from '../../snapshot/code/files.ts';
import type { Neighbourhood } from '../../snapshot/code/neighbourhood.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { chunkAt, readPlaces } from '../../snapshot/code/text.ts';
import type { List, Neighbour } from './lists.ts';

const [LINES_PER_ROW, LINE_WIDTH] = [3, 140];
/** So many chunks of text share about one block. A hub's callers lie all over the tree, so only the first get their text. */
const [CHUNKS_PER_REGION, MAX_REGIONS] = [16, 8];
const MAX_UNFOLDED = 12;
/** Shorter folders than this are written out, since an ellipsis would save next to nothing. */
const MIN_ELIDED = 8;
/** The labels of what holds a value, and so is read and written where a function is called. */
const VALUES = ['Field', 'Property', 'Variable', 'Constant', 'EnumMember'];

/** The text of a row's first lines, in the order of its `lines`. */
type Texts = ReadonlyMap<Neighbour, string[]>;

const showsLines = ({ label }: CodeNode, { role, degree }: List): boolean =>
  role === 'callers' || (VALUES.includes(label) && degree.direction === 'in' && degree.type === 'REFERENCES');

/**
 * Reads the rows of the files in which the callers are likely to lie, while the lists are still being read, which saves a
 * round trip. Most callers lie near the symbol's own file, and a hub's first ones are stored with it.
 */
async function readLikelyFiles(snapshot: Snapshot, node: CodeNode, around: Promise<Neighbourhood>): Promise<void> {
  const stored = around.then(({ details }) => [...new Set(details.neighbours().flatMap(({ file }) => file ?? []))]);
  await Promise.all([
    prefetchFiles(snapshot, present(node.file)),
    stored.then((paths) => prefetchFiles(snapshot, paths)),
  ]);
}

export async function readUsingLines(
  snapshot: Snapshot,
  node: CodeNode,
  around: Promise<Neighbourhood>,
  listing: Promise<List[]>,
): Promise<Texts> {
  const [lists] = await Promise.all([listing, readLikelyFiles(snapshot, node, around)]);
  const rows = lists.flatMap((list) => (showsLines(node, list) ? list.rows : []));
  const wanted = rows.flatMap((row) =>
    row.lines.slice(0, LINES_PER_ROW).map((line) => ({ row, file: row.file ?? '', line })),
  );
  const stored = await readFiles(snapshot, [...new Set(pluck(wanted, 'file'))]);
  const files = new Map(stored.map((file) => [file?.path, file]));
  const regions = new Set<number>();
  const places = wanted.filter(({ file, line }) => {
    return regions.add(Math.floor(chunkAt(files.get(file), line) / CHUNKS_PER_REGION)).size <= MAX_REGIONS;
  });
  const found = await readPlaces(snapshot, places, files);
  const texts = new Map<Neighbour, string[]>();
  for (const [i, { row }] of places.entries()) {
    const text = found[i]?.trim();
    if (text === undefined) continue;
    texts.set(row, [...(texts.get(row) ?? []), clipped(text, LINE_WIDTH, () => text.indexOf(node.name))]);
  }
  return texts;
}

/** A file's path, with `…` for the last of its folders where the key spells them: `src/main/java/…/Cart.java`. */
function pathBeside(key: string, file: string): string {
  const folders = file.split('/');
  const name = folders.pop() as string;
  const dotted = (text: string): string => `.${text.replace(/::|[/\\]/g, '.').toLowerCase()}.`;
  if (folders.join('/').length < MIN_ELIDED) return file;
  const spelled = dotted(key);
  const first = folders.findIndex((_, i) => spelled.includes(dotted(folders.slice(i).join('/'))));
  if (first < 0 || folders.slice(first).join('/').length < MIN_ELIDED) return file;
  return [...folders.slice(0, first), '…', name].join('/');
}

function neighbourRow(row: Neighbour, texts: readonly string[] = []): string {
  const symbol = { ...row, file: row.file && pathBeside(row.key, row.file) };
  const where = MEMBERSHIP.includes(row.type) || row.type === 'OVERRIDES' ? '' : atLines(row.lines);
  const lines = texts.map((text, i) => `${row.lines[i]}: ${oneLine(text)}`);
  return [markedRow(symbol, where, row), ...lines].join('\n  ');
}

/** Each member as its name within the container and its first line. A label stands before the first of a run that has it. */
function foldedMembers(container: CodeNode, rows: readonly Neighbour[]): string[] {
  return rows.map(({ key, label, file, line, test }, i) => {
    const within = key.startsWith(container.key) && /^(?:::|[.#/])(.+)/s.exec(key.slice(container.key.length))?.[1];
    const elsewhere = { file: file && pathBeside(key, file), line };
    const place = file === container.file ? (line ? `:${line}` : '') : ` in ${placeOf(elsewhere)}`;
    const name = oneLine(within || key) + (file ? place : '');
    return present(label !== rows[i - 1]?.label && oneLine(label), name, test && !container.test && '[test]').join(' ');
  });
}

/** Says that nothing calls the symbol, unless other edges show its use: a listener and a field have no callers. */
function noCallers(node: CodeNode, lists: readonly List[], doubt: string | undefined): Section[] {
  const incoming = lists.flatMap(({ role, degree }) =>
    role === 'edges' && degree.direction === 'in' ? degree.type : [],
  );
  const isCalled = CALLABLE.includes(node.label);
  if (isCalled ? HOPS.some((type) => incoming.includes(type)) : incoming.length > 0) return [];
  return [{ items: [`${isCalled ? 'callers' : 'uses'}: none recorded${doubt ? `, but ${doubt}` : ''}`] }];
}

interface Layout {
  texts: Texts;
  /** Why something may use the symbol although no edge says so. */
  doubt: string | undefined;
  continued: boolean;
}

export function listSections(node: CodeNode, lists: readonly List[], { texts, doubt, continued }: Layout): Section[] {
  return lists.flatMap(({ role, title, window, rows }) => {
    if (role === 'callers' && !window.shown) return continued ? [] : noCallers(node, lists, doubt);
    if (role === 'members' && rows.length > MAX_UNFOLDED)
      return window.section(title, foldedMembers(node, rows)).map((section) => ({ ...section, folded: true }));
    return window.section(
      title,
      rows.map((row) => neighbourRow(row, texts.get(row))),
    );
  });
}

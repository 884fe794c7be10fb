// Turns the lines that a search matched into an answer's rows, with their context and the symbol around each.

import { oneLine } from '../../answer/rows.ts';
import { groupBy, pluck } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { innermostAt, nodesOfFiles, readFiles, type StoredFile } from '../../snapshot/code/files.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { displayed, readLines } from '../../snapshot/code/text.ts';
import type { LineMatcher } from './match.ts';
import type { Hit } from './scan.ts';

/** How many characters of one line are shown. */
export const WIDTH = { text: 300, json: 2_000 };
export const RAN_OUT =
  'The search ran out of its work budget before the end of the tree. The cursor continues it; path narrows it.';
export const REGEX_HINT = 'The pattern was taken literally, but looks like a regex: set regex to use it as one.';

export type HitJson = {
  path: string;
  line: number;
  text: string;
  /** The key of the smallest declaration whose span holds the line. */
  symbol: string | null;
  test: boolean;
  before?: string[];
  after?: string[];
};

/** A minified line is shown only around its match. */
export function clipped(line: string, width: number, at: () => number = () => 0): string {
  if (line.length <= width) return line;
  const start = Math.max(0, Math.min(at() - Math.floor(width / 3), line.length - width));
  const part = line.slice(start, start + width).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start > 0 ? '…' : ''}${part}${start + width < line.length ? '…' : ''}`;
}

async function holdersOf(snapshot: Snapshot, hits: readonly Hit[]): Promise<(CodeNode | undefined)[]> {
  const byPath = groupBy(hits, ({ piece }) => piece.path);
  const files = [...byPath.values()].map((own) => {
    const [first, last] = [own[0], own.at(-1)] as [Hit, Hit];
    return { nodes: first.piece.nodes, span: [first.line, last.line] as [number, number] };
  });
  const found = await nodesOfFiles(snapshot, files);
  const nodes = new Map([...byPath.keys()].map((path, i) => [path, found[i] ?? []]));
  return hits.map(({ piece, line }) => innermostAt(nodes.get(piece.path) ?? [], line));
}

async function linesAround(snapshot: Snapshot, hits: readonly Hit[], context: number): Promise<string[][]> {
  if (context === 0) return [];
  const pieces = pluck(hits, 'piece');
  const files = await readFiles(snapshot, pluck(pieces, 'path'));
  const ranges = hits.map(({ line }, i) => ({
    file: files[i] as StoredFile,
    from: Math.max(1, line - context),
    to: line + context,
  }));
  return readLines(snapshot, ranges);
}

export async function describeHits(
  snapshot: Snapshot,
  hits: readonly Hit[],
  { matcher, context, width }: { matcher: LineMatcher; context: number; width: number },
): Promise<HitJson[]> {
  const [holders, around] = await Promise.all([holdersOf(snapshot, hits), linesAround(snapshot, hits, context)]);
  return hits.map(({ piece: { path }, line, text }, i) => {
    const holder = holders[i];
    const lines = around[i]?.map((each) => clipped(each, width));
    const own = Math.min(context, line - 1);
    return {
      path,
      line,
      text: clipped(displayed(text), width, () => matcher.indexIn(text)),
      symbol: holder && holder.label !== 'Package' ? holder.key : null,
      test: holder?.test ?? false,
      ...(lines && { before: lines.slice(0, own), after: lines.slice(own + 1) }),
    };
  });
}

/** Renders each hit as one item. As in grep, `-` marks a line of context, and no line is shown twice. */
export function hitItems(hits: readonly HitJson[]): string[] {
  return hits.map(({ path, line, text, symbol, before = [], after = [] }, i) => {
    const [previous, next] = [hits[i - 1], hits[i + 1]].map((hit) => (hit?.path === path ? hit : undefined));
    const shownTo = previous ? previous.line + (previous.after?.length ?? 0) : 0;
    const plain = (lines: string[], first: number, keep: (at: number) => boolean): string[] =>
      lines.flatMap((each, n) => (keep(first + n) ? [`${oneLine(path)}-${first + n}- ${oneLine(each)}`] : []));
    return [
      ...plain(before, line - before.length, (at) => at > shownTo),
      `${oneLine(path)}:${line}: ${oneLine(text)}${symbol ? `  [in ${oneLine(symbol)}]` : ''}`,
      ...plain(after, line + 1, (at) => at < (next?.line ?? Infinity)),
    ].join('\n');
  });
}

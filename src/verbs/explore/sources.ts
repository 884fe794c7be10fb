// Shares the budget of `explore` among the shown symbols, and lays out their source by file.

import { numbered, oneLine } from '../../answer/rows.ts';
import { groupBy, sum } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Concept } from '../../query/search/query.ts';
import { clipped } from '../../query/text/hits.ts';
import { CALLABLE } from '../../query/walk/steps.ts';
import { readFiles, type StoredFile } from '../../snapshot/code/files.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { readLines } from '../../snapshot/code/text.ts';
import type { Choice } from './choose.ts';
import { costOf, excerptOf, MAX_LINE_LENGTH } from './excerpt.ts';

/** How much of one declaration is read to find its lines that matter. */
const MAX_READ = 1_500;
/** A type or a file is shown for its head: its members compete by themselves. */
const HOLDER_SHARE = 0.4;
const MIN_ROOM = 700;

export type ShownSymbol = Omit<Choice, 'id'> & { node: CodeNode };

export interface Body extends ShownSymbol {
  file: StoredFile;
  from: number;
  lines: string[];
}

export type LineRun = { start: number; end: number; lines: string[] };
export type FileExcerpt = { path: string; totalLines: number; redacted: boolean; runs: LineRun[] };

export async function readBodies(snapshot: Snapshot, shown: readonly ShownSymbol[]): Promise<Body[]> {
  const paths = shown.map(({ node }) => node.file ?? '');
  const files = await readFiles(snapshot, paths);
  const ranges = shown.flatMap((each, i) => {
    const [file, from] = [files[i], each.node.line ?? 1];
    if (file?.kind !== 'text') return [];
    const end = each.node.endLine ?? each.node.line ?? file.lines;
    return { ...each, file, from, to: Math.min(end, from + MAX_READ - 1) };
  });
  const texts = await readLines(snapshot, ranges);
  return ranges.map((range, i) => ({ ...range, lines: texts[i] ?? [] }));
}

/**
 * Each symbol gets enough characters to be of use, and the rest goes by weight. What a short one does not need goes to
 * the others.
 */
function roomsOf(bodies: readonly Body[], room: number): Map<Body, number> {
  const least = Math.min(MIN_ROOM, room / 2 / bodies.length);
  const wishes = bodies.map((body, rank) => {
    const whole = sum(body.lines.map(costOf));
    const runs = body.named || CALLABLE.includes(body.node.label);
    const share = (body.weight ** 2 * (runs ? 1 : HOLDER_SHARE)) / (body.named ? 1 : 1 + rank / 4);
    return { body, share, base: Math.min(whole, least), need: Math.max(whole - least, 0) };
  });
  const rooms = new Map<Body, number>();
  let [left, shares] = [room - sum(wishes.map(({ base }) => base)), sum(wishes.map(({ share }) => share))];
  for (const { body, share, base, need } of wishes.sort((a, b) => a.need / a.share - b.need / b.share)) {
    const given = Math.min(need, (left * share) / shares, room * share * (body.named ? 1 : 0.6));
    rooms.set(body, base + given);
    [left, shares] = [left - given, shares - share];
  }
  return rooms;
}

/** The lines to show of each file, the best file first. */
export function sourcesOf(bodies: readonly Body[], room: number, concepts: readonly Concept[]): FileExcerpt[] {
  const rooms = roomsOf(bodies, room);
  return [...groupBy(bodies, ({ file }) => file.path).values()].map((own) => {
    const lines = new Map(
      own.flatMap((body) =>
        excerptOf(body.lines, rooms.get(body) ?? 0, concepts).map((i) => [body.from + i, body.lines[i] ?? ''] as const),
      ),
    );
    const runs: LineRun[] = [];
    for (const [number, line] of [...lines].sort(([a], [b]) => a - b)) {
      if (runs.at(-1)?.end !== number - 1) runs.push({ start: number, end: number, lines: [] });
      const run = runs.at(-1) as LineRun;
      run.end = number;
      run.lines.push(clipped(line, MAX_LINE_LENGTH));
    }
    const { path, lines: totalLines, redacted } = (own[0] as Body).file;
    return { path, totalLines, redacted, runs };
  });
}

export function sourceText({ path, totalLines, redacted, runs }: FileExcerpt): string {
  const heading = `── ${oneLine(path)} (${totalLines} lines${redacted ? ', secret values replaced' : ''})`;
  const lines = runs.flatMap(({ start, lines }, i) => [...(i ? ['⋮'] : []), ...numbered(lines, start)]);
  return [heading, ...lines].join('\n');
}

export const isWhole = ({ file, line, endLine }: CodeNode, sources: readonly FileExcerpt[]): boolean =>
  sources.some(
    ({ path, runs }) =>
      path === file && runs.some(({ start, end }) => start <= (line ?? 1) && (endLine ?? line ?? 1) <= end),
  );

import { z } from 'zod';
import { oneLine } from '../answer/rows.ts';
import { present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { grepSpread } from '../query/everywhere/verbs.ts';
import { textNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, encodeCursor, positionOf } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { defineVerb } from '../query/scope/verb.ts';
import { describeHits, hitItems, RAN_OUT, REGEX_HINT, WIDTH } from '../query/text/hits.ts';
import { looksLikeRegex, matcherOf, pathFilter, patternParameter } from '../query/text/match.ts';
import { candidateChunks } from '../query/text/narrow.ts';
import { type Position, Scan } from '../query/text/scan.ts';
import { testLinesOf } from '../query/text/test-lines.ts';
import { type Piece, readChunkPaths } from '../snapshot/code/text.ts';

const DEFAULT_RESULTS = 50;

const cursorAt = (snapshot: Snapshot, [c, l]: Position): string => encodeCursor(snapshot, Object.entries({ c, l }));

function scanNotes({ stopped, total, tooLong }: Scan, limit: number): string[] {
  const named = tooLong.slice(0, 5).map(oneLine).join(', ');
  return present(
    stopped && total < limit && RAN_OUT,
    tooLong.length &&
      `Too long for this regex, and not searched: ${counted(tooLong.length, 'line')}, such as ${named}.`,
  );
}

export const grep = defineVerb({
  name: 'grep',
  description: 'Search every text file of the commit, docs and config included. Each hit names the symbol around it.',
  input: {
    pattern: patternParameter.describe('A literal, unless regex'),
    regex: z.boolean().default(false).describe('RE2 syntax'),
    ignore_case: z.boolean().default(false),
    path: z.string().min(1).max(1_000).optional().describe('File, folder or glob'),
    exclude: z.string().min(1).max(1_000).optional().describe('Paths to leave out'),
    skip_tests: z.boolean().optional(),
    context: z.number().int().min(0).max(20).default(0).describe('Lines around each hit'),
    max_results: z.number().int().min(1).max(200).default(DEFAULT_RESULTS),
    across: acrossAll,
    cursor: cursorParameter,
  },
  positional: ['pattern'],
  everywhere: grepSpread,
  async run({ pattern, regex, ignore_case, path, exclude, skip_tests, context, max_results: limit, cursor }, asked) {
    const { snapshot, format = 'text' } = asked;
    const matcher = matcherOf(pattern, { regex, ignoreCase: ignore_case });
    const includes = pathFilter(treePath(path ?? '', 'path'));
    const excludes = exclude === undefined ? undefined : pathFilter(treePath(exclude, 'exclude'), 'exclude');
    const selects = (file: string): boolean => includes(file) && !excludes?.(file);
    const skips = skip_tests ? (piece: Piece) => testLinesOf(snapshot, piece) : undefined;
    const from = positionOf(snapshot, cursor, ['c', 'l']);
    const [candidates, paths] = await Promise.all([
      candidateChunks(snapshot, matcher.need, ignore_case),
      path === undefined && !excludes ? undefined : readChunkPaths(snapshot),
    ]);
    const selected = paths?.map((own) => own.some(selects));
    const chunks = candidates.filter((id) => selected?.[id - 1] ?? true);
    const scan = await new Scan({ matcher, chunks, selects, skips, from, limit }).run(snapshot);
    const { total, stopped } = scan;
    const hits = await describeHits(snapshot, scan.hits, { matcher, context, width: WIDTH[format] });

    /** Where to go on after the first `shown` hits. */
    const after = (shown: number): Position | undefined =>
      shown < total ? (scan.hits[shown - 1]?.next ?? from) : stopped;
    const flags = {
      regex,
      ignore_case,
      path,
      exclude,
      skip_tests,
      context: context || undefined,
      max_results: limit === DEFAULT_RESULTS ? undefined : limit,
    };
    const more = (shown: number): string =>
      callAgain(asked, 'grep', [pattern], { ...flags, cursor: cursorAt(snapshot, after(shown) ?? from) });
    const next = after(hits.length);
    const none = total === 0 && !stopped;
    const noFile = path !== undefined && !paths?.some((own) => own.some(includes));
    const leftOut = present(skip_tests && 'tests', exclude && oneLine(exclude));
    const outside = leftOut.length ? ` outside ${leftOut.join(' and ')}` : '';
    const empty = noFile
      ? `no text file is at or below the path ${oneLine(path ?? '')}`
      : `no ${cursor ? 'further ' : ''}matches${outside}`;
    const count = `${stopped ? 'at least ' : ''}${counted(total, cursor ? 'further match' : 'match', cursor ? 'further matches' : 'matches')}`;
    const hint = none && !cursor && !noFile && !regex && looksLikeRegex(pattern);
    return {
      status: none && !cursor ? 'not-found' : 'ok',
      data: { pattern, hits, total, atLeast: stopped !== undefined, cursor: next ? cursorAt(snapshot, next) : null },
      sections: [
        { items: [none ? empty : count + outside] },
        { items: hitItems(hits), total, atLeast: stopped !== undefined, more },
      ],
      notes: [...(hint ? [REGEX_HINT] : []), ...scanNotes(scan, limit), ...textNotes(snapshot)],
    };
  },
});

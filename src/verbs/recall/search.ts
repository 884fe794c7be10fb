// The answer of `recall --pattern`: a search of the tree of a past commit.

import type { Finding } from '../../answer/answer.ts';
import { pluck, present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { beyondText } from '../../format/git/limits.ts';
import { TreeSearch } from '../../query/history/search.ts';
import { NOT_SEARCHED } from '../../query/scope/blind-spots.ts';
import { encodeCursor, positionOf } from '../../query/scope/cursor.ts';
import { clipped, type HitJson, hitItems, RAN_OUT, REGEX_HINT, WIDTH } from '../../query/text/hits.ts';
import { type LineMatcher, looksLikeRegex, matcherOf, pathFilter } from '../../query/text/match.ts';
import { displayed } from '../../snapshot/code/text.ts';
import { readOutlines } from '../../snapshot/git/outlines.ts';
import { treeAt } from '../../snapshot/git/trees.ts';
import type { Recall } from './request.ts';

type Pattern = { pattern: string; regex?: boolean; ignore_case?: boolean };

type Hit = Omit<HitJson, 'test'>;

const HITS = { usual: 50, most: 200 };

const REASONS: Record<string, string> = {
  ...NOT_SEARCHED,
  missing: 'missing from the clone',
  long: 'line too long for this regex',
};

async function describeHits({ history, asked }: Recall, { hits }: TreeSearch, matcher: LineMatcher): Promise<Hit[]> {
  const outlineOf = await readOutlines(history, pluck(hits, 'version'));
  return hits.map(({ path, version, line, text }) => {
    const { declarations, keys } = outlineOf(version);
    const holder = declarations.findLast((one) => one.line <= line && line <= one.endLine)?.local;
    const shown = clipped(displayed(text), WIDTH[asked.format ?? 'text'], () => matcher.indexIn(text));
    return { path, line, text: shown, symbol: holder === undefined ? null : (keys?.get(holder) ?? holder) };
  });
}

function searchNotes({ history }: Recall, { skipped, stopped, hits, total }: TreeSearch): string[] {
  const unstored = skipped.get('unstored');
  const others = [...skipped].flatMap(([why, count]) => (REASONS[why] ? [`${count} ${REASONS[why]}`] : []));
  return present(
    stopped && total === hits.length && RAN_OUT,
    unstored && `Not searched: ${counted(unstored, 'file')} ${beyondText(history.meta)}.`,
    others.length && `Files not searched in full: ${others.join(', ')}.`,
  );
}

/** As `grep`, over the tree of the revision. */
export async function searchTree(recall: Recall, { pattern, regex, ignore_case }: Pattern): Promise<Finding> {
  const { history, at, under, cursor, asked } = recall;
  const matcher = matcherOf(pattern, { regex, ignoreCase: ignore_case });
  const selects = pathFilter(under);
  const from = positionOf(asked.snapshot, cursor, ['f', 'l']);
  const files = [...(await treeAt(history, at, /[*?{]/.test(under) ? '' : under))].filter(([path]) => selects(path));

  const limit = Math.min(recall.lines ?? HITS.usual, HITS.most);
  const search = await new TreeSearch(matcher, limit).run(history, files, from);
  const { total, stopped } = search;
  const hits = await describeHits(recall, search, matcher);

  const cursorAfter = (shown: number): string | null => {
    const [f, l] = (shown < total ? (search.hits[shown - 1]?.next ?? from) : stopped) ?? [];
    return f === undefined || l === undefined ? null : encodeCursor(asked.snapshot, Object.entries({ f, l }));
  };
  const partial = search.skipped.has('unstored');
  const none = total === 0 && !stopped;
  const count = `${stopped || partial ? 'at least ' : ''}${counted(total, 'match', 'matches')}`;
  const empty = files.length
    ? `no ${cursor ? 'further ' : ''}matches${partial ? ' in the files that are stored' : ''}`
    : `no file was at or below ${under}`;
  const atLeast = stopped !== undefined || partial;
  const hint = none && !regex && looksLikeRegex(pattern);
  const items = hitItems(hits.map((hit) => ({ ...hit, test: false })));
  return {
    status: none && !cursor ? 'not-found' : 'ok',
    data: { kind: 'search', pattern, hits, total, atLeast, cursor: cursorAfter(hits.length) },
    sections: [
      { items: [none ? empty : count] },
      { items, total, atLeast: stopped !== undefined, more: (shown) => recall.again(cursorAfter(shown) ?? '') },
    ],
    notes: [...(hint ? [REGEX_HINT] : []), ...searchNotes(recall, search)],
  };
}

import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, symbolJson, symbolRow, tally } from '../answer/rows.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { codeMeta } from '../format/code/schema.ts';
import { PASSAGE, searchMeta } from '../format/search/schema.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { searchSpread } from '../query/everywhere/verbs.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { badCursor, callAgain, cursorParameter } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { queryParameter, unknownWordNotes } from '../query/search/query.ts';
import { bestOf, fullScore } from '../query/search/rank.ts';
import { relevanceOf } from '../query/search/relevance.ts';
import { clipped } from '../query/text/hits.ts';
import { pathFilter } from '../query/text/match.ts';
import { unreadNamesakeNote } from '../query/text/mentions.ts';
import { nodesEndingIn } from '../snapshot/code/names.ts';
import { type CodeNode, type Details, nodesAt, readDetails } from '../snapshot/code/nodes.ts';
import { readDocumentPaths } from '../snapshot/search/read.ts';

const [DEFAULT_HITS, MAX_HITS, MAX_NAMES] = [10, 200, 24];
/** How much being named exactly as asked outweighs holding the same words. */
const NAMED_BOOST = 2;

const input = {
  query: queryParameter,
  k: z.number().int().min(1).max(MAX_HITS).default(DEFAULT_HITS),
  kind: z.string().min(1).max(100).optional().describe('Function, Class…'),
  path: z.string().min(1).max(1_000).optional().describe('File, folder or glob'),
  exact: z.boolean().optional().describe('Each word is a whole name'),
  across: acrossAll,
  cursor: cursorParameter,
};
type Request = z.output<z.ZodObject<typeof input>>;

interface Hits {
  nodes: CodeNode[];
  /** How well each of them fits, on a scale that all planes share. Exact names are not ranked. */
  scores?: number[];
  /** The ids of all that match, the shown ones included. */
  all: number[];
  method: string;
  notes: string[];
}

function labelOf(snapshot: Snapshot, kind: string | undefined): string | undefined {
  if (kind === undefined) return undefined;
  const labels = searchMeta(snapshot).labels.filter((label) => label !== PASSAGE);
  const label = labels.find((each) => each.toLowerCase() === kind.toLowerCase());
  if (label) return label;
  throw new EdgeplaneError('usage', `search: kind must be one of ${labels.join(', ')}, not ${JSON.stringify(kind)}`);
}

async function declaredAs(snapshot: Snapshot, names: readonly string[]): Promise<CodeNode[]> {
  const found = await Promise.all([...new Set(names)].slice(0, MAX_NAMES).map((name) => nodesEndingIn(snapshot, name)));
  const declared = new Map(found.flat().flatMap((node) => (node.external ? [] : [[node.id, node] as const])));
  return [...declared.values()].sort((a, b) => a.id - b.id);
}

async function byName({ snapshot }: Asked, { query, k, kind, path }: Request): Promise<Hits> {
  const [label, selects] = [labelOf(snapshot, kind), pathFilter(treePath(path ?? '', 'path'))];
  const named = await declaredAs(snapshot, query.split(/[\s,]+/).filter(Boolean));
  const nodes = named.filter((node) => (label ?? node.label) === node.label && selects(node.file ?? ''));
  return { nodes: nodes.slice(0, k), all: nodes.map(({ id }) => id), method: 'exact names', notes: [] };
}

async function byRelevance(asked: Asked, { query, k, kind, path }: Request): Promise<Hits> {
  const { snapshot } = asked;
  const [label, selects] = [labelOf(snapshot, kind), pathFilter(treePath(path ?? '', 'path'))];
  const [{ scores, documents, concepts, method, notes }, paths, named] = await Promise.all([
    relevanceOf(asked, query),
    path === undefined ? undefined : readDocumentPaths(snapshot),
    declaredAs(snapshot, /\s/.test(query) ? [] : [query]),
  ]);
  for (const { id } of named) scores[id] = (scores[id] || 1) * NAMED_BOOST;
  const selected = paths?.map(selects);
  const all: number[] = [];
  scores.fill(0, codeMeta(snapshot).firstStandIn);
  for (let id = 1; id < scores.length; id++) {
    if (scores[id] === 0) continue;
    if ((label && documents.label(id) !== label) || selected?.[documents.files[id] as number] === false) scores[id] = 0;
    else all.push(id);
  }
  const [best, full] = [bestOf(scores, k), fullScore(concepts, documents) || 1];
  return {
    nodes: await nodesAt(snapshot, best),
    scores: best.map((id) => Number(((scores[id] as number) / full).toPrecision(4))),
    all,
    method,
    notes: [...unknownWordNotes(concepts), ...notes],
  };
}

const MAX_SUMMARY_LENGTH = 160;

const brief = (text: unknown): string | null =>
  (typeof text === 'string' && clipped(text.replace(/\s+/g, ' ').trim(), MAX_SUMMARY_LENGTH)) || null;

/** A declaration's signature and the first sentence of its doc, each on one line. */
function summaryOf({
  properties: { signature, doc_comment: doc },
}: Details): Record<'signature' | 'doc', string | null> {
  const first = typeof doc === 'string' ? doc.trim().split(/(?<=[a-z)`]\.)\s|\n\s*\n/)[0] : undefined;
  return { signature: brief(signature), doc: brief(first) };
}

async function searchFor(request: Request, asked: Asked): Promise<Finding> {
  const { snapshot } = asked;
  const { query, k, kind, path, exact } = request;
  // Only an answer over all planes gives a cursor.
  if (request.cursor !== undefined) throw badCursor();
  const [{ nodes, scores, all, method, notes }, namesakes] = await Promise.all([
    (exact ? byName : byRelevance)(asked, request),
    /\s/.test(query) ? [] : unreadNamesakeNote(snapshot, query),
  ]);
  const summaries = (await readDetails(snapshot, nodes)).map(summaryOf);
  const results = nodes.map((node, i) => ({ ...symbolJson(node), ...summaries[i], score: scores?.[i] ?? null }));
  const tests = all.filter((id) => id >= codeMeta(snapshot).firstTest).length;
  const rows = results.map((row) =>
    [symbolRow(row), ...[row.signature, row.doc].flatMap((text) => (text ? `  ${oneLine(text)}` : []))].join('\n'),
  );
  const wider = callAgain(asked, 'search', [query], { k: Math.min(3 * k, MAX_HITS), kind, path, exact });
  const more = (): string => (k < MAX_HITS ? wider : 'the same call with more words, kind or path');
  return {
    status: nodes.length ? 'ok' : 'not-found',
    data: { query, method, results, totals: { production: all.length - tests, tests } },
    sections: nodes.length
      ? [{ title: `matches by ${method} (${tally(all.length - tests, tests)})`, items: rows, total: all.length, more }]
      : [
          {
            items: [`no symbol matches by ${method}; for any text, try ${oneLine(callAgain(asked, 'grep', [query]))}`],
          },
        ],
    notes: [...notes, ...namesakes, ...graphNotes(snapshot)],
  };
}

export const search = defineVerb({
  name: 'search',
  description: "Find symbols when you don't know the name. Ranks them by the words of their names, docs and code.",
  input,
  positional: ['query'],
  everywhere: searchSpread,
  run: searchFor,
});

import { DEFAULT_BUDGET, type Finding, type Section } from '../answer/answer.ts';
import { oneLine, symbolJson, symbolRow, titled } from '../answer/rows.ts';
import { sum } from '../common/collections.ts';
import { ANY_TOPIC } from '../format/git/topics.ts';
import { PASSAGE, Trait } from '../format/search/schema.ts';
import { callNotes, graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { askedWords, queryParameter, tellingWords, unknownWordNotes } from '../query/search/query.ts';
import { type Relevance, relevanceOf } from '../query/search/relevance.ts';
import type { CodeNode } from '../snapshot/code/nodes.ts';
import { readTopics } from '../snapshot/git/topics.ts';
import { documentsAt, readDocumentPaths } from '../snapshot/search/read.ts';
import { choose } from './explore/choose.ts';
import { type Referral, referralOf } from './explore/decline.ts';
import { filesIn, namesIn, type QueryName } from './explore/named.ts';
import { pathRow, pathsAmong } from './explore/paths.ts';
import { reachOf, reachText } from './explore/reach.ts';
import { type Body, type FileExcerpt, isWhole, readBodies, sourcesOf, sourceText } from './explore/sources.ts';
import { asksOfWhole } from './explore/whole.ts';
import { overviewOf } from './overview.ts';

/** With no budget given, the answer stays well under the most, since the reader pays for every line. */
const USUAL_SHARE = 0.5;
/** The characters of budget that each shown symbol needs, and each row of another list. */
const [PER_SYMBOL, PER_ROW, PER_REACH] = [1_100, 1_500, 4_500];
const MAX_REACHES = 3;
/** The labels whose callers are not listed. A constructor's callers are listed with its type. */
const NO_RADIUS = [PASSAGE, 'Module', 'Constructor'];

function declined(query: string, { verb, reason }: Referral, notes: string[] = []): Finding {
  return {
    status: 'not-found',
    data: { query, declined: { verb, reason }, symbols: [], files: [] },
    sections: [{ items: [`explore cannot answer this: ${reason}. Ask ${verb}.`] }],
    notes,
  };
}

const handedOver = (query: string, overview: Finding): Finding => ({
  ...overview,
  data: { query, overview: overview.data, symbols: [], paths: [], files: [], radius: [], leftOut: [] },
});

/** The files of a `docs` folder have the trait of examples. */
const ASKS_FOR_EXAMPLES = /(?<!\bfor )\b(?:examples?|demos?|benchmarks?)\b|\b(?:docs|documentation|guide)\b/i;

const wantedBy = (query: string): number =>
  (/\b(?:which|what|any|the|unit|find|show) tests?\b(?! (?:whether|if)\b)|\btested\b|^tests? (?:for|of)\b/i.test(query)
    ? Trait.test
    : 0) | (ASKS_FOR_EXAMPLES.test(query) ? Trait.example : 0);

function lackNotes({ concepts, notes }: Relevance, names: readonly QueryName[], files: readonly string[]): string[] {
  const undeclared = names.flatMap(({ name, certain, nodes }) => (certain && nodes.length === 0 ? name : []));
  const absent = undeclared.filter((name) => !files.some((file) => file.includes(name)));
  return [
    ...(absent.length ? [`The graph has no declaration of ${oneLine(absent.join(', '))}; grep finds any text.`] : []),
    ...unknownWordNotes(concepts),
    ...notes,
  ];
}

/** Most of what the question is about is nowhere in the repository, so that any match would be an accident. */
function isForeign({ concepts, method }: Relevance, names: readonly QueryName[]): boolean {
  const words = tellingWords(concepts);
  const lacking = words.filter(({ known, terms }) => !known && terms.every(({ worth }) => worth <= 0.5)).length;
  return method === 'words' && names.every(({ nodes }) => nodes.length === 0) && lacking > words.length / 2;
}

function sizeOf(sections: readonly Section[]): number {
  const lines = sections.flatMap(({ title = '', items }) => [title, ...items.flatMap((item) => item.split('\n'))]);
  return sum(lines.map((line) => line.length + 3));
}

/** The most source that fits. An excerpt's size is only estimated, so it may take another try. */
function fitted(bodies: readonly Body[], room: number, { concepts }: Relevance): FileExcerpt[] {
  for (let aim = room, tries = 0; ; tries++) {
    const sources = sourcesOf(bodies, Math.max(aim, 0), concepts);
    const over = sum(sources.map((source) => sourceText(source).length + 1)) - room;
    if (over <= 0 || aim <= 0 || tries === 5) return sources;
    aim -= over + room / 20;
  }
}

async function exploreFor(asked: Asked, query: string): Promise<Finding> {
  const { snapshot, budget = DEFAULT_BUDGET * USUAL_SHARE } = asked;
  if (asksOfWhole(query)) return handedOver(query, await overviewOf(asked, ''));
  const referral = referralOf(query);
  if (referral) return declined(query, referral);
  const wanted = wantedBy(query);
  const [relevance, names, allFiles, topics] = await Promise.all([
    relevanceOf(asked, query, wanted),
    namesIn(snapshot, query),
    readDocumentPaths(snapshot),
    readTopics(snapshot, [ANY_TOPIC, ...askedWords(query).keys()]),
  ]);
  const byName = filesIn(query, allFiles);
  const lacks = lackNotes(relevance, names, [...byName.keys()]);
  const namedFiles = new Map([...byName.values()].flatMap((own) => own.map((file) => [file, own.length])));
  const evidence = { query, wanted, paths: allFiles, topics, namedFiles };
  const [most, rows] = [Math.ceil(budget / PER_SYMBOL), Math.floor(budget / PER_ROW)];
  const isAnswerable = byName.size > 0 || !isForeign(relevance, names);
  const chosen = isAnswerable ? await choose(snapshot, relevance, names, evidence, most) : undefined;
  if (!chosen?.shown.length) {
    const reason = 'no name, doc or code here has the words that it turns on';
    return declined(query, { verb: 'grep', reason }, [...lacks, ...graphNotes(snapshot)]);
  }
  const ids = [...chosen.shown.map(({ id }) => id), ...chosen.runnersUp.slice(0, rows)];
  const nodes = await documentsAt(snapshot, ids);
  const shown = chosen.shown.map((choice, i) => ({ ...choice, node: nodes[i] as CodeNode }));
  const leftOut = nodes.slice(shown.length);
  const leaders = shown.filter(({ node }) => !node.test && !NO_RADIUS.includes(node.label));
  const reaching = leaders.slice(0, Math.min(MAX_REACHES, Math.floor(budget / PER_REACH)));
  const [bodies, allPaths, radius] = await Promise.all([
    readBodies(snapshot, shown),
    pathsAmong(snapshot, relevance.documents, shown),
    Promise.all(reaching.map(({ node }) => reachOf(snapshot, node))),
  ]);
  const paths = allPaths.slice(0, rows);
  const notes = [...lacks, ...callNotes(snapshot)];
  const before = (cut: (node: CodeNode) => boolean): Section[] => [
    ...titled(
      `symbols, best first, by ${relevance.method}`,
      shown.map(({ node }) => `${symbolRow(node)}${cut(node) ? '  [in part]' : ''}`),
    ),
    ...titled('call paths among them', paths.map(pathRow)),
  ];
  const more = callAgain(asked, 'explore', ['NAMES']);
  const after = [
    ...titled('radius and tests (impact gives all)', radius.map(reachText)),
    ...titled('left out, next best first', leftOut.map(symbolRow)),
    { items: [`more: ${more} shows those symbols; snippet shows any lines (⋮ marks a gap)`] },
  ];
  const heading = snapshot.plane.length + snapshot.ref.length + 50;
  const fixed = heading + sizeOf([...before(() => true), ...after, { items: notes.map((note) => `note: ${note}`) }]);
  const files = fitted(bodies, budget - fixed, relevance);
  return {
    status: 'ok',
    data: {
      query,
      method: relevance.method,
      symbols: shown.map(({ node, named }) => ({ ...symbolJson(node), named, whole: isWhole(node, files) })),
      paths,
      files,
      radius,
      leftOut: leftOut.map(symbolJson),
    },
    sections: [...before((node) => !isWhole(node, files)), { items: files.map(sourceText) }, ...after],
    notes,
  };
}

export const explore = defineVerb({
  name: 'explore',
  description:
    'Answers a question about the code, or finds where to make a change. Gives the relevant symbols, call paths, numbered source, callers and tests.',
  input: { query: queryParameter.describe('A question, a task or a few names') },
  positional: ['query'],
  run: ({ query }, asked) => exploreFor(asked, query),
});

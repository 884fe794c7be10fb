// Chooses which of the ranked documents `explore` shows.
import { groupBy, sum } from '../../common/collections.ts';
import { CONSTRUCTS, codeMeta, DISPATCHES } from '../../format/code/schema.ts';
import { termOf, wordsOf } from '../../format/search/words.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { tellingWords } from '../../query/search/query.ts';
import { bestOf } from '../../query/search/rank.ts';
import type { Relevance } from '../../query/search/relevance.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { documentsAt } from '../../snapshot/search/read.ts';
import { type Evidence, type RankedFile, rankFiles } from './files.ts';
import type { QueryName } from './named.ts';

const [MAX_FILES, MAX_PER_FILE, MAX_SYMBOLS, MAX_NAMESAKES, RUNNERS_UP] = [8, 3, 13, 2, 8];
/** Beside the best, what scores under this share is left out. Where the query is only names, less is wanted. */
const [FLOOR, NAMED_FLOOR, FLOOR_IN_FILE] = [0.55, 0.6, 0.65];
const SPREADING = 12;
const REPEATED = 0.9;
/** The share of its score that a leading match hands to what it uses: a doc has the words, and the work is done below. */
const SPREAD = 0.3;

export interface Choice {
  id: number;
  /** The document's score relative to the best one, which has 1. */
  weight: number;
  named: boolean;
}

export interface Chosen {
  shown: Choice[];
  runnersUp: number[];
}

/** Boosts what the leading matches call or refer to, the more the more of them do, unless all else uses it too. */
async function spread(snapshot: Snapshot, { scores, documents }: Relevance): Promise<void> {
  const { firstStandIn } = codeMeta(snapshot);
  const leaders = bestOf(scores, SPREADING).filter((id) => id < firstStandIn && documents.label(id) !== 'Module');
  const links = await readLinks(snapshot, leaders, 'out', ['CALLS', 'REFERENCES', DISPATCHES, CONSTRUCTS]);
  const inside = links.filter(({ src, dst }) => dst < firstStandIn && dst !== src);
  const boosted = [...groupBy(inside, ({ dst }) => dst)].map(([id, own]): [number, number] => {
    const userScores = [...new Set(own.map(({ src }) => src))]
      .map((src) => scores[src] as number)
      .sort((a, b) => b - a);
    const boost =
      (SPREAD * sum(userScores.map((score, i) => score / (i + 1)))) /
      Math.max(1, Math.log2(documents.uses(id) / userScores.length) / 2);
    const score = scores[id] as number;
    return [id, Math.max(score, Math.min(score + boost, 2 * score, 0.99 * (userScores[0] as number)))];
  });
  for (const [id, score] of boosted) scores[id] = score;
}

/** Files that repeat a name, as the overrides of a method or the copies for each number type do, give way to others. */
async function varied(snapshot: Snapshot, files: readonly RankedFile[]): Promise<RankedFile[]> {
  const leaders = await documentsAt(
    snapshot,
    files.map(({ ids }) => ids[0] as number),
  );
  const seen = new Map<string, number>();
  const ranked = leaders.map(({ name }, i) => {
    const before = seen.get(name) ?? 0;
    seen.set(name, before + 1);
    const { ids, score } = files[i] as RankedFile;
    return { ids, score: score * REPEATED ** before };
  });
  return ranked.sort((a, b) => b.score - a.score);
}

/** Whether the names make up most of the query. A task, in contrast, often names what the code to change only calls. */
function isAboutNames({ concepts }: Relevance, names: readonly QueryName[]): boolean {
  const ofNames = new Set(names.flatMap(({ name, nodes }) => (nodes.length ? wordsOf(name).map(termOf) : [])));
  const words = tellingWords(concepts);
  return ofNames.size > 0 && 2 * words.filter(({ term }) => ofNames.has(term)).length >= words.length;
}

/** The documents to show, best first: the best of each of the best files, and those that the query names. */
export async function choose(
  snapshot: Snapshot,
  relevance: Relevance,
  names: readonly QueryName[],
  evidence: Omit<Evidence, 'namedIds'>,
  most: number,
): Promise<Chosen> {
  const { scores, documents } = relevance;
  const scoreOf = (id: number): number => scores[id] as number;
  const namesakes = names.map(({ nodes }) => nodes.map(({ id }) => id).sort((a, b) => scoreOf(b) - scoreOf(a)));
  const near = (ids: number[], most: number): number[] =>
    ids.slice(0, most).filter((id) => scoreOf(id) >= FLOOR_IN_FILE * scoreOf(ids[0] as number));
  const meant = namesakes.map((ids) => near(ids, MAX_NAMESAKES));
  const aboutNames = isAboutNames(relevance, names);
  const namedIds = meant.flatMap((ids, i) => (names[i]?.certain ? ids : []));
  const named = new Set(meant.flat());
  await spread(snapshot, relevance);
  const files = await varied(snapshot, rankFiles(relevance, { ...evidence, namedIds }).slice(0, 3 * MAX_FILES));
  const top = files[0]?.score ?? 1;
  const floor = top * (aboutNames ? NAMED_FLOOR : FLOOR);
  const leading = files.filter(({ score }) => score >= floor).slice(0, MAX_FILES);
  const choiceOf = (id: number): Choice => {
    const file = files.find(({ ids }) => documents.files[ids[0] as number] === documents.files[id]);
    const inFile = scoreOf(id) / scoreOf(file?.ids[0] ?? id) || 1;
    const weight = ((file?.score ?? floor) / top) * (named.has(id) ? 1 : inFile);
    return { id, named: named.has(id), weight: aboutNames && named.has(id) ? 1 : weight };
  };
  const seconds = leading.flatMap(({ ids }) => near(ids, MAX_PER_FILE).slice(1)).map(choiceOf);
  const wanted = [
    ...(aboutNames ? named : namedIds),
    ...leading.map(({ ids }) => ids[0] as number),
    ...seconds.sort((a, b) => b.weight - a.weight).map(({ id }) => id),
  ];
  const shown = [...new Set(wanted)].slice(0, Math.min(most, MAX_SYMBOLS)).map(choiceOf);
  shown.sort((a, b) => (aboutNames ? Number(b.named) - Number(a.named) : 0) || b.weight - a.weight);
  const others = new Set([
    ...(aboutNames ? namesakes.flatMap((ids) => ids.slice(0, 4)) : []),
    ...files.map(({ ids }) => ids[0] as number),
    ...bestOf(scores, MAX_SYMBOLS + RUNNERS_UP),
  ]);
  for (const { id } of shown) others.delete(id);
  return { shown, runnersUp: [...others].slice(0, RUNNERS_UP) };
}

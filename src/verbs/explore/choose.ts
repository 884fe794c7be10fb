// Chooses which of the ranked documents `explore` shows.
import { groupBy, pluck, sum } from '../../common/collections.ts';
import { CONSTRUCTS, codeMeta, DISPATCHES } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { bestOf } from '../../query/search/rank.ts';
import type { Relevance } from '../../query/search/relevance.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { documentsAt } from '../../snapshot/search/read.ts';
import type { QueryName } from './named.ts';

const CANDIDATES = 200;
const [MAX_FILES, MAX_PER_FILE, MAX_SYMBOLS, MAX_NAMESAKES, RUNNERS_UP] = [8, 3, 13, 2, 8];
/** Beside the best, what scores under this share is left out. Where the query is only names, less is wanted. */
const [FLOOR, NAMED_FLOOR, FLOOR_IN_FILE] = [0.45, 0.6, 0.65];
const SPREADING = 12;
const REPEATED = 0.8;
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
async function varied(snapshot: Snapshot, scores: Float32Array, files: number[][]): Promise<number[][]> {
  const leaders = await documentsAt(snapshot, pluck(files, 0));
  const seen = new Map<string, number>();
  const ranked = leaders.map(({ id, name }, i) => {
    const before = seen.get(name) ?? 0;
    seen.set(name, before + 1);
    return { ids: files[i] as number[], worth: (scores[id] as number) * REPEATED ** before };
  });
  return ranked.sort((a, b) => b.worth - a.worth).map(({ ids }) => ids);
}

/** The documents to show, best first: those that the query names, then the best of each of the best files. */
export async function choose(snapshot: Snapshot, relevance: Relevance, names: readonly QueryName[]): Promise<Chosen> {
  const { scores, documents } = relevance;
  const scoreOf = (id: number): number => scores[id] as number;
  const namesakes = names.map(({ nodes }) => nodes.map(({ id }) => id).sort((a, b) => scoreOf(b) - scoreOf(a)));
  const kept = (ids: number[]): number[] =>
    ids.slice(0, MAX_NAMESAKES).filter((id) => scoreOf(id) >= FLOOR_IN_FILE * scoreOf(ids[0] as number));
  const named = new Set(namesakes.flatMap(kept));
  await spread(snapshot, relevance);
  const ranked = bestOf(scores, CANDIDATES);
  const top = scoreOf(ranked[0] ?? 0);
  const floor = top * (names.some(({ nodes, certain }) => certain && nodes.length) ? NAMED_FLOOR : FLOOR);
  const good = ranked.filter((id) => scoreOf(id) >= floor);
  const files = [...groupBy(good, (id) => documents.files[id]).values()];
  const leading = (await varied(snapshot, scores, files.slice(0, 3 * MAX_FILES))).slice(0, MAX_FILES);
  const seconds = leading.flatMap((ids) =>
    ids.slice(1, MAX_PER_FILE).filter((id) => scoreOf(id) >= FLOOR_IN_FILE * scoreOf(ids[0] as number)),
  );
  const wanted = [
    ...named,
    ...leading.map((ids) => ids[0] as number),
    ...seconds.sort((a, b) => scoreOf(b) - scoreOf(a)),
  ];
  const shown = [...new Set(wanted)]
    .slice(0, MAX_SYMBOLS)
    .map((id) => ({ id, named: named.has(id), weight: named.has(id) ? 1 : scoreOf(id) / top }))
    .sort((a, b) => Number(b.named) - Number(a.named) || b.weight - a.weight);
  const others = new Set([...namesakes.flatMap((ids) => ids.slice(0, 4)), ...ranked]);
  for (const { id } of shown) others.delete(id);
  return { shown, runnersUp: [...others].slice(0, RUNNERS_UP) };
}

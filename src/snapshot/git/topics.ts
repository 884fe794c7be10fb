import { countOfWeight } from '../../format/git/topics.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readTerms } from '../search/read.ts';

/** For each term, how many commits with it in their subject changed each file. Files are keyed by `hashOfPath`. */
export type Topics = Map<string, Map<number, number>>;

/** A plain folder and a snapshot of format 1 have no topics. */
export async function readTopics(snapshot: Snapshot, terms: readonly string[]): Promise<Topics> {
  if (!snapshot.meta.gitTopics) return new Map();
  const held = await readTerms(snapshot, terms, 'git_topics');
  return new Map(
    terms.map((term) => {
      const { documents = [], weights = [] } = held.get(term)?.postings() ?? {};
      return [term, new Map(Array.from(documents, (hash, i) => [hash, countOfWeight(weights[i] as number)]))];
    }),
  );
}

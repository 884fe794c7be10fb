// What speaks for a file as a whole, beside its best declaration. Each function gives a number for each candidate file.

import { remembered, sum } from '../../common/collections.ts';
import { ANY_TOPIC, hashOfPath } from '../../format/git/topics.ts';
import { isMeaningful, termOf, wordsOf } from '../../format/search/words.ts';
import type { Concept } from '../../query/search/query.ts';
import { rarityOf } from '../../query/search/rank.ts';
import type { Relevance } from '../../query/search/relevance.ts';
import type { Topics } from '../../snapshot/git/topics.ts';

/** The usual constants of BM25. */
const [SATURATION, DILUTION] = [1.2, 0.75];
/** A file's name counts in full once its words are together this rare: about one path in 20,000. */
const RARE_NAME = 10;

/** How much of the query a file holds anywhere, each word by its rarity among files. `files` are their numbers. */
export function coverageOf({ concepts, documents }: Relevance, files: readonly number[]): number[] {
  const coverage = files.map(() => 0);
  for (const { weight, terms } of concepts.filter(({ known }) => known)) {
    const [best, holders] = [new Float32Array(documents.sizes.length), new Set<number>()];
    for (const { worth, term } of terms) {
      const { documents: ids, weights } = term.postings();
      for (let i = 0; i < ids.length; i++) {
        const file = documents.files[ids[i] as number] as number;
        best[file] = Math.max(best[file] as number, worth * (weights[i] as number));
        if (worth === 1) holders.add(file);
      }
    }
    const worth = weight * rarityOf(holders.size, best.length);
    for (const [i, file] of files.entries()) (coverage[i] as number) += worth * (best[file] as number);
  }
  return coverage;
}

/**
 * How well the query spells each path. `name` is from 0 to 1, and needs every word of the file's name, as "the CSRF
 * middleware" has for `csrf_middleware.go`. `place` counts the words of its folders and its extension, such as "layout".
 */
export function spellingsOf(
  concepts: readonly Concept[],
  paths: readonly string[],
  allPaths: readonly string[],
): Record<'name' | 'place', number[]> {
  const asked = new Map(concepts.map(({ term, weight }) => [term, weight]));
  const lowered = allPaths.map((path) => path.toLowerCase());
  const rarities = new Map<string, number>();
  const worthOf = (word: string): number =>
    remembered(rarities, word, () => {
      const weight = asked.get(termOf(word));
      return weight ? weight * rarityOf(lowered.filter((path) => path.includes(word)).length, lowered.length) : 0;
    });
  const worthsOf = (text: string): number[] => [...new Set(wordsOf(text))].filter(isMeaningful).map(worthOf);
  const parts = paths.map((path) => /^(.*\/)?(.+?)(\.\w+)?$/s.exec(path) ?? []);
  return {
    name: parts.map(([, , name = '']) => {
      const worths = worthsOf(name);
      return worths.includes(0) ? 0 : Math.min(1, sum(worths) / RARE_NAME);
    }),
    place: parts.map(([, folders = '', , extension = '']) => sum(worthsOf(folders + extension))),
  };
}

/**
 * What past commits with the query's words say of each path. `topic` is BM25 over the subjects of a file's commits, which
 * favours a file that was changed for little else. `habit` is the share of such commits that changed the file.
 */
export function precedentsOf(
  concepts: readonly Concept[],
  paths: readonly string[],
  topics: Topics,
): Record<'topic' | 'habit', number[]> {
  const [topic, habit] = [paths.map(() => 0), paths.map(() => 0)];
  const changes = topics.get(ANY_TOPIC) ?? new Map<number, number>();
  const all = sum([...changes.values()]);
  const hashes = paths.map(hashOfPath);
  for (const { term, weight } of concepts) {
    const counts = topics.get(term);
    if (!counts?.size) continue;
    const total = sum([...counts.values()]);
    for (const [i, hash] of hashes.entries()) {
      const count = counts.get(hash) ?? 0;
      const length = 1 - DILUTION + (DILUTION * (changes.get(hash) ?? 0) * changes.size) / all;
      (topic[i] as number) += (weight * rarityOf(counts.size, changes.size) * count) / (count + SATURATION * length);
      (habit[i] as number) += (weight * rarityOf(total, all) * count) / (total + 1);
    }
  }
  return { topic, habit };
}

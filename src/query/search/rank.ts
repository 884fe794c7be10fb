// Scores documents against a query's words, with BM25 and a weight for each kind of document.
import { sum } from '../../common/collections.ts';
import { PASSAGE, Trait } from '../../format/search/schema.ts';
import type { Documents } from '../../snapshot/search/read.ts';
import type { Concept } from './query.ts';

/** What answers questions is mostly code that runs. A label that is not here counts in full. */
const LABEL_WORTH: Record<string, number> = {
  Field: 0.7,
  Property: 0.75,
  EnumMember: 0.65,
  Variant: 0.65,
  Variable: 0.85,
  Constant: 0.85,
  TypeAlias: 0.8,
  Interface: 0.9,
  Module: 0.8,
  Package: 0.6,
  Key: 0.55,
  Table: 0.6,
  Rule: 0.6,
  CustomProperty: 0.5,
  Element: 0.6,
  [PASSAGE]: 0.6,
};
const MINOR_WORTH = 0.4;
/** The most that being used by other code adds to a document's weight. */
const USE_BOOST = 0.25;
/** How much of its file's score a document gains. */
const FILE_SHARE = 1;
const USUAL_FILE = 25;

const MINOR = Trait.test | Trait.example | Trait.generated;

/** The scores so far: `own` is indexed by document id, and `files` by file number. */
interface Scores {
  own: Float32Array;
  files: Float32Array;
}

export const rarityOf = (count: number, total: number): number => Math.log(1 + (total - count + 0.5) / (count + 0.5));

/** The rarity of the word that was asked. One that no document holds counts as fairly rare. */
const rarityAsked = ({ terms, known }: Concept, { count }: Documents): number =>
  known ? rarityOf(terms[0]?.term.count ?? 0, count) : rarityOf(count / 200, count);

/**
 * The score of a document that holds each word of the query in full, before its file's share and its prior. Rarity depends
 * on the repository, so only scores that are divided by this compare between planes.
 */
export const fullScore = (concepts: readonly Concept[], documents: Documents): number =>
  sum(concepts.map((concept) => (concept.word ? concept.weight * rarityAsked(concept, documents) : 0)));

function addConcept(concept: Concept, documents: Documents, scores: Scores, best: Float32Array): void {
  const { weight, terms } = concept;
  const { files, sizes, count } = documents;
  // A rare synonym must not count for more than the word that was asked.
  const most = rarityAsked(concept, documents);
  const touched: number[] = [];
  for (const { worth, term } of terms) {
    const factor = (worth * Math.min(rarityOf(term.count, count), most)) / (255 * most);
    const { documents: ids, weights } = term.postings();
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as number;
      if (best[id] === 0) touched.push(id);
      best[id] = Math.max(best[id] as number, factor * (weights[i] as number));
    }
  }
  const inFile = new Float32Array(scores.files.length);
  for (const id of touched) {
    const share = best[id] as number;
    (scores.own[id] as number) += weight * most * share;
    (inFile[files[id] as number] as number) += share;
    best[id] = 0;
  }
  for (const [file, frequency] of inFile.entries()) {
    if (frequency === 0) continue;
    const size = sizes[file] as number;
    (scores.files[file] as number) += (weight * most * frequency) / (frequency + 0.5 + (0.5 * size) / USUAL_FILE);
  }
}

/** Whether a document is a test, an example or generated. `wanted` names the kinds among those that count in full. */
export const isMinor = (documents: Documents, id: number, wanted: number): boolean =>
  (documents.traits(id) & MINOR & ~wanted) > 0;

/** What a document is worth before any word is asked. */
export function priorOf(documents: Documents, id: number, wanted = 0): number {
  const boost = 1 + (USE_BOOST * Math.log1p(documents.uses(id))) / Math.log(256);
  return (LABEL_WORTH[documents.label(id)] ?? 1) * boost * (isMinor(documents, id, wanted) ? MINOR_WORTH : 1);
}

/** BM25 by document id, with a share of its file's, times its prior. It is 0 where no word matches. */
export function scoreWords(concepts: readonly Concept[], documents: Documents, wanted = 0): Float32Array {
  const scores = { own: new Float32Array(documents.lastId + 1), files: new Float32Array(documents.sizes.length) };
  const best = new Float32Array(documents.lastId + 1);
  for (const concept of concepts) addConcept(concept, documents, scores, best);
  const { own, files } = scores;
  for (let id = 1; id < own.length; id++) {
    const score = own[id] as number;
    if (score === 0) continue;
    // The file's score is capped, so that a good file cannot carry a document that barely matches.
    const around = Math.min(FILE_SHARE * (files[documents.files[id] as number] as number), 2.5 * score);
    own[id] = (score + around) * priorOf(documents, id, wanted);
  }
  return own;
}

/** The ids of the `most` highest scores above 0, best first. */
export function bestOf(scores: Float32Array, most: number): number[] {
  const byScore = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || a - b;
  let kept: number[] = [];
  let floor = 0;
  for (let id = 1; id < scores.length; id++) {
    if ((scores[id] as number) <= floor || kept.push(id) < 2 * most) continue;
    kept = kept.sort(byScore).slice(0, most);
    floor = scores[kept.at(-1) as number] as number;
  }
  return kept.sort(byScore).slice(0, most);
}

import { Documents } from '../../snapshot/search/read.ts';
import type { Asked } from '../verb.ts';
import { type Concept, conceptsOf } from './query.ts';
import { scoreWords } from './rank.ts';

/** How well each document of a snapshot fits a query. */
export interface Relevance {
  documents: Documents;
  concepts: Concept[];
  /** By document id; 0 for no fit. */
  scores: Float32Array;
  method: 'words' | 'words and vectors';
  notes: string[];
}

/** `wanted` has the bits of the minor kinds of code, such as tests, that are asked for and so not ranked last. */
export async function relevanceOf({ snapshot }: Asked, query: string, wanted = 0): Promise<Relevance> {
  const [documents, concepts] = await Promise.all([Documents.read(snapshot), conceptsOf(snapshot, query)]);
  return { documents, concepts, scores: scoreWords(concepts, documents, wanted), method: 'words', notes: [] };
}

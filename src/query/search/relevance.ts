import { EdgeplaneError } from '../../common/errors.ts';
import { eachSimilarity, type VectorMeta, vectorMeta } from '../../format/search/vectors.ts';
import { Documents } from '../../snapshot/search/read.ts';
import type { Asked } from '../scope/verb.ts';
import { type Concept, conceptsOf } from './query.ts';
import { bestOf, priorOf, scoreWords } from './rank.ts';

const EMBED_TIMEOUT_MS = 3_000;
const EMBEDDED_CHARS = 1_200;
/** Only this many of the nearest vectors count, each by how far it stands out from the last of them. */
const NEAREST = 100;

/** How well each document of a snapshot fits a query. */
export interface Relevance {
  documents: Documents;
  concepts: Concept[];
  /** The scores, indexed by document id; 0 for no fit. */
  scores: Float32Array;
  method: 'words' | 'words and vectors';
  notes: string[];
}

/** The query's vector, or why there is none. The endpoint is the service's own: a snapshot names only the model. */
async function vectorOf(
  { embed }: Asked,
  { model, dimensions }: VectorMeta,
  query: string,
): Promise<number[] | string> {
  if (!embed) return 'nothing here can embed a query';
  try {
    const [vector = []] = await embed(model, [query.slice(0, EMBEDDED_CHARS)], EMBED_TIMEOUT_MS);
    return vector.length === dimensions ? vector : `the endpoint gave ${vector.length} dimensions, not ${dimensions}`;
  } catch (error) {
    if (error instanceof EdgeplaneError) return error.message;
    throw error;
  }
}

/** Adds nearness to the scores of words, so that the best by either counts alike. */
function fuse(scores: Float32Array, nearness: Float32Array, prior: (id: number) => number): void {
  const nearest = bestOf(nearness, NEAREST);
  const [top, floor] = [nearness[nearest[0] ?? 0] as number, nearness[nearest[NEAREST - 1] ?? 0] as number];
  const scale = scores[bestOf(scores, 1)[0] ?? 0] || 1;
  for (const id of nearest)
    (scores[id] as number) += (scale * prior(id) * ((nearness[id] as number) - floor)) / (top - floor || 1);
}

/** `wanted` has the bits of the minor kinds of code, such as tests, that are asked for and so not ranked last. */
export async function relevanceOf(asked: Asked, query: string, wanted = 0): Promise<Relevance> {
  const { snapshot } = asked;
  const vectors = vectorMeta(snapshot);
  const [documents, concepts, vector] = await Promise.all([
    Documents.read(snapshot),
    conceptsOf(snapshot, query),
    vectors && vectorOf(asked, vectors, query),
  ]);
  const scores = scoreWords(concepts, documents, wanted);
  if (!vectors || !Array.isArray(vector)) {
    const notes = vector ? [`This snapshot has vectors, but only words were used: ${vector}.`] : [];
    return { documents, concepts, scores, method: 'words', notes };
  }
  const nearness = new Float32Array(scores.length);
  await eachSimilarity(snapshot, vectors, vector, (id, similarity) => {
    nearness[id] = similarity;
  });
  fuse(scores, nearness, (id) => priorOf(documents, id, wanted));
  return { documents, concepts, scores, method: 'words and vectors', notes: [] };
}

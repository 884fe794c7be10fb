// Uses the trigram index to rule out the chunks of text that cannot hold a match.

import { codeMeta } from '../../format/code/schema.ts';
import { bucketOf, isAscii, trigramsOf } from '../../format/code/trigrams.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { firstsOf } from '../../snapshot/code/nodes.ts';
import { readChunkPaths, readPostings } from '../../snapshot/code/text.ts';
import type { Need } from './match.ts';

/** Each trigram costs a read at the edge, and a few narrow nearly as well as all. */
const TRIGRAMS_PER_LITERAL = 10;
const MAX_TRIGRAMS = 60;

const literalsOf = (need: Need): string[] =>
  typeof need === 'string' ? [need] : ('all' in need ? need.all : need.any).flatMap(literalsOf);

function bucketsOf(literal: string, ignoreCase: boolean, most: number): number[] {
  // The index folds ASCII only. U+FFFD may stand for bytes that are no UTF-8.
  const asciiOnly = ignoreCase || literal.includes('\uFFFD');
  const trigrams = [...trigramsOf(new TextEncoder().encode(literal))];
  const all = [...new Set(trigrams.filter((trigram) => !asciiOnly || isAscii(trigram)).map(bucketOf))];
  if (all.length <= most) return all;
  return Array.from({ length: most }, (_, i) => all[Math.floor(((i + 0.5) * all.length) / most)] as number);
}

/** The chunks that may hold a match, in order. */
export async function candidateChunks(snapshot: Snapshot, need: Need, ignoreCase: boolean): Promise<number[]> {
  const literals = literalsOf(need);
  const most = Math.min(TRIGRAMS_PER_LITERAL, Math.floor(MAX_TRIGRAMS / literals.length));
  const buckets = new Map(literals.map((literal) => [literal, bucketsOf(literal, ignoreCase, most)]));
  const postings = await readPostings(snapshot, [...new Set([...buckets.values()].flat())]);
  const keep = (ids: number[], list: readonly number[]): number[] => {
    const listed = new Set(list);
    return ids.filter((id) => listed.has(id));
  };
  const narrow = (ids: number[], by: Need): number[] => {
    if (typeof by === 'string')
      return (buckets.get(by) ?? []).map((bucket) => postings.get(bucket) ?? []).reduce(keep, ids);
    if ('all' in by) return by.all.reduce(narrow, ids);
    const either = by.any.flatMap((each) => narrow(ids, each));
    return keep(ids, either);
  };
  const all = firstsOf(codeMeta(snapshot).chunks, 1);
  const found = narrow(all, need);
  if (found.length < all.length) return found;
  // No list of chunks has ruled out the free ids.
  const paths = await readChunkPaths(snapshot);
  return all.filter((id) => paths[id - 1]?.length);
}

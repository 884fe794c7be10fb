// Answers another plane's question of which names this one mentions, so that it can tell what nothing uses.
import { slices } from '../../common/collections.ts';
import type { UnusedMeta } from '../../format/code/unused.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { ownPackages } from '../../snapshot/code/names.ts';
import { readChunks } from '../../snapshot/code/text.ts';
import { wordMatcher } from '../text/match.ts';
import { candidateChunks } from '../text/narrow.ts';
import { MAX_WORK } from '../text/scan.ts';
import type { Reply } from './lookup.ts';

const CHUNKS_AT_ONCE = 32;

/** The words that some text holds. One that the limit on work leaves open counts as held. */
async function heldWords(snapshot: Snapshot, words: readonly string[]): Promise<string[]> {
  const candidates = await Promise.all(words.map((word) => candidateChunks(snapshot, word, false)));
  const open = new Map(words.map((word, i) => [word, { matcher: wordMatcher(word), left: new Set(candidates[i]) }]));
  let work = 0;
  for (const some of slices([...new Set(candidates.flat())], CHUNKS_AT_ONCE)) {
    if (work > MAX_WORK) break;
    const ids = some.filter((id) => [...open.values()].some(({ left }) => left.has(id)));
    for (const [i, pieces] of (await readChunks(snapshot, ids)).entries()) {
      const text = pieces()
        .map((piece) => piece.text)
        .join('\n');
      work += text.length;
      for (const [word, { matcher, left }] of open)
        if (left.delete(ids[i] as number) && matcher.test(text)) open.delete(word);
    }
  }
  return words.filter((word) => open.get(word)?.left.size !== 0);
}

export async function mentionsIn(snapshot: Snapshot, words: readonly string[]): Promise<Reply['words']> {
  const [held, packages] = await Promise.all([heldWords(snapshot, words), ownPackages(snapshot)]);
  const unseen = (snapshot.meta.unused as UnusedMeta | undefined)?.unseen.map(({ path }) => path) ?? null;
  return { held, publishes: [...new Set(packages.flatMap(({ coordinate }) => coordinate || []))], unseen };
}

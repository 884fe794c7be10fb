import { groupBy } from '../../src/common/collections.ts';

const SLOTS = 1 << 15;

/** Each character pushes the one from three places back out of the hash. */
const rolled = (hash: number, code: number): number => ((hash << 5) ^ code) & (SLOTS - 1);

const hashOf = (word: string): number => [...word].reduce((hash, letter) => rolled(hash, letter.charCodeAt(0)), 0);

/**
 * Finds where any of many words, of three characters or more, begin in a text. A regular expression tries each word at
 * each place, which takes several times as long as looking up a hash of the last three characters.
 */
export function wordFinder(words: readonly string[]): (text: string) => number[] {
  const byHash = groupBy(words, hashOf);
  const isEnd = new Uint8Array(SLOTS);
  for (const hash of byHash.keys()) isEnd[hash] = 1;
  return (text) => {
    const starts: number[] = [];
    for (let at = 0, hash = 0, { length } = text; at < length; ) {
      hash = rolled(hash, text.charCodeAt(at++));
      if (!isEnd[hash]) continue;
      for (const word of byHash.get(hash) ?? []) if (text.endsWith(word, at)) starts.push(at - word.length);
    }
    return starts.sort((a, b) => a - b);
  };
}

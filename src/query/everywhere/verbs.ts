// For each verb that answers of one plane at a time: what shows that a plane may concern its question.
import { TERM_LEVELS, termKey } from '../../format/index/keys.ts';
import { isMeaningful, termOf, wordsOf } from '../../format/search/words.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { nodesEndingIn } from '../../snapshot/code/names.ts';
import { findOpsNodes } from '../../snapshot/ops/nodes.ts';
import { readTerms } from '../../snapshot/search/read.ts';
import { endingSieve, textSieve } from '../across/sieves.ts';
import { resolveExactly } from '../names/resolve.ts';
import type { Probe, Spread } from '../scope/verb.ts';
import { matcherOf } from '../text/match.ts';

/** Each word costs a read of the index. */
const MAX_WORDS = 8;
/** Search finds something in nearly every plane, so an answer holds only the best few. */
const PLANES_SEARCHED = 5;
/** Being declared under the very name outweighs any words. */
const DECLARED_WEIGHT = 1_000;

const UNSEARCHED = 'Files that are withheld, binary or too large are not searched in any plane.';

export const grepSpread: Spread<{ pattern: string; regex: boolean; ignore_case: boolean }> = {
  probe: ({ pattern, regex, ignore_case: ignoreCase }) => ({
    sieves: [textSieve(matcherOf(pattern, { regex, ignoreCase }).need, ignoreCase)],
  }),
  rows: 'hits',
  total: 'total',
  note: UNSEARCHED,
};

/** Whether a plane declares a name, and whether it refers to it as outside code. */
async function bearingsOn(snapshot: Snapshot, name: string): Promise<[declares: boolean, refers: boolean]> {
  const { known } = await resolveExactly(snapshot, name);
  const declares = known.some(({ external }) => !external) || (await findOpsNodes(snapshot, name)).length > 0;
  return [declares, !declares && known.length > 0];
}

/** The planes that declare a name, and then those that refer to it. */
export const nameProbe = (name: string): Probe => ({
  sieves: [endingSieve(name, true), { any: [endingSieve(name, true), endingSieve(name, false)] }],
  ranking: {
    test: (snapshot) => bearingsOn(snapshot, name).then(([declares, refers]) => [declares, declares || refers]),
    weights: () => [1, 0],
  },
});

export const contextSpread: Spread<{ name: string }> = {
  probe: ({ name }) => nameProbe(name),
  note: 'A plane is listed if it declares the name or imports it. uses also finds calls that were bound to nothing.',
};

export const usesSpread: Spread<{ name: string }> = {
  probe: ({ name }) => ({
    sieves: [endingSieve(name, true), endingSieve(name, false), textSieve(name.replace(/(?<=.)@external$/, ''), false)],
  }),
  rows: 'rows',
  total: 'totals',
  note: UNSEARCHED,
};

/** A plane scores for each of the query's words that it holds: more for a word that few planes hold, and that it holds often. */
function wordsProbe(query: string): Probe {
  const terms = [...new Set(wordsOf(query).filter(isMeaningful).map(termOf))].slice(0, MAX_WORDS);
  const names = /\s/.test(query) ? [] : [query];
  async function test(snapshot: Snapshot): Promise<boolean[]> {
    const [held, declared] = await Promise.all([readTerms(snapshot, terms), declaresEach(snapshot, names)]);
    return [...terms.flatMap((term) => TERM_LEVELS.map((least) => (held.get(term)?.count ?? 0) >= least)), ...declared];
  }
  const weights = (shares: readonly number[]): number[] => [
    ...terms.flatMap((_, i) => {
      const rarity = Math.log(1 + 1 / (shares[i * TERM_LEVELS.length] || 1));
      return TERM_LEVELS.map((_, level) => (level ? rarity / 10 : rarity));
    }),
    ...names.map(() => DECLARED_WEIGHT),
  ];
  const ofTerms = terms.flatMap((term) => TERM_LEVELS.map((_, level) => termKey(term, level)));
  return { sieves: [...ofTerms, ...names.map((name) => endingSieve(name, true))], ranking: { test, weights } };
}

const declaresEach = (snapshot: Snapshot, names: readonly string[]): Promise<boolean[]> =>
  Promise.all(names.map(async (name) => (await nodesEndingIn(snapshot, name)).some(({ external }) => !external)));

export const searchSpread: Spread<{ query: string; exact?: boolean }> = {
  probe: ({ query, exact }) =>
    exact ? { sieves: query.split(/[\s,]+/).map((name) => endingSieve(name, true)) } : wordsProbe(query),
  rows: 'results',
  total: 'totals',
  most: PLANES_SEARCHED,
  note: 'Planes are ranked by the words of the query that they hold. One that has only synonyms of them may be left out.',
};

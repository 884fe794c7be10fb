// Turns what a question seeks into keys of the index, and finds the planes that may hold them.
import { segmentsOf } from '../../format/code/keys.ts';
import {
  ANY_COMMIT,
  ANY_IMAGE,
  COMMIT_DIGITS,
  commitKey,
  EVERY_PLANE,
  eachTextKey,
  endingKey,
  imageKey,
  refKey,
  type Sieve,
} from '../../format/index/keys.ts';
import { splitImage } from '../../format/ops/image.ts';
import type { StoreIndex } from '../../format/store.ts';
import { looksLikeDate, parseRevision } from '../history/revision-syntax.ts';
import { readTag } from '../releases/tags.ts';
import type { Need } from '../text/match.ts';

/** Each key of the text costs a read, and a few narrow nearly as well as all. */
const [KEYS_PER_LITERAL, MAX_TEXT_KEYS] = [4, 16];

const leavesOf = <T extends string | number>(tree: T | { all: unknown[] } | { any: unknown[] }): T[] =>
  typeof tree === 'object' ? ('all' in tree ? tree.all : tree.any).flatMap((each) => leavesOf(each as T)) : [tree];

/** For each sieve, the fresh planes that pass it. Undefined if the index cannot tell. */
export async function sift(index: StoreIndex, sieves: readonly Sieve[]): Promise<Set<string>[] | undefined> {
  const found = await index.find(sieves.flatMap((sieve) => leavesOf<number>(sieve)));
  if (!found) return undefined;
  const passing = (sieve: Sieve): Set<string> => {
    if (typeof sieve === 'number') return new Set(found.get(sieve));
    if ('any' in sieve) return new Set(sieve.any.flatMap((each) => [...passing(each)]));
    const [first = index.fresh.keys(), ...rest] = sieve.all.map(passing);
    return new Set([...first].filter((plane) => rest.every((others) => others.has(plane))));
  };
  return sieves.map(passing);
}

/** Some keys from one end of a literal to the other: those of its long runs, if it has any. */
function literalSieve(literal: string, ignoreCase: boolean, most: number): Sieve {
  const [long, short]: [number[], number[]] = [[], []];
  eachTextKey(literal, ignoreCase || literal.includes('\uFFFD'), (key, isLong) => (isLong ? long : short).push(key));
  const spread = (keys: number[], count: number): number[] =>
    keys.length <= count
      ? keys
      : Array.from({ length: count }, (_, i) => keys[Math.round((i * (keys.length - 1)) / (count - 1 || 1))] as number);
  return { all: [...spread(long, most), ...spread(short, Math.max(most - long.length, 0))] };
}

export function textSieve(need: Need, ignoreCase: boolean): Sieve {
  const most = Math.min(KEYS_PER_LITERAL, Math.ceil(MAX_TEXT_KEYS / leavesOf<string>(need).length));
  const sieveOf = (each: Need): Sieve => {
    if (typeof each === 'string') return literalSieve(each, ignoreCase, most);
    return 'all' in each ? { all: each.all.map(sieveOf) } : { any: each.any.map(sieveOf) };
  };
  return sieveOf(need);
}

/** The planes in which `resolveExactly` may find a declaration, or else a stand-in, by any spelling that it accepts. */
export function endingSieve(name: string, isDeclared: boolean): Sieve {
  const spellings = [
    name,
    name.replace(/^\\|\(\)$/g, '').replace(/\\+|->|::\$/g, '.'),
    name.replace(/\/\d+$|@external$|:\d[\d:-]*$/, ''),
  ];
  const endings = spellings.map((each) => segmentsOf(each).reverse());
  return { any: endings.map((ending) => endingKey(ending.length ? ending : [name], isDeclared)) };
}

export const commitSieve = (prefix: string): Sieve =>
  prefix.length < COMMIT_DIGITS ? EVERY_PLANE : { any: [commitKey(prefix), ANY_COMMIT] };

export const runsOf = (image: string): string[] => readTag(splitImage(image).tag).runs;

/** The planes that may build an image, or hold the commit that its tag names. */
export const imageSieve = (image: string): Sieve => ({
  any: [imageKey(image), ANY_IMAGE, ...runsOf(image).map(commitSieve)],
});

export function revisionSieve(revision: string): Sieve {
  const { base } = parseRevision(revision);
  if (/(^|\/)HEAD$/.test(base) || looksLikeDate(base)) return EVERY_PLANE;
  return { any: [refKey(base), ...(/^[\da-f]{4,64}$/i.test(base) ? [commitSieve(base)] : [])] };
}

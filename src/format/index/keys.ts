// The keys under which the index lists planes. A key is a hash, so a list may name a plane wrongly and never omits one:
// every plane that a list names is then read. The builder and the reader must hash alike, so this file is part of the format.
import { segmentsOf } from '../code/keys.ts';
import { trigramsOf } from '../code/trigrams.ts';
import { repositoryOf } from '../ops/image.ts';

/** What a plane must hold to concern a question: a key, all of several, or any of them. An empty `all` rules out no plane. */
export type Sieve = number | { all: Sieve[] } | { any: Sieve[] };

export const EVERY_PLANE: Sieve = { all: [] };

/** Each kind of key has a range of its own. */
const Space = { text: 0, name: 1, ending: 2, term: 3, coordinate: 4, commit: 5, ref: 6, image: 7 } as const;
const SPACE_SIZE = 2 ** 48;

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

function hashOf(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mixed(hash);
}

/** Keys of one `group` lie side by side, so that they cost one read together. */
const keyIn = (space: number, group: number, detail = 0): number =>
  space * SPACE_SIZE + group * 2 ** 16 + (detail & 0xffff);

/** How a plane stands to a name: it declares it, it refers to it as outside code, or it has a type that derives from it. */
export type Bearing = 'declares' | 'uses' | 'extends';

/** A whole key or exported name. Its first four segments place it, so that the names of one package lie together. */
export function nameKey(name: string, bearing: Bearing): number {
  const segments = segmentsOf(name);
  const group = [0, 1, 2, 3].reduce((high, at) => high * 256 + (hashOf(segments[at] ?? '') & 255), 0);
  return keyIn(Space.name, group, hashOf(`${bearing} ${name}`));
}

/** The last segment of a name, or its last two. */
export function endingKey([last = '', owner]: readonly string[], isDeclared: boolean): number {
  return keyIn(Space.ending, hashOf(last), hashOf(`${isDeclared} ${owner ?? ''}`));
}

/** A plane holds a term of the search at each level up to that of its count: 1, 4, 16 or 64 documents and more. */
export const TERM_LEVELS = [1, 4, 16, 64];
export const termKey = (term: string, level: number): number => keyIn(Space.term, hashOf(term), level);

export const coordinateKey = (coordinate: string): number => keyIn(Space.coordinate, hashOf(coordinate));

export const COMMIT_DIGITS = 7;
/** Takes at least `COMMIT_DIGITS` digits of a sha. */
export const commitKey = (prefix: string): number =>
  Space.commit * SPACE_SIZE + Number.parseInt(prefix.slice(0, COMMIT_DIGITS), 16);
/** The key of a plane whose commits were too many to list. */
export const ANY_COMMIT = Space.commit * SPACE_SIZE + 16 ** COMMIT_DIGITS;

const lastPartOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A branch or a tag, however it is qualified. */
export const refKey = (name: string): number => keyIn(Space.ref, hashOf(lastPartOf(name)));

/** The key of a plane with a build whose image may have any name. */
export const ANY_IMAGE = keyIn(Space.image, 0, 1);
export function imageKey(image: string): number {
  const name = lastPartOf(repositoryOf(image));
  return name.includes('*') ? ANY_IMAGE : keyIn(Space.image, hashOf(name));
}

/** Stands for a whole reference, with its tag, where the reference itself must not be kept. */
export const imageId = (image: string): number => hashOf(image) * 2 ** 21 + (hashOf(image, 1) >>> 11);

/** Trigrams tell chunks apart, but nearly every repository holds nearly all of them. */
const [SHORT_RUN, LONG_RUN] = [4, 7];
/** Of the runs that reach beyond one word, one in this many is kept. Which one depends on the run alone. */
const PHRASES_PER_KEY = 8;

const isInWord = (byte: number): boolean =>
  (byte >= 97 && byte <= 122) || (byte >= 48 && byte <= 57) || byte === 95 || byte > 127;

/** Visits the key of each run of 4 and of 7 bytes in a text, which is folded as its trigrams are. */
export function eachTextKey(text: string, asciiOnly: boolean, visit: (key: number, isLong: boolean) => void): void {
  const trigrams = trigramsOf(new TextEncoder().encode(text));
  const first = trigrams[0] ?? 0;
  let [low, high, inWord, usable] = [0, 0, 0, 0];
  for (let at = -2; at < trigrams.length; at++) {
    const byte = (at < 0 ? first >> (-8 * at) : (trigrams[at] as number)) & 255;
    high = ((high << 8) | (low >>> 24)) & 0xffffff;
    low = (low << 8) | byte;
    inWord = isInWord(byte) ? inWord + 1 : 0;
    usable = asciiOnly && byte > 127 ? 0 : usable + 1;
    if (usable >= SHORT_RUN && inWord >= SHORT_RUN) visit(mixed(low), false);
    if (usable < LONG_RUN) continue;
    const key = mixed(low ^ mixed(high + 1));
    if (inWord >= LONG_RUN || key % PHRASES_PER_KEY === 0) visit(key, true);
  }
}

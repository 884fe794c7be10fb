// Searches the text for a name that the graph lacks, since a file that no front end reads may declare it.
import { oneLine } from '../../answer/rows.ts';
import { sum } from '../../common/collections.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { describeHits, type HitJson } from './hits.ts';
import { type LineMatcher, wordMatcher } from './match.ts';
import { candidateChunks } from './narrow.ts';
import { Scan } from './scan.ts';

const FIRST_LINES = 10;
const WIDTH = 200;
const PLACES_NAMED = 3;

type Selects = (path: string) => boolean;

const placeOf = ({ path, line }: HitJson): string => `${path}:${line}`;

export interface Mentions {
  hits: HitJson[];
  total: number;
  /** The count stopped early. */
  atLeast: boolean;
}

/** How most languages start a declaration, up to its name: `class Mod::`, `def self.`, `function &`. */
const DECLARING =
  /\b(?:class|module|def\w{0,6}|fn|fun|func|function|procedure|sub|interface|trait|protocol|enum|struct|object|type|table|view)\s+&?(?:\w+(?:::?|\.))*$/i;
const MAX_HEAD_LENGTH = 80;
/** Once files with no graph make up this share of the source, they are searched even for a name in the graph. */
const NOTABLE_SHARE = 0.2;

function declarationMatcher(name: string): LineMatcher {
  const word = wordMatcher(name);
  const test = (line: string): boolean => {
    const at = word.indexIn(line);
    return at > 0 && DECLARING.test(line.slice(Math.max(0, at - MAX_HEAD_LENGTH), at));
  };
  return { ...word, test };
}

async function linesOf(snapshot: Snapshot, matcher: LineMatcher, selects: Selects): Promise<Mentions> {
  const chunks = await candidateChunks(snapshot, matcher.need, false);
  const scan = await new Scan({ matcher, chunks, selects, from: [0, 0], limit: FIRST_LINES }).run(snapshot);
  const hits = await describeHits(snapshot, scan.hits, { matcher, context: 0, width: WIDTH });
  return { hits, total: scan.total, atLeast: scan.stopped !== undefined };
}

/** The first lines that hold a name as a word, in the files that `selects` picks. */
export const mentionsOf = (snapshot: Snapshot, name: string, selects: Selects): Promise<Mentions> =>
  linesOf(snapshot, wordMatcher(name), selects);

function filterOf(files: readonly { extension: string }[]): Selects | undefined {
  const endings = files.map(({ extension }) => extension);
  return endings.length ? (path) => endings.some((ending) => path.toLowerCase().endsWith(ending)) : undefined;
}

/**
 * The lines that hold a name in the source files that no front end reads, led by the lines that seem to declare the
 * name. An outline leaves names out too, such as a table's columns, so its files count.
 */
export async function unreadMentionsOf(snapshot: Snapshot, name: string): Promise<Mentions | undefined> {
  const { unread = [], outlined = [] } = codeMeta(snapshot).counts;
  const isUnread = filterOf([...unread, ...outlined]);
  const found = isUnread && (await mentionsOf(snapshot, name, isUnread));
  if (!isUnread || !found?.total) return undefined;
  if (found.total === found.hits.length && !found.atLeast) return found;
  const declaring = await linesOf(snapshot, declarationMatcher(name), isUnread);
  const distinct = new Map([...declaring.hits, ...found.hits].map((hit) => [placeOf(hit), hit]));
  return { ...found, hits: [...distinct.values()].slice(0, FIRST_LINES) };
}

/** Says where files with no graph seem to declare a name, as a Groovy `class User` beside a front end's `User`. */
export async function unreadNamesakeNote(snapshot: Snapshot, name: string): Promise<string[]> {
  const { languages, unread = [] } = codeMeta(snapshot).counts;
  const [without, read] = [sum(unread.map(({ count }) => count)), sum(languages.map(({ files }) => files))];
  const isUnread = filterOf(unread);
  if (!isUnread || without < NOTABLE_SHARE * (without + read)) return [];
  const { hits, total } = await linesOf(snapshot, declarationMatcher(name), isUnread);
  const places = hits.slice(0, PLACES_NAMED).map(placeOf).join(', ');
  const more = total > PLACES_NAMED ? ` and ${total - PLACES_NAMED} more` : '';
  return total ? [oneLine(`Files with no graph seem to declare ${name}: ${places}${more}.`)] : [];
}

import { codeMeta } from '../snapshot/code/schema.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { describeHits, type HitJson } from './grep/hits.ts';
import { candidateChunks } from './grep/narrow.ts';
import { Scan } from './grep/scan.ts';
import { wordMatcher } from './match.ts';

const FIRST_LINES = 10;
const WIDTH = 200;

export interface Mentions {
  hits: HitJson[];
  total: number;
  /** The count stopped early. */
  atLeast: boolean;
}

/** The first lines that hold a name as a word, in the files that `selects` picks. */
export async function mentionsOf(
  snapshot: Snapshot,
  name: string,
  selects: (path: string) => boolean,
): Promise<Mentions> {
  const matcher = wordMatcher(name);
  const chunks = await candidateChunks(snapshot, matcher.need, false);
  const scan = await new Scan({ matcher, chunks, selects, from: [0, 0], limit: FIRST_LINES }).run(snapshot);
  const hits = await describeHits(snapshot, scan.hits, { matcher, context: 0, width: WIDTH });
  return { hits, total: scan.total, atLeast: scan.stopped !== undefined };
}

/** The same in the source files that no front end reads. Undefined if they do not hold the name. */
export async function unreadMentionsOf(snapshot: Snapshot, name: string): Promise<Mentions | undefined> {
  const endings = codeMeta(snapshot).counts.unread?.map(({ extension }) => extension) ?? [];
  const isUnread = (path: string): boolean => endings.some((ending) => path.toLowerCase().endsWith(ending));
  const found = endings.length ? await mentionsOf(snapshot, name, isUnread) : undefined;
  return found?.total ? found : undefined;
}

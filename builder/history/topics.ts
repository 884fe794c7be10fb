// Writes what past commits said of each file, which `explore` ranks files by. src/format/git/topics.ts has the format.

import { remembered } from '../../src/common/collections.ts';
import { ANY_TOPIC, hashOfPath, weightOfCount } from '../../src/format/git/topics.ts';
import { type Postings, prefixIdOf } from '../../src/format/search/postings.ts';
import { isMeaningful, termOf, wordsOf } from '../../src/format/search/words.ts';
import type { Cache } from '../parse/cache.ts';
import type { SourceFile } from '../source/files.ts';
import type { Database } from '../write/database/database.ts';
import { shelved } from '../write/search/postings.ts';
import type { CommitRecord } from './commits.ts';
import type { Edit } from './diffs.ts';

const KEY = 'history topics';
/** Older commits say little of today's code, and leaving them out bounds the cost. */
const MAX_COMMITS = 5_000;
/** A wider commit reformats, moves or imports files, and its subject is about none of them. */
const MAX_FILES = 50;

interface Log {
  commits: readonly CommitRecord[];
  edits: readonly (readonly Edit[])[];
  head: number;
}

/** The commits that the head contains, newest first, each with the paths that its files have today. */
function* commitsOf({ commits, edits, head }: Log): Generator<[commit: CommitRecord, paths: string[]]> {
  const contained = new Set([head]);
  const renamedTo = new Map<string, string>();
  for (let id = head, taken = 0; id < commits.length && taken < MAX_COMMITS; id++) {
    if (!contained.has(id)) continue;
    const commit = commits[id] as CommitRecord;
    const { parents } = commit;
    for (const parent of parents) contained.add(parent);
    // A merge repeats the edits of the commits that it brings.
    if (parents.length > 1) continue;
    const own = edits[id] ?? [];
    const paths = own.map(([path]) => renamedTo.get(path) ?? path);
    for (const [i, [, , from]] of own.entries()) if (from !== undefined) renamedTo.set(from, paths[i] as string);
    if (paths.length <= MAX_FILES) yield [commit, paths];
    taken++;
  }
}

function postingsOf(counts: ReadonlyMap<number, number>): Postings {
  const documents = Int32Array.from(counts.keys()).sort();
  return { documents, weights: Uint8Array.from(documents, (hash) => weightOfCount(counts.get(hash) as number)) };
}

/** What one commit adds: to each of its terms, a share for each of the files that it changed and that are here today. */
interface Mention {
  terms: string[];
  files: number[];
  share: number;
}

/** The table, and the mentions that it was worked out from, by the commit's sha. */
interface Topics {
  mentions: Map<string, Mention>;
  rows: Map<number, Uint8Array>;
}

function mentionsOf(log: Log, files: readonly SourceFile[], former: Topics['mentions']): Topics['mentions'] {
  const present = new Map(files.flatMap(({ kind, path }) => (kind === 'text' ? [[path, hashOfPath(path)]] : [])));
  const stems = new Map<string, string>();
  const termsOf = (subject: string): string[] => {
    const words = wordsOf(subject).filter(isMeaningful);
    return [...new Set([ANY_TOPIC, ...words.map((word) => remembered(stems, word, () => termOf(word)))])];
  };
  const mentions: Topics['mentions'] = new Map();
  for (const [{ sha, subject }, paths] of commitsOf(log)) {
    const changed = paths.map((path) => present.get(path)).filter((hash) => hash !== undefined);
    if (changed.length === 0) continue;
    const [known, share] = [former.get(sha), 1 / Math.sqrt(paths.length)];
    const isSame = known?.share === share && known.files.join() === changed.join();
    mentions.set(sha, isSame ? known : { terms: known?.terms ?? termsOf(subject), files: changed, share });
  }
  return mentions;
}

/** Works out again only the rows that hold a term of a mention that has come, gone or changed. */
function updated(former: Topics, mentions: Topics['mentions']): Topics['rows'] {
  const shelves = new Map<string, number>();
  const shelfOf = (term: string): number => remembered(shelves, term, () => prefixIdOf(term));
  const beyond = (these: Topics['mentions'], those: Topics['mentions']): string[] =>
    [...these].flatMap(([sha, mention]) => (those.get(sha) === mention ? [] : mention.terms));
  const stale = new Set([...beyond(mentions, former.mentions), ...beyond(former.mentions, mentions)].map(shelfOf));
  const counts = new Map<string, Map<number, number>>();
  for (const { terms, files, share } of mentions.values()) {
    for (const term of terms) {
      if (!stale.has(shelfOf(term))) continue;
      const ofTerm = remembered(counts, term, () => new Map<number, number>());
      for (const hash of files) ofTerm.set(hash, (ofTerm.get(hash) ?? 0) + share);
    }
  }
  const kept = [...former.rows].filter(([shelf]) => !stale.has(shelf));
  const fresh = shelved([...counts].map(([term, ofTerm]) => [term, postingsOf(ofTerm)]));
  return new Map([...kept, ...fresh].sort(([a], [b]) => a - b));
}

export async function writeTopics(db: Database, log: Log, files: readonly SourceFile[], state: Cache): Promise<void> {
  const former = state.getValue<Topics>(KEY) ?? { mentions: new Map(), rows: new Map() };
  const mentions = mentionsOf(log, files, former.mentions);
  const rows = updated(former, mentions);
  state.setValue(KEY, { mentions, rows } satisfies Topics);
  await db.insertBound('git_topics', rows);
  await db.setMeta('gitTopics', true);
}

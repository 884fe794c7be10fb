// Writes what past commits said of each file, which `explore` ranks files by. src/format/git/topics.ts has the format.

import { remembered } from '../../src/common/collections.ts';
import { ANY_TOPIC, hashOfPath, TOPICS_SCHEMA, weightOfCount } from '../../src/format/git/topics.ts';
import type { Postings } from '../../src/format/search/postings.ts';
import { isMeaningful, termOf, wordsOf } from '../../src/format/search/words.ts';
import type { SourceFile } from '../source/files.ts';
import type { Database } from '../write/database/database.ts';
import { shelved } from '../write/search/postings.ts';
import type { CommitRecord } from './commits.ts';
import type { Edit } from './diffs.ts';

/** Older commits say little of today's code, and leaving them out bounds the cost. */
const MAX_COMMITS = 5_000;
/** A wider commit reformats, moves or imports files, and its subject is about none of them. */
const MAX_FILES = 50;

interface Log {
  commits: readonly CommitRecord[];
  edits: readonly (readonly Edit[])[];
  head: number;
}

/** The subjects of the commits that the head contains, newest first, each with the paths that its files have today. */
function* subjectsOf({ commits, edits, head }: Log): Generator<[subject: string, paths: string[]]> {
  const contained = new Set([head]);
  const renamedTo = new Map<string, string>();
  for (let id = head, taken = 0; id < commits.length && taken < MAX_COMMITS; id++) {
    if (!contained.has(id)) continue;
    const { parents, subject } = commits[id] as CommitRecord;
    for (const parent of parents) contained.add(parent);
    // A merge repeats the edits of the commits that it brings.
    if (parents.length > 1) continue;
    const own = edits[id] ?? [];
    const paths = own.map(([path]) => renamedTo.get(path) ?? path);
    for (const [i, [, , from]] of own.entries()) if (from !== undefined) renamedTo.set(from, paths[i] as string);
    if (paths.length <= MAX_FILES) yield [subject, paths];
    taken++;
  }
}

function postingsOf(counts: ReadonlyMap<number, number>): Postings {
  const documents = Int32Array.from(counts.keys()).sort();
  return { documents, weights: Uint8Array.from(documents, (hash) => weightOfCount(counts.get(hash) as number)) };
}

export async function writeTopics(db: Database, log: Log, files: readonly SourceFile[]): Promise<void> {
  const present = new Set(files.flatMap(({ kind, path }) => (kind === 'text' ? path : [])));
  const [stems, hashes] = [new Map<string, string>(), new Map<string, number>()];
  const counts = new Map<string, Map<number, number>>();
  for (const [subject, paths] of subjectsOf(log)) {
    const changed = paths.flatMap((path) =>
      present.has(path) ? remembered(hashes, path, () => hashOfPath(path)) : [],
    );
    if (changed.length === 0) continue;
    const words = wordsOf(subject).filter(isMeaningful);
    const share = 1 / Math.sqrt(paths.length);
    for (const term of new Set([ANY_TOPIC, ...words.map((word) => remembered(stems, word, () => termOf(word)))])) {
      const ofTerm = remembered(counts, term, () => new Map<number, number>());
      for (const hash of changed) ofTerm.set(hash, (ofTerm.get(hash) ?? 0) + share);
    }
  }
  await db.run(TOPICS_SCHEMA);
  await db.insertBound('git_topics', shelved([...counts].map(([term, ofTerm]) => [term, postingsOf(ofTerm)])));
  await db.setMeta('gitTopics', true);
}

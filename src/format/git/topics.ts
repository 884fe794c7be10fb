// What past commits said of each file: for each term of their subjects, the files that those commits changed. The rows
// are laid out as those of the search index are, but a file stands for a document. It is known by a hash of its path, so a
// commit changes only the rows of its own words, whatever it does to the ids of the code.
import { crc32 } from '../zlib.ts';

/** A snapshot has this table if it has the meta key `gitTopics`. */
export const TOPICS_SCHEMA = 'CREATE TABLE git_topics (shelf INTEGER PRIMARY KEY, postings BLOB NOT NULL)';

/** The term that every commit has. Its weights say how much each file was changed in all. */
export const ANY_TOPIC = '*';

const HASH_BITS = 26;
const encoder = new TextEncoder();

export const hashOfPath = (path: string): number => 1 + (crc32(encoder.encode(path)) >>> (32 - HASH_BITS));

const [STEPS_PER_DOUBLING, STEPS_PER_COMMIT] = [18, 4];

/** A count of commits as a byte, on a logarithmic scale. The count has fractions, since a wide commit counts for less. */
export const weightOfCount = (count: number): number =>
  Math.min(255, Math.round(STEPS_PER_DOUBLING * Math.log2(1 + STEPS_PER_COMMIT * count)));

export const countOfWeight = (weight: number): number => (2 ** (weight / STEPS_PER_DOUBLING) - 1) / STEPS_PER_COMMIT;

// The table `unexplained` holds, for each declared name, the lines where it stands as a word that is no declaration, no
// local and no site with an edge: comments, strings, templates, and code that a front end passed over.
import { decodeVarints, encodeVarints } from '../varints.ts';

/** A row holds this many lines, so that it fits its page and reading it follows no chain of overflow pages. */
export const LINES_PER_ROW = 500;

/** A line of a file, with the chunk that holds it and the index of the file's piece in that chunk. */
export type Posting = [chunk: number, piece: number, line: number];

/** The table knows the names that are one word of ASCII, perhaps with a mark: `size`, `$size`, `@size`, `size$`, `empty?`. */
export const isPlainName = (name: string): boolean => /^[$#@]?\w+[$?!]?$/.test(name);

/** `postings` is flat, three numbers a line. Each piece is stored as its chunk, its index, its lines' gaps and a zero. */
export function encodeLines(postings: readonly number[]): Uint8Array {
  const numbers: number[] = [];
  for (let at = 0; at < postings.length; at += 3) {
    const continues = postings[at] === postings[at - 3] && postings[at + 1] === postings[at - 2];
    if (continues) numbers.pop();
    else numbers.push(postings[at] as number, postings[at + 1] as number);
    numbers.push((postings[at + 2] as number) - (continues ? (postings[at - 1] as number) : 0), 0);
  }
  return encodeVarints(numbers);
}

export function decodeLines(bytes: Uint8Array): Posting[] {
  const numbers = decodeVarints(bytes);
  const postings: Posting[] = [];
  for (let at = 0; at < numbers.length; at++) {
    const [chunk, piece] = [numbers[at++] as number, numbers[at++] as number];
    for (let line = 0; numbers[at]; at++) {
      line += numbers[at] as number;
      postings.push([chunk, piece, line]);
    }
  }
  return postings;
}

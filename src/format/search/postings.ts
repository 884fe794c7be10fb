// The binary form of the search index: for each term, the documents that hold it.

/** The documents that hold a term, in order, and how much of each it makes up, from 1 to 255. */
export interface Postings {
  documents: Int32Array;
  weights: Uint8Array;
}

export const PREFIX_LETTERS = 4;

/**
 * The row of `terms` that holds a term (its column `shelf`), made from the term's first letters. Terms that begin alike
 * share a row, so that one read also finds the words that a query's word abbreviates.
 */
export function prefixIdOf(term: string): number {
  let id = 0;
  for (let at = 0; at < PREFIX_LETTERS; at++) id = id * 4_096 + ((term.charCodeAt(at) || 0) % 4_096);
  return id;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** For each term: its length in a byte, its UTF-8, its count, its list's length, then a gap and a weight a document. */
export function encodeTerms(terms: readonly (readonly [string, Postings])[]): Uint8Array {
  const bytes = new Uint8Array(
    terms.reduce((size, [term, list]) => size + 9 + 3 * term.length + 6 * list.weights.length, 0),
  );
  let at = 0;
  const put = (value: number): void => {
    let rest = value;
    for (; rest > 127; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
    bytes[at++] = rest;
  };
  const sizeOf = (value: number): number => Math.max(1, Math.ceil((32 - Math.clz32(value)) / 7));
  for (const [term, { documents, weights }] of terms) {
    const { written } = encoder.encodeInto(term, bytes.subarray(at + 1));
    bytes[at] = written;
    at += written + 1;
    put(documents.length);
    put(documents.reduce((size, id, i) => size + 1 + sizeOf(id - (documents[i - 1] ?? 0)), 0));
    for (let i = 0, last = 0; i < documents.length; last = documents[i++] as number) {
      put((documents[i] as number) - last);
      bytes[at++] = weights[i] as number;
    }
  }
  return bytes.slice(0, at);
}

class Varints {
  constructor(
    private readonly bytes: Uint8Array,
    public at: number,
  ) {}

  next(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }
}

export interface Term {
  /** How many documents hold the term. */
  count: number;
  postings(): Postings;
}

function decodeList(bytes: Uint8Array, start: number, count: number): Postings {
  const [documents, weights, reader] = [new Int32Array(count), new Uint8Array(count), new Varints(bytes, start)];
  for (let i = 0, id = 0; i < count; i++) {
    id += reader.next();
    documents[i] = id;
    weights[i] = bytes[reader.at++] as number;
  }
  return { documents, weights };
}

export function* decodeTerms(bytes: Uint8Array): Generator<[string, Term]> {
  const reader = new Varints(bytes, 0);
  while (reader.at < bytes.length) {
    const end = reader.at + 1 + (bytes[reader.at] as number);
    const term = decoder.decode(bytes.subarray(reader.at + 1, end));
    reader.at = end;
    const [count, size, start] = [reader.next(), reader.next(), reader.at];
    reader.at += size;
    yield [term, { count, postings: () => decodeList(bytes, start, count) }];
  }
}

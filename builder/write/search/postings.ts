import { compareText, groupBy } from '../../../src/common/collections.ts';
import { encodeTerms, type Postings, prefixIdOf } from '../../../src/format/search/postings.ts';
import { Trait } from '../../../src/format/search/schema.ts';
import type { Document } from './documents.ts';
import { Vocabulary } from './vocabulary.ts';

/** BM25F: what one occurrence counts in each field, the field's usual number of terms, and how much more dilutes it. */
const FIELDS = {
  name: { weight: 5, usual: 3, dilution: 0.5 },
  owner: { weight: 0.8, usual: 3, dilution: 0.3 },
  summary: { weight: 1, usual: 15, dilution: 0.5 },
  body: { weight: 0.8, usual: 80, dilution: 0.5 },
};
const SATURATION = 2;
/** Tests and generated code are ranked last, so only this much of each one's body is indexed. */
const MINOR_BODY_BYTES = 8_000;

type Field = (typeof FIELDS)[keyof typeof FIELDS];

function grown<T extends Int32Array | Uint8Array | Float32Array>(array: T, least: number): T {
  if (least <= array.length) return array;
  const larger = new (array.constructor as new (size: number) => T)(least * 2);
  larger.set(array);
  return larger;
}

/** Collects the terms of documents, which must come in the order of their ids. */
class Collector {
  readonly vocabulary = new Vocabulary();
  /** One entry for each term of each document, whose entries end at `ends[id - 1]`. A free id has none. */
  private terms = new Int32Array(1 << 12);
  private weights = new Uint8Array(1 << 12);
  private size = 0;
  private readonly ends: number[] = [];
  /** For the current document: each term's weighted frequency, and the terms of the field being read. */
  private frequencies = new Float32Array(1 << 12);
  private field = new Int32Array(1 << 12);
  private length = 0;
  private text = Buffer.alloc(1 << 12);

  private readonly visit = (terms: readonly number[]): void => {
    if (this.length + terms.length > this.field.length) this.field = grown(this.field, this.length + terms.length);
    for (let i = 0; i < terms.length; i++) this.field[this.length++] = terms[i] as number;
  };

  add({ id, name, owner, summary, source, ranges, traits }: Document): void {
    const first = this.size;
    while (this.ends.length < id - 1) this.ends.push(first);
    const minor = (traits & (Trait.test | Trait.generated)) > 0;
    this.addText(FIELDS.name, name);
    this.addText(FIELDS.owner, owner);
    this.addText(FIELDS.summary, summary);
    let room = minor ? MINOR_BODY_BYTES : Infinity;
    for (const [from, to] of ranges) {
      this.vocabulary.scan(source, from, Math.min(to, from + room), this.visit);
      room -= to - from;
    }
    this.closeField(FIELDS.body);
    const { terms, frequencies } = this;
    this.weights = grown(this.weights, this.size);
    for (let at = first; at < this.size; at++) {
      const frequency = frequencies[terms[at] as number] as number;
      this.weights[at] = Math.ceil((255 * frequency) / (frequency + SATURATION));
      frequencies[terms[at] as number] = 0;
    }
    this.ends.push(this.size);
  }

  private addText(field: Field, text: string): void {
    if (3 * text.length > this.text.length) this.text = Buffer.alloc(6 * text.length);
    this.vocabulary.scan(this.text, 0, this.text.write(text), this.visit);
    this.closeField(field);
  }

  private closeField({ weight, usual, dilution }: Field): void {
    const share = weight / (1 - dilution + (dilution * this.length) / usual);
    this.frequencies = grown(this.frequencies, this.vocabulary.terms.length);
    this.terms = grown(this.terms, this.size + this.length);
    const { field, frequencies, terms, length } = this;
    for (let i = 0; i < length; i++) {
      const term = field[i] as number;
      if (frequencies[term] === 0) terms[this.size++] = term;
      frequencies[term] = (frequencies[term] as number) + share;
    }
    this.length = 0;
  }

  /** Regroups the entries from by document to by term, with a counting sort. */
  byTerm(): [string, Postings][] {
    const { terms, weights, size } = this;
    const counts = this.vocabulary.terms.map(() => 0);
    for (let at = 0; at < size; at++) (counts[terms[at] as number] as number)++;
    const next = new Int32Array(counts.length);
    for (let i = 1; i < next.length; i++) next[i] = (next[i - 1] as number) + (counts[i - 1] as number);
    const sorted = { documents: new Int32Array(size), weights: new Uint8Array(size) };
    for (let id = 1, at = 0; at < size; at++) {
      while (at >= (this.ends[id - 1] as number)) id++;
      const place = (next[terms[at] as number] as number)++;
      sorted.documents[place] = id;
      sorted.weights[place] = weights[at] as number;
    }
    return this.vocabulary.terms.map((term, i) => {
      const [from, to] = [(next[i] as number) - (counts[i] as number), next[i]];
      return [term, { documents: sorted.documents.subarray(from, to), weights: sorted.weights.subarray(from, to) }];
    });
  }
}

/** Terms as rows, each of which holds those that begin alike. */
export function* shelved(all: readonly [string, Postings][]): Generator<[number, Uint8Array]> {
  const byPrefix = groupBy(all, ([term]) => prefixIdOf(term));
  for (const [prefixId, terms] of [...byPrefix].sort(([a], [b]) => a - b)) {
    yield [prefixId, encodeTerms(terms.sort(([a], [b]) => compareText(a, b)))];
  }
}

/** The rows of the table `terms`. */
export function termRows(documents: readonly Document[]): Iterable<[number, Uint8Array]> {
  const collector = new Collector();
  for (const document of documents) collector.add(document);
  return shelved(collector.byTerm());
}

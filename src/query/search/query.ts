// Turns a query in words into the terms of the index that may express it: stems, synonyms and abbreviations.
import { z } from 'zod';
import { PREFIX_LETTERS, type Term } from '../../format/search/postings.ts';
import { compoundsOf, isMeaningful, termOf, wordsOf } from '../../format/search/words.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readTerms } from '../../snapshot/search/read.ts';
import { synonymsOf } from './synonyms.ts';

export const queryParameter = z.string().trim().min(1).max(4_000);

/** Each word costs reads at the edge. */
const MAX_WORDS = 24;
const MAX_LONGER = 6;

/** How much a term counts beside the word as it was asked. */
const WORTH = { synonym: 0.55, abbreviation: 0.5, longer: 0.45, compound: 0.8, filler: 0.35 };

/** Words that phrase a question, and only now and then are its subject. */
const FILLER = new Set(
  `actually after all before code codebase define defined done each every explain function get gets go goes happen happens
  handle handled here implement implementation implemented like logic look make made many much one other out over own pick
  please repo repository several show tell thing through too turn turned two up use used using want way without work works
  become becomes decide decides keep keeps kept stay until`.split(/\s+/),
);

/** One thing that a query asks for, and the terms that may express it. A document scores by the best of them. */
export interface Concept {
  /** The word as the query has it. Undefined for two neighbouring words taken as one. */
  word?: string;
  weight: number;
  /** Whether any document holds the word itself. */
  known: boolean;
  terms: { text: string; worth: number; term: Term }[];
}

/** The beginnings of a term that may abbreviate it, such as `con` and `conf` for `configur`. */
const abbreviationsOf = (term: string): string[] =>
  /^[a-z]+$/.test(term) ? Array.from({ length: Math.max(term.length - 4, 0) }, (_, i) => term.slice(0, i + 3)) : [];

function longerThan(term: string, terms: Map<string, Term>): string[] {
  if (term.length < PREFIX_LETTERS) return [];
  const longer = [...terms].filter(([text]) => text !== term && text.startsWith(term));
  return longer
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_LONGER)
    .map(([text]) => text);
}

export async function conceptsOf(snapshot: Snapshot, query: string): Promise<Concept[]> {
  const all = wordsOf(query.replace(/(?<=\w)['’](?:s|t|re|ve|ll|d)\b/g, ''));
  const telling = new Map(all.filter(isMeaningful).map((word) => [termOf(word), word]));
  const asked = [...telling].slice(0, MAX_WORDS);
  const compounds = [...new Set(compoundsOf(all.slice(0, 2 * MAX_WORDS)).map(termOf))].filter(
    (term) => !telling.has(term),
  );
  const wanted = asked.flatMap(([term]) => [term, ...synonymsOf(term), ...abbreviationsOf(term)]);
  const held = await readTerms(snapshot, [...wanted, ...compounds]);
  const those = (texts: readonly string[], worth: number): Concept['terms'] =>
    texts.flatMap((text) => (held.has(text) ? { text, worth, term: held.get(text) as Term } : []));
  const inName = (compound: string): boolean => query.toLowerCase().replaceAll('_', '').includes(compound);
  const ofTellingWords = new Set(
    all
      .slice(1)
      .flatMap((word, i) => (isMeaningful(word) && isMeaningful(all[i] as string) ? termOf(all[i] + word) : [])),
  );
  return [
    ...asked.map(([term, word]) => ({
      word,
      weight: FILLER.has(word) ? WORTH.filler : 1,
      known: held.has(term),
      terms: [
        ...those([term], 1),
        ...those(synonymsOf(term), WORTH.synonym),
        ...those(abbreviationsOf(term), WORTH.abbreviation),
        ...those(longerThan(term, held), WORTH.longer),
      ],
    })),
    ...compounds
      .filter((term) => held.has(term) && (ofTellingWords.has(term) || inName(term)))
      .map((term) => ({ weight: WORTH.compound, known: true, terms: those([term], 1) })),
  ];
}

/** Names the query's words that no document holds in any form. */
export function unknownWordNotes(concepts: readonly Concept[]): string[] {
  const unknown = concepts.flatMap(({ word, weight, known }) => (word && weight === 1 && !known ? word : []));
  return unknown.length ? [`Nothing indexed has these words: ${unknown.join(', ')}.`] : [];
}

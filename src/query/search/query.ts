// Turns a query in words into the terms of the index that may express it: stems, synonyms and abbreviations.
import { z } from 'zod';
import { PREFIX_LETTERS, type Term } from '../../format/search/postings.ts';
import { compoundsOf, isMeaningful, isUnspaced, termOf, wordsOf } from '../../format/search/words.ts';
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

/** Words that say that something is to change, and not where. They count in full in a query that has little else. */
const OF_CHANGE = new Set(
  `add allow already always avoid because better bug change clean cleanup correct ensure fix improve incorrect instead issue
  just longer missing never new now only prevent refactor remove replace simplify since still support update`
    .split(/\s+/)
    .map(termOf),
);
const FEW_WORDS = 3;

/** One thing that a query asks for, and the terms that may express it. A document scores by the best of them. */
export interface Concept {
  /** The word as the query has it. Undefined for two neighbouring words taken as one. */
  word?: string;
  /** Its stem. */
  term: string;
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

const wordsIn = (query: string): string[] => wordsOf(query.replace(/(?<=\w)['’](?:s|t|re|ve|ll|d)\b/g, ''));

/** The words of a query that are looked up, by their terms. */
export function askedWords(query: string): Map<string, string> {
  const telling = new Map(wordsIn(query).flatMap((word) => (isMeaningful(word) ? [[termOf(word), word]] : [])));
  return new Map([...telling].slice(0, MAX_WORDS));
}

export async function conceptsOf(snapshot: Snapshot, query: string): Promise<Concept[]> {
  const [all, telling] = [wordsIn(query), askedWords(query)];
  const asked = [...telling];
  const isFiller = (term: string, word: string): boolean =>
    FILLER.has(word) || (asked.length > FEW_WORDS && OF_CHANGE.has(term));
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
      term,
      weight: isFiller(term, word) ? WORTH.filler : 1,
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
      .map((term) => ({ term, weight: WORTH.compound, known: true, terms: those([term], 1) })),
  ];
}

/**
 * The concepts that are words of the query and carry its meaning. In a script without spaces, every other pair of signs
 * spans two words, so an unknown pair beside a known one is not taken for a word.
 */
export function tellingWords(concepts: readonly Concept[]): Concept[] {
  const isKnownPair = (at: number): boolean => !!concepts[at]?.known && isUnspaced(concepts[at].term);
  return concepts.filter(({ word, weight, known }, i) => {
    const spansTwo = !known && isUnspaced(word ?? '') && (isKnownPair(i - 1) || isKnownPair(i + 1));
    return word && weight === 1 && !spansTwo;
  });
}

/** Names the query's words that no document holds in any form. */
export function unknownWordNotes(concepts: readonly Concept[]): string[] {
  const unknown = tellingWords(concepts).flatMap(({ word = '', known }) => (known ? [] : word));
  return unknown.length ? [`Nothing indexed has these words: ${unknown.join(', ')}.`] : [];
}

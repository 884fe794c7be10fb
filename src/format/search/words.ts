import { stemmer } from 'stemmer';

// The builder and the reader must cut text alike, so this file is part of the snapshot's format.

/** Words of grammar and keywords, which say nothing of what code is about. */
const STOP_WORDS = new Set(
  `a about also am an and any are as at be been being but by can could did do does doing for from had has have how i if in
  into is it its me my no nor not of on onto or our shall should so some such than that the their them then there these
  they this those to us was we were what when where whether which while who whom whose why will with would you your
  const def elif else false fn func let nil none null pub return self true undefined var void`.split(/\s+/),
);

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}';
const PART = new RegExp(
  `[${UNSPACED}]+|\\p{Lu}{2,}s(?!\\p{Ll})|\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|(?:(?![${UNSPACED}])\\p{Lo})+|\\p{Nd}+`,
  'gu',
);
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const MAX_WORD_LENGTH = 32;

/** Whether a word is of a script without spaces. Such a word is a pair of signs, which may span two real words. */
export const isUnspaced = (word: string): boolean => IS_UNSPACED.test(word);

/** The words of a text or an identifier, in lower case and without accents. Scripts without spaces give pairs of signs. */
export function wordsOf(text: string): string[] {
  const plain = /^[\0-\x7f]*$/.test(text) ? text : text.normalize('NFKD').replace(/\p{M}/gu, '').normalize();
  return (plain.match(PART) ?? []).flatMap((part) => {
    if (!isUnspaced(part)) return part.toLowerCase();
    const signs = [...part];
    return signs.length < 2 ? signs : signs.slice(1).map((sign, i) => signs[i] + sign);
  });
}

const american = (word: string): string =>
  word
    .replace(/(?<=[a-z]{3})our(?=s?$|ed$|ing$)/, 'or')
    .replace(/(?<=[a-z]{3}[iy])s(?=e[dsr]?$|ers$|ing$|ations?$)/, 'z');

/** The term that the index stores for a word: its stem, in American spelling. */
export const termOf = (word: string): string => (/^[a-z]+$/.test(word) ? stemmer(american(word)) : word);

export const isMeaningful = (word: string): boolean =>
  word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word) && !/^[a-z]$|^\d{1,2}$|^\d{5,}$/.test(word);

/** Each two neighbours as one word, so that `CheckBox` meets "checkbox", and "time out" meets `timeout`. */
export const compoundsOf = (words: readonly string[]): string[] =>
  words.slice(1).flatMap((word, i) => {
    const joined = words[i] + word;
    return /^[a-z]+[a-z\d]*$/.test(joined) && isMeaningful(joined) ? joined : [];
  });

export function termsOfIdentifier(identifier: string): string[] {
  const words = wordsOf(identifier);
  return [...words.filter(isMeaningful), ...compoundsOf(words)].map(termOf);
}

// Most of Kotlin's keywords are names too, and the grammar often takes one for the other.
import type { Tokens } from './tokens.ts';

/** Modifiers that the grammar may take for names, each with a replacement of the same length that it never does. */
export const SAFE_MODIFIERS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    data: 'open',
    enum: 'open',
    inner: 'final',
    value: 'final',
    const: 'final',
    expect: 'public',
    actual: 'public',
    operator: 'abstract',
    annotation: 'protected ',
  }),
);
const MODIFIERS = new Set([
  ...SAFE_MODIFIERS.keys(),
  ...'public private protected internal abstract final open sealed override lateinit'.split(' '),
  ...'tailrec infix inline external suspend vararg crossinline noinline'.split(' '),
]);
const DECLARES = new Set('class interface object fun val var typealias constructor companion get set @'.split(' '));
const ACCESSOR = /^(?:get\s*\(\s*\)|set\s*\([^()]*\))\s*(?:[:{]|=(?!=))/;
/** Tokens after which a word can only be a name. */
const BEFORE_NAME = /^(?:\.|val|var)$/;
const OPERATORS = /^(?:in|is|as|else|to|and|or|by)$/;

export const startsDeclaration = (word: string): boolean => DECLARES.has(word) || MODIFIERS.has(word);

export function isAccessor(tokens: Tokens, index: number): boolean {
  const before = tokens.at(index - 1);
  if (!/^[gs]et$/.test(tokens.at(index)) || /^(?:\.|fun)$/.test(before)) return false;
  const start = tokens.start(index);
  return /^(?:private|protected|internal|public)$/.test(before) || ACCESSOR.test(tokens.text.slice(start, start + 200));
}

/** Whether a function type starts here: `(A) -> B`, `(A).() -> B` or `A.() -> B`. */
function startsFunctionType(tokens: Tokens, index: number): boolean {
  if (tokens.at(index) !== '(') return tokens.isWord(index) && !OPERATORS.test(tokens.at(index));
  const next = tokens.partner(index) + 1;
  return tokens.spells(next, '->') || tokens.spells(next, '.(');
}

function isModifier(tokens: Tokens, index: number): boolean {
  const [word, before] = [tokens.at(index), tokens.at(index - 1)];
  if (BEFORE_NAME.test(before)) return false;
  const isOnLine = !tokens.endsLine(index);
  if (startsDeclaration(tokens.at(index + 1)))
    return isOnLine || (before !== '=' && /^(?:p|override|suspend)/.test(word));
  if (word === 'suspend') return isOnLine && startsFunctionType(tokens, index + 1);
  return /^(?:vararg|crossinline|noinline)$/.test(word) && tokens.isWord(index + 1) && tokens.at(index + 2) === ':';
}

/** Whether a word is a name that the grammar might take for a keyword. */
export function isNameLikeKeyword(tokens: Tokens, index: number): boolean {
  const [word, next] = [tokens.at(index), tokens.at(index + 1)];
  if (word === 'get' || word === 'set') return !isAccessor(tokens, index);
  if (word === 'init') return next !== '{';
  if (word === 'constructor') return next !== '(';
  if (word === 'companion') return next !== 'object';
  if (word === 'where') return next !== '@' && !(tokens.isWord(index + 1) && tokens.at(index + 2) === ':');
  if (word === 'by') return /^[.=?,)]$/.test(next) || (next === '(' && tokens.touchesNext(index));
  return MODIFIERS.has(word) ? !isModifier(tokens, index) : word === 'dynamic' || /^(?:in|is|as)[\d_]/.test(word);
}

// Compiles users' patterns and globs. Regexes run on RE2, so that no pattern can take exponential time.
import { RE2JS } from 're2js';
import { z } from 'zod';
import { EdgeplaneError, messageOf } from '../../common/errors.ts';

export const patternParameter = z.string().min(1).max(1_000);

const MAX_INSTRUCTIONS = 2_000;

/** Text that every match holds: a literal, all of several needs, or any of them. An empty `all` needs nothing. */
export type Need = string | { all: Need[] } | { any: Need[] };

export interface LineMatcher {
  test(line: string): boolean;
  /** Where the first match starts, in a line that has one. */
  indexIn(line: string): number;
  /** False proves that no line of `text` matches. It is far cheaper than `test`. */
  mayMatch(text: string): boolean;
  need: Need;
  /** What `test` may cost for each character, where a literal costs nothing. */
  weight: number;
}

/** The literals that re2js proves from its own parse of a pattern. */
interface Prefilter {
  type: number;
  str: string;
  subs: Prefilter[];
}

const [EXACT, AND, OR] = [1, 2, 3];

function needOf(prefilter: Prefilter | null): Need {
  if (prefilter?.type === EXACT) return prefilter.str;
  if (prefilter?.type === OR) return { any: prefilter.subs.map(needOf) };
  return { all: prefilter?.type === AND ? prefilter.subs.map(needOf) : [] };
}

/** A native RegExp is safe for a literal, which gives it nothing to backtrack over. */
const literal = (text: string, ignoreCase: boolean): RegExp =>
  new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), ignoreCase ? 'iu' : 'u');

function checkOf(need: Need, ignoreCase: boolean): (text: string) => boolean {
  if (typeof need === 'string') {
    const expression = literal(need, ignoreCase);
    return (text) => expression.test(text);
  }
  const checks = ('all' in need ? need.all : need.any).map((each) => checkOf(each, ignoreCase));
  return 'all' in need ? (text) => checks.every((check) => check(text)) : (text) => checks.some((check) => check(text));
}

export function compile(pattern: string, flags = 0, parameter = 'pattern'): RE2JS {
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(pattern, flags);
  } catch (error) {
    const syntax = 'RE2 syntax has no backreferences or lookaround';
    throw new EdgeplaneError('usage', `${parameter} is not a valid regex (${syntax}): ${messageOf(error)}`);
  }
  if (compiled.programSize() <= MAX_INSTRUCTIONS) return compiled;
  throw new EdgeplaneError(
    'usage',
    `${parameter} is too complex: it compiles to over ${MAX_INSTRUCTIONS} instructions`,
  );
}

/** Matches single lines, in time linear in their length. */
export function matcherOf(pattern: string, { regex = false, ignoreCase = false }): LineMatcher {
  if (pattern.includes('\n'))
    throw new EdgeplaneError('usage', 'pattern must be one line, since lines are matched one by one');
  if (!regex) {
    const expression = literal(pattern, ignoreCase);
    const test = (text: string): boolean => expression.test(text);
    return { test, mayMatch: test, indexIn: (line) => line.search(expression), need: pattern, weight: 0 };
  }
  const plain = compile(pattern);
  const compiled = ignoreCase ? compile(pattern, RE2JS.CASE_INSENSITIVE) : plain;
  // re2js proves no literal under case folding, so they come from the pattern as written, and are folded here.
  const need = needOf(plain.re2().prefilter as Prefilter | null);
  const indexIn = (line: string): number => {
    const matcher = compiled.matcher(line);
    return matcher.find() ? matcher.start() : 0;
  };
  const weight = Math.ceil(compiled.programSize() / 16);
  return { test: (line) => compiled.test(line), indexIn, mayMatch: checkOf(need, ignoreCase), need, weight };
}

/** Matches a name where no ASCII letter, digit or underscore touches it, as `git grep -w` does. */
export function wordMatcher(name: string): LineMatcher {
  const plain = literal(name, false);
  const word = new RegExp(`(?<!\\w)${plain.source}(?!\\w)`, 'u');
  const mayMatch = (text: string): boolean => text.includes(name);
  return { test: (line) => word.test(line), mayMatch, indexIn: (line) => line.search(word), need: name, weight: 0 };
}

export const looksLikeRegex = (pattern: string): boolean => /\\[\w.(]|\.[*+?]|\||^\^|\$$|\[.+\]|\(\?/.test(pattern);

const GLOB = /\*\*\/|\*+|\?|\{[^{}]*,[^{}]*\}|[^*?{]+|\{/g;

function globSource(glob: string): string {
  return glob.replace(GLOB, (part) => {
    if (part === '**/') return '(?:.*/)?';
    if (part[0] === '*' || part === '?') return part === '?' ? '.' : '.*';
    return /^\{./s.test(part) ? `(?:${part.slice(1, -1).split(',').map(globSource).join('|')})` : RE2JS.quote(part);
  });
}

/** Selects a file, all below a folder, or what a glob fits. As in git's pathspecs, `*` also crosses `/`. */
export function pathFilter(selector: string, parameter = 'path'): (path: string) => boolean {
  const glob = /[*?{]/.test(selector) ? compile(`${globSource(selector)}(?:/.*)?`, RE2JS.DOTALL, parameter) : undefined;
  return (path) =>
    selector === '' || path === selector || path.startsWith(`${selector}/`) || (glob?.testExact(path) ?? false);
}

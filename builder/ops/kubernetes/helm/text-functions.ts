// Sprig's functions over text and numbers. Each takes its arguments as text, and gives plain data.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { RE2JS } from 're2js';
import { parseVersion, satisfies } from './semver.ts';

type TextFunction = (...texts: string[]) => unknown;

const LARGEST = 100_000;

function count(text: string): number {
  const number = Math.trunc(Number(text)) || 0;
  if (number > LARGEST) throw new Error(`it repeats something more than ${LARGEST} times`);
  return number;
}

const indent = (width: string, text: string): string =>
  ' '.repeat(count(width)) + text.replaceAll('\n', `\n${' '.repeat(count(width))}`);
const matcher = (pattern: string, text: string): ReturnType<RE2JS['matcher']> => RE2JS.compile(pattern).matcher(text);
const hash =
  (name: string): TextFunction =>
  (text) =>
    createHash(name).update(text).digest('hex');
const whole = (text: string): number => (text === 'true' ? 1 : Math.trunc(Number(text)) || 0);
const fold =
  (step: (a: number, b: number) => number, read = whole): TextFunction =>
  (...texts) =>
    texts.map(read).reduce((a, b) => step(a, b));
const words = (text: string, glue: string): string =>
  text
    .replace(/([a-z\d])([A-Z])/g, `$1${glue}$2`)
    .replace(/[\s_-]+/g, glue)
    .toLowerCase();
const numbered = (parts: string[]): Record<string, string> =>
  Object.fromEntries(parts.map((part, i) => [`_${i}`, part]));
const steps = (from: number, to: number, step: number): number[] =>
  Array.from({ length: step ? count(String(Math.ceil((to - from) / step))) : 0 }, (_, i) => from + i * step);

function trimAll(cutset: string, text: string): string {
  const chars = [...text];
  const isKept = (char: string): boolean => !cutset.includes(char);
  return chars.slice(Math.max(chars.findIndex(isKept), 0), chars.findLastIndex(isKept) + 1).join('');
}

function findAll(pattern: string, text: string, most = '-1'): string[] {
  const found: string[] = [];
  for (const search = matcher(pattern, text); found.length !== Number(most) && search.find(); )
    found.push(search.group() ?? '');
  return found;
}

function replaceAll(pattern: string, text: string, replacement: (group: (name: string) => string) => string): string {
  const search = matcher(pattern, text);
  const group = (name: string): string => (Number(name) <= search.groupCount() ? search.group(Number(name)) : '') ?? '';
  let [result, done] = ['', 0];
  for (; search.find(); done = search.end()) result += text.slice(done, search.start()) + replacement(group);
  return result + text.slice(done);
}

function splitN(separator: string, most: string, text: string): string[] {
  const parts = text.split(separator);
  const kept = Number(most) - 1;
  return kept < 0 || parts.length <= kept ? parts : [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

/** These functions leave an unknown part of the text where it is. */
export const KEEPING: Record<string, TextFunction> = {
  indent,
  nindent: (width, text) => `\n${indent(width, text)}`,
  trim: (text) => text.trim(),
  trimAll,
  trimPrefix: (prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
  trimSuffix: (suffix, text) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text),
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  title: (text) => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
  replace: (old, fresh, text) => text.replaceAll(old, () => fresh),
  nospace: (text) => text.replace(/\s/g, ''),
  cat: (...texts) => texts.join(' '),
  println: (...texts) => `${texts.join(' ')}\n`,
  kebabcase: (text) => words(text, '-'),
  snakecase: (text) => words(text, '_'),
  camelcase: (text) => text.replace(/(?:^|[\s_-]+)(\w)/g, (_, letter: string) => letter.toUpperCase()),
};

/** Anything unknown in these functions' arguments makes the whole result unknown. */
export const COMPUTING: Record<string, TextFunction> = {
  trunc: (length, text) => (Number(length) < 0 ? text.slice(Number(length)) : text.slice(0, Number(length))),
  substr: (start, end, text) => text.slice(Math.max(Number(start), 0), Number(end) < 0 ? undefined : Number(end)),
  repeat: (times, text) => text.repeat(count(times)),
  contains: (part, text) => text.includes(part),
  hasPrefix: (prefix, text) => text.startsWith(prefix),
  hasSuffix: (suffix, text) => text.endsWith(suffix),
  splitList: (separator, text) => text.split(separator),
  split: (separator, text) => numbered(text.split(separator)),
  splitn: (separator, most, text) => numbered(splitN(separator, most, text)),
  regexMatch: (pattern, text) => matcher(pattern, text).find(),
  regexFind: (pattern, text) => findAll(pattern, text, '1')[0] ?? '',
  regexFindAll: findAll,
  regexReplaceAll: (pattern, text, template) =>
    replaceAll(pattern, text, (group) =>
      template.replace(/\$(?:\{(\w+)\}|(\w+))/g, (_, a?: string, b?: string) => group(a ?? b ?? '')),
    ),
  regexReplaceAllLiteral: (pattern, text, literal) => replaceAll(pattern, text, () => literal),
  regexSplit: (pattern, text, most) => RE2JS.compile(pattern).split(text, Number(most)),
  regexQuoteMeta: (text) => RE2JS.quote(text),
  b64enc: (text) => Buffer.from(text).toString('base64'),
  b64dec: (text) => Buffer.from(text, 'base64').toString(),
  sha1sum: hash('sha1'),
  sha256sum: hash('sha256'),
  base: (path) => posix.basename(path),
  dir: (path) => posix.dirname(path),
  ext: (path) => posix.extname(path),
  clean: (path) => posix.normalize(path).replace(/(.)\/$/, '$1'),
  int: whole,
  int64: whole,
  atoi: whole,
  float64: (text) => Number(text) || 0,
  floor: (text) => Math.floor(Number(text)),
  ceil: (text) => Math.ceil(Number(text)),
  add1: (text) => whole(text) + 1,
  add: fold((a, b) => a + b),
  sub: fold((a, b) => a - b),
  mul: fold((a, b) => a * b),
  div: fold((a, b) => Math.trunc(a / b)),
  mod: fold((a, b) => a % b),
  max: fold(Math.max),
  min: fold(Math.min),
  addf: fold((a, b) => a + b, Number),
  subf: fold((a, b) => a - b, Number),
  mulf: fold((a, b) => a * b, Number),
  divf: fold((a, b) => a / b, Number),
  until: (end) => steps(0, whole(end), 1),
  untilStep: (start, end, step) => steps(whole(start), whole(end), whole(step)),
  semverCompare: satisfies,
  semver: (text) => {
    const { numbers, prerelease } = parseVersion(text);
    const [Major = 0, Minor = 0, Patch = 0] = numbers;
    return { Major, Minor, Patch, Prerelease: prerelease, Original: text };
  },
};

// Turns a route, as any framework spells it, into the one form that is stored: `/orders/{}`.
import { HOLE } from '../../../../src/format/endpoint.ts';
import { HOLE_MARK } from '../../../flow/values.ts';

interface RoutePath {
  path: string;
  rest?: boolean;
  /** A prefix that the source does not state was left out, or stands as a `{}` after what it does state. */
  dropped?: string;
}

const REST = '\u0001';
const OPTIONAL = '\u0002';
/** Stands for a `*` that is no wildcard. */
export const PLAIN_STAR = '\u0004';
/** `{name}` with a pattern that may have braces of its own. */
const BRACED = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;
/** Express's `:name(pattern)` and Hono's `:name{pattern}`. */
const COLON = /(?<=^|[/.@-]):[A-Za-z_]\w*(\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\})?([?*+])?/g;
const TAKES_REST = /^\{\*|\.\.\.\}$|:path\}$|:\s*\.[*+]\s*\}$|^<path:|\.\.>$|^[({]\.[*+][)}]$/;

/** Writes a path with one slash before each segment, and none after the last. */
export const tidy = (path: string): string => `/${path.split('/').filter(Boolean).join('/')}`;

/** ASP.NET's `{id?}` and `{page=1}`, with any constraints. */
const MAY_BE_ABSENT = /^\{\w+(:\w+(\([^()]*\))?)*(\?|=[\w.-]+)\}$/;

const markOf = (variable: string): string =>
  TAKES_REST.test(variable) ? REST : MAY_BE_ABSENT.test(variable) ? OPTIONAL : HOLE_MARK;

/** Express 5's `{/:id}` may be there or not. */
function withAndWithout(written: string): string[] {
  const group = /\{([/.][^{}]*)\}/.exec(written);
  if (!group) return [written];
  const [before, after] = [written.slice(0, group.index), written.slice(group.index + group[0].length)];
  return [before + after.replace(/\{[/.][^{}]*\}/g, ''), ...withAndWithout(before + group[1] + after)];
}

/** Rewrites a route from any framework's spelling as `/path/{}`. A `HOLE_MARK` in it stands for an unknown part. */
export function routePaths(written: string): RoutePath[] {
  const known = written.replace(/^[/\0]+(?=\/|$)/, '');
  const dropped = written.includes(HOLE_MARK) ? HOLE : undefined;
  return withAndWithout(known).flatMap((variant) => {
    const marked = variant
      .replaceAll('{$}', '')
      .replace(COLON, (_, pattern = '', sign) =>
        sign === '?' ? OPTIONAL : sign || TAKES_REST.test(pattern) ? REST : HOLE_MARK,
      )
      .replace(BRACED, markOf)
      .replace(/<[^<>]*>/g, markOf)
      .replace(/\(\.\*\)|\*+\w*/g, REST)
      .replace(/\?.*/s, '')
      .replaceAll(PLAIN_STAR, '*');
    const segments = marked.split('/').filter(Boolean);
    let required = segments.length;
    while (segments[required - 1] === OPTIONAL) required--;
    return Array.from({ length: segments.length - required + 1 }, (_, extra) => {
      const kept = segments.slice(0, required + extra);
      const path = tidy(
        kept
          .map((segment) => segment.replaceAll(REST, HOLE_MARK).replaceAll(OPTIONAL, HOLE_MARK).replace(/\0+/g, HOLE))
          .join('/'),
      );
      return { path, rest: kept.at(-1)?.endsWith(REST) || undefined, dropped };
    });
  });
}

const MAX_ALTERNATIVES = 16;

/** Spells out Express's `/colou?r` and `/a(bc)?`, where the `?` makes a character or a group optional. */
export function withOptionals(path: string): string[] {
  const variables = path.replace(COLON, (found) => ':'.repeat(found.length));
  const found = /\(([\w/.-]+)\)\?|([\w/.-])\?/.exec(variables);
  if (!found) return [path];
  const before = path.slice(0, found.index);
  return withOptionals(path.slice(found.index + found[0].length))
    .flatMap((after) => [before + after, before + (found[1] ?? found[2]) + after])
    .slice(0, MAX_ALTERNATIVES);
}

/** Spells out `^a$|^b$` and `(?:v1|v2)`, which take these words and no others. A named group stays a variable. */
export function alternativesOf(pattern: string): string[] {
  let all = pattern.split(/(?<=\$)\|(?=\^)/);
  const words = /(?<!\\)\((?:\?:)?([\w/-]+(?:\|[\w/-]+)*)\)(?![?*+{])/;
  const wordsIn = (each: string): string[] | undefined => words.exec(each)?.[1]?.split('|');
  while (all.some(wordsIn) && all.length <= MAX_ALTERNATIVES)
    all = all.flatMap((each) => wordsIn(each)?.map((word) => each.replace(words, word)) ?? each);
  return all.length > MAX_ALTERNATIVES ? [pattern] : all;
}

/** A regular expression as a route: each group, class or repeat is a variable. */
export function fromRegex(pattern: string): string {
  const group =
    /\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*\)[?*+]?|\[(?:[^\]\\]|\\.)*\](?:[?*+]|\{[\d,]+\})?|(?:\\[dwsDWS]|(?<!\\)\.)(?:[?*+]|\{[\d,]+\})|\\[dws]/g;
  return pattern
    .replace(/^\^|(\$|\\Z)$/g, '')
    .replace(group, (found) =>
      /^(\((\?P?<\w+>)?)?\.[*+]\)?$/.test(found) ? '{*}' : found.endsWith(')?') && found.includes('/') ? '' : '{}',
    )
    .replace(/\/\?|\\(.)/g, (_, escaped = '/') => escaped);
}

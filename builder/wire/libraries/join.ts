// Joins paths and URLs that may have holes, in each of the ways that libraries do.
import type { Text, Val } from '../../flow/values.ts';
import { concat, EMPTY, either, HOLE_MARK, isAbsent, slice, text, texts } from '../../flow/values.ts';

const SLASH = text('/');
/** Matches a scheme, which may itself be unknown, and a host. */
export const ORIGIN = /^(?:[a-z][a-z\d+.-]*:|\0?:|\0(?=\/\/\0))?\/\/([^/?#]*)/i;

function withSlash(start: Text, end: Text): Val {
  if (start.text === '' || end.text === '') return concat([start], [end]);
  const trimmed = start.text.endsWith('://') ? start : slice(start, 0, start.text.replace(/\/+$/, '').length);
  return concat([trimmed], end.text.startsWith('/') || trimmed.text.endsWith('/') ? EMPTY : SLASH, [end]);
}

const joinTwo = (starts: Val, ends: Val): Val =>
  either(texts(starts).flatMap((start) => texts(ends).map((end) => withSlash(start, end))));

/** Joins paths with one slash between each two. */
export const joinPaths = (...parts: Val[]): Val => parts.filter((part) => !isAbsent(part)).reduce(joinTwo, EMPTY);

const isAbsolute = (url: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(url);

/** Joins as axios and httpx do: the path goes after all of the base, unless it is a URL itself. */
export function appendUrl(base: Val, path: Val): Val {
  if (isAbsent(base)) return path;
  // Under a base that states neither a host nor a path, an unknown start may as well be a whole URL.
  const isVague = texts(base).every(({ text }) => /^\0:?\/\/\0[^/]*\/?$/.test(text));
  const isWhole = ({ text }: Text): boolean => isAbsolute(text) || (isVague && text.startsWith(HOLE_MARK));
  return either(texts(path).map((end) => (isWhole(end) ? [end] : joinTwo(base, [end]))));
}

function withoutDefaultPath(base: Text): Text {
  const holes = base.holes.map(({ variable, ...hole }) => {
    const fallback = variable?.fallback?.replace(/(:\/\/(?:[^/{}]|\{[^{}]*\})*)\/[^{}]*/, '$1');
    return variable ? { ...hole, variable: { ...variable, fallback } } : hole;
  });
  return { ...base, holes };
}

/** Joins as a browser does: a leading slash drops the base's path, and otherwise the base's last segment goes. */
export function resolveUrl(base: Val, path: Val): Val {
  if (isAbsent(base)) return path;
  return texts(path).flatMap((end) => {
    if (isAbsolute(end.text)) return [end];
    return texts(base).flatMap((start) => {
      if (/^([?#]|$)/.test(end.text)) return concat([start], [end]);
      const origin = ORIGIN.exec(start.text)?.[0].length ?? (start.text.startsWith(HOLE_MARK) ? 1 : 0);
      if (end.text.startsWith('/')) return concat([withoutDefaultPath(slice(start, 0, origin))], [end]);
      return concat([slice(start, 0, Math.max(origin, start.text.lastIndexOf('/')))], SLASH, [end]);
    });
  });
}

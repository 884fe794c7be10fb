import { concat, EMPTY, either, GAP, isAbsent, slice, type Text, text, texts, type Val } from '../../flow/values.ts';

const SLASH = text('/');
/** A scheme, which may itself be unknown, and a host. */
export const ORIGIN = /^(?:[a-z][a-z\d+.-]*:|\0?:|\0(?=\/\/\0))?\/\/([^/?#]*)/i;

function withSlash(head: Text, tail: Text): Val {
  if (head.text === '' || tail.text === '') return concat([head], [tail]);
  const trimmed = head.text.endsWith('://') ? head : slice(head, 0, head.text.replace(/\/+$/, '').length);
  return concat([trimmed], tail.text.startsWith('/') || trimmed.text.endsWith('/') ? EMPTY : SLASH, [tail]);
}

const joinTwo = (heads: Val, tails: Val): Val =>
  either(texts(heads).flatMap((head) => texts(tails).map((tail) => withSlash(head, tail))));

/** With one slash between each two. */
export const joinPaths = (...parts: Val[]): Val => parts.filter((part) => !isAbsent(part)).reduce(joinTwo, EMPTY);

const isAbsolute = (url: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(url);

/** As axios and httpx join: the path goes after all of the base, unless it is a URL itself. */
export function appendUrl(base: Val, path: Val): Val {
  if (isAbsent(base)) return path;
  // Under a base that states neither a host nor a path, an unknown start may as well be a whole URL.
  const isVague = texts(base).every(({ text }) => /^\0:?\/\/\0[^/]*\/?$/.test(text));
  const isWhole = ({ text }: Text): boolean => isAbsolute(text) || (isVague && text.startsWith(GAP));
  return either(texts(path).map((tail) => (isWhole(tail) ? [tail] : joinTwo(base, [tail]))));
}

/** As a browser joins: a leading slash drops the base's path, and otherwise the base's last segment goes. */
export function resolveUrl(base: Val, path: Val): Val {
  if (isAbsent(base)) return path;
  return texts(path).flatMap((tail) => {
    if (isAbsolute(tail.text)) return [tail];
    return texts(base).flatMap((head) => {
      if (/^([?#]|$)/.test(tail.text)) return concat([head], [tail]);
      const origin = ORIGIN.exec(head.text)?.[0].length ?? (head.text.startsWith(GAP) ? 1 : 0);
      if (tail.text.startsWith('/')) return concat([slice(head, 0, origin)], [tail]);
      return concat([slice(head, 0, Math.max(origin, head.text.lastIndexOf('/')))], SLASH, [tail]);
    });
  });
}

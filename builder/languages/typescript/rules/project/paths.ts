import { posix } from 'node:path';

export function joined(...parts: string[]): string {
  const plain = parts.filter(Boolean).join('/');
  return /(?:^|\/)\.{0,2}(?:\/|$)/.test(plain) ? posix.join('.', plain).replace(/^\.\/?$|\/$/, '') : plain;
}

export function within(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  return path === folder || path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

export const withoutExtension = (path: string): string => path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, '');

/** Returns the text that a pattern's `*` matches, or undefined if the pattern does not match. */
export function starOf(pattern: string, text: string): string | undefined {
  const [prefix = '', suffix] = pattern.split('*');
  if (suffix === undefined) return pattern === text ? '' : undefined;
  const fits = text.length >= prefix.length + suffix.length && text.startsWith(prefix) && text.endsWith(suffix);
  return fits ? text.slice(prefix.length, text.length - suffix.length) : undefined;
}

/** The entry of a map of patterns that a text selects: an exact one, or else the one with the longest prefix. */
export function bestMatch(
  patterns: Readonly<Record<string, unknown>>,
  text: string,
): [target: unknown, star: string] | undefined {
  const rank = (pattern: string): number => (pattern.includes('*') ? pattern.indexOf('*') + pattern.length / 1e4 : 1e9);
  const [best] = Object.keys(patterns)
    .filter((pattern) => starOf(pattern, text) !== undefined)
    .sort((a, b) => rank(b) - rank(a));
  return best === undefined ? undefined : [patterns[best], starOf(best, text) ?? ''];
}

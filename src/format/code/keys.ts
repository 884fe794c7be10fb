// How a symbol's key is cut into segments, and stored so that any ending of it can be looked up.

/** Sorts below every character of a name, so that a whole segment comes before the longer ones that it begins. */
const END = '\u0001';

export const segmentsOf = (name: string): string[] => name.split(/[.:#/]+/).filter(Boolean);

/**
 * A key's segments, last first, as the column `names.tail` stores them. This turns a search by ending into a search by
 * prefix: `api.Client.connect` is stored as `connect Client api`, and `Client.connect` finds it as `connect Client`.
 */
export function reversedKey(name: string): string {
  const segments = segmentsOf(name);
  return (segments.length ? segments.reverse().join(END) : name) + END;
}

/** The first text that sorts after every reversed key with this prefix. */
export const pastPrefix = (prefix: string): string => `${prefix.slice(0, -1)}\u0002`;

/** What can open the suffix that tells namesakes apart: parameter types, a module, a count. */
export const SUFFIX_START = /[(@~<[ ]/;

/** A key without the suffix that tells namesakes apart: `A.run` for `A.run(int)`. */
export function baseOf(key: string, name: string): string {
  if (!name || !SUFFIX_START.test(key)) return key;
  for (let at = key.indexOf(name); at >= 0; at = key.indexOf(name, at + 1)) {
    const end = at + name.length;
    if ((at === 0 || /[.:#/]/.test(key.charAt(at - 1))) && SUFFIX_START.test(key.charAt(end))) return key.slice(0, end);
  }
  return key;
}

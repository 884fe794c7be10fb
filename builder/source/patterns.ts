import ignore from 'ignore';

/** Tests paths against patterns written as in .gitignore. */
export function matcher(patterns: readonly string[], { ignoreCase = false } = {}): (path: string) => boolean {
  if (!patterns.length) return () => false;
  const rules = ignore({ ignoreCase, allowRelativePaths: true }).add(patterns);
  return (path) => rules.ignores(path);
}

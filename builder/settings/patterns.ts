import ignore from 'ignore';

/** Within double quotes, TOML reads the `\t` of `config\tokens` as a tab. */
const ESCAPED: Record<string, string> = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '\x1b': 'e' };
const MAX_READINGS = 256;

/** A pattern as .gitignore would have it, from one that is written as a shell or Windows writes a path. */
export function respelt(pattern: string): string {
  const [, negation = '', path = ''] = /^ *(!?)(.*)$/s.exec(pattern.normalize()) ?? [];
  const plain = path
    .replace(/(?<=\S)\p{Cc}(?=\S)/gu, (control) => `/${ESCAPED[control] ?? ''}`)
    .replace(/\\(?![#! [\]])/g, '/')
    .replace(/(?<!\\)\s+$|^\s+/g, '')
    .replace(/(?:^|\/)(?:\.(?:\/|$)|\/)+/g, '/')
    .replace(/^#/, '\\#');
  return negation + (plain === '/' ? '*' : plain);
}

/** A shell reads `{a,b}` as either, and the `[id]` of a web framework's folder means itself. */
function readingsOf(pattern: string): string[] {
  const readings = [respelt(pattern)];
  for (const reading of readings) {
    const [, before, options, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(reading) ?? [];
    if (options && readings.length < MAX_READINGS)
      readings.push(...options.split(',').map((option) => before + option.trim() + after));
  }
  return [...new Set(readings.flatMap((reading) => [reading, reading.replace(/(?<!\\)\[/g, '\\[')]))];
}

/** Tests paths against patterns written as in .gitignore. */
export function matcher(patterns: readonly string[], { ignoreCase = false } = {}): (path: string) => boolean {
  if (!patterns.length) return () => false;
  const rules = ignore({ ignoreCase, allowRelativePaths: true }).add(patterns.flatMap(readingsOf));
  return (path) => rules.ignores(path.normalize());
}

type Value = string | number | boolean | undefined;

const quoted = (text: string): string => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** A call as the CLI spells it, which reads as well for a tool's parameters. Unset and false flags are left out. */
export function callOf(verb: string, positional: readonly string[], flags: Record<string, Value> = {}): string {
  const options = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    const flag = `--${name.replaceAll('_', '-')}`;
    return value === true ? [flag] : [flag, quoted(String(value))];
  });
  const words = positional.map(quoted);
  const dashed = positional.some((word) => word.startsWith('-'));
  return [verb, ...(dashed ? [...options, '--', ...words] : [...words, ...options])].join(' ');
}

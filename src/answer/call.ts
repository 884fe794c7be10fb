/** A call that an answer suggests. Flags that are unset or false are not part of it. */
export interface Call {
  verb: string;
  positional: readonly string[];
  flags: Record<string, string | number | boolean | undefined>;
}

/** Writes a call as the asker would make it: at a command line, as a tool's call or as a URL. */
export type Spelling = (call: Call) => string;

const quoted = (text: string): string => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function cliCall({ verb, positional, flags }: Call): string {
  const options = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    const flag = `--${name.replaceAll('_', '-')}`;
    return value === true ? [flag] : [flag, quoted(String(value))];
  });
  const words = positional.map(quoted);
  const dashed = positional.some((word) => word.startsWith('-'));
  return [verb, ...(dashed ? [...options, '--', ...words] : [...words, ...options])].join(' ');
}

/** Puts in the values of `$NAME`, `${NAME}`, `${NAME:-default}` and Make's `$(NAME)`. An unknown one stays as written. */
export const withValues = (text: string, values: ReadonlyMap<string, string>): string =>
  text.replace(
    /\$(?:(\w+)|[{(]([\w.]+)(?::?[-=]([^{}()]*))?[})])/g,
    (whole, bare, name, fallback) => values.get(bare ?? name)?.slice(0, 500) ?? fallback ?? whole,
  );

// Stretches of secret text: how to tell a real value from a placeholder, and how to blank one.
/** Offsets of secret text. */
export type Span = [start: number, end: number];

export const REDACTED = 'REDACTED';

export const shift = (spans: readonly Span[], by: number): Span[] =>
  spans.map(([start, end]) => [start + by, end + by]);

/** Replaces each line of each span, and keeps its indentation. A span that starts inside another is part of that one. */
export function blank(text: string, spans: readonly Span[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start < done) continue;
    result += text.slice(done, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, REDACTED);
    done = end;
  }
  return result + text.slice(done);
}

/** A reference to a value that is kept elsewhere, such as `{{ .Values.password | b64enc }}` or `${PASSWORD}`. */
export const isPlaceholder = (value: string): boolean =>
  /^(["']?)(\{\{[^"'`{}]*\}\}|\$\{\w+\}|\$\(\w+\)|(?:[|>]-?\s+)?op:\/\/[\w/-]+)\1$/.test(
    value.trim().replace(/\b(?:include|template|required) "[^"]*"/g, ''),
  );

/** What shells, templates and format strings put in a value's place. */
const COMPUTED =
  /[$#]\{|\$\(|\{[{%]|\{[\w.:!()[\]]*(?:\}|[([]$)|^\$+[A-Za-z_][\w.>:[\]-]*$|^\$\d$|^[<[(].*[>\])]$|^%(?:\d\$|\[\d\]|\(\w+\))?[a-z@]$|^%[\w():]+%$|^@[\w.]+@$|^__\w+__$/i;
/** What manuals put in a password's place. */
const STAND_IN = /^(?:(?:your|my)?[_-]?(?:password|passwd|pass|pwd|token)(?:[_-]here)?|[x*.…]+|\W{0,2}|REDACTED)$/i;

/** Whether text in a password's place is the password itself. */
export const isLiteral = (value: string): boolean => !COMPUTED.test(value) && !STAND_IN.test(value);

/** Whether a value looks like a generated key, and not like a name such as `web-tls-2024-main`. */
export const isGenerated = (value: string): boolean =>
  value.length >= 16 &&
  /\d/.test(value) &&
  !/\s/.test(value) &&
  (/^[\da-f-]+$/.test(value) || !/^[a-z\d]+([._/-][a-z\d]+)+$|^[A-Z\d]+(_[A-Z\d]+)+$/.test(value));

/** In `${PASSWORD:-default}`, only the default is a password. */
const DEFAULT = /(?<=^\$\{[\w.-]+:[-=]?)[^${}=?+-][^${}]*(?=\}$)/;

/** The part of a value at an offset that is the password itself, if any is. */
export function literalPart(written: string, at: number): Span[] {
  const { 0: value = written, index = 0 } = DEFAULT.exec(written) ?? ({} as Partial<RegExpExecArray>);
  return isLiteral(value) ? [[at + index, at + index + value.length]] : [];
}

/** The last group that took part in each match of a pattern with the flags `d` and `g`, where `wanted` accepts it. */
export function valueSpans(
  text: string,
  pattern: RegExp,
  wanted: (value: string, match: RegExpExecArray) => boolean,
): Span[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const span = match.indices?.findLast(Boolean);
    return span && wanted(text.slice(...span), match) ? [span] : [];
  });
}

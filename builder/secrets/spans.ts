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
  /^(["']?)(\{\{[^"'`{}]*\}\}|\$\{\w+\}|\$\(\w+\))\1$/.test(value.trim());

/** What shells, templates and format strings put in a value's place. */
const COMPUTED =
  /[$#]\{|\$\(|\{[{%]|\{[\w.:!()[\]]*(?:\}|[([]$)|^\$+[A-Za-z_][\w.>:[\]-]*$|^\$\d$|^[<[(].*[>\])]$|^%(?:\d\$|\[\d\]|\(\w+\))?[a-z@]$|^%[\w():]+%$|^@[\w.]+@$|^__\w+__$/i;
/** What manuals put there. */
const STAND_IN = /^(?:(?:your|my)?[_-]?(?:password|passwd|pass|pwd|token)(?:[_-]here)?|[x*.…]+|\W{0,2}|REDACTED)$/i;

/** Whether text in a password's place is the password itself. */
export const isLiteral = (value: string): boolean => !COMPUTED.test(value) && !STAND_IN.test(value);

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

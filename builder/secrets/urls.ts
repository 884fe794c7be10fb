// Passwords in URLs. secretlint's rules for these know few schemes, and give up at a password with punctuation.
import { isLiteral, type Span } from './spans.ts';

/** A URL with a colon or a parameter in it. JSON may escape its slashes, and Go's MySQL driver takes no scheme. */
const MARK = /:\\?\/\\?\/(?=[^\s"':={<]*[:={<])|@tcp\(/g;
const VARIABLE = /\$?\{\{?[^{}\n]{0,80}\}\}?|\$\(\w+\)|<[\w -]+>/.source;
const USER = `(?<user>(?:${VARIABLE}|\\$(?![{(])|[^\\s:/?#"'\`<>\\\\()[\\]{}$]){0,200})`;
/** The last `@` ends a password, since people leave that character unescaped. */
const USER_INFO = new RegExp(`${USER}:(?<password>[^\\s/"'\`<>\\\\]{1,2000})@(?!sha\\d+:)`, 'y');
/** People also paste base64, slashes and all. A port or a folder begins otherwise. */
const WITH_SLASH = /(?<user>[\w-]{0,200}):(?<password>(?!(?:\d*|port)\/)[\w+/=-]{1,200})(?<!\/)@(?!sha\d+:)/iy;
const AFTER_PORT = /^(?:\d{1,5}|port)[?#;,|)]/i;
const BEFORE_TCP = /\w:([^\s:"'`]+)$/;
const REST = /(?:(?!:\/\/)[^\s"'`<>\\]){0,2000}/y;
const PARAMETER = /(?<=[?&;](?:password|passwd|pwd)=)[^&;#]*[^&;#),.]/gi;
/** In `${PASSWORD:-default}`, only the default is a password. */
const DEFAULT = /(?<=^\$\{\w+:[-=]?)[^${}=-][^${}]*(?=\}$)/;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function secretPart(password: string, at: number): Span[] {
  const { 0: value = password, index = 0 } = DEFAULT.exec(password) ?? ({} as Partial<RegExpExecArray>);
  return isLiteral(value) ? [[at + index, at + index + value.length]] : [];
}

function userInfo(text: string, at: number): Span[] {
  const { user = '', password } = (matchAt(USER_INFO, text, at) ?? matchAt(WITH_SLASH, text, at))?.groups ?? {};
  if (!password || AFTER_PORT.test(password)) return [];
  // GitHub takes a token as the user, with this word for a password.
  return password === 'x-oauth-basic' ? secretPart(user, at) : secretPart(password, at + user.length + 1);
}

export function urlPasswordSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (mark.startsWith('@')) {
      const password = BEFORE_TCP.exec(text.slice(Math.max(index - 200, 0), index))?.[1];
      if (password) spans.push(...secretPart(password, index - password.length));
      continue;
    }
    const at = index + mark.length;
    const rest = matchAt(REST, text, at)?.[0] ?? '';
    if (/[@{<]/.test(rest) || text[at + rest.length] === '<') spans.push(...userInfo(text, at));
    if (!rest.includes('=')) continue;
    for (const found of rest.matchAll(PARAMETER)) spans.push(...secretPart(found[0], at + found.index));
  }
  return spans;
}

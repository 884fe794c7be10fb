// Passwords in URLs. secretlint's rules for these know few schemes, and give up at a password with punctuation.
import { isGenerated, literalPart, type Span } from './spans.ts';

/** A URL with a user, a colon or a parameter in it. JSON may escape its slashes, and Go's MySQL driver takes no scheme. */
const MARK = /:\\?\/\\?\/(?=[^\s"':={<@]*[:={<@])|@(?:tcp|unix)\(/g;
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
/** These names also stand before ids and cursors, so their values must look generated. */
const KEY_PARAMETER =
  /(?<=[?&;](?:(?:access_|auth_|private_|api_)?token|api[_-]?key|(?:client_)?secret|sig|x-amz-signature)=)[\w%+/=~.-]*[\w=]/gi;
/** Git hosts take a token in the user's place. */
const LONE_USER = /[A-Za-z\d]{16,200}(?=@)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function userInfo(text: string, at: number): Span[] {
  const lone = matchAt(LONE_USER, text, at)?.[0];
  const { user = '', password } = (matchAt(USER_INFO, text, at) ?? matchAt(WITH_SLASH, text, at))?.groups ?? {};
  if (!password && lone && isGenerated(lone)) return [[at, at + lone.length]];
  if (!password || AFTER_PORT.test(password)) return [];
  // GitHub takes a token as the user, with this word for a password.
  return password === 'x-oauth-basic' ? literalPart(user, at) : literalPart(password, at + user.length + 1);
}

export function urlPasswordSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (mark.startsWith('@')) {
      const password = BEFORE_TCP.exec(text.slice(Math.max(index - 200, 0), index))?.[1];
      if (password) spans.push(...literalPart(password, index - password.length));
      continue;
    }
    const at = index + mark.length;
    const rest = matchAt(REST, text, at)?.[0] ?? '';
    if (/[@{<]/.test(rest) || text[at + rest.length] === '<') spans.push(...userInfo(text, at));
    if (!rest.includes('=')) continue;
    for (const found of rest.matchAll(PARAMETER)) spans.push(...literalPart(found[0], at + found.index));
    for (const found of rest.matchAll(KEY_PARAMETER))
      if (isGenerated(found[0])) spans.push(...literalPart(found[0], at + found.index));
  }
  return spans;
}

import { isSecretName, unknown } from './unknown.ts';
import { joined, type Place, Scalar } from './value.ts';

export type Variables = (name: string) => Scalar | undefined;

const REFERENCE = /\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(:?[-+?=]|(?=\})))/g;

function closingBrace(text: string, from: number): number {
  for (let i = from, depth = 1; i < text.length; i++) {
    if (text[i] === '{') depth++;
    else if (text[i] === '}' && --depth === 0) return i;
  }
  return -1;
}

/** Shell-style `$V`, `${V}`, `${V:-default}`, `${V:+other}` and `${V:?message}`, as Compose and Flux read them. */
export function interpolate(scalar: Scalar, variables: Variables, onDefault?: (name: string) => void): Scalar {
  const { text, at } = scalar;
  if (!text.includes('$')) return scalar;
  const piece = (start: number, end?: number): Scalar => new Scalar(text.slice(start, end), 'string', at);
  const parts: Scalar[] = [];
  let done = 0;
  for (const match of text.matchAll(REFERENCE)) {
    const [head, dollar, bare, braced, operator = ''] = match;
    const inner = match.index + head.length;
    if (match.index < done) continue;
    const close = braced ? closingBrace(text, inner) : inner - 1;
    if (close < 0) break;
    parts.push(piece(done, match.index));
    done = close + 1;
    const name = bare ?? braced ?? '';
    const written = text.slice(match.index, done);
    const value = variables(name);
    const isSet = value !== undefined && (value.text !== '' || !operator.startsWith(':'));
    const word = (): Scalar => interpolate(piece(inner, close), variables, onDefault);
    if (dollar) parts.push(new Scalar('$'));
    else if (isSecretName(name)) parts.push(unknown(`\${${name}}`, `${name} is named like a secret`, at));
    else if (operator.endsWith('+')) parts.push(isSet ? word() : new Scalar(''));
    else if (isSet) parts.push(value);
    else if (/[-=]$/.test(operator)) {
      onDefault?.(name);
      parts.push(word());
    } else parts.push(unknown(written, `${name} has no value in the repository`, at));
  }
  return joined([...parts, piece(done)], at);
}

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*[=:][ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(.*))/gm;

/** A `.env` file. Its values may name earlier ones, and those of `outer`. */
export function parseDotenv(file: string, source: string, outer: Variables = () => undefined): Map<string, Scalar> {
  const text = source.replace(/\r\n?/g, '\n');
  const values = new Map<string, Scalar>();
  let [line, counted] = [1, 0];
  for (const { 1: name = '', 2: double, 3: single, 4: bare = '', index } of text.matchAll(ASSIGNMENT)) {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    const at: Place = { file, line };
    const written = single ?? double?.replace(/\\(["\\])/g, '$1') ?? bare.replace(/(?:^|\s)#.*/, '').trim();
    let value = new Scalar(written, 'string', at);
    if (single === undefined) value = interpolate(value, (other) => outer(other) ?? values.get(other));
    const isOpen = /^["']/.test(bare);
    if (isOpen || value.text.length > 10_000) {
      value = unknown(`\${${name}}`, `${file}:${line} ${isOpen ? 'has no closing quote' : 'is too long'}`, at);
    }
    values.set(name, value);
  }
  return values;
}

import { isSecretName, isUnknown, unknown } from '../values/unknown.ts';
import { type FileLine, joined, Scalar } from '../values/value.ts';
import type { Repository } from './repository.ts';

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
    else if (operator.endsWith('+') && isUnknown(value)) parts.push(value as Scalar);
    else if (operator.endsWith('+')) parts.push(isSet ? word() : new Scalar(''));
    else if (isSet) parts.push(value);
    else if (/[-=]$/.test(operator)) {
      onDefault?.(name);
      parts.push(word());
    } else parts.push(unknown(written, `${name} has no value in the repository`, at));
  }
  return joined([...parts, piece(done)], at);
}

/** A comment, a name alone or an assignment, whose value may be quoted over several lines. */
const STATEMENT =
  /\s*(?:#.*|(?:export[ \t]+)?([\p{L}\d_.[\]-]*)[ \t]*(?:[=:][ \t]*(?:"((?:\\.|[^"\\])*)"|'((?:\\'|[^'])*)'|(?![ \t"'])(.*))|$))/muy;

/** A `.env` file. Its values may name earlier ones, and those of `outer`. It throws where Compose refuses the file. */
function parseDotenv(file: string, source: string, outer: Variables): Map<string, Scalar> {
  const text = source.replace(/\r\n?/g, '\n').trimEnd();
  const values = new Map<string, Scalar>();
  const linesIn = (part: string): number => part.split('\n').length - 1;
  for (let [offset, line] = [0, 1]; offset < text.length; ) {
    STATEMENT.lastIndex = offset;
    const [whole = '', name, double, single, bare] = STATEMENT.exec(text) ?? [];
    const rest = whole.trim() ? whole : text.slice(offset);
    const at: FileLine = { file, line: line + linesIn(rest.slice(0, rest.search(/\S/))) };
    if (!whole.trim()) throw new Error(`line ${at.line} is not NAME=value, or has no closing quote`);
    offset += whole.length;
    line += linesIn(whole);
    const written = single ?? double?.replace(/\\(["\\])/g, '$1') ?? bare?.replace(/(?:^|\s)#.*/, '').trim();
    if (!name || written === undefined) continue;
    let value = new Scalar(written, 'string', at);
    if (single === undefined) value = interpolate(value, (other) => outer(other) ?? values.get(other));
    values.set(name, value.text.length > 10_000 ? unknown(`\${${name}}`, `${file}:${at.line} is too long`, at) : value);
  }
  return values;
}

/** The values in a `.env` file. Undefined if it is absent, or broken, which is reported. */
export function readDotenv(
  repository: Repository,
  file: string,
  outer: Variables = () => undefined,
): Map<string, Scalar> | undefined {
  const text = repository.text(file);
  return text === undefined
    ? undefined
    : repository.attempt(file, () => parseDotenv(repository.real(file), text, outer));
}

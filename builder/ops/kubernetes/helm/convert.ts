// Values as Go's templates see them.
import { hasHole, withoutHoles } from '../../values/unknown.ts';
import { get, isTrue, Mapping, Scalar, toJson, type Value } from '../../values/value.ts';
import { typeOfPlain } from '../../values/yaml.ts';

/** Undefined where it is unknown. */
export function truthOf(value: Value): boolean | undefined {
  if (value === null) return false;
  if (value instanceof Mapping) return value.size > 0;
  if (Array.isArray(value)) return value.length > 0;
  if (hasHole(value.text)) return withoutHoles(value.text).trim() ? true : undefined;
  if (value.type === 'boolean') return isTrue(value);
  return value.type === 'number' ? Number(value.text) !== 0 : value.text !== '';
}

export const sortedKeys = (value: Value | undefined): string[] =>
  value instanceof Mapping ? [...value.keys()].sort() : [];

export function textOf(value: Value | undefined): string {
  if (value instanceof Scalar) return value.type === 'boolean' ? String(isTrue(value)) : value.text;
  if (Array.isArray(value)) return `[${value.map(textOf).join(' ')}]`;
  const entries = sortedKeys(value).map((key) => `${key}:${textOf(get(value, key))}`);
  return value ? `map[${entries.join(' ')}]` : '';
}

export const numberOf = (value: Value | undefined): number =>
  value instanceof Scalar && value.type === 'boolean' ? Number(isTrue(value)) : Number(textOf(value)) || 0;

export const itemsOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

export const isSame = (a: Value | undefined, b: Value | undefined): boolean => toJson(a ?? null) === toJson(b ?? null);

/** Text that YAML would read as something else, or that cannot be written without escapes. */
const NEEDS_DOUBLE_QUOTES =
  /^(?:|~|null|Null|NULL|[yYnN]|\d{4}-\d\d?-\d\d?(?:[Tt ]\d.*)?|[-+]?\d[\d_]*(?::[0-5]?\d)+)$|[^\P{Cc}\n]| \n|\n $/u;
const NEEDS_QUOTES = /^[ #,[\]{}&*!|>'"%@`]|^[-?:](?: |$)|^(?:---|\.\.\.)|:(?: |$)| #| $/;

/** Helm takes the lightest quoting that will do, which decides whether a template inside the text still parses. */
function yamlScalar(value: Value): string {
  if (!(value instanceof Scalar) || value.type !== 'string') return toJson(value);
  const { text } = value;
  if (hasHole(text) || typeOfPlain(text) !== 'string' || NEEDS_DOUBLE_QUOTES.test(text)) return JSON.stringify(text);
  if (!text.includes('\n')) return NEEDS_QUOTES.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
  const ending = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  return `|${/^\s/.test(text) ? 2 : ''}${ending}\n${text.replace(/\n$/, '')}`;
}

/** Laid out as Helm lays it out, though long lines are not folded. */
export function toYaml(value: Value): string {
  const isNested = (item: Value): boolean => !(item instanceof Scalar) && truthOf(item) === true;
  if (!isNested(value)) return yamlScalar(value);
  if (Array.isArray(value)) return value.map((item) => `- ${toYaml(item).replaceAll('\n', '\n  ')}`).join('\n');
  const lines = sortedKeys(value).map((key) => {
    const item = get(value, key);
    const body = isNested(item) ? `\n${toYaml(item)}` : ` ${toYaml(item)}`;
    return `${yamlScalar(new Scalar(key))}:${Array.isArray(item) ? body : body.replaceAll('\n', '\n  ')}`;
  });
  return lines.join('\n');
}

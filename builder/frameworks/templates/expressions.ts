// Reads the expressions of Django, Jinja, Go and Thymeleaf. Only paths such as `a.b(c)[0].d` name code, and the four
// spell those alike, so operators are passed over and an expression with one has no known value.
import { UNTYPED, type Value } from '../../link/api.ts';
import type { Template } from './template.ts';

/** What an engine makes of each name in a path. */
export interface Dialect {
  /** The first name of a path. It is `.` for a path that starts with a dot. */
  root(name: string, at: number, isCalled: boolean): Value;
  member(of: Value, name: string, at: number, isCalled: boolean): Value;
  /** The name after a `|`. */
  filter?(input: Value, name: string, at: number): Value;
}

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|[$#@]?[\p{ID_Continue}]+|\?\.|[=!<>]=|\|\||\S/gsu;
const NAME = /^(?:[$#@]?[\p{ID_Start}_]|\$$)/u;
const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}' };
const MAX_NESTING = 40;

/** Records the uses in the template's text from `start` to `end`, and returns the expression's value. */
export function readExpression(template: Template, start: number, end: number, dialect: Dialect): Value {
  const tokens = [...template.text.slice(start, end).matchAll(TOKEN)];
  let next = 0;
  const peek = (ahead = 0): string => tokens[next + ahead]?.[0] ?? '';
  const offset = (): number => start + (tokens[next]?.index ?? 0);
  const touches = (ahead = 0): boolean =>
    tokens[next + ahead]?.index === (tokens[next + ahead - 1]?.index ?? 0) + peek(ahead - 1).length;
  const isCalled = (): boolean => peek(1) === '(' && touches(1);

  function group(depth: number): Value {
    const closer = CLOSERS[peek()];
    next++;
    const value = depth < MAX_NESTING ? sequence(depth + 1, closer) : UNTYPED;
    next++;
    return value;
  }

  function operand(depth: number): Value {
    const first = peek();
    if (CLOSERS[first]) {
      const inner = group(depth);
      return first === '(' ? inner : UNTYPED;
    }
    if (first === '.') {
      if (!NAME.test(peek(1)) || !touches(1)) next++;
      return dialect.root('.', offset(), false);
    }
    // A name before `=` is a keyword of the call.
    const isName = NAME.test(first) && peek(1) !== '=';
    const [value, called] = [isName ? dialect.root(first, offset(), isCalled()) : UNTYPED, isName && isCalled()];
    next++;
    if (called) group(depth);
    return value;
  }

  function path(depth: number): Value {
    const first = next;
    const isPunctuation = /^[^\p{ID_Continue}$#@"'`([{.]/u.test(peek());
    let value = operand(depth);
    while (!isPunctuation && next < tokens.length) {
      const isAttached = next === first || touches();
      if (isAttached && (peek() === '.' || peek() === '?.')) {
        next++;
        const called = isCalled();
        if (NAME.test(peek())) value = dialect.member(value, peek(), offset(), called);
        else if (/^\d/.test(peek())) value = template.elementOf(value);
        else return UNTYPED;
        next++;
        if (called) group(depth);
      } else if (isAttached && peek() === '[') {
        const isPosition = /^\d+$/.test(peek(1)) && peek(2) === ']';
        group(depth);
        value = isPosition ? template.elementOf(value) : UNTYPED;
      } else if (peek() === '|' && dialect.filter && NAME.test(peek(1))) {
        next++;
        const called = isCalled();
        value = dialect.filter(value, peek(), offset());
        next++;
        if (called) group(depth);
        else if (peek() === ':' && touches()) {
          next++;
          argument(depth);
        }
      } else break;
    }
    return value;
  }

  /** The argument of a Django filter, which ends before the next filter. */
  function argument(depth: number): void {
    let value = operand(depth);
    for (; peek() === '.' && touches() && NAME.test(peek(1)); next++) {
      next++;
      value = dialect.member(value, peek(), offset(), false);
    }
  }

  function sequence(depth: number, closer?: string): Value {
    const values: Value[] = [];
    while (next < tokens.length && peek() !== closer) values.push(path(depth));
    return (values.length === 1 && values[0]) || UNTYPED;
  }

  return sequence(0);
}

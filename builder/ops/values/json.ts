import { visit } from 'jsonc-parser';
import { Mapping, mappingOf, Scalar, type Value } from './value.ts';
import type { Locate } from './yaml.ts';

/**
 * One JSON document, or undefined if the text is anything else. The YAML parser would read it too, with many times
 * the memory. `count` is told of each value, and may throw.
 */
export function parseJson(text: string, locate: Locate, count: () => void): Value[] | undefined {
  const documents: Value[] = [];
  const open: (Mapping | Value[])[] = [documents];
  let [key, keyLine] = ['', 0];
  const add = (value: Value): void => {
    count();
    const parent = open.at(-1);
    if (parent instanceof Mapping) parent.set(key, value);
    else parent?.push(value);
    if (value && !(value instanceof Scalar)) open.push(value);
  };
  const close = (): void => void open.pop();
  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line) =>
          add(mappingOf([], locate((open.at(-1) instanceof Mapping ? keyLine : line) + 1).at)),
        onArrayBegin: () => add([]),
        onObjectEnd: close,
        onArrayEnd: close,
        onObjectProperty: (name, _offset, _length, line) => {
          [key, keyLine] = [name, line];
        },
        onLiteralValue: (value: unknown, offset, length, line) => {
          const { at, from } = locate(line + 1);
          const written = typeof value === 'string' ? value : text.slice(offset, offset + length);
          add(value === null ? null : new Scalar(written, typeof value as Scalar['type'], at, from));
        },
        onError: () => {
          throw new SyntaxError();
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  return documents;
}

import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import type { Problem, Tree } from '../../../../source/tree.ts';
import { Source } from '../../../../syntax/syntax.ts';

export type JsonObject = Readonly<Record<string, unknown>>;
export type Report = (problem: Problem) => void;

export const objectOf = (value: unknown): JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

/** Reads JSON with comments. A broken file is reported, and gives what could be read of it. */
export function readJson(tree: Tree, path: string, report: Report): JsonObject {
  const text = tree.text(path) ?? '';
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    const line = first && new Source(text).lineAt(first.offset);
    if (first) report({ path, reason: `invalid JSON at line ${line}: ${printParseErrorCode(first.error)}` });
    return objectOf(value);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report({ path, reason: 'JSON nested too deeply' });
    return {};
  }
}

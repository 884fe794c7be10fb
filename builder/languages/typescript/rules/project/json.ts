import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { asTable, type Table } from '../../../../manifests/each.ts';
import type { Problem, Tree } from '../../../../source/tree.ts';
import { SourceText } from '../../../../syntax/syntax.ts';

export type Report = (problem: Problem) => void;

/** Reads JSON with comments. A broken file is reported, and gives what could be read of it. */
export function readJson(tree: Tree, path: string, report: Report): Table {
  const text = tree.text(path) ?? '';
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    const line = first && new SourceText(text).lineAt(first.offset);
    if (first) report({ path, reason: `invalid JSON at line ${line}: ${printParseErrorCode(first.error)}` });
    return asTable(value);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report({ path, reason: 'JSON nested too deeply' });
    return {};
  }
}
